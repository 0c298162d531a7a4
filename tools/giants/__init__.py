"""Builds the very large patterns on the picker's Giants shelf. Run it with `python -m tools.giants`."""
