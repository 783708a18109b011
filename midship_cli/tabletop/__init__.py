"""One deal at a time: setting it up, drawing it, putting moves into words, and playing it."""
