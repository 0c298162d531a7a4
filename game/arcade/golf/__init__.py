"""Golf: clear the green with the fewest gliders."""
