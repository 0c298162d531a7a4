"""Bots that play the arcade's games. `python -m tools.bots` runs them."""
