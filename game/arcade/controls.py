"""What the player is playing with."""

from enum import Enum


class InputDevice(Enum):
    """The words for looking at a square with it, and for playing there."""

    MOUSE = "Point at", "Click"
    FINGER = "Tap", "Tap again"
    KEYS = "Use the arrows to visit", "Press Space"
