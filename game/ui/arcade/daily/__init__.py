"""Today’s puzzle on the screen."""
