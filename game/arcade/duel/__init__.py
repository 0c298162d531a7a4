"""Duel: Life in two colours, a move and a generation at a time."""
