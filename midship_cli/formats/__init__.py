"""Seeds: sets of them, the lists that people bring, and the lists of proved deals."""
