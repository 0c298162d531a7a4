"""Golf: clear the green with the fewest gliders.

Model (no pygame): `board`, `aiming`, `game`, `solver`, `levels`, `playback`, `progress`.
Screen: `card`, `screen`, `hole_view`, `drawing`, `messages`.
"""
