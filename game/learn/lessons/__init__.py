"""Lessons: steps, their goals, and a player's way through them."""
