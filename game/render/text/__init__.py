"""Measures and draws text in any writing system."""
