"""Guard's board, the ships that attack, and the lanes that they fly along.

A set of cells is one of `FIELD`'s integers. A shape is such a set with its top left at the middle of the
board, from where `placed` moves it. No collision is tabulated: each is found by running the cells.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache, reduce
from itertools import count, islice
from operator import or_
from typing import NamedTuple

from ...base.geometry import ORIENTATIONS, Box, Orientation, Point
from ...world.analysis.bit_field import BitField
from ...world.analysis.gliders import GLIDER_PERIOD, NE, NW, SE, SW, Glider
from ...world.patterns.formats.rle import rle_cells
from ...world.rules.life import HIGHLIFE, LIFE

VIEW = Box(0, 0, 64, 36)
FIELD = BitField(VIEW.grown(9), LIFE)
HIGHLIFE_FIELD = BitField(FIELD.box, HIGHLIFE)
PERIOD = GLIDER_PERIOD  # Every ship but the bomber has this period.
MAX_CLEAN_HIT_GENERATIONS = 40

_SHAPE_X, _SHAPE_Y = VIEW.centre
_RUN_UP_CELLS = 10  # A trial collision starts with the ship this far from its target.
_MIN_VISIBLE_LANE_CELLS = 8
_BOMBER = "b3o$o$o$o8bo$9bo$9bo"
_BOMBER_START_UP_GENERATIONS, _BOMBER_PERIOD, _BOMBER_CELLS_PER_PERIOD = 12, 48, 8
_BOMBER_ROW = -1
_GUN_ROW = 3
_GUN_PERIOD = 30
_GUN = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o"


def _shape(points: Iterable[Point]) -> int:
    xs, ys = zip(*points, strict=True)
    return FIELD.pack((x - min(xs) + _SHAPE_X, y - min(ys) + _SHAPE_Y) for x, y in zip(xs, ys, strict=True))


def parse_shape(rle: str, orientation: Orientation = ORIENTATIONS[0]) -> int:
    return _shape(orientation.apply_to_points(rle_cells(rle).points()))


def placed(shape: int, x: int, y: int) -> int:
    """Return the cells of a shape whose top left is at (x, y)."""
    return FIELD.moved(shape, x - _SHAPE_X, y - _SHAPE_Y)


BLOCK, HIVE = parse_shape("2o$2o"), parse_shape("b2o$o2bo$b2o")


class ShipType(NamedTuple):
    """A ship that flies one way. It moves by (dx, dy) in each period."""

    phases: tuple[int, ...]
    dx: int
    dy: int
    middle: tuple[float, float]  # It is measured from the ship's top left.

    @classmethod
    def of(cls, shape: int) -> ShipType:
        *phases, later = (FIELD.after(shape, generation) for generation in range(PERIOD + 1))
        (x, y), (later_x, later_y) = FIELD.middle(shape), FIELD.middle(later)
        return cls(tuple(phases), round(later_x - x), round(later_y - y), (x - _SHAPE_X, y - _SHAPE_Y))

    @property
    def is_glider(self) -> bool:
        return abs(self.dy) == 1

    @property
    def is_bomber(self) -> bool:
        return len(self.phases) == _BOMBER_PERIOD


# A seed's attacks depend on the order of these.
GLIDER_TYPES = tuple(ShipType.of(_shape(Glider(heading, 0, 0).cells)) for heading in (SE, NE, SW, NW))
LIGHTWEIGHT_TYPES, HEAVYWEIGHT_TYPES = (
    tuple(ShipType.of(parse_shape(rle, Orientation(False, direction, 1))) for direction in (1, -1))
    for rle in ("o2bo$4bo$o3bo$b4o", "2b2o$o4bo$6bo$o5bo$b6o")
)


class _Approach(NamedTuple):
    """Where a ship starts, measured from a hive's top left, and how long it then flies undamaged."""

    x: int
    y: int
    generations: int


@cache
def _best_approach(ship: ShipType) -> _Approach:
    """Return the approach that destroys both ship and hive with the smallest reaction.

    A ship that gets through should cost one hive, and not set off an explosion that takes the others too.
    """
    periods, found = _RUN_UP_CELLS // abs(ship.dx), []
    for offset in range(-7, 8):
        x, y = -periods * ship.dx, -periods * ship.dy + offset
        alone = FIELD.moved(ship.phases[0], x, y)
        cells, generations, reaction_size = alone | HIVE, 0, 0
        while generations < 2 * periods * PERIOD and cells & alone == alone:
            cells, alone, generations = FIELD.step(cells), FIELD.step(alone), generations + 1
        for _ in range(MAX_CLEAN_HIT_GENERATIONS):
            cells = FIELD.after(cells, 1)
            reaction_size += cells.bit_count()
        if not cells:
            found.append((reaction_size, _Approach(x, y, generations)))
    return min(found)[1]


@cache
def clean_offsets(ship: ShipType) -> frozenset[int]:
    """Return how far below the ship's path a block's top left may lie, for their crash to leave nothing."""
    periods = _RUN_UP_CELLS // abs(ship.dx)
    start = FIELD.moved(ship.phases[0], -periods * ship.dx, -periods * ship.dy)
    duration = periods * PERIOD + MAX_CLEAN_HIT_GENERATIONS
    return frozenset(y for y in range(-8, 9) if not FIELD.after(start | FIELD.moved(BLOCK, 0, y), duration))


class _GunShape(NamedTuple):
    """Gosper's gun. It returns to `phases[0]` just as a glider comes free."""

    phases: tuple[int, ...]
    glider: ShipType
    muzzle: Point  # It is the new glider's top left, measured from the gun's.


@cache
def _gun_shape(direction: int) -> _GunShape:
    """Return the gun that fires down and to the right if `direction` is 1, or to the left if it is -1."""
    shape = parse_shape(_GUN, Orientation(False, direction, 1))
    *phases, later = (FIELD.after(shape, generation) for generation in range(_GUN_PERIOD + 1))
    glider = FIELD.points(later & ~phases[0])
    xs, ys = zip(*glider, strict=True)
    return _GunShape(tuple(phases), ShipType.of(_shape(glider)), (min(xs) - _SHAPE_X, min(ys) - _SHAPE_Y))


class Lane(NamedTuple):
    """A ship's path to a hive. The ship sets out at age 0, with its top left at (x, y)."""

    ship: ShipType
    x: int
    y: int
    hive: Point
    impact_age: int
    exit_age: int  # If the hive has gone, the ship is out of sight at this age.
    swept: int  # These are all the cells that it touches on its way to the hive.

    def cells(self, age: int) -> int:
        periods, phase = divmod(age, len(self.ship.phases))
        ship = self.ship
        return placed(ship.phases[phase], self.x + periods * ship.dx, self.y + periods * ship.dy)

    def middle(self, age: float) -> tuple[float, float]:
        ship, periods = self.ship, age / len(self.ship.phases)
        return self.x + ship.middle[0] + periods * ship.dx, self.y + ship.middle[1] + periods * ship.dy

    def target_cells(self, first_age: int, last_age: int) -> Iterator[tuple[Point, int]]:
        """Yield the cells to click for a clean hit, each with how many of its four corners give one.

        A block is centred on the corner that is nearest to the click.
        """
        ship = self.ship
        if ship.is_bomber:  # It changes shape too much to have a clean stripe, so this is only its path.
            path = {(int(x), int(y)) for x, y in map(self.middle, range(first_age + 24, last_age + 24))}
            yield from (((x + aside, y), 2) for x, y in path for aside in range(-3, 4))
            return
        clean = clean_offsets(ship)
        slope, step = ship.dy // ship.dx, 1 if ship.dx > 0 else -1
        first_x, last_x = (round(self.middle(age)[0]) for age in (first_age, last_age))
        for x in range(first_x + 2 * step, last_x + step, step):
            for offset in range(min(clean) - 1, max(clean) + 3):
                corners = sum(offset - dy + slope * dx in clean for dx in (0, 1) for dy in (0, 1))
                if corners >= 2:
                    yield (x, self.y + slope * (x - self.x) + offset), corners


class Gun(NamedTuple):
    phases: tuple[int, ...]
    box: Box
    lane: Lane
    start_generation: int = 0


@lru_cache(maxsize=64)
def gun_aimed_at(hive: Point) -> Gun:
    shape = _gun_shape(1 if hive[0] > VIEW.centre[0] else -1)
    approach_y = hive[1] + _best_approach(shape.glider).y
    lane = _make_lane(shape.glider, hive, approach_y - shape.muzzle[1] - _GUN_ROW)
    x, y = lane.x - shape.muzzle[0], lane.y - shape.muzzle[1]
    return Gun(tuple(placed(phase, x, y) for phase in shape.phases), Box(x, y, 36, 9).grown(1), lane)


@lru_cache(maxsize=64)
def lanes_to(hives: Sequence[Point], has_gun: bool) -> tuple[Lane, ...]:
    """Return a lane for each type of ship and each hive, if it is long enough and touches nothing else."""
    gun = gun_aimed_at(hives[0]) if has_gun else None
    near_gun = FIELD.mask_of(gun.box.grown(2)) | FIELD.grown(gun.lane.swept, 3) if gun else 0
    return tuple(
        lane
        for hive in hives
        for lane in _lanes_from_outside(hive)
        if not lane.swept & near_gun
        and not any(FIELD.grown(placed(HIVE, *other), 3) & lane.swept for other in hives if other != hive)
    )


@lru_cache(maxsize=16)
def bomber_lane(hive: Point) -> Lane:
    """Return the lane of HighLife's bomber, which comes down over the middle of the board."""
    direction, field = 1 if hive[0] > VIEW.centre[0] else -1, HIGHLIFE_FIELD
    start = field.moved(parse_shape(_BOMBER, Orientation(False, -direction, -1)), 0, -4)
    phases = tuple(islice(field.frames(field.after(start, _BOMBER_START_UP_GENERATIONS)), _BOMBER_PERIOD))
    (x, y), step = field.middle(reduce(or_, phases)), _BOMBER_CELLS_PER_PERIOD
    middle = x - _SHAPE_X - direction * step / 2, y - _SHAPE_Y - step / 2
    top = _BOMBER_ROW
    left = round(hive[0] + 2 - middle[0] - direction * (hive[1] + 1.5 - top - middle[1]))
    lane = Lane(ShipType(phases, direction * step, step, middle), left, top, hive, 0, 0, 0)
    cells = placed(HIVE, *hive)
    age = next(n for n in count() if field.step(lane.cells(n) | cells) != lane.cells(n + 1) | cells)
    return lane._replace(impact_age=age, exit_age=age + 24, swept=reduce(or_, map(lane.cells, range(age))))


def _lanes_from_outside(hive: Point) -> Iterator[Lane]:
    for ship in (*GLIDER_TYPES, *LIGHTWEIGHT_TYPES, *HEAVYWEIGHT_TYPES):
        approach = _best_approach(ship)
        x, y = hive[0] + approach.x, hive[1] + approach.y
        lead_in = next(n for n in count() if _is_hidden(x - n * ship.dx, y - n * ship.dy))
        lane = _make_lane(ship, hive, lead_in)
        is_long = lane.impact_age * abs(ship.dx) >= (_MIN_VISIBLE_LANE_CELLS + 4) * PERIOD
        if is_long and 2 < lane.middle(lane.impact_age)[1] < VIEW.height - 2:
            yield lane


def _make_lane(ship: ShipType, hive: Point, lead_in: int) -> Lane:
    """Return the lane that begins `lead_in` periods before the ship's best approach to the hive."""
    approach = _best_approach(ship)
    x, y = hive[0] + approach.x - lead_in * ship.dx, hive[1] + approach.y - lead_in * ship.dy
    exit_period = next(n for n in count(lead_in + 2) if _is_hidden(x + n * ship.dx, y + n * ship.dy))
    lane = Lane(ship, x, y, hive, lead_in * PERIOD + approach.generations, exit_period * PERIOD, swept=0)
    return lane._replace(swept=reduce(or_, map(lane.cells, range(lane.impact_age))))


def _is_hidden(ship_x: int, ship_y: int) -> bool:
    return not Box(ship_x, ship_y, 4, 3).overlap(VIEW)
