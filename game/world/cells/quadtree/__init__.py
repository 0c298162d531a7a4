"""Cells as a quadtree in which equal nodes are shared, for patterns far too large to write out.

A node of level n covers 2^n by 2^n cells. Every operation works on a whole level at a time, in numpy.
"""
