"""Challenges: their files, their tests and their stars."""
