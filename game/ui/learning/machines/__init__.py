"""The screen on which machines are built."""
