"""Duel: Life in two colours. Each move adds or removes one cell, and then the world takes a step.

Model (no pygame): `board`, `game`, `bots`, `playback`, `progress`, `review`, `shapes`.
Screen: `card`, `screen`, `sheets`, `drawing`, `ending`, `reactions`, `birds`, `messages`.
"""
