"""Forecasts what happens when the player puts something down, and finds the ways for two things to meet."""
