"""What comes with the game as data: the pattern library and the rule catalogue."""
