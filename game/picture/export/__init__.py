"""PNG and GIF files."""
