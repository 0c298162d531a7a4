"""The marks of known hits. Each sits on the edge of its object, where the glider comes in."""

import math
from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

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
_PLACES_ROUND_CELL = 16
_CELLS_BEFORE_OBJECT = 1.5


class Mark(NamedTuple):
    shot: Shot
    effect: Effect
    bounce_heading: Heading | None
    position: Position

    def covers(self, position: Position) -> bool:
        return math.dist(self.position, position) <= _RADIUS


@lru_cache(maxsize=8)
def marks_for(field: BitField, lanes: tuple[KnownLane, ...], heading: Heading) -> tuple[Mark, ...]:
    """Mark the known lanes of one heading, and the bounces of all. Clean neighbours share a mark.

    An object that has no clean lane on this heading gets a mark for one on another.
    """
    runs: list[list[KnownLane]] = []
    for lane in sorted(lanes, key=lambda lane: lane.shot):
        if runs and _continues(runs[-1][-1], lane):
            runs[-1].append(lane)
        elif lane.shot.heading == heading or lane.effect is Effect.BOUNCES:
            runs.append([lane])
    cleared = reduce(or_, (run[0].hit.target for run in runs if run[0].effect is Effect.CLEAN), 0)
    for lane in lanes:
        if lane.effect is Effect.CLEAN and not lane.hit.target & cleared:
            runs.append([lane])
            cleared |= lane.hit.target
    marks: list[Mark] = []
    for run in sorted(runs, key=lambda run: (run[0].effect is not Effect.BOUNCES, run[0].effect.value)):
        marks.append(_placed(field, run[len(run) // 2], marks))
    return tuple(marks)


def _continues(last: KnownLane, lane: KnownLane) -> bool:
    is_beside = lane.shot == last.shot._replace(lane=last.shot.lane + 1)
    is_clean = lane.effect is last.effect is Effect.CLEAN
    return is_beside and is_clean and bool(lane.hit.target & last.hit.target)


def _placed(field: BitField, lane: KnownLane, others: Sequence[Mark]) -> Mark:
    """Return the mark at the free place on the object's edge that is nearest to the glider's way in."""
    shot, (x, y) = lane.shot, field.middle(lane.hit.target)
    row = y - shot.heading.slope * (shot.x_at(y) - x) / 2 - shot.heading.dy * _CELLS_BEFORE_OBJECT
    way_in = shot.x_at(row), row
    places = sorted(_edge_of(field, lane.hit.target), key=lambda place: math.dist(place, way_in))
    free = (p for p in places if all(math.dist(p, other.position) >= 2 * _RADIUS for other in others))
    return Mark(shot, lane.effect, lane.bounce_heading, next(free, places[0]))


@lru_cache(maxsize=32)
def _edge_of(field: BitField, target: int) -> list[Position]:
    """Return places outside the object where a mark touches it and covers none of it."""
    cells = [(x + 0.5, y + 0.5) for x, y in field.points(target)]
    angles = [math.tau * step / _PLACES_ROUND_CELL for step in range(_PLACES_ROUND_CELL)]
    places = [(x + _TOUCHING * math.cos(a), y + _TOUCHING * math.sin(a)) for x, y in cells for a in angles]
    places = [place for place in places if math.dist(place, field.middle(target)) > _TOUCHING]
    return [place for place in places if all(math.dist(place, cell) > 0.99 * _TOUCHING for cell in cells)]


def draw_marks(frame: Frame, arena: Arena, marks: Sequence[Mark], aimed: Shot) -> None:
    """Draw the marks. Those of other headings are hollow, and the aimed lane's has a ring."""
    size = 2 * _RADIUS * arena.cell_size
    for mark in reversed(marks):
        centre, is_hollow = arena.to_screen(*mark.position), mark.shot.heading != aimed.heading
        draw_badge(frame, centre, size, mark.effect, mark.bounce_heading, is_hollow)
        if mark.shot == aimed:
            frame.outline(
                FRect(0, 0, size + 7, size + 7).move_to(center=centre), frame.theme.text, size / 2 + 3.5, 2
            )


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
