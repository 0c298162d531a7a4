"""Finds things out about a pattern or a rule by running it.

Shapes are run on the endless plane. `grid_edges.py` checks that a grid with edges agrees.
"""
