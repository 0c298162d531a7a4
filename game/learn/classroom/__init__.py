"""Making a puzzle, sending it, and marking what comes back. docs/classroom.md is the manual."""
