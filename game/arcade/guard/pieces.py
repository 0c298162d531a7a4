"""The pieces that the player places, and how a boat or an eater lines up on a glider's lane."""

from enum import Enum
from functools import cache, lru_cache
from itertools import permutations, product
from typing import NamedTuple

from ...base.geometry import ORIENTATIONS, Point
from .board import BLOCK, FIELD, PERIOD, Lane, ShipType, parse_shape, placed

_LEAD_CELLS = 7  # A trial starts with the glider this far from the piece.
_TRIAL_GENERATIONS = 48
_CROSSING_LAGS = range(68, 76)  # The second glider reaches a crossing so many generations after the first.
# A crossing lies at least so many periods into its first and second lane, and before either hive.
_MIN_PERIODS_INTO_FIRST, _MIN_PERIODS_INTO_SECOND, _MIN_PERIODS_LEFT = 8, 13, 6


class Piece(Enum):
    BLOCK = "Block"
    BOAT = "Boat"
    EATER = "Eater"

    @property
    def cost(self) -> int:
        return 2 if self is Piece.EATER else 1


SHAPES = {
    Piece.BLOCK: BLOCK,
    Piece.BOAT: parse_shape("2o$obo$bo"),
    Piece.EATER: parse_shape("2o$obo$2bo$2b2o"),
}


class Defence(NamedTuple):
    """A piece on the board."""

    piece: Piece
    cells: int
    whole_generation: int = 0  # An eater is damaged for a moment by each glider that it eats.


class Crossing(NamedTuple):
    """Two gliders that one boat can stop, by turning the first up the lane of the second."""

    first: Lane
    second: Lane
    delay: int  # The second sets out so many generations after the first.
    boat_periods: int


def heading_of(cells: int) -> Point | None:
    """Return the way that the cells fly, if they are one glider."""
    if cells.bit_count() != 5:
        return None
    later = FIELD.after(cells, PERIOD)
    return next((way for way in product((-1, 1), (-1, 1)) if FIELD.moved(cells, *way) == later), None)


def eater_on(lane: Lane, periods: int) -> int:
    """Return an eater that is lined up on the lane, where the glider is after that many periods."""
    return _placed_on(lane, periods, _eater_for(lane.ship))


def boat_on(lane: Lane, periods: int, heading: Point) -> int:
    """Return a boat that turns the lane's glider to `heading`, a right angle to its left or right."""
    return _placed_on(lane, periods, _boat_for(lane.ship, heading))


def periods_to_crossing(lane: Lane, other: Lane) -> int | None:
    """Return how far along `lane` the other's line crosses it, or None unless they are at right angles."""
    ship, (x, y), (other_x, other_y) = lane.ship, lane.middle(0), other.middle(0)
    if not other.ship.is_glider or ship.dx * other.ship.dx + ship.dy * other.ship.dy:
        return None
    return round(((other_x - x) * ship.dx + (other_y - y) * ship.dy) / 2)


@lru_cache(maxsize=64)
def crossings_of(lanes: tuple[Lane, ...]) -> tuple[Crossing, ...]:
    pairs = permutations([lane for lane in lanes if lane.ship.is_glider], 2)
    return tuple(found for first, second in pairs if (found := _crossing(first, second)))


def _crossing(first: Lane, second: Lane) -> Crossing | None:
    """Search for a timing and a boat with which both gliders vanish and leave nothing."""
    into_first, into_second = periods_to_crossing(first, second) or 0, periods_to_crossing(second, first) or 0
    left = min(first.impact_age // PERIOD - into_first, second.impact_age // PERIOD - into_second)
    is_too_early = into_first < _MIN_PERIODS_INTO_FIRST or into_second < _MIN_PERIODS_INTO_SECOND
    if is_too_early or left < _MIN_PERIODS_LEFT:
        return None
    for slide, lag in product((0, -1, 1, -2, 2), _CROSSING_LAGS):
        periods, delay = into_first + slide, (into_first - into_second) * PERIOD + lag
        boat = boat_on(first, periods, (-second.ship.dx, -second.ship.dy))
        start = max(delay, (periods - _LEAD_CELLS) * PERIOD)
        turned = FIELD.after(first.cells(0) | boat, start)
        if not FIELD.after(turned | second.cells(start - delay), _TRIAL_GENERATIONS + lag):
            return Crossing(first, second, delay, periods)
    return None


def _placed_on(lane: Lane, periods: int, shape: int) -> int:
    distance = periods - _LEAD_CELLS
    return placed(shape, lane.x + distance * lane.ship.dx, lane.y + distance * lane.ship.dy)


def _trial_positions(rle: str, glider: ShipType) -> list[int]:
    """Return the shape in every orientation and position across the glider's path, `_LEAD_CELLS` ahead."""
    x, y = _LEAD_CELLS * glider.dx, _LEAD_CELLS * glider.dy
    return [
        FIELD.moved(
            parse_shape(rle, orientation), x + offset // 2, y - (offset + 1) // 2 * glider.dx * glider.dy
        )
        for orientation, offset in product(ORIENTATIONS, range(-6, 7))
    ]


@cache
def _eater_for(glider: ShipType) -> int:
    eaters = _trial_positions("2o$obo$2bo$2b2o", glider)
    return next(each for each in eaters if FIELD.after(each | glider.phases[0], _TRIAL_GENERATIONS) == each)


@cache
def _boat_for(glider: ShipType, heading: Point) -> int:
    """Return a boat from which the glider leaves at `_LEAD_CELLS` ahead. The boat itself lies further on."""
    for boat in _trial_positions("2o$obo$bo", glider):
        if heading_of(turned := FIELD.after(boat | glider.phases[0], _TRIAL_GENERATIONS)) == heading:
            (x, y), (start_x, start_y) = FIELD.middle(turned), FIELD.middle(glider.phases[0])
            short_by = _LEAD_CELLS - round(((x - start_x) * glider.dx + (y - start_y) * glider.dy) / 2)
            return FIELD.moved(boat, short_by * glider.dx, short_by * glider.dy)
    raise AssertionError("a boat can turn every glider either way")
