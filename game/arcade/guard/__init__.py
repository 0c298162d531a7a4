"""Guard: stop the gliders with blocks before they reach the hives."""
