"""Golf on the screen."""
