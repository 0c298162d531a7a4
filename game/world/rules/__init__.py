"""A rule as a value, its families, its spellings and its names."""
