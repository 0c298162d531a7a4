"""Ways to play on a board, each with its own terms."""
