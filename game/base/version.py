"""The game's version."""

__version__ = "0.3.0"
