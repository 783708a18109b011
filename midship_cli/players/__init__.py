"""A player that the user wrote: `loading` finds it, inside the `process` that it plays in."""
