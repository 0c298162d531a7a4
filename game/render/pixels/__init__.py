"""Cells as pixels, in plain numpy."""
