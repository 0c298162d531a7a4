"""The bars round the board, and what floats over it."""
