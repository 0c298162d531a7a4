"""Cells as a tree of shared squares, for patterns far too large to write out."""
