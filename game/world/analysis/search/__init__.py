"""A census of many random soups."""
