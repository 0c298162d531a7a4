"""What flies in Guard, and what stands in its way. Lanes and eaters are found by running the cells."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from itertools import product
from typing import NamedTuple

from ...base.geometry import ORIENTATIONS, Box, Orientation, Point
from ...world.analysis.bit_field import BitField
from ...world.analysis.gliders import GLIDER_PERIOD, NE, NW, SE, SW, Glider
from ...world.patterns.formats.rle import rle_cells
from ...world.rules.life import LIFE

VIEW = Box(0, 0, 64, 36)
FIELD = BitField(VIEW.grown(9), LIFE)
PERIOD = GLIDER_PERIOD  # of every craft
LONGEST_CLASH = 40  # generations in which a clean hit is over

_MIDDLE = VIEW.centre  # shapes are kept here, and moved from here
_RUN_UP = 10  # squares


def shape(rle: str, turn: Orientation = ORIENTATIONS[0]) -> int:
    return _kept(turn.apply_to_points(rle_cells(rle).points()))


def _kept(points: Iterable[Point]) -> int:
    xs, ys = zip(*points, strict=True)
    return FIELD.pack(
        (x - min(xs) + _MIDDLE[0], y - min(ys) + _MIDDLE[1]) for x, y in zip(xs, ys, strict=True)
    )


def placed(cells: int, x: int, y: int) -> int:
    """A shape with its top left at (x, y)."""
    return FIELD.moved(cells, x - _MIDDLE[0], y - _MIDDLE[1])


BLOCK, HIVE = shape("2o$2o"), shape("b2o$o2bo$b2o")


class Craft(NamedTuple):
    phases: tuple[int, ...]
    dx: int  # in one period
    dy: int
    middle: tuple[float, float]  # from its top left

    @classmethod
    def of(cls, cells: int) -> Craft:
        *phases, later = (FIELD.after(cells, generation) for generation in range(PERIOD + 1))
        (x, y), (later_x, later_y) = FIELD.middle(cells), FIELD.middle(later)
        return cls(tuple(phases), round(later_x - x), round(later_y - y), (x - _MIDDLE[0], y - _MIDDLE[1]))

    @property
    def is_glider(self) -> bool:
        return self.dy != 0


GLIDER_TYPES = tuple(Craft.of(_kept(Glider(heading, 0, 0).cells)) for heading in (SE, NE, SW, NW))
LIGHTWEIGHT_TYPES = tuple(
    Craft.of(shape("o2bo$4bo$o3bo$b4o", Orientation(False, across, 1))) for across in (1, -1)
)


class Approach(NamedTuple):
    """Where a craft starts, from a hive's top left, to wreck the hive and leave the least behind."""

    x: int
    y: int
    generations: int  # until it is no longer whole


@cache
def approaches(craft: Craft) -> tuple[Approach, ...]:
    """A miss should cost one hive, not set off an explosion that takes the others too."""
    periods, found = _RUN_UP // abs(craft.dx), []
    for aside in range(-7, 8):
        x, y = -periods * craft.dx, -periods * craft.dy + aside
        alone = FIELD.moved(craft.phases[0], x, y)
        cells, whole_for, mess = alone | HIVE, 0, 0
        while whole_for < 2 * periods * PERIOD and cells & alone == alone:
            cells, alone, whole_for = FIELD.step(cells), FIELD.step(alone), whole_for + 1
        for _ in range(40):
            cells = FIELD.after(cells, 1)
            mess += cells.bit_count()
        if not cells:
            found.append((mess, Approach(x, y, whole_for)))
    return tuple(approach for _, approach in sorted(found))


@cache
def clean_lanes(craft: Craft) -> frozenset[int]:
    """How far below the craft's own path a block's top left may lie, for the two to leave nothing."""
    periods = _RUN_UP // abs(craft.dx)
    start = FIELD.moved(craft.phases[0], -periods * craft.dx, -periods * craft.dy)
    return frozenset(
        aside
        for aside in range(-8, 9)
        if not FIELD.after(start | FIELD.moved(BLOCK, 0, aside), periods * PERIOD + LONGEST_CLASH)
    )


@cache
def eater_for(craft: Craft) -> int:
    """An eater that swallows the glider, a few squares ahead of where that is kept."""
    for turn, aside in product(ORIENTATIONS, range(-5, 6)):
        eater = FIELD.moved(shape("2o$obo$2bo$2b2o", turn), 7 * craft.dx + aside, 7 * craft.dy)
        if FIELD.after(eater | craft.phases[0], 32) == eater:
            return eater
    raise AssertionError("every glider has an eater")


class GunShape(NamedTuple):
    """Gosper's gun. It is in `phases[0]` again just as a shot comes free."""

    phases: tuple[int, ...]
    shot: Craft
    muzzle: Point  # the shot's top left, from the gun's


@cache
def gun_shape(across: int) -> GunShape:
    """Firing down, and to the right if `across` is 1."""
    rle = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o"
    *phases, later = (FIELD.after(shape(rle, Orientation(False, across, 1)), age) for age in range(31))
    xs, ys = zip(*(shot := FIELD.points(later & ~phases[0])), strict=True)
    return GunShape(tuple(phases), Craft.of(_kept(shot)), (min(xs) - _MIDDLE[0], min(ys) - _MIDDLE[1]))


def prepare() -> None:
    """Do the searches now, so that no frame of a game waits for one."""
    for craft in (*GLIDER_TYPES, *LIGHTWEIGHT_TYPES, gun_shape(1).shot, gun_shape(-1).shot):
        approaches(craft)
        clean_lanes(craft)
        if craft.is_glider:
            eater_for(craft)
