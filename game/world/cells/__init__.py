"""Sets of live cells, as values."""
