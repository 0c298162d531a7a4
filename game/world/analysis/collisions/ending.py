"""Runs a reel until it is proved to have nothing new left to do."""

from bisect import bisect_left
from itertools import chain
from typing import NamedTuple

from ...cells.cell_set import CellSet
from ..objects.bodies import lasting_bodies, wrapped
from ..objects.orbits import Body
from .reel import Reel

_WATCHED = 32  # generations for which the population must have repeated, before a proof is tried
_SHORT_PERIODS = (12, 30, 8, 14)
_FIRST_THOROUGH_LOOK = 512


class Ending(NamedTuple):
    generation: int  # at which it was proved
    period: int  # of the whole, or else the longest of its bodies'
    bodies: list[Body] | None  # as they are at that generation. None if only the whole is known to repeat


def ending_of(reel: Reel, limit: int, not_before: int = 0) -> Ending | None:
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


def settling_time(reel: Reel, ending: Ending, since: int) -> int:
    """The generation from which it goes as it ends."""

    def is_settled(generation: int) -> bool:
        if ending.bodies is None:
            return reel.at(generation) == reel.at(generation + ending.period)
        cells = chain(*(body.at(generation - ending.generation) for body in ending.bodies))
        return reel.at(generation) == wrapped(cells, reel.grid)

    return since + bisect_left(range(since, ending.generation), True, key=is_settled)


def _is_calm(populations: list[int]) -> bool:
    latest = populations[-_WATCHED:]
    return any(latest == populations[-_WATCHED - period : -period] for period in _SHORT_PERIODS)
