"""A small world's future, in which any generation can be looked up."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Set
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from ....base.geometry import Box, Point
from ....base.grid import Edge, Grid
from ....base.work import Heartbeat
from ...cells.cell_set import CellSet
from ...rules.rule import Rule
from ..bit_field import BitField, WrappedField, first_touch
from ..objects.bodies import lasting_bodies, wrapped_points
from ..objects.orbits import Body, Shape, box_of

STRETCH = 16  # generations from one kept frame to the next
_MARGIN = STRETCH + 12
_LARGEST = 2100**2  # squares
_MOST_WORK = 3 * 10**9  # squares times generations


class OutgrownError(Exception):
    """The world takes too much room to be followed any further."""


class CachedRun:
    """It runs on a field that grows before any cell can reach its rim, so only the grid's edges are felt."""

    def __init__(self, points: Set[Point], rule: Rule, grid: Grid, pulse: Heartbeat) -> None:
        self.rule, self.grid, self.pulse = rule, grid, pulse
        self.populations: list[int] = []
        self.repeat: tuple[int, int] | None = None  # a generation that comes again, and after how many
        self._seen: dict[int, list[int]] = {}
        self._work = self._rim = 0
        field = self._field_round(box_of(points) if points else Box(0, 0, 1, 1))
        self.ground = field.box  # holds all that has been run
        self._kept = [(field, _packed(field, points))]

    @property
    def length(self) -> int:
        return len(self.populations)

    def extend(self) -> None:
        self.pulse()
        field, cells = self._kept[-1]
        self._work += field.box.area * STRETCH
        if self._work > _MOST_WORK:
            raise OutgrownError
        populations = []
        for generation in range(self.length, self.length + STRETCH):
            populations.append(cells.bit_count())
            if not self.repeat:
                self._look_for_repeat(generation, cells)
            cells = field.step(cells)
        if cells & self._rim:
            old, field = field, self._field_round(box_of(_points(field, cells)))
            cells = _carried(cells, old, field)
            self.ground, self._seen = self.ground.union(field.box), {}
        self.populations += populations
        self._kept.append((field, cells))

    def at(self, generation: int) -> Shape:
        return _points(*self._frame(generation))

    def touch_of(self, part: Set[Point], until: int) -> tuple[int, Shape] | None:
        """The first generation in which some of the first cells and the rest have changed each other.

        With it come the squares that differ.
        """
        field, cells = self._kept[0]
        one = _packed(field, part)
        for start in range(0, until, STRETCH):
            self.pulse()
            old, (field, cells) = field, self._frame(start)
            one = _carried(one, old, field)
            ones = list(islice(field.frames(one), STRETCH + 1))
            if touch := first_touch(field, ones, field.frames(cells & ~one), start):
                apart = field.step(touch.ship) | field.step(touch.board)
                return touch.generation + 1, _points(field, apart ^ field.step(touch.ship | touch.board))
            one = ones[-1]
        return None

    def _frame(self, generation: int) -> tuple[BitField, int]:
        if self.repeat and generation > self.length:
            first, period = self.repeat
            generation = first + (generation - first) % period
        index, rest = divmod(generation, STRETCH)
        while index >= len(self._kept):
            self.extend()
        field, cells = self._kept[index]
        return field, field.after(cells, rest)

    def _look_for_repeat(self, generation: int, cells: int) -> None:
        alike = self._seen.setdefault(hash(cells), [])
        for earlier in alike:
            field, kept = self._kept[earlier // STRETCH]
            if field.after(kept, earlier % STRETCH) == cells:
                self.repeat = earlier, generation - earlier
        alike.append(generation)

    def _field_round(self, bounds: Box) -> BitField:
        box, room = bounds.grown(_MARGIN), self.grid.box
        wraps = room is not None and self.grid.edge is Edge.WRAPS and not room.covers(box)
        if room:
            box = room if wraps else box.overlap(room) or room
        if box.area > _LARGEST:
            raise OutgrownError
        if wraps:
            self._rim = 0
            return WrappedField(box, self.rule)
        field, safe = BitField(box, self.rule), box.grown(-STRETCH)
        if room and self.grid.edge is Edge.WALLS:  # a side that is the wall itself may be touched
            left, top = (room[axis] if box[axis] == room[axis] else safe[axis] for axis in (0, 1))
            right = room.right if box.right == room.right else safe.right
            bottom = room.bottom if box.bottom == room.bottom else safe.bottom
            safe = Box(left, top, right - left, bottom - top)
        self._rim = field.everything ^ field.area(safe)
        return field


def _packed(field: BitField, points: Set[Point]) -> int:
    left, top, width, height = field.box
    bitmap = np.zeros((height, width), np.uint8)
    bitmap[[y - top for _, y in points], [x - left for x, _ in points]] = 1
    return field.apply_to_bitmap(bitmap, field.box)


def _carried(cells: int, old: BitField, new: BitField) -> int:
    return cells if old is new else new.apply_to_bitmap(old.bitmap(cells, old.box), old.box)


def _points(field: BitField, cells: int) -> Shape:
    left, top, width, _ = field.box
    places = np.flatnonzero(field.bitmap(cells, field.box).view(np.bool_)).tolist()
    return frozenset((left + place % width, top + place // width) for place in places)


_WATCHED = 32  # generations for which the population must have repeated, before a proof is tried
_SHORT_PERIODS = (12, 30, 8, 14)
_FIRST_THOROUGH_LOOK = 512


class Ending(NamedTuple):
    generation: int  # at which it was proved
    period: int  # of the whole, or else the longest of its bodies'
    bodies: list[Body] | None  # as they are at that generation. None if only the whole is known to repeat


def ending_of(reel: CachedRun, limit: int, not_before: int = 0) -> Ending | None:
    """Bodies are slow to seek, so that waits until the population repeats, or for a long while."""
    next_look, next_thorough = not_before, not_before + _FIRST_THOROUGH_LOOK
    while reel.length < limit:
        reel.extend()
        now = reel.length
        if reel.repeat:
            return Ending(reel.repeat[0], reel.repeat[1], None)
        is_thorough = now >= min(next_thorough, limit)
        if is_thorough or (now >= next_look and _is_calm(reel.populations)):
            bodies = lasting_bodies(
                CellSet.from_points(reel.at(now)), reel.rule, reel.grid, reel.pulse, is_thorough
            )
            if bodies is not None:
                return Ending(now, max((body.orbit.period for body in bodies), default=1), bodies)
            next_look, next_thorough = (
                now + max(_WATCHED, now // 4),
                2 * now if is_thorough else next_thorough,
            )
    return None


def settling_time(reel: CachedRun, ending: Ending, since: int) -> int:
    """The generation from which it goes as it ends."""

    def is_settled(generation: int) -> bool:
        if ending.bodies is None:
            return reel.at(generation) == reel.at(generation + ending.period)
        cells = chain(*(body.at(generation - ending.generation) for body in ending.bodies))
        return reel.at(generation) == wrapped_points(cells, reel.grid)

    return since + bisect_left(range(since, ending.generation), True, key=is_settled)


def _is_calm(populations: list[int]) -> bool:
    latest = populations[-_WATCHED:]
    return any(latest == populations[-_WATCHED - period : -period] for period in _SHORT_PERIODS)
