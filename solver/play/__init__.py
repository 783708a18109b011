"""Playing: the player who does not peek, hints and aids."""

EXPERT, CASUAL = "expert", "casual"  # Our two players' games are stored under these names.
