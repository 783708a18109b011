"""The casual player: its habits, and the dealer who holds the unseen cards."""
