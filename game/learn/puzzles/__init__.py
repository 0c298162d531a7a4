"""Board puzzles: the player changes a few cells, or the rule, so that the run meets a goal.

The model, which never imports pygame, is `puzzle`, `goals`, `judging`, `preview`, `hints` and `play`.
The screen is `panel` and `preview_view`.
"""
