"""Routes the mouse, touch and keyboard to controls and commands."""
