"""Homework: a set of lessons and puzzles that goes out as one text, and comes back as one result.

The model, which never imports pygame, is `homework`, `result`, `table`, `class_list` and `teacher_storage`.
"""
