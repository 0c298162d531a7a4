"""One-dimensional rules."""
