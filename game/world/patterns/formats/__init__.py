"""The pattern file formats, and what they share. `registry.py` lists them and says how to add one."""
