"""Text in any writing system."""
