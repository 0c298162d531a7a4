"""Today’s puzzle: find a parent of a picture, which is a board that grows into it in one step.

Model (no pygame): `board`, `solver`, `levels`, `game`, `progress`, `replay`.
Screen: `card`, `screen`, `sheets`, `controls`, `drawing`, `messages`.
"""
