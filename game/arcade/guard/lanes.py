"""The lanes of one wave, and what comes down them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import count
from operator import or_
from typing import NamedTuple

from ...base.geometry import Box, Point
from .board import (
    FIELD,
    GLIDER_TYPES,
    HIVE,
    LIGHTWEIGHT_TYPES,
    PERIOD,
    VIEW,
    Approach,
    Craft,
    approaches,
    clean_lanes,
    eater_for,
    gun_shape,
    placed,
)

_SHORTEST = 8  # squares in view
_GUN_ROW = 3
_APART = 7  # squares between two craft in flight


class Lane(NamedTuple):
    craft: Craft
    x: int  # the craft's top left as it sets out
    y: int
    hive: Point
    hits: int  # generations until it reaches the hive
    leaves: int  # and until it is out of sight, if the hive has gone
    swept: int  # every square that it touches on its way to the hive

    def cells(self, age: int) -> int:
        periods, phase = divmod(age, PERIOD)
        craft = self.craft
        return placed(craft.phases[phase], self.x + periods * craft.dx, self.y + periods * craft.dy)

    def middle(self, age: float) -> tuple[float, float]:
        craft, periods = self.craft, age / PERIOD
        return self.x + craft.middle[0] + periods * craft.dx, self.y + craft.middle[1] + periods * craft.dy

    def target_squares(self, first: int, last: int) -> Iterator[tuple[Point, int]]:
        """Between two ages, each square with how many of its four corners are a clean place for a block."""
        craft, clean = self.craft, clean_lanes(self.craft)
        slope, step = craft.dy // craft.dx, 1 if craft.dx > 0 else -1
        for x in range(round(self.middle(first)[0]) + 2 * step, round(self.middle(last)[0]) + step, step):
            for aside in range(min(clean) - 1, max(clean) + 3):
                corners = sum(aside - down + slope * across in clean for across in (0, 1) for down in (0, 1))
                if corners >= 2:
                    yield (x, self.y + slope * (x - self.x) + aside), corners

    def eater(self, periods: int) -> int:
        """One that is lined up, so far along."""
        craft = self.craft
        return placed(eater_for(craft), self.x + periods * craft.dx, self.y + periods * craft.dy)


class Intruder(NamedTuple):
    number: int
    lane: Lane
    born: int  # the generation in which it sets out; until then it is only a warning

    def may_meet(self, other: Intruder) -> bool:
        last = min(self.born + self.lane.leaves, other.born + other.lane.leaves)
        for generation in range(max(self.born, other.born), last, PERIOD):
            (x, y), (other_x, other_y) = (each.lane.middle(generation - each.born) for each in (self, other))
            if abs(x - other_x) < _APART and abs(y - other_y) < _APART:
                return True
        return False


class Gun(NamedTuple):
    phases: tuple[int, ...]
    box: Box
    lane: Lane
    born: int = 0


@lru_cache(maxsize=64)
def gun_aimed_at(hive: Point) -> Gun:
    shape = gun_shape(1 if hive[0] > VIEW.centre[0] else -1)
    approach = approaches(shape.shot)[0]
    lane = _lane(shape.shot, hive, approach, hive[1] + approach.y - shape.muzzle[1] - _GUN_ROW)
    x, y = lane.x - shape.muzzle[0], lane.y - shape.muzzle[1]
    return Gun(tuple(placed(phase, x, y) for phase in shape.phases), Box(x, y, 36, 9).grown(1), lane)


@lru_cache(maxsize=64)
def lanes_to(hives: Sequence[Point], has_gun: bool) -> tuple[Lane, ...]:
    """One for each craft and hive, if it is long enough and touches nothing else."""
    gun = gun_aimed_at(hives[0]) if has_gun else None
    taken = FIELD.mask_of(gun.box.grown(2)) | FIELD.grown(gun.lane.swept, 3) if gun else 0
    return tuple(
        lane
        for hive in hives
        for lane in _from_outside(hive)
        if not lane.swept & taken
        and not any(FIELD.grown(placed(HIVE, *other), 3) & lane.swept for other in hives if other != hive)
    )


def _from_outside(hive: Point) -> Iterator[Lane]:
    for craft in (*GLIDER_TYPES, *LIGHTWEIGHT_TYPES):
        approach = approaches(craft)[0]
        x, y = hive[0] + approach.x, hive[1] + approach.y
        back = next(n for n in count() if _is_hidden(x - n * craft.dx, y - n * craft.dy))
        lane = _lane(craft, hive, approach, back)
        is_long = lane.hits * abs(craft.dx) >= (_SHORTEST + 4) * PERIOD
        if is_long and 2 < lane.middle(lane.hits)[1] < VIEW.height - 2:
            yield lane


def _lane(craft: Craft, hive: Point, approach: Approach, back: int) -> Lane:
    """It begins `back` periods before the approach does."""
    x, y = hive[0] + approach.x - back * craft.dx, hive[1] + approach.y - back * craft.dy
    across = next(n for n in count(back + 2) if _is_hidden(x + n * craft.dx, y + n * craft.dy))
    lane = Lane(craft, x, y, hive, back * PERIOD + approach.generations, across * PERIOD, 0)
    return lane._replace(swept=reduce(or_, map(lane.cells, range(lane.hits))))


def _is_hidden(x: int, y: int) -> bool:
    return not Box(x, y, 4, 3).overlap(VIEW)
