"""The plane as a quadtree with remembered futures."""
