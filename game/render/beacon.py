"""Takes the view to a square, and marks it for a moment."""

from pygame import FRect

from ..base.errors import LifeglowError
from ..base.geometry import Box, Point
from ..base.positions import format_position
from ..session.session import Session
from .board import BoardView
from .canvas import CENTRE, Canvas
from .theme import SMALL

_SECONDS = 3.0
_PLAIN_SQUARE = 6  # points; at this size one square is told from the next
_ARM, _GAP = 18, 6


class Beacon:
    def __init__(self, session: Session, view: BoardView) -> None:
        self._session, self._view = session, view
        self.cell: Point | None = None
        self._lit_at: float | None = None

    def go_to(self, position: Point) -> Point:
        """Gives the square, which past a joined edge is where the position comes in."""
        grid, camera = self._session.world.grid, self._view.camera
        cell = grid.wrapped(position)
        if not grid.contains(cell):
            room = grid.area_around(Box(*cell, 1, 1))
            sides = (("x", grid.width, room.x, room.right), ("y", grid.height, room.y, room.bottom))
            spans = [f"{axis} runs from {first:,} to {end - 1:,}" for axis, size, first, end in sides if size]
            raise LifeglowError(f"That is off the grid: {', and '.join(spans)}.")
        plain = round(_PLAIN_SQUARE * camera.pixels_per_point)
        if grid.box and camera.fitted and camera.zoom >= plain:
            self._view.tracking.fit()  # it is in sight already, unless a bar has come over it
        else:
            camera.go_to(cell, 2 * plain if camera.zoom < plain else None)
        self.cell, self._lit_at = cell, None
        return cell

    def update(self, now: float) -> bool:
        """True as it goes out."""
        self._lit_at = now if self._lit_at is None else self._lit_at
        if self.cell is None or now - self._lit_at < _SECONDS:
            return False
        self.cell = None
        return True

    def draw(self, canvas: Canvas) -> None:
        if self.cell is None or not (square := self._view.place_of(canvas, Box(*self.cell, 1, 1))):
            return
        area, colour = canvas.points(self._view.camera.area), canvas.theme.marker
        self._view.outline(canvas, Box(*self.cell, 1, 1), colour, 1)
        near, across, down = square.inflate(2 * _GAP, 2 * _GAP), FRect(0, 0, _ARM, 2), FRect(0, 0, 2, _ARM)
        words = format_position(self.cell, 15)
        label = FRect(0, 0, canvas.measure(words, SMALL) + 20, 26)
        label.midbottom = near.centerx, near.top - _ARM - 4
        if label.top < area.top:
            label.top = near.bottom + _ARM + 4
        label.clamp_ip(area)
        with canvas.clipped(area):
            for arm in (
                across.move_to(midright=near.midleft),
                across.move_to(midleft=near.midright),
                down.move_to(midbottom=near.midtop),
                down.move_to(midtop=near.midbottom),
            ):
                canvas.fill(arm, colour)
            canvas.fill(label, canvas.theme.raised, 13)
            canvas.text(words, label.center, SMALL, align=CENTRE)
