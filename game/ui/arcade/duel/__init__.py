"""Duel's screen."""
