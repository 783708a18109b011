"""Tuning the profiles in solver/search/weights by searching: `make tune`."""
