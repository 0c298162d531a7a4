"""The hall, the games' screens, and what they share."""
