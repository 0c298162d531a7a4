"""Bounded grids, 64 cells to a word."""
