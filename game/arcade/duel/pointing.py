"""Choosing a square by mouse, finger or keys. Each can look before it plays."""

from collections.abc import Callable

import pygame

from ...base.geometry import Point
from ...render.canvas import ScreenPoint
from ...ui.widgets.frame import Drag, Gesture, Press
from ...ui.widgets.keys import ARROWS
from ..arena import Arena
from ..controls import InputDevice


class Pointing:
    def __init__(self, arena: Arena, moved: Callable[[], None], chosen: Callable[[], None]) -> None:
        self.hand = InputDevice.MOUSE
        self.place: Point | None = None
        self._arena, self._moved, self._chosen = arena, moved, chosen
        self._tapped: Point | None = None

    def forget_tap(self) -> None:
        """A tap counts as the first of two only on the board that it previewed."""
        self._tapped = None
        if self.hand is InputDevice.FINGER:
            self.place = None

    def hover(self, position: ScreenPoint | None) -> None:
        if (
            position or self.hand is InputDevice.MOUSE
        ):  # a lifted finger leaves too, and its preview must stay
            self.hand = InputDevice.MOUSE
            self._slide(position)

    def press(self, press: Press) -> Gesture | None:
        self.hand = InputDevice.FINGER if press.by_finger else InputDevice.MOUSE
        self._slide(press.position)
        if press.by_finger:
            return Drag(self._slide, self._lift)
        if press.button == pygame.BUTTON_LEFT:
            self._chosen()
        return None

    def on_key(self, chord: str, start: Point) -> bool:
        """The first key only brings the cursor out, at `start`."""
        if chord not in (*ARROWS, "Space", "Enter"):
            return False
        self.hand = InputDevice.KEYS
        if self.place is None:
            self._go(start)
        elif chord in ARROWS:
            (x, y), (dx, dy), box = self.place, ARROWS[chord], self._arena.box
            self._go(((x + dx) % box.width, (y + dy) % box.height))
        else:
            self._chosen()
        return True

    def _slide(self, position: ScreenPoint | None) -> None:
        place = self._arena.cell_at(position) if position else None
        self._go(place if place and self._arena.box.contains(*place) else None)

    def _go(self, place: Point | None) -> None:
        if place != self.place:
            self.place, self._tapped = place, None
            self._moved()

    def _lift(self) -> None:
        is_second, self._tapped = self.place == self._tapped, self.place
        if is_second:
            self._chosen()
