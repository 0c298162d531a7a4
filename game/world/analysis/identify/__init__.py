"""Finds out what one pattern is. `on_grid.py` is the way in, and `identify.py` does the work on the plane."""
