"""Guard on the screen."""
