"""Puzzles in which whole parts are put on the lanes of gliders."""
