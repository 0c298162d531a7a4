"""The catalogue of rules, their pages and their editor."""
