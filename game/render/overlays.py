"""What is drawn over the board: the mark of Go to position, a pattern's labels, and the bold grid lines."""

import numpy as np
import pygame
from pygame import FRect, Rect

from ..base.errors import LifeglowError
from ..base.geometry import Box, Point
from ..base.grid import Grid
from ..base.positions import format_position
from ..session.session import Session
from ..world.patterns.formats.text import AUTHOR_PREFIX
from ..world.patterns.viewer_script import BoardLabel, read_script
from ..world.rules.names import rule_name
from .board import BoardView
from .camera import Camera
from .canvas import CENTRE, Canvas
from .pixels.palette import Colour, blend
from .theme import BOLD_FONT, SMALL, TextStyle

_BEACON_SECONDS = 3.0
_MIN_MARKED_CELL_POINTS = 6  # At this size, one cell can be told from the next.
_ARM_LENGTH, _ARM_GAP = 18, 6


class Beacon:
    """Moves the view to a cell, and marks that cell for a moment."""

    def __init__(self, session: Session, view: BoardView) -> None:
        self._session, self._view = session, view
        self.cell: Point | None = None
        self._shown_at: float | None = None

    def go_to(self, position: Point) -> Point:
        """Go to a position, and return its cell. A position past a joined edge is wrapped."""
        grid, camera = self._session.world.grid, self._view.camera
        cell = grid.wrapped(position)
        if not grid.contains(cell):
            box = grid.area_around(Box(*cell, 1, 1))
            sides = ("x", grid.width, box.x, box.right), ("y", grid.height, box.y, box.bottom)
            spans = [f"{axis} runs from {first:,} to {end - 1:,}" for axis, size, first, end in sides if size]
            raise LifeglowError(f"That is off the grid: {', and '.join(spans)}.")
        min_zoom = round(_MIN_MARKED_CELL_POINTS * camera.pixels_per_point)
        if grid.box and camera.fitted and camera.zoom >= min_zoom:
            self._view.tracking.fit()  # It is already in sight, unless a bar has covered it.
        else:
            camera.go_to(cell, 2 * min_zoom if camera.zoom < min_zoom else None)
        self.cell, self._shown_at = cell, None
        return cell

    def update(self, now: float) -> bool:
        """Return True on the frame when the mark disappears."""
        self._shown_at = now if self._shown_at is None else self._shown_at
        if self.cell is None or now - self._shown_at < _BEACON_SECONDS:
            return False
        self.cell = None
        return True

    def draw(self, canvas: Canvas) -> None:
        if self.cell is None or not (cell_rect := self._view.visible_rect(canvas, Box(*self.cell, 1, 1))):
            return
        area, colour = canvas.to_points(self._view.camera.area), canvas.theme.highlight
        self._view.outline(canvas, Box(*self.cell, 1, 1), colour, 1)
        near = cell_rect.inflate(2 * _ARM_GAP, 2 * _ARM_GAP)
        across, down = FRect(0, 0, _ARM_LENGTH, 2), FRect(0, 0, 2, _ARM_LENGTH)
        text = format_position(self.cell, 15)
        label = FRect(0, 0, canvas.measure(text, SMALL) + 20, 26)
        label.midbottom = near.centerx, near.top - _ARM_LENGTH - 4
        if label.top < area.top:
            label.top = near.bottom + _ARM_LENGTH + 4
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
            canvas.text(text, label.center, SMALL, align=CENTRE)


_LABEL_FONT_SIZES = (11, 13, 15, 18, 22, 28, 36)  # There are few, because each is a font to load.
_MAX_LABELS_PER_FRAME = 300
_MAX_LABEL_LINES = 12
_LABEL_MARGIN_POINTS = 300  # A label whose cell is further off screen than this is not drawn.


class BoardLabels:
    """The labels that a LifeViewer script in the world's comments puts on the board."""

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
        """Draw the labels in sight. One that would cover an earlier one is left out."""
        if not (self.are_shown and self.all):
            return
        camera, generation = self._camera, self._session.world.generation
        zoom, pitch = float(camera.zoom) / canvas.scale, float(camera.row_pitch) / canvas.scale
        # Measure from the middle of the view, so that floats are exact enough however far out it is.
        (middle_x, middle_y), (origin_x, origin_y) = camera.middle, self._session.document.origin
        left, top = (pixel / canvas.scale for pixel in camera.pixel_of(middle_x, middle_y))
        dx, dy, slant = origin_x - middle_x, origin_y - middle_y, camera.is_hexagonal / 2
        if max(abs(dx), abs(dy)).bit_length() > 64:
            return
        near, tried = area.inflate(2 * _LABEL_MARGIN_POINTS, 2 * _LABEL_MARGIN_POINTS), 0
        occupied: list[FRect] = []
        values = self._variables()
        with canvas.clipped(area):
            for label in (label for label in self.all if label.is_visible(zoom, generation)):
                x, y = label.position_at(generation)
                position = left + (x + dx + 0.5 - (y + dy) * slant) * zoom, top + (y + dy + 0.5) * pitch
                if near.left < position[0] < near.right and near.top < position[1] < near.bottom:
                    size = label.size if label.has_fixed_size else label.size * zoom / label.zoom
                    filled_in = label._replace(lines=tuple(label.lines_with(values)))
                    tried += _draw_label(canvas, filled_in, position, size, occupied)
                    if tried == _MAX_LABELS_PER_FRAME:
                        break

    def _variables(self) -> dict[str, str]:
        """Return the text that stands for each letter after a # in a label."""
        world, document = self._session.world, self._session.document
        authors = (line for line in document.comments if line.startswith(AUTHOR_PREFIX))
        return {
            **dict.fromkeys("GHIJ", str(world.generation)),
            "P": str(self._session.populations[-1]),
            "N": document.name,
            "O": next(authors, "").removeprefix(AUTHOR_PREFIX),
            "R": str(world.rule),
            "A": rule_name(world.rule),
            "#": "#",
        }


def _draw_label(
    canvas: Canvas, label: BoardLabel, position: tuple[float, float], size: float, occupied: list[FRect]
) -> bool:
    """Draw a label if there is room. Return False if it was skipped before any costly work."""
    if FRect(position, (1, 1)).collidelist(occupied) >= 0 or not any(label.lines):
        return False
    style = TextStyle(BOLD_FONT, min(_LABEL_FONT_SIZES, key=lambda each: abs(each - size)))
    lines = label.lines[:_MAX_LABEL_LINES]
    width, height = max(canvas.measure(line, style) for line in lines), len(lines) * style.line_height
    corner = position[0] - width / 2, position[1] - style.line_height / 2
    background = FRect(corner, (width, height)).inflate(10, 2)
    if not canvas.is_visible(background):
        return False
    if background.collidelist(occupied) < 0:
        occupied.append(background)
        canvas.fill(background, canvas.theme.panel, 6)
        for row, line in enumerate(lines):
            at = corner[0] + width * label.align, background.y + 1 + (row + 0.5) * style.line_height
            canvas.text(line, at, style, canvas.theme.highlight, label.align)
    return True


_BOLD_LINE_SPACING = 10
_MIN_SQUARE_PIXELS, _MIN_HEXAGON_PIXELS = 4, 8  # Below these sizes, the lines would hide the cells.


def draw_bold_lines(canvas: Canvas, camera: Camera, grid: Grid) -> None:
    """Draw a bolder line before every tenth column and row."""
    palette, box = canvas.theme.palette, grid.clip(camera.visible())
    has_grid_lines = palette.dead != palette.background
    smallest = _MIN_HEXAGON_PIXELS if camera.is_hexagonal else _MIN_SQUARE_PIXELS
    if box is None or not has_grid_lines or camera.zoom < smallest:
        return
    shares = (0.38, 0.6) if palette.is_pale else (0.24, 0.42)
    usual, axis = (blend(palette.dead, canvas.theme.muted, share) for share in shares)

    def lines(start: int, end: int) -> _Lines:
        first = start + -start % _BOLD_LINE_SPACING
        return [(place, usual if place else axis) for place in range(first, end, _BOLD_LINE_SPACING)]

    draw = _draw_hexagon_lines if camera.is_hexagonal else _draw_square_lines
    with canvas.clipped(canvas.to_points(camera.area)):
        draw(canvas, camera, box, lines(box.x, box.right), lines(box.y, box.bottom))


_Lines = list[tuple[int, Colour]]


def _thickness(camera: Camera) -> int:
    return 2 if camera.zoom >= 20 else 1


def _draw_square_lines(canvas: Canvas, camera: Camera, box: Box, columns: _Lines, rows: _Lines) -> None:
    place, zoom = camera.rect_of(box), int(camera.zoom)
    thickness = _thickness(camera)
    for x, colour in columns:
        canvas.fill_pixels(Rect(place.x + (x - box.x) * zoom - 1, place.y, thickness, place.height), colour)
    for y, colour in rows:
        canvas.fill_pixels(Rect(place.x, place.y + (y - box.y) * zoom - 1, place.width, thickness), colour)


def _draw_hexagon_lines(canvas: Canvas, camera: Camera, box: Box, columns: _Lines, rows: _Lines) -> None:
    """Draw the bold lines as zigzags along the hexagons' sides."""
    sixth = np.array([float(camera.zoom), float(camera.row_pitch)]) / 6
    along, down = np.arange(2 * box.width + 1), np.arange(2 * box.height)
    tops = np.column_stack([3 * along, 1 - along % 2 * 2]) * sixth
    sides = np.column_stack([down // 2 * -3, down // 2 * 6 + 1 + down % 2 * 4]) * sixth
    zigzags = [(sides + camera.pixel_of(x, box.y), colour) for x, colour in columns]
    zigzags += [(tops + camera.pixel_of(box.x, y), colour) for y, colour in rows]
    for corners, colour in zigzags:
        pygame.draw.lines(canvas.surface, colour, False, corners.tolist(), _thickness(camera))
