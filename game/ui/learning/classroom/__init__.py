"""The classroom: making a puzzle, handing in a result, and the teacher's table."""
