"""Starts the game from a checkout.

This runs before the packages are installed, so it imports none of them.
"""
