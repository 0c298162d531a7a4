"""Decides for how long a spaceship must be tried against a source, and says what that leaves out."""

from functools import reduce
from math import ceil, lcm
from typing import NamedTuple

from ....base.geometry import Box
from ....base.work import Heartbeat
from ..objects.orbits import Body, Orbit
from .approaches import orientations
from .results import Source
from .source_run import History, ending_of

_MAX_CYCLE = 1200  # The ash's common period is covered for at most this many generations.
_MAX_CROSSING = 2000  # A ship is given at most this many generations to cross where the reaction was.
_UNSETTLED_GENERATIONS = 120  # A source that does not settle is met for this long.
_ESCAPE_GENERATIONS = 16  # Ships that leave the ash are met for this long after it has settled.
_RUN_UP_CELLS = 6  # If it makes no difference, the ship starts this far from what it meets.
_STILL = 0, 0, 1
_EVERY = "Every direction, lane and timing"


class Ash(NamedTuple):
    """What a source leaves, without ships that fly off from it. It moves by (dx, dy) in each cycle."""

    settled: int
    cycle: int
    dx: int
    dy: int
    area: Box  # A ship that touches it in the cycle from generation 0 has its position in this box.


class Timings(NamedTuple):
    """Every flight that first touches the source from generation `first` to `last` is tried.

    The reaction was in the way of some lanes to its ash, so those are sought until generation `end`.
    """

    first: int
    last: int
    end: int
    scope: str
    gaps: tuple[str, ...] = ()
    ash: Ash | None = None


def plan_timings(source: Source, history: History, ship: Orbit, heartbeat: Heartbeat) -> Timings:
    if (ending := ending_of(source, history, heartbeat)) is None:
        last = _UNSETTLED_GENERATIONS
        gap = "The pattern was not seen to settle, so later timings were not tried."
        return Timings(1, last, last, f"{_EVERY}, for meetings up to step {last}.", (gap,))
    settled, bodies = ending
    cycle = lcm(*(body.orbit.period for body in bodies))
    velocities = {body.orbit.velocity for body in bodies} | (
        {_STILL} if source.walls or source.grid.box else set()
    )
    # Once it all keeps one velocity, a meeting that is one cycle later gives the same result.
    is_steady, first = len(velocities) <= 1, 1
    if is_steady and not settled and not source.grid.box:
        first = _RUN_UP_CELLS * ship.period // max(abs(ship.dx), abs(ship.dy))
    last = end = max(first, settled) + min(cycle, _MAX_CYCLE) - 1 + (0 if is_steady else _ESCAPE_GENERATIONS)
    staying = [body for body in bodies if is_steady or not body.orbit.moves]
    ash, crossing = None, 0
    if settled and staying and cycle <= _MAX_CYCLE:
        ash = _ash(staying, settled, history, ship)
        crossing = _crossing(source, history, ship, ash, heartbeat)
        end = max(last, settled + ash.cycle + min(crossing, _MAX_CROSSING))
    if cycle > _MAX_CYCLE:
        gap = f"The pattern repeats only every {cycle:,} steps, so later timings were not tried."
    elif not is_steady:
        gap = f"The pattern's ships fly on after step {last:,}. Later meetings with them were not tried."
    elif crossing > _MAX_CROSSING:
        gap = "The reaction is so wide that some lanes to its ash may have been missed."
    else:
        return Timings(first, last, end, f"{_EVERY}.", (), ash)
    return Timings(first, last, end, f"{_EVERY}, for meetings up to step {last:,}.", (gap,), ash)


def _ash(bodies: list[Body], settled: int, history: History, ship: Orbit) -> Ash:
    cycle, orbit = lcm(*(body.orbit.period for body in bodies)), bodies[0].orbit
    dx, dy = (shift * cycle // orbit.period for shift in (orbit.dx, orbit.dy))
    if orbit.moves:
        frames = (history.at(settled + time).bounds for time in range(cycle))
        box = reduce(Box.union, filter(None, frames)).moved(
            -(settled // cycle) * dx, -(settled // cycle) * dy
        )
    else:
        box = reduce(Box.union, (each.box.moved(x, y) for each, x, y in bodies))
    return Ash(settled, cycle, dx, dy, box.grown(2 * max(ship.box.size) + 2 + max(abs(dx), abs(dy))))


def _crossing(source: Source, history: History, ship: Orbit, ash: Ash, heartbeat: Heartbeat) -> int:
    """Return how long the ship may take to reach the ash from outside all that the reaction has covered."""
    covered = reduce(Box.union, filter(None, (history.at(time).bounds for time in range(ash.settled + 1))))
    speeds = (
        max(abs(each.dx / each.period - ash.dx / ash.cycle), abs(each.dy / each.period - ash.dy / ash.cycle))
        for each in orientations(ship, source.rule, heartbeat)
    )
    return ceil((max(covered.size) + 2 * max(ship.box.size) + 4) / min(filter(None, speeds), default=1))
