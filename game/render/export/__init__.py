"""Exports worlds as PNG and GIF files."""
