"""The keyboard cursor, with which the board's tools work without a mouse."""

import pygame
from pygame import FRect

from ...base.geometry import Box, Point
from ...render.board import BoardView
from ...render.canvas import ScreenPoint
from ..widgets.frame import Control, Frame, Gesture, Press
from ..widgets.keys import ARROWS
from .selection import Selection
from .tools import Tools

CURSOR_CONTROL = "cursor"
_TIP = "Arrows move and Enter draws. Shift+Enter starts a drag, and Enter ends it. Esc leaves the board"
_SHIFT_STEP_CELLS = 5


class Cursor:
    def __init__(self, view: BoardView, tools: Tools, selection: Selection) -> None:
        self._view, self._tools, self._selection = view, tools, selection
        self.cell: Point = (0, 0)
        self._gesture: Gesture | None = None

    def lay_out(self, frame: Frame) -> None:
        """End any drag once the focus has left, and keep the cursor in view."""
        if not frame.shows_focus(CURSOR_CONTROL):
            self.release()
        if not self._view.camera.visible().contains(*self.cell):
            self.cell = self._view.camera.middle

    def register(self, frame: Frame) -> None:
        """Add the cursor's control. Call this before adding the board's, so that the mouse never hits it."""
        rect = FRect(0, 0, 12, 12).move_to(center=self._position).clamp(frame.rect)
        frame.add(Control(CURSOR_CONTROL, rect.inflate(0, 40).clip(frame.rect), _TIP, on_key=self._on_key))

    def draw(self, frame: Frame) -> None:
        if frame.shows_focus(CURSOR_CONTROL) and not self._selection.clip:
            self._view.outline(frame, Box(*self.cell, 1, 1), frame.theme.highlight, 3)

    @property
    def _position(self) -> ScreenPoint:
        camera = self._view.camera
        x, y = camera.rect_of(Box(*self.cell, 1, 1)).center
        return x / camera.pixels_per_point, y / camera.pixels_per_point

    def _on_key(self, chord: str) -> bool:
        direction = ARROWS.get(chord.removeprefix("Shift+"))
        if self._selection.clip and not self._gesture:
            return False  # A held clip has keys of its own.
        if direction:
            stride = _SHIFT_STEP_CELLS if chord.startswith("Shift+") else 1
            self._move(direction[0] * stride, direction[1] * stride)
        elif chord in ("Enter", "Shift+Enter", "Esc") and self._gesture:
            self.release()
        elif chord in ("Enter", "Shift+Enter"):
            self._gesture = self._tools.press(Press(self._position, pygame.BUTTON_LEFT))
            if chord == "Enter":
                self.release()
        else:
            return False
        return True

    def _move(self, dx: int, dy: int) -> None:
        camera = self._view.camera
        cell = self.cell[0] + (dx << camera.level), self.cell[1] + (dy << camera.level)
        if camera.limits.contains(*cell):
            self.cell = cell
            if not camera.fitted and not camera.visible().grown(-2).contains(*cell):
                size = float(camera.zoom * (1 << camera.level)) / camera.pixels_per_point
                camera.pan(dx * size, dy * size)
        (self._gesture.move if self._gesture else self._tools.hover)(self._position)

    def release(self) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture:
            gesture.release()
