"""Deals that users bring as cards: reading a file of them, and taking it into the store."""
