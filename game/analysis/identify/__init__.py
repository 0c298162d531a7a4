"""What one pattern is."""
