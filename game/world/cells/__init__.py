"""Immutable sets of cells, and the two ways in which they are stored: blocks and quadtrees."""
