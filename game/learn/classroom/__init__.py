"""A teacher makes a puzzle, sends it out, and marks what comes back. See docs/guide/classroom.md.

The model, which never imports pygame, is `draft`, `stored_draft`, `editing`, `sending`, `results`,
`inbox`, `delivery`, `marking` and `storage`.
The screen is `menu`, `maker`, `stages`, `pupil`, `incoming`, `results_dialog`, `table_view`,
`replay` and `read_only_board`.
"""
