import ctypes
from ctypes.util import find_library

import pytest

from tests.window.desktop import eventually


@pytest.mark.skipif(not find_library("Xss"), reason="without libXss, SDL cannot hold X's screensaver off")
def test_the_screensaver_comes_on_while_the_game_is_open(desktop):
    xlib, saver = ctypes.CDLL(find_library("X11")), ctypes.CDLL(find_library("Xss"))
    xlib.XOpenDisplay.restype = xlib.XDefaultRootWindow.restype = ctypes.c_void_p
    del desktop.environment["SDL_VIDEO_ALLOW_SCREENSAVER"]  # the game must set it itself
    desktop.start()
    display = ctypes.c_void_p(xlib.XOpenDisplay(desktop.display.encode()))

    def is_on():
        info = (ctypes.c_long * 8)()  # a window, then the state
        saver.XScreenSaverQueryInfo(display, ctypes.c_void_p(xlib.XDefaultRootWindow(display)), info)
        return ctypes.c_int(info[1]).value == 1

    try:
        xlib.XSetScreenSaver(display, 1, 0, 1, 1)  # after one second
        eventually(is_on)
    finally:
        xlib.XCloseDisplay(display)
