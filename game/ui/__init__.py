"""The toolkit that every screen is built from: widgets, dialogs, tools, the board and the shell."""

import os

# SDL reads these as it starts.
os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # Otherwise Windows hides an input method's candidates.
# On X11, `set_allow_screensaver` can come too late to lift the hold that SDL takes as it starts.
os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
