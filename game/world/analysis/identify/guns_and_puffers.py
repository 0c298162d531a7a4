"""Tells guns, rakes, puffers and breeders, and large patterns that simply repeat."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from math import gcd, isnan, nan

import numpy as np
from numpy.typing import NDArray

from ....base.geometry import Box, Point
from ....base.grid import PLANE
from ...cells.cell_set import CellSet
from ...rules.abilities import fits_tiles
from ..clusters import clusters, offsets_within
from ..objects.tally import apgcode_of, name_of
from .budgeted_runner import BudgetedRunner
from .identity import FiredShips, Identity
from .machine_output import Motion, Output, output_of
from .population_growth import explodes, grows_steadily, spreads

WINDOW = 256  # the latest generations, which are sought among the earlier ones
_MOST_MISFIT = 0.3  # of their energy; a ship's own period disturbs the count a little
_MOST_PERIODS = 4
_LANDMARKS, _MOST_ALIKE = 400, 40
_MOST_SHIFTS = 3
_ROW = 1 << 32


def likely_periods(populations: Sequence[float]) -> list[int]:
    """The lags at which the population's latest rises and falls were best seen before, shortest first."""
    changes = np.diff(np.array(populations))
    counted = np.isfinite(changes).astype(float)
    changes = np.nan_to_num(changes)
    latest = changes[-WINDOW:]
    energies = np.correlate(counted, latest**2)
    misfits = energies + np.correlate(changes**2, np.ones(WINDOW)) - 2 * np.correlate(changes, latest)
    by_lag = (misfits / (energies + 1))[::-1][1:]
    best = [int(at) + 1 for at in np.argsort(by_lag, kind="stable")[:_MOST_PERIODS]]
    lags = {lag for lag in best if by_lag[lag - 1] <= _MOST_MISFIT}
    # A blinker's population never changes, so the count can repeat in half the time that the squares do.
    return sorted(lags | {2 * lag for lag in best[:1] if lag in lags and lag % 2})


def likely_shifts(before: CellSet, after: CellSet, farthest: int) -> list[Point]:
    """Where the squares with the rarest surroundings have most often gone."""
    (places, looks), (later_places, later_looks) = _surroundings(before), _surroundings(after)
    order = np.argsort(later_looks)
    later_places, later_looks = later_places[order], later_looks[order]
    firsts, lasts = np.searchsorted(later_looks, looks), np.searchsorted(later_looks, looks, "right")
    alike = lasts - firsts
    found = np.flatnonzero(alike)
    votes: Counter[int] = Counter()
    for at in found[np.argsort(alike[found], kind="stable")[:_LANDMARKS]]:
        if alike[at] <= _MOST_ALIKE:
            votes.update((later_places[firsts[at] : lasts[at]] - places[at]).tolist())
    pairs = (divmod(step + _ROW // 2, _ROW) for step, _ in votes.most_common(_MOST_SHIFTS))
    shifts = [(x - _ROW // 2, y) for y, x in pairs]
    return [shift for shift in dict.fromkeys([*shifts, (0, 0)]) if max(map(abs, shift)) <= farthest]


def _surroundings(cells: CellSet) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Each square's place as one number, and the 7 by 7 squares round it as another."""
    xs, ys, _ = cells.coordinates()
    places = np.sort(ys.astype(np.int64) * _ROW + xs)
    looks = np.zeros_like(places)
    for dx, dy in offsets_within(3):
        sought = places + (dy * _ROW + dx)
        looks = looks * 2 + (places.take(np.searchsorted(places, sought), mode="clip") == sought)
    return places, looks


_BURST = 32  # generations in each window that are counted when not all are
_MOST_MARKS = 128


class Recording:
    def __init__(self, start: CellSet, trial: BudgetedRunner) -> None:
        self._trial, self._world = trial, trial.world(start)
        self.populations: list[float] = [start.population]  # nan where none was counted
        self._marks, self._spacing = {0: start}, WINDOW

    @property
    def age(self) -> int:
        return len(self.populations) - 1

    @property
    def boxes(self) -> list[Box | None]:
        """These are the bounding boxes at evenly spaced generations."""
        return [cells.bounds for cells in self._marks.values()]

    def run_window(self, counts_all: bool) -> None:
        """Reading the population costs more than stepping does, and a burst in each window shows any lag."""
        if not counts_all:
            self._trial.run(self._world, self.age + WINDOW - _BURST - 1)
            self.populations += [nan] * (self._world.generation - self.age)
        self.populations += [self._trial.step(self._world) for _ in range(WINDOW - self.age % WINDOW)]
        if not self.age % self._spacing:
            self._marks[self.age] = self._world.cells()
        if len(self._marks) > _MOST_MARKS:
            self._spacing *= 2
            self._marks = {at: cells for at, cells in self._marks.items() if not at % self._spacing}

    def at(self, generation: int) -> CellSet:
        if generation == self.age:
            return self._world.cells()
        mark = generation - generation % self._spacing
        return self._trial.after(self._marks[mark], generation - mark)


_FIRST_REVIEW, _REVIEW_GROWTH = 2 * WINDOW, 1.5
_ALL_COUNTED = 1024  # generations; after them, only while growth quickens, as a breeder's does
_QUICKENING = 0.03  # of the population, by which its gain must pass the gain before
_SHORTEST_SPAN = 512  # generations between the two times at which an output is measured
_MOST_COMPARED = 400_000  # live squares
_STEADY = 200  # generations in a row for which a parabola must be exact

History = Callable[[int], CellSet]  # It gives the cells of any generation of a run.


def watch_for_machine(start: CellSet, trial: BudgetedRunner) -> Identity:
    """Runs the start, which must lie near the origin, until it is known or the budget is spent."""
    run, review = Recording(start, trial), float(_FIRST_REVIEW)
    while not trial.spent:
        is_due = run.age + WINDOW >= review or trial.is_nearly_spent
        run.run_window(is_due or run.age < _ALL_COUNTED or _quickens(run))
        if not 0 < run.populations[-1] <= _MOST_COMPARED:
            break
        if is_due:
            review, is_last = run.age * _REVIEW_GROWTH, trial.is_nearly_spent
            if found := _quadratic(run, trial) or find_machine(run.populations, run.at, trial):
                return found._replace(looked=run.age)
            if is_last:
                break
    counted = [count for count in run.populations if not isnan(count)]
    is_growing = (explodes(run.populations[::WINDOW]) or grows_steadily(counted)) and spreads(run.boxes)
    return Identity("grows" if is_growing else "unknown", looked=run.age)


def find_machine(populations: Sequence[float], cells_at: History, trial: BudgetedRunner) -> Identity | None:
    """Seeks a period and a displacement that the whole world keeps at the end of a run, and well beyond.

    The answer is "unknown" if the world has a period but makes nothing, which `Settling` can date.
    """
    age = len(populations) - 1
    if age <= WINDOW or populations[-1] > _MOST_COMPARED:
        return None
    later = cells_at(age)
    for period in likely_periods(populations):
        if period > age:
            break
        earlier = cells_at(age - period)
        for shift in likely_shifts(earlier, later, period * trial.rule.neighbourhood.reach):
            motion = Motion(period, *shift)
            if (output := output_of(earlier, later, motion, max(age, _SHORTEST_SPAN), trial)) is None:
                continue
            if output.made:
                return _gun_or_puffer(*_shortest(motion, output, trial), trial)
            if not output.litter:
                return _repeating(cells_at, age, _shortest(motion, output, trial)[0])
            return Identity("unknown")
    return None


def _gun_or_puffer(motion: Motion, output: Output, trial: BudgetedRunner) -> Identity:
    ships = [orbit for orbit in output.made if orbit.moves]
    counts = Counter(apgcode_of(orbit, trial.rule) for orbit in ships if fits_tiles(trial.rule))
    emits = tuple(sorted(counts, key=lambda code: (len(code), code)))
    salvo = tuple(FiredShips(counts[code], name_of(code, trial.rule), _period_in(code)) for code in emits)
    kind = "puffer" if motion.dx or motion.dy else "gun"
    detail = "rake" if kind == "puffer" and ships == output.made else None
    return Identity(kind, *motion, emits=emits, detail=detail, salvo=salvo)


def _period_in(code: str) -> int:
    return int(code.partition("_")[0].removeprefix("xq"))


def _shortest(motion: Motion, output: Output, trial: BudgetedRunner) -> tuple[Motion, Output]:
    for factor in _prime_factors(gcd(*motion)):
        part = Motion(*(number // factor for number in motion))
        if less := output_of(output.world, trial.after(output.world, part.period), part, 0, trial):
            return _shortest(part, less, trial)
    return motion, output


def _prime_factors(number: int) -> Iterator[int]:
    factor = 2
    while number > 1:
        if not number % factor:
            yield factor
        while not number % factor:
            number //= factor
        factor += 1


def _repeating(cells_at: History, age: int, motion: Motion) -> Identity:
    """Finds when a world began to repeat, given that it repeats exactly at that age."""
    period, dx, dy = motion

    def comes_back(generation: int) -> bool:
        return cells_at(generation).moved(dx, dy) == cells_at(generation + period)

    if comes_back(0):
        return Identity("spaceship" if dx or dy else "still life" if period == 1 else "oscillator", *motion)
    return Identity("settles", *motion, generation=bisect_left(range(age - period), True, key=comes_back))


def _quickens(run: Recording) -> bool:
    third = run.age // WINDOW // 3 * WINDOW
    first, second, last = (run.populations[run.age - k * third] for k in (2, 1, 0))
    return second > first and (last - second) - (second - first) > _QUICKENING * last


def _quadratic(run: Recording, trial: BudgetedRunner) -> Identity | None:
    """At some stride the population lies exactly on a parabola, and goes on to where that foretells."""
    counts, now = np.array(run.populations), run.age
    strides = np.arange(1, (now - _STEADY) // 3 + 1)
    for back in range(_STEADY):
        a, b, c, d = (counts[now - back - k * strides] for k in range(4))
        strides = strides[(a - 2 * b + c == b - 2 * c + d) & (a - 2 * b + c > 0)]
    if not len(strides):
        return None
    stride, cells = int(strides[0]), run.at(now)
    last, before, first = (run.populations[now - k * stride] for k in range(3))
    laps = -(-now // (2 * stride))
    foretold = last + laps * (last - before) + laps * (laps + 1) // 2 * (last - 2 * before + first)
    if trial.after(cells, laps * stride).population != foretold:
        return None
    # A spacefiller is one piece, and a breeder is a great many.
    largest = max(map(len, clusters(cells.points(), 2, PLANE, trial.check_in)))
    return Identity("grows", detail="breeder" if 4 * largest < cells.population else None)
