"""Marks on the board's edges that show how they join: like letter to like letter, arrow along arrow."""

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

SEAM_MARGIN = 22  # points that the marks need outside the grid
_BADGE, _ARROW = 16, 30  # points
_TOP, _BOTTOM, _LEFT, _RIGHT = (0, -1), (0, 1), (-1, 0), (1, 0)


class SeamMark(NamedTuple):
    letter: str
    cell: Point  # on the edge
    outwards: Point
    along: Point


def seam_marks(grid: Grid, room: Box) -> list[SeamMark]:
    """Two for each pair of joined edges, beside squares that are neighbours across the join."""
    third_across, third_down = room.x + (room.width - 1) // 3, room.y + (room.height - 1) // 3
    firsts = [SeamMark("A", (third_across, room.y), _TOP, (1, 0))] if grid.height else []
    if grid.edge is Edge.SPHERE:
        firsts.append(SeamMark("B", (third_across, room.bottom - 1), _BOTTOM, (1, 0)))
    elif grid.width:
        firsts.append(SeamMark("AB"[len(firsts)], (room.x, third_down), _LEFT, (0, 1)))
    return [mark for first in firsts if grid.is_joined for mark in (first, _partner(grid, first))]


def _partner(grid: Grid, mark: SeamMark) -> SeamMark:
    (x, y), (out_x, out_y) = mark.cell, mark.outwards
    cell = grid.wrapped((x + out_x, y + out_y))

    def turned(way: Point) -> Point:
        there = grid.wrapped((x + out_x + way[0], y + out_y + way[1]))
        # A step that comes out further than one square has gone round by another edge.
        dx, dy = (n if abs(n) <= 1 else -n // abs(n) for n in (there[0] - cell[0], there[1] - cell[1]))
        return dx, dy

    inwards = turned(mark.outwards)
    return SeamMark(mark.letter, cell, (-inwards[0], -inwards[1]), turned(mark.along))


def draw_seams(canvas: Canvas, camera: Camera, grid: Grid) -> None:
    seen, theme = camera.visible(), canvas.theme
    room = grid.area_around(seen)
    if (near := room.overlap(seen.grown(2))) is None:
        return
    marks, colours = seam_marks(grid, room), {"A": theme.accent, "B": theme.highlight}
    inks = {mark.outwards: colours[mark.letter] for mark in marks}
    left, top, right, bottom = near.x, near.y, near.right, near.bottom
    for outwards, is_in_sight, ends in (
        (_TOP, grid.height and top == room.y, ((left, top), (right, top))),
        (_BOTTOM, grid.height and bottom == room.bottom, ((left, bottom), (right, bottom))),
        (_LEFT, grid.width and left == room.x, ((left, top), (left, bottom))),
        (_RIGHT, grid.width and right == room.right, ((right, top), (right, bottom))),
    ):
        if is_in_sight:
            spots = [_beyond(camera, _spot(camera, corner), outwards, 2) for corner in ends]
            _stroke(canvas, spots, inks.get(outwards, theme.muted))
    for mark in marks:
        if near.contains(*mark.cell):
            _draw_mark(canvas, camera, mark, colours[mark.letter])


def _draw_mark(canvas: Canvas, camera: Camera, mark: SeamMark, ink: Colour) -> None:
    on_edge = _spot(camera, mark.cell, ((1 + mark.outwards[0]) / 2, (1 + mark.outwards[1]) / 2))
    x, y = _beyond(camera, on_edge, mark.outwards, 4 + _BADGE / 2)
    dx, dy = _heading(camera, mark.along)
    tip = x + dx * _ARROW, y + dy * _ARROW
    barbs = [(tip[0] - 6 * dx + 5 * side * dy, tip[1] - 6 * dy - 5 * side * dx) for side in (-1, 1)]
    _stroke(canvas, [(x - dx * _ARROW * 0.7, y - dy * _ARROW * 0.7), tip], ink)
    _stroke(canvas, [barbs[0], tip, barbs[1]], ink)
    canvas.fill(FRect(0, 0, _BADGE, _BADGE).move_to(center=(x, y)), ink, _BADGE / 2)
    canvas.text(mark.letter, (x, y), CAPTION, canvas.theme.palette.background, CENTRE)


def _spot(camera: Camera, cell: Point, within: ScreenPoint = (0, 0)) -> ScreenPoint:
    """In points: a place in a cell, where (0, 0) is its top left and (1, 1) its bottom right."""
    (x, y), zoom, scale = camera.pixel_of(*cell), float(camera.zoom), camera.pixels_per_point
    slant = (within[1] - 0.5) / 2 if camera.is_hexagonal else 0
    return (x + (within[0] - slant) * zoom) / scale, (y + within[1] * float(camera.pitch)) / scale


def _heading(camera: Camera, way: Point) -> ScreenPoint:
    """Which way a row or a column runs on the screen."""
    dx = way[0] - way[1] * camera.is_hexagonal / 2
    dy = way[1] * float(camera.pitch / camera.zoom)
    return dx / math.hypot(dx, dy), dy / math.hypot(dx, dy)


def _beyond(camera: Camera, spot: ScreenPoint, outwards: Point, distance: float) -> ScreenPoint:
    dx, dy = _heading(camera, (-outwards[1], outwards[0]))
    return spot[0] + dy * distance, spot[1] - dx * distance


def _stroke(canvas: Canvas, spots: list[ScreenPoint], ink: Colour) -> None:
    path = [(x * canvas.scale, y * canvas.scale) for x, y in spots]
    pygame.draw.lines(canvas.surface, ink, False, path, round(2 * canvas.scale))
