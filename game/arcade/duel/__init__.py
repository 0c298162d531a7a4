"""Duel: Life in two colours. Each move adds or removes one cell, and then the world takes a step.

Model (no pygame): `board`, `game`, `bots`, `playback`, `progress`.
Screen: `card`, `screen`, `drawing`, `birds`, `messages`.
"""
