"""The plane as tiles of bits."""
