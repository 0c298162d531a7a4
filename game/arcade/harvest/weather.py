"""What falls on the field by itself: wild seeds and stray gliders. Each is shown before it lands."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from ...base.geometry import Point, Position
from ...base.seeded_random import SeededRandom
from ...world.analysis.gliders import HEADINGS, Glider
from ...world.rules.rule import Rule
from .bee import ticks
from .field import BITS, VIEW, disc, placed
from .levels import SeasonPlan, catalogue
from .seeds import Seed, grow

WARNING_TICKS = ticks(1.6)
_FIRST_SECOND, _LAST_SECOND = 0.5, 23  # What fell any later would not ripen in time.
_LANDING_AREA = VIEW.grown(-7)
_AIMED_EVERY = 3  # One wild seed in so many lands beside the bee, so that no corner is safe for long.
_CLEARANCE = 9
_MIN_WILD_BURN_STEPS = 60


class Source(Enum):
    PLAYER = auto()
    WILD = auto()
    BOSS = auto()


class Planting(NamedTuple):
    """Cells that are shown as a warning, and then come to life."""

    cells: int
    centre: Position
    source: Source
    shown_at: int  # This and `lights_at` are ticks.
    lights_at: int
    lane: int = 0  # This ground is tinted as a warning.
    clears: int = 0  # This area is emptied as it lands.


class Weather:
    def __init__(self, plan: SeasonPlan, rule: Rule, extra_seeds: int, random: SeededRandom) -> None:
        self._random, self._wild_seeds = random, _seeds_that_burn(plan.wild, rule)
        self._seed_ticks = self._schedule(plan.wild_seeds + extra_seeds)
        self._glider_ticks = self._schedule(plan.gliders)
        self._fallen = 0

    def plantings(self, clock: int, now: int, bee: Point, avoid: int) -> Iterator[Planting]:
        """Yield what is due when the season's clock shows `clock`. Wild seeds try to land outside `avoid`."""
        if clock in self._seed_ticks:
            seed, at = self._random.pick(self._wild_seeds), self._landing_place(bee, avoid)
            yield Planting(placed(seed.cells, at), at, Source.WILD, now, now + WARNING_TICKS)
        if clock in self._glider_ticks:
            glider = self._glider_aimed_at(bee)
            lights_at = now + WARNING_TICKS
            lane = BITS.grown(BITS.pack(glider.advanced(periods).place for periods in range(VIEW.height + 4)))
            yield Planting(BITS.pack(glider.cells), glider.place, Source.WILD, now, lights_at, lane)

    def _schedule(self, count: int) -> set[int]:
        gap = (_LAST_SECOND - _FIRST_SECOND) / max(1, count)
        return {
            ticks(_FIRST_SECOND + gap * (index + 0.6 * self._random.fraction())) for index in range(count)
        }

    def _landing_place(self, bee: Point, avoid: int) -> Point:
        """The same random numbers are drawn whatever the player does, so a daily run is alike for all."""
        area, below = _LANDING_AREA, self._random.below
        places = [(area.x + below(area.width), area.y + below(area.height)) for _ in range(6)]
        beside_bee = bee[0] + below(9) - 4, bee[1] + below(9) - 4
        self._fallen += 1
        if self._fallen % _AIMED_EVERY == 0:
            places.insert(
                0, (min(max(beside_bee[0], 3), VIEW.right - 4), min(max(beside_bee[1], 3), VIEW.bottom - 4))
            )
        return next((place for place in places if not disc(place, _CLEARANCE) & avoid), places[-1])

    def _glider_aimed_at(self, bee: Point) -> Glider:
        """Return a glider just outside the view, on a lane that passes through the bee."""
        glider = Glider(self._random.pick(list(HEADINGS.values())), *bee)
        while VIEW.grown(2).contains(*glider.place):
            glider = glider.advanced(-1)
        return glider


def _seeds_that_burn(seeds: tuple[Seed, ...], rule: Rule) -> list[Seed]:
    """Return the seeds if they are the rule's own, or else as many of that rule's long-burning ones."""
    if all(catalogue()[seed.name].rule == rule for seed in seeds):
        return list(seeds)
    native = [entry.seed for entry in catalogue().values() if entry.rule == rule]
    return [seed for seed in native if (grow(seed.cells, rule).burn_steps or 0) >= _MIN_WILD_BURN_STEPS]
