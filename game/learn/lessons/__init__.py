"""Lessons: each is a list of steps, which ask the player to guess, draw or run something.

The model, which never imports pygame, is `lesson`, `goals` and `play`. The screen is `panel`.
"""
