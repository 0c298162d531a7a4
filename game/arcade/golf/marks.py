"""The marks of known hits. Each lies on its lane, and is pinned to the object that the lane hits."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import FRect

from ...base.geometry import Position
from ...render.canvas import ScreenPoint
from ...ui.widgets.frame import Frame
from ...world.analysis.bit_field import BitField
from ...world.analysis.gliders import Heading
from ..arena import Arena
from .aiming import Effect, KnownLane
from .board import Shot
from .drawing import ARROW_ICONS

_RADIUS = 0.7  # Like every length here, it is in cells.
_TOUCHING = _RADIUS + 0.45  # A mark this far from the middle of a cell touches it.
_ROWS_SEARCHED, _PLACES_PER_ROW = 7, 4


class Mark(NamedTuple):
    shot: Shot
    effect: Effect
    bounce_heading: Heading | None
    position: Position
    pinned_to: Position  # This is the middle of the object's nearest cell.

    def covers(self, position: Position) -> bool:
        return math.dist(self.position, position) <= _RADIUS


@lru_cache(maxsize=8)
def marks_for(field: BitField, lanes: tuple[KnownLane, ...], heading: Heading) -> tuple[Mark, ...]:
    """Mark the known lanes of one heading, and the bounces of all. Like neighbours share a mark."""
    runs: list[list[KnownLane]] = []
    for lane in sorted(lanes, key=lambda lane: lane.shot):
        if runs and _continues(runs[-1][-1], lane):
            runs[-1].append(lane)
        elif lane.shot.heading == heading or lane.effect is Effect.BOUNCES:
            runs.append([lane])
    marks: list[Mark] = []
    for run in sorted(runs, key=lambda run: (run[0].effect is not Effect.BOUNCES, run[0].effect.value)):
        marks.append(_placed(field, run[len(run) // 2], marks))
    return tuple(marks)


def _continues(last: KnownLane, lane: KnownLane) -> bool:
    is_beside = lane.shot == last.shot._replace(lane=last.shot.lane + 1)
    is_clean = lane.effect is last.effect is Effect.CLEAN
    return is_beside and is_clean and bool(lane.hit.target & last.hit.target)


def _placed(field: BitField, lane: KnownLane, others: Sequence[Mark]) -> Mark:
    """Return the mark as near to its object as it can be, on the glider's side, and clear of other marks."""
    shot, cells = lane.shot, [(x + 0.5, y + 0.5) for x, y in field.points(lane.hit.target)]
    x, y = field.middle(lane.hit.target)
    row_beside_object = y - shot.heading.slope * (shot.x_at(y) - x) / 2
    free: list[tuple[bool, float, Position, Position]] = []
    for step in reversed(range(_ROWS_SEARCHED * _PLACES_PER_ROW)):
        row = row_beside_object - shot.heading.dy * step / _PLACES_PER_ROW
        position = shot.x_at(row), row
        distance, nearest = min((math.dist(position, cell), cell) for cell in cells)
        if free and distance < _TOUCHING:
            break
        is_crowded = any(math.dist(position, other.position) < 1.8 * _RADIUS for other in others)
        free.append((is_crowded, distance, position, nearest))
    return Mark(shot, lane.effect, lane.bounce_heading, *min(free)[2:])


def draw_marks(frame: Frame, arena: Arena, marks: Sequence[Mark], aimed: Shot) -> None:
    """Draw the marks. Those of other headings are hollow."""
    scale, size = frame.scale, 2 * _RADIUS * arena.cell_size
    for mark in marks:
        start, end = (pygame.Vector2(arena.to_screen(*at)) * scale for at in (mark.position, mark.pinned_to))
        pygame.draw.aaline(frame.surface, frame.theme.muted, start, end, max(1, round(size * scale / 10)))
    for mark in reversed(marks):
        centre, is_hollow = arena.to_screen(*mark.position), mark.shot.heading != aimed.heading
        draw_badge(frame, centre, size, mark.effect, mark.bounce_heading, is_hollow)


def draw_badge(
    frame: Frame,
    centre: ScreenPoint,
    size: float,
    effect: Effect,
    bounce_heading: Heading | None,
    is_hollow: bool = False,
) -> None:
    theme, disc = frame.theme, FRect(0, 0, size, size).move_to(center=centre)
    icons = {Effect.CLEAN: ("check", theme.accent), Effect.EXPLODES: ("close", theme.enemy)}
    icon, colour = icons.get(effect, ("remove", theme.muted))
    if bounce_heading:
        icon, colour = ARROW_ICONS[bounce_heading], theme.text
    frame.fill(disc, theme.panel if is_hollow else colour, size / 2)
    if is_hollow:
        frame.outline(disc, theme.muted, size / 2)
    frame.icon(icon, centre, colour if is_hollow else theme.panel, round(size * 0.8))
