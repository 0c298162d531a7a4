"""Machine puzzles: the player puts whole parts, such as eaters and reflectors, on the lanes of gliders.

The model, which never imports pygame, is `parts`, `machine`, `routes`, `snapping`, `judging` and `play`.
The screen is `screen`, `editor`, `board_view` and `display`.
"""
