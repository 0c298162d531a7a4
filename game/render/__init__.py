"""Draws the world. It reads the session and never changes it."""
