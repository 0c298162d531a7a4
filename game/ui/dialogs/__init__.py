"""The frame that dialogs share, and the general ones."""
