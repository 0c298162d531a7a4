"""Patterns in and out: opening, saving, exporting and the clipboard."""
