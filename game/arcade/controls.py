"""The controls that games share: rows of buttons, meters, and a cursor that points at one cell."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from pygame import FRect

from ..base.geometry import Box, Point
from ..render.canvas import Canvas, ScreenPoint
from ..render.layout import RowLayout
from ..render.pixels.palette import Colour, blend
from ..render.theme import GAP
from ..ui.widgets.buttons import Look, button, button_width
from ..ui.widgets.frame import Frame, Press
from ..ui.widgets.keys import ARROWS
from .arena import Arena


class InputDevice(Enum):
    """What the player last played with. Games word their hints to suit it."""

    MOUSE = auto()
    FINGER = auto()
    KEYS = auto()
    GAMEPAD = auto()

    @classmethod
    def of(cls, press: Press) -> "InputDevice":
        return cls.FINGER if press.by_finger else cls.MOUSE


class Button(NamedTuple):
    """A button to draw. Its control's name is its label, unless one is given."""

    label: str
    on_click: Callable[[], None]
    icon: str = ""
    tip: str = ""
    name: str = ""
    look: Look = Look.PLAIN
    is_enabled: bool = True


def draw_button_row(
    frame: Frame, area: FRect, buttons: Sequence[Button], min_width: float = 0, stretch: bool = False
) -> None:
    """Draw the buttons side by side in the middle of the area. With `stretch`, widen them to fill it."""
    widths = [max(min_width, button_width(frame, each.label, each.icon)) for each in buttons]
    row_width = sum(widths) + GAP * (len(buttons) - 1)
    extra_width = (area.width - row_width) / len(buttons) if stretch else 0
    row = RowLayout(area if stretch else area.move_to(w=row_width).move_to(centerx=area.centerx))
    for each, width in zip(buttons, widths, strict=True):
        button(
            frame,
            row.left(width + extra_width),
            each.name or each.label,
            each.on_click if each.is_enabled else None,
            tip=each.tip,
            label=each.label,
            icon=each.icon,
            look=each.look,
        )


def draw_meter(canvas: Canvas, rect: FRect, share: float, colour: Colour) -> None:
    canvas.fill(rect, blend(canvas.theme.palette.background, canvas.theme.border, 0.7), rect.height / 2)
    if share > 0:
        canvas.fill(rect.move_to(w=max(rect.height, rect.width * min(1, share))), colour, rect.height / 2)


class Cursor:
    """The cell that the player points at with the mouse, a finger or the arrow keys."""

    def __init__(self, board: Box, on_move: Callable[[], None] = lambda: None) -> None:
        self.device = InputDevice.MOUSE
        self.cell: Point | None = None
        self._board, self._on_move = board, on_move

    def hover(self, arena: Arena, point: ScreenPoint | None) -> None:
        """Follow the mouse. A lifted finger also reports that it has left, but its cell stays chosen."""
        if point or self.device is InputDevice.MOUSE:
            self.device = InputDevice.MOUSE
            self.point_at(arena, point)

    def press(self, arena: Arena, press: Press) -> None:
        self.device = InputDevice.of(press)
        self.point_at(arena, press.position)

    def point_at(self, arena: Arena, point: ScreenPoint | None) -> None:
        cell = arena.cell_at(point) if point else None
        self._move_to(cell if cell and self._board.contains(*cell) else None)

    def move_by_key(self, chord: str, start: Point) -> bool:
        """Show a hidden cursor at `start`, or move it by an arrow key. Return False if neither happened."""
        self.device = InputDevice.KEYS
        if self.cell is None:
            self._move_to(start)
        elif chord in ARROWS:
            (x, y), (dx, dy) = self.cell, ARROWS[chord]
            self._move_to(((x + dx) % self._board.width, (y + dy) % self._board.height))
        else:
            return False
        return True

    def _move_to(self, cell: Point | None) -> None:
        if cell != self.cell:
            self.cell = cell
            self._on_move()
