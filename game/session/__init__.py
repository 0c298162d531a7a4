"""A world in play: its edits, history, tabs, jobs and storage. Every change goes through `Session`."""
