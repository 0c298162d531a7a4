"""Takes the view to a square, and marks it for a moment."""

import numpy as np
import pygame
from pygame import FRect, Rect

from ..base.errors import LifeglowError
from ..base.geometry import Box, Point
from ..base.grid import Grid
from ..base.positions import format_position
from ..session.session import Session
from ..world.patterns.viewer_script import BoardLabel, read_script
from .board import BoardView
from .camera import Camera
from .canvas import CENTRE, Canvas
from .pixels.palette import Colour, blend
from .theme import BOLD_FONT, SMALL, TextStyle

_BEACON_SECONDS = 3.0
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
        if self.cell is None or now - self._lit_at < _BEACON_SECONDS:
            return False
        self.cell = None
        return True

    def draw(self, canvas: Canvas) -> None:
        if self.cell is None or not (square := self._view.visible_rect(canvas, Box(*self.cell, 1, 1))):
            return
        area, colour = canvas.to_points(self._view.camera.area), canvas.theme.highlight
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


_SIZES = (11, 13, 15, 18, 22, 28, 36)  # few, because each is a font to load
_MOST_TRIED = 300  # in one frame
_MOST_LINES = 12
_REACH = 300  # points; a label whose square is further out of sight than this is not drawn


class BoardLabels:
    def __init__(self, session: Session, camera: Camera) -> None:
        self._session, self._camera = session, camera
        self.are_shown = True
        self._comments: tuple[str, ...] = ()
        self._labels: list[BoardLabel] = []

    @property
    def all(self) -> list[BoardLabel]:
        if (comments := self._session.document.comments) is not self._comments:
            self._comments, self._labels = comments, read_script(comments).labels
        return self._labels

    def draw(self, canvas: Canvas, area: FRect) -> None:
        """One that would cover an earlier one is left out."""
        if not (self.are_shown and self.all):
            return
        camera, generation = self._camera, self._session.world.generation
        zoom, pitch = float(camera.zoom) / canvas.scale, float(camera.pitch) / canvas.scale
        # From the square in the middle of the view, so that floats will do however far out that is.
        (middle_x, middle_y), (origin_x, origin_y) = camera.middle, self._session.document.origin
        left, top = (pixel / canvas.scale for pixel in camera.pixel_of(middle_x, middle_y))
        dx, dy, slant = origin_x - middle_x, origin_y - middle_y, camera.is_hexagonal / 2
        if max(abs(dx), abs(dy)).bit_length() > 64:
            return
        near, tried = area.inflate(2 * _REACH, 2 * _REACH), 0
        taken: list[FRect] = []
        with canvas.clipped(area):
            for label in (label for label in self.all if label.is_visible(zoom, generation)):
                x, y = label.position_at(generation)
                spot = left + (x + dx + 0.5 - (y + dy) * slant) * zoom, top + (y + dy + 0.5) * pitch
                if near.left < spot[0] < near.right and near.top < spot[1] < near.bottom:
                    size = label.size if label.has_fixed_size else label.size * zoom / label.zoom
                    tried += _draw_label(canvas, label, spot, size, taken)
                    if tried == _MOST_TRIED:
                        break


def _draw_label(
    canvas: Canvas, label: BoardLabel, spot: tuple[float, float], size: float, taken: list[FRect]
) -> bool:
    """False if it was passed over at little cost."""
    if FRect(spot, (1, 1)).collidelist(taken) >= 0 or not any(label.lines):
        return False
    style = TextStyle(BOLD_FONT, min(_SIZES, key=lambda each: abs(each - size)))
    lines = label.lines[:_MOST_LINES]
    width, height = max(canvas.measure(line, style) for line in lines), len(lines) * style.line_height
    plate = FRect(spot[0] - width * label.align, spot[1] - height / 2, width, height).inflate(10, 2)
    if not canvas.is_visible(plate):
        return False
    if plate.collidelist(taken) < 0:
        taken.append(plate)
        canvas.fill(plate, canvas.theme.panel, 6)
        for row, line in enumerate(lines):
            at = spot[0], plate.y + 1 + (row + 0.5) * style.line_height
            canvas.text(line, at, style, canvas.theme.highlight, label.align)
    return True


_EVERY = 10
_SMALLEST_SQUARE, _SMALLEST_HEXAGON = 4, 8  # pixels; below these the lines would hide the cells


def draw_bold_lines(canvas: Canvas, camera: Camera, grid: Grid) -> None:
    palette, box = canvas.theme.palette, grid.clip(camera.visible())
    has_grid_lines = palette.dead != palette.background
    smallest = _SMALLEST_HEXAGON if camera.is_hexagonal else _SMALLEST_SQUARE
    if box is None or not has_grid_lines or camera.zoom < smallest:
        return
    usual, axis = (
        blend(palette.dead, canvas.theme.muted, share)
        for share in ((0.38, 0.6) if palette.is_pale else (0.24, 0.42))
    )
    columns = [(x, usual if x else axis) for x in range(box.x + -box.x % _EVERY, box.right, _EVERY)]
    rows = [(y, usual if y else axis) for y in range(box.y + -box.y % _EVERY, box.bottom, _EVERY)]
    with canvas.clipped(canvas.to_points(camera.area)):
        (_between_hexagons if camera.is_hexagonal else _between_squares)(canvas, camera, box, columns, rows)


_Lines = list[tuple[int, Colour]]


def _thickness(camera: Camera) -> int:
    return 2 if camera.zoom >= 20 else 1


def _between_squares(canvas: Canvas, camera: Camera, box: Box, columns: _Lines, rows: _Lines) -> None:
    place, zoom = camera.rect_of(box), int(camera.zoom)
    thickness = _thickness(camera)
    for x, colour in columns:
        canvas.fill_pixels(Rect(place.x + (x - box.x) * zoom - 1, place.y, thickness, place.height), colour)
    for y, colour in rows:
        canvas.fill_pixels(Rect(place.x, place.y + (y - box.y) * zoom - 1, place.width, thickness), colour)


def _between_hexagons(canvas: Canvas, camera: Camera, box: Box, columns: _Lines, rows: _Lines) -> None:
    """Each line zigzags along the hexagons' sides, from corner to corner."""
    sixth = np.array([float(camera.zoom), float(camera.pitch)]) / 6
    along, down = np.arange(2 * box.width + 1), np.arange(2 * box.height)
    tops = np.column_stack([3 * along, 1 - along % 2 * 2]) * sixth
    sides = np.column_stack([down // 2 * -3, down // 2 * 6 + 1 + down % 2 * 4]) * sixth
    zigzags = [(sides + camera.pixel_of(x, box.y), colour) for x, colour in columns]
    zigzags += [(tops + camera.pixel_of(box.x, y), colour) for y, colour in rows]
    for corners, colour in zigzags:
        pygame.draw.lines(canvas.surface, colour, False, corners.tolist(), _thickness(camera))
