"""Patterns and snapshots, the ways to change and place them, and the files that hold them."""
