"""The finder in the window: it searches for placings of what is held, and offers them to be placed."""
