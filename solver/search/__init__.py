"""Finding a win: the schedule of searches, their weights, trimming, and `solve`."""
