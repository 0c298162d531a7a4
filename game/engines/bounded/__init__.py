"""Wrapping and walled grids, 64 cells to a word."""
