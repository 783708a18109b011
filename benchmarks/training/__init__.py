"""Making the networks in solver/search/weights by self-play: `make train`."""
