"""Golf: clear the green with the fewest gliders.

Model (no pygame): `board`, `aiming`, `game`, `book`, `solver`, `levels`, `playback`, `progress`.
Screen: `card`, `screen`, `hole_view`, `shot_effects`, `replay`, `drawing`, `marks`, `book_drawing`,
`messages`.
"""
