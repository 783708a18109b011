"""Playing: the player who does not peek, hints and aids."""
