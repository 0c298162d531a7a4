"""What running a pattern or a rule shows about it."""
