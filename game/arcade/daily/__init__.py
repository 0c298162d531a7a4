"""Today’s puzzle: find what grew into a picture."""
