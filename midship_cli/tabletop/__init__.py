"""One game for a person: setting it up, drawing it, its moves in words, and playing it."""
