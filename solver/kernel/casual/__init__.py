"""The casual player: what it sees, its habits, and the dealer who holds the unseen cards."""
