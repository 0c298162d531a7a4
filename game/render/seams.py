"""Marks how the board's edges join: those with the same letter meet, with their arrows pointing alike."""

import math
from typing import NamedTuple

import pygame
from pygame import FRect

from ..base.geometry import Box, Point
from ..base.grid import Edge, Grid
from .camera import Camera
from .canvas import CENTRE, Canvas, ScreenPoint
from .pixels.palette import Colour
from .theme import CAPTION

SEAM_MARGIN = 22  # The marks need this many points outside the grid.
_BADGE_SIZE, _ARROW_LENGTH = 16, 30
_TOP, _BOTTOM, _LEFT, _RIGHT = (0, -1), (0, 1), (-1, 0), (1, 0)


class SeamMark(NamedTuple):
    letter: str
    cell: Point  # It lies on the edge.
    outwards: Point
    along: Point


def seam_marks(grid: Grid, grid_box: Box) -> list[SeamMark]:
    """Return two marks for each pair of joined edges, beside cells that are neighbours across the join."""
    third_across, third_down = grid_box.x + (grid_box.width - 1) // 3, grid_box.y + (grid_box.height - 1) // 3
    firsts = [SeamMark("A", (third_across, grid_box.y), _TOP, (1, 0))] if grid.height else []
    if grid.edge is Edge.SPHERE:
        firsts.append(SeamMark("B", (third_across, grid_box.bottom - 1), _BOTTOM, (1, 0)))
    elif grid.width:
        firsts.append(SeamMark("AB"[len(firsts)], (grid_box.x, third_down), _LEFT, (0, 1)))
    return [mark for first in firsts if grid.is_joined for mark in (first, _partner(grid, first))]


def _partner(grid: Grid, mark: SeamMark) -> SeamMark:
    """Return the matching mark on the other side of the join."""
    (x, y), (out_x, out_y) = mark.cell, mark.outwards
    cell = grid.wrapped((x + out_x, y + out_y))

    def turned(direction: Point) -> Point:
        there = grid.wrapped((x + out_x + direction[0], y + out_y + direction[1]))
        # A step that lands more than one cell away has wrapped round another edge.
        dx, dy = (n if abs(n) <= 1 else -n // abs(n) for n in (there[0] - cell[0], there[1] - cell[1]))
        return dx, dy

    inwards = turned(mark.outwards)
    return SeamMark(mark.letter, cell, (-inwards[0], -inwards[1]), turned(mark.along))


def draw_seams(canvas: Canvas, camera: Camera, grid: Grid) -> None:
    visible, theme = camera.visible(), canvas.theme
    grid_box = grid.area_around(visible)
    if (near := grid_box.overlap(visible.grown(2))) is None:
        return
    marks, colours = seam_marks(grid, grid_box), {"A": theme.accent, "B": theme.highlight}
    edge_colours = {mark.outwards: colours[mark.letter] for mark in marks}
    left, top, right, bottom = near.x, near.y, near.right, near.bottom
    for outwards, is_in_sight, ends in (
        (_TOP, grid.height and top == grid_box.y, ((left, top), (right, top))),
        (_BOTTOM, grid.height and bottom == grid_box.bottom, ((left, bottom), (right, bottom))),
        (_LEFT, grid.width and left == grid_box.x, ((left, top), (left, bottom))),
        (_RIGHT, grid.width and right == grid_box.right, ((right, top), (right, bottom))),
    ):
        if is_in_sight:
            positions = [_moved_outwards(camera, _screen_position(camera, end), outwards, 2) for end in ends]
            _draw_line(canvas, positions, edge_colours.get(outwards, theme.muted))
    for mark in marks:
        if near.contains(*mark.cell):
            _draw_mark(canvas, camera, mark, colours[mark.letter])


def _draw_mark(canvas: Canvas, camera: Camera, mark: SeamMark, colour: Colour) -> None:
    on_edge = _screen_position(camera, mark.cell, ((1 + mark.outwards[0]) / 2, (1 + mark.outwards[1]) / 2))
    x, y = _moved_outwards(camera, on_edge, mark.outwards, 4 + _BADGE_SIZE / 2)
    dx, dy = _screen_direction(camera, mark.along)
    tip = x + dx * _ARROW_LENGTH, y + dy * _ARROW_LENGTH
    barbs = [(tip[0] - 6 * dx + 5 * side * dy, tip[1] - 6 * dy - 5 * side * dx) for side in (-1, 1)]
    _draw_line(canvas, [(x - dx * _ARROW_LENGTH * 0.7, y - dy * _ARROW_LENGTH * 0.7), tip], colour)
    _draw_line(canvas, [barbs[0], tip, barbs[1]], colour)
    canvas.fill(FRect(0, 0, _BADGE_SIZE, _BADGE_SIZE).move_to(center=(x, y)), colour, _BADGE_SIZE / 2)
    canvas.text(mark.letter, (x, y), CAPTION, canvas.theme.palette.background, CENTRE)


def _screen_position(camera: Camera, cell: Point, within: ScreenPoint = (0, 0)) -> ScreenPoint:
    """Return a position in points. `within` runs from (0, 0) at the cell's top left to (1, 1)."""
    (x, y), zoom, scale = camera.pixel_of(*cell), float(camera.zoom), camera.pixels_per_point
    slant = (within[1] - 0.5) / 2 if camera.is_hexagonal else 0
    return (x + (within[0] - slant) * zoom) / scale, (y + within[1] * float(camera.row_pitch)) / scale


def _screen_direction(camera: Camera, direction: Point) -> ScreenPoint:
    """Return the unit vector on the screen of a direction along a row or a column."""
    dx = direction[0] - direction[1] * camera.is_hexagonal / 2
    dy = direction[1] * float(camera.row_pitch / camera.zoom)
    return dx / math.hypot(dx, dy), dy / math.hypot(dx, dy)


def _moved_outwards(camera: Camera, position: ScreenPoint, outwards: Point, distance: float) -> ScreenPoint:
    """Return the position moved `distance` points outwards, at right angles to the edge."""
    dx, dy = _screen_direction(camera, (-outwards[1], outwards[0]))
    return position[0] + dy * distance, position[1] - dx * distance


def _draw_line(canvas: Canvas, positions: list[ScreenPoint], colour: Colour) -> None:
    path = [(x * canvas.scale, y * canvas.scale) for x, y in positions]
    pygame.draw.lines(canvas.surface, colour, False, path, round(2 * canvas.scale))
