"""Guard: stop the gliders with blocks before they reach the hives.

Model (no pygame): `board`, `levels`, `game`, `aiming`, `bots`, `progress`.
Screen: `card`, `screen`, `drawing`, `messages`.
"""
