"""Naming a player, and running a user's own: `loading` finds it, inside its `process`."""
