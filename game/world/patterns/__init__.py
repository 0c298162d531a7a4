"""A pattern as a file gives it, a moment of a world, and the file formats."""
