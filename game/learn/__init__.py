"""Learn: the lessons, the puzzles and the classroom. An "activity" is one lesson or one puzzle.

The model, which never imports pygame, is `activities`, `achievements`,
`saved_work`, `tries`, `codes` and
`mail`.
The screen is `feature`, `menu`, `start`, `panel` and `tries_view`.

Files, stored data and some messages call a puzzle a "challenge".
"""
