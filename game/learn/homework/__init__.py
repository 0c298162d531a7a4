"""Homework: a set of lessons and puzzles that goes out as one text, and comes back as one result.

The model, which never imports pygame, is `homework`, `result`, `table`, `class_list` and `teacher_storage`.
The pupil's model is `received`, and their screens are `opening`, `identity` and `task_list`.
The teacher's screens are `picker` and `class_list_dialog`, and the table is in `classroom.results_dialog`.
`ready` lists the homework that comes with the game, and `worksheet` and `figures` make a page to print.
"""
