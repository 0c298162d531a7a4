"""The games. In each, a seed and a list of moves give the same game every time."""
