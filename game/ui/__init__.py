"""The window. Only this package imports pygame."""

import os

# pygame and SDL read these as they load.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # or Windows hides an input method's candidates
# Not set_allow_screensaver: on X11 that can come too late to lift the hold that SDL takes as it starts.
os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
