"""Puts events in SDL's own queue as its drivers do, so that they pass through pygame's filter."""

import ctypes
import math
import struct

import pygame
import pytest

_TOUCH_MOUSE = 0xFFFFFFFF


def _sdl():
    sdl = ctypes.CDLL(pygame.base.__file__)  # On Linux and macOS this finds what it links to as well.
    if not hasattr(sdl, "SDL_PushEvent"):
        pytest.skip("SDL's queue is out of reach")
    return sdl


def _push(layout, *fields):
    _sdl().SDL_PushEvent(struct.pack(layout, *fields).ljust(56, b"\0"))


def scroll(player, target, notches, steps):
    """Scroll in small steps. As SDL does, send each fraction, and a notch whenever they add up to one."""
    sdl = _sdl()
    sdl.SDL_GetWindowFromID.restype = ctypes.c_void_p
    window = ctypes.c_void_p(sdl.SDL_GetWindowFromID(player.app.window.id))
    sdl.SDL_WarpMouseInWindow(window, *player.pixel_of(target))  # pygame asks where the pointer is.
    pygame.event.clear()
    for step in range(steps):
        whole = math.trunc(notches * (step + 1) / steps) - math.trunc(notches * step / steps)
        _push("4I2iI2f", pygame.MOUSEWHEEL, 0, 0, 0, 0, whole, 0, 0, notches / steps)
        player.send(*pygame.event.get())


def drop_lines(lines):
    """Drop lines of text on the window. The receiver frees each line, so SDL must allocate it."""
    copy = _sdl().SDL_strdup
    copy.restype = ctypes.c_void_p
    for line in lines:
        _push("2IP", pygame.DROPTEXT, 0, copy(line))


class TouchScreen:
    """Numbered fingers at pixels. A finger that comes down while none acts as the mouse becomes the mouse."""

    def __init__(self, player):
        self._player, self._mouse, self._pixels = player, None, {}

    def down(self, finger, pixel):
        self._mouse = finger if self._mouse is None else self._mouse
        self._send(finger, pixel, pygame.FINGERDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN)

    def move(self, finger, pixel):
        self._send(finger, pixel, pygame.FINGERMOTION, pygame.MOUSEMOTION)

    def up(self, *fingers):
        for finger in fingers:
            self._send(finger, self._pixels[finger], pygame.FINGERUP, pygame.MOUSEBUTTONUP)
            self._mouse = None if self._mouse == finger else self._mouse

    def _send(self, finger, pixel, kind, *as_mouse):
        self._pixels[finger] = pixel
        pygame.event.clear()
        for mouse_kind in as_mouse if finger == self._mouse else ():
            _push("4I4B2i", mouse_kind, 0, 0, _TOUCH_MOUSE, pygame.BUTTON_LEFT, 0, 0, 0, *pixel)
        width, height = self._player.app.window.size
        _push("2I2q2f", kind, 0, 1, finger, pixel[0] / width, pixel[1] / height)
        self._player.send(*pygame.event.get())
