"""Drawing on the left board by mouse, finger, keys or gamepad, and asking about a cell on the right one."""

from collections.abc import Callable
from functools import partial

import pygame

from ...base.geometry import Point
from ...render.canvas import ScreenPoint
from ...ui.widgets.frame import Drag, Gesture, Press
from ...ui.widgets.keys import ARROWS
from ..arena import Arena
from ..controls import Cursor, InputDevice


class DrawingCursor(Cursor):
    """A drag from an empty cell draws, a drag from a live cell moves it, and the right button erases."""

    def __init__(
        self,
        own_arena: Arena,
        is_alive: Callable[[Point], bool],
        on_flip: Callable[[list[Point], bool], None],
    ) -> None:
        """`on_flip` is given the cells to flip, and whether they continue a stroke."""
        super().__init__(own_arena.box)
        self.is_asking_why = False  # The player wants the rule's reason for the cell's next step.
        self.is_down = False
        self._own_arena, self._is_alive, self._on_flip = own_arena, is_alive, on_flip
        self._is_drawing, self._stroke_has_flipped = True, False
        self._dragged_cell: Point | None = None

    def point_at(self, arena: Arena, point: ScreenPoint | None) -> None:
        super().point_at(arena, point)
        self.is_asking_why = arena is not self._own_arena

    def start_drag(self, arena: Arena, press: Press) -> Gesture:
        self.press(arena, press)
        if self.is_asking_why or self.cell is None:
            return Drag(partial(self.point_at, arena))
        is_left_button = press.button == pygame.BUTTON_LEFT
        self.is_down, self._stroke_has_flipped = True, False
        if is_left_button and self._is_alive(self.cell):
            self._dragged_cell = self.cell
            return Drag(self._drag_cell, self._drop_cell, self._lift)
        self._is_drawing = is_left_button
        self._paint(press.position)
        return Drag(self._paint, self._lift, self._lift)

    def on_key(self, chord: str, start: Point, by_gamepad: bool) -> bool:
        if chord not in (*ARROWS, "Space", "Enter", "W", "E"):
            return False
        is_flip = chord == "Space" or (chord == "Enter" and self.device is InputDevice.GAMEPAD and by_gamepad)
        self.is_asking_why = chord in ("W", "E") or (self.is_asking_why and chord in ARROWS)
        has_moved = self.move_by_key(chord, start)
        self.device = InputDevice.GAMEPAD if by_gamepad else InputDevice.KEYS
        if is_flip and not has_moved and self.cell:
            self._on_flip([self.cell], False)
        return True

    def _paint(self, point: ScreenPoint) -> None:
        self.point_at(self._own_arena, point)
        if self.cell and self._is_alive(self.cell) != self._is_drawing:
            self._flip_in_stroke([self.cell])

    def _drag_cell(self, point: ScreenPoint) -> None:
        self.point_at(self._own_arena, point)
        old, new = self._dragged_cell, self.cell
        if old and self._is_alive(old) and new and not self._is_alive(new):
            self._flip_in_stroke([old, new])
            self._dragged_cell = new

    def _drop_cell(self) -> None:
        """End a drag. A cell that was pressed and never moved is erased."""
        cell = self.cell
        if cell and cell == self._dragged_cell and self._is_alive(cell) and not self._stroke_has_flipped:
            self._on_flip([cell], False)
        self._lift()

    def _flip_in_stroke(self, cells: list[Point]) -> None:
        self._on_flip(cells, self._stroke_has_flipped)
        self._stroke_has_flipped = True

    def _lift(self) -> None:
        self.is_down = False
