"""The public API, which the `lifeglow` package exports. docs/reference/api.md describes it.

Its names say "square" for a cell, as the player reads it, and they must not change.
"""
