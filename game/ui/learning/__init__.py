"""Lessons and challenges on the screen."""
