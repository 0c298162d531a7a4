"""Drawing on the left board by mouse, finger or keys, and asking about a square on the right."""

from collections.abc import Callable
from functools import partial

import pygame

from ...base.geometry import Point
from ...render.canvas import ScreenPoint
from ...ui.widgets.frame import Drag, Gesture, Press
from ...ui.widgets.keys import ARROWS
from ..arena import Arena
from ..controls import InputDevice
from .board import SIZE


class Pen:
    def __init__(self, has: Callable[[Point], bool], flip: Callable[[list[Point], bool], None]) -> None:
        """`flip` is told whether it goes on with a stroke."""
        self.hand = InputDevice.MOUSE
        self.place: Point | None = None
        self.asks = False  # why that square's next step is what it is
        self.is_down = False
        self._has, self._flip = has, flip
        self._draws, self._has_changed = True, False
        self._carried: Point | None = None

    def hover(self, arena: Arena, asks: bool, spot: ScreenPoint | None) -> None:
        if spot or self.hand is InputDevice.MOUSE:  # a lifted finger leaves too, and its answer must stay
            self.hand = InputDevice.MOUSE
            self._point(arena, asks, spot)

    def press(self, arena: Arena, asks: bool, press: Press) -> Gesture:
        self.hand = InputDevice.FINGER if press.by_finger else InputDevice.MOUSE
        self._point(arena, asks, press.position)
        if asks or self.place is None:
            return Drag(partial(self._point, arena, asks))
        self._draws = press.button == pygame.BUTTON_LEFT and not self._has(self.place)
        self.is_down, self._has_changed = True, False
        if press.button == pygame.BUTTON_LEFT and not self._draws:
            self._carried = self.place
            return Drag(partial(self._carry, arena), self._put_down, self._lift)
        self._stroke(arena, press.position)
        return Drag(partial(self._stroke, arena), self._lift, self._lift)

    def on_key(self, chord: str, start: Point) -> bool:
        """The first key only brings the cursor out, at `start`."""
        if chord not in (*ARROWS, "Space", "Enter", "W"):
            return False
        self.hand, self.asks = InputDevice.KEYS, chord == "W" or (self.asks and chord in ARROWS)
        if self.place is None:
            self.place = start
        elif chord in ARROWS:
            (x, y), (dx, dy) = self.place, ARROWS[chord]
            self.place = (x + dx) % SIZE, (y + dy) % SIZE
        elif chord == "Space":
            self._flip([self.place], False)
        return True

    def _point(self, arena: Arena, asks: bool, spot: ScreenPoint | None) -> None:
        place = arena.cell_at(spot) if spot else None
        self.place, self.asks = place if place and arena.box.contains(*place) else None, asks

    def _stroke(self, arena: Arena, spot: ScreenPoint) -> None:
        self._point(arena, False, spot)
        if self.place and self._has(self.place) != self._draws:
            self._flip([self.place], self._has_changed)
            self._has_changed = True

    def _carry(self, arena: Arena, spot: ScreenPoint) -> None:
        self._point(arena, False, spot)
        if self._carried and self._has(self._carried) and self.place and not self._has(self.place):
            self._flip([self._carried, self.place], self._has_changed)
            self._carried, self._has_changed = self.place, True

    def _put_down(self) -> None:
        """A square that was pressed and not moved is taken away."""
        if self.place and self.place == self._carried and self._has(self.place) and not self._has_changed:
            self._flip([self.place], False)
        self._lift()

    def _lift(self) -> None:
        self.is_down = False
