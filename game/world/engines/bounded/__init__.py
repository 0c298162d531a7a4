"""The engines for bounded grids that hold 64 cells in a word."""
