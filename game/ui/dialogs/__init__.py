"""The base class of dialogs, and the general ones: prompts, file choosers, the settings and the help."""
