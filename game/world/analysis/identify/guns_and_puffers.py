"""Recognises guns, puffers, rakes and breeders, and large patterns that simply repeat.

It guesses a period from the population, and a displacement from the cells. The guesses only say what to try:
`machine_output.py` proves or rejects each.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from math import gcd, isnan, nan

import numpy as np
from numpy.typing import NDArray

from ....base.geometry import Box, Point
from ....base.grid import PLANE
from ...cells.cell_set import CellSet
from ...rules.abilities import has_bitwise_engine
from ..clusters import clusters, offsets_within
from ..objects.tally import apgcode_of, name_of
from .budgeted_runner import BudgetedRunner
from .identity import FiredShips, Identity
from .machine_output import Motion, Output, output_of
from .population_growth import box_keeps_growing, explodes, grows_steadily

_WINDOW = 256  # This many of the latest generations are matched against the earlier ones.
# This is a share of their squared changes. A ship's own period disturbs the count a little.
_MAX_MISFIT = 0.3
_MAX_PERIOD_GUESSES = 4
_MAX_LANDMARKS, _MAX_LOOKALIKES = 400, 40
_MAX_SHIFT_GUESSES = 3
# A position is packed into one number, as y * _ROW + x.
_ROW = 1 << 32


def likely_periods(populations: Sequence[float]) -> list[int]:
    """Return the lags at which the population's latest changes best match earlier ones, shortest first."""
    changes = np.diff(np.array(populations))
    counted = np.isfinite(changes).astype(float)
    changes = np.nan_to_num(changes)
    latest = changes[-_WINDOW:]
    energies = np.correlate(counted, latest**2)
    misfits = energies + np.correlate(changes**2, np.ones(_WINDOW)) - 2 * np.correlate(changes, latest)
    by_lag = (misfits / (energies + 1))[::-1][1:]
    best = [int(at) + 1 for at in np.argsort(by_lag, kind="stable")[:_MAX_PERIOD_GUESSES]]
    lags = {lag for lag in best if by_lag[lag - 1] <= _MAX_MISFIT}
    # A blinker's population never changes, so the count can repeat in half the time that the cells do.
    return sorted(lags | {2 * lag for lag in best[:1] if lag in lags and lag % 2})


def likely_shifts(before: CellSet, after: CellSet, max_distance: int) -> list[Point]:
    """Return the displacements that the cells with the rarest surroundings have most often made."""
    (positions, signatures), (later_positions, later_signatures) = _surroundings(before), _surroundings(after)
    order = np.argsort(later_signatures)
    later_positions, later_signatures = later_positions[order], later_signatures[order]
    firsts = np.searchsorted(later_signatures, signatures)
    lasts = np.searchsorted(later_signatures, signatures, "right")
    alike = lasts - firsts
    found = np.flatnonzero(alike)
    votes: Counter[int] = Counter()
    for at in found[np.argsort(alike[found], kind="stable")[:_MAX_LANDMARKS]]:
        if alike[at] <= _MAX_LOOKALIKES:
            votes.update((later_positions[firsts[at] : lasts[at]] - positions[at]).tolist())
    pairs = (divmod(step + _ROW // 2, _ROW) for step, _ in votes.most_common(_MAX_SHIFT_GUESSES))
    shifts = [(x - _ROW // 2, y) for y, x in pairs]
    return [shift for shift in dict.fromkeys([*shifts, (0, 0)]) if max(map(abs, shift)) <= max_distance]


def _surroundings(cells: CellSet) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Return each cell's position as one number, and the 7×7 cells round it as another."""
    xs, ys, _ = cells.coordinates()
    positions = np.sort(ys.astype(np.int64) * _ROW + xs)
    signatures = np.zeros_like(positions)
    for dx, dy in offsets_within(3):
        sought = positions + (dy * _ROW + dx)
        is_alive = positions.take(np.searchsorted(positions, sought), mode="clip") == sought
        signatures = signatures * 2 + is_alive
    return positions, signatures


_BURST_GENERATIONS = 32  # When not every generation is counted, this many are counted in each window.
_MAX_CHECKPOINTS = 128


class _RecordedRun:
    """A long run that keeps its populations and some checkpoints, so any generation can be recomputed."""

    def __init__(self, start: CellSet, runner: BudgetedRunner) -> None:
        self._runner, self._world = runner, runner.world(start)
        # A generation that was not counted has nan.
        self.populations: list[float] = [start.population]
        self._checkpoints, self._spacing = {0: start}, _WINDOW

    @property
    def age(self) -> int:
        return len(self.populations) - 1

    @property
    def boxes(self) -> list[Box | None]:
        """The bounding boxes at evenly spaced generations."""
        return [cells.bounds for cells in self._checkpoints.values()]

    def run_window(self, counts_all: bool) -> None:
        """Run one window. Counting costs more than stepping, and a burst of counts still shows a period."""
        if not counts_all:
            self._runner.run(self._world, self.age + _WINDOW - _BURST_GENERATIONS - 1)
            self.populations += [nan] * (self._world.generation - self.age)
        self.populations += [self._runner.step(self._world) for _ in range(_WINDOW - self.age % _WINDOW)]
        if not self.age % self._spacing:
            self._checkpoints[self.age] = self._world.cells()
        if len(self._checkpoints) > _MAX_CHECKPOINTS:
            self._spacing *= 2
            self._checkpoints = {at: each for at, each in self._checkpoints.items() if not at % self._spacing}

    def at(self, generation: int) -> CellSet:
        if generation == self.age:
            return self._world.cells()
        checkpoint = generation - generation % self._spacing
        return self._runner.after(self._checkpoints[checkpoint], generation - checkpoint)


_FIRST_REVIEW, _REVIEW_GROWTH = 2 * _WINDOW, 1.5
# After this many generations, all are counted only while growth accelerates, as a breeder's does.
_FULLY_COUNTED_GENERATIONS = 1024
_MIN_ACCELERATION = 0.03  # The gain must pass the previous gain by this share of the population.
_MIN_SPAN_GENERATIONS = 512  # An output is measured twice, at least this far apart.
_MAX_COMPARED_CELLS = 400_000
_PARABOLA_GENERATIONS = 200  # A parabola must be exact for this many generations in a row.

CellsAt = Callable[[int], CellSet]  # It gives the cells of any generation of a run.


def watch_for_machine(start: CellSet, runner: BudgetedRunner) -> Identity:
    """Run the start, which must lie near the origin, until it is identified or the budget is spent."""
    run, review = _RecordedRun(start, runner), float(_FIRST_REVIEW)
    while not runner.is_spent:
        is_due = run.age + _WINDOW >= review or runner.is_nearly_spent
        run.run_window(is_due or run.age < _FULLY_COUNTED_GENERATIONS or _is_accelerating(run))
        if not 0 < run.populations[-1] <= _MAX_COMPARED_CELLS:
            break
        if is_due:
            review, is_last = run.age * _REVIEW_GROWTH, runner.is_nearly_spent
            if found := _quadratic(run, runner) or find_machine(run.populations, run.at, runner):
                return found._replace(looked=run.age)
            if is_last:
                break
    counted = [count for count in run.populations if not isnan(count)]
    is_gaining = explodes(run.populations[::_WINDOW]) or grows_steadily(counted)
    return Identity("grows" if is_gaining and box_keeps_growing(run.boxes) else "unknown", looked=run.age)


def find_machine(populations: Sequence[float], cells_at: CellsAt, runner: BudgetedRunner) -> Identity | None:
    """Seek a period and a displacement that the whole world keeps at the end of a run, and well beyond.

    The answer is "unknown" if the world has a period but makes nothing. `SettlingRun` can then date it.
    """
    age = len(populations) - 1
    if age <= _WINDOW or populations[-1] > _MAX_COMPARED_CELLS:
        return None
    later = cells_at(age)
    for period in likely_periods(populations):
        if period > age:
            break
        earlier = cells_at(age - period)
        for shift in likely_shifts(earlier, later, period * runner.rule.neighbourhood.reach):
            motion = Motion(period, *shift)
            if (output := output_of(earlier, later, motion, max(age, _MIN_SPAN_GENERATIONS), runner)) is None:
                continue
            if output.made:
                return _gun_or_puffer(*_shortest(motion, output, runner), runner)
            if not output.debris:
                return _repeating(cells_at, age, _shortest(motion, output, runner)[0])
            return Identity("unknown")
    return None


def _gun_or_puffer(motion: Motion, output: Output, runner: BudgetedRunner) -> Identity:
    ships = [orbit for orbit in output.made if orbit.moves]
    counts = Counter(apgcode_of(orbit, runner.rule) for orbit in ships if has_bitwise_engine(runner.rule))
    emits = tuple(sorted(counts, key=lambda code: (len(code), code)))
    salvo = tuple(FiredShips(counts[code], name_of(code, runner.rule), _period_in(code)) for code in emits)
    kind = "puffer" if motion.dx or motion.dy else "gun"
    detail = "rake" if kind == "puffer" and ships == output.made else None
    return Identity(kind, *motion, emits=emits, detail=detail, salvo=salvo)


def _period_in(code: str) -> int:
    return int(code.partition("_")[0].removeprefix("xq"))


def _shortest(motion: Motion, output: Output, runner: BudgetedRunner) -> tuple[Motion, Output]:
    """Reduce a motion to the shortest period that still holds."""
    for factor in _prime_factors(gcd(*motion)):
        part = Motion(*(number // factor for number in motion))
        later = runner.after(output.world, part.period)
        if shorter_output := output_of(output.world, later, part, 0, runner):
            return _shortest(part, shorter_output, runner)
    return motion, output


def _prime_factors(number: int) -> Iterator[int]:
    factor = 2
    while number > 1:
        if not number % factor:
            yield factor
        while not number % factor:
            number //= factor
        factor += 1


def _repeating(cells_at: CellsAt, age: int, motion: Motion) -> Identity:
    """Find when a world began to repeat, given that it repeats exactly at that age."""
    period, dx, dy = motion

    def comes_back(generation: int) -> bool:
        return cells_at(generation).moved(dx, dy) == cells_at(generation + period)

    if comes_back(0):
        return Identity("spaceship" if dx or dy else "still life" if period == 1 else "oscillator", *motion)
    return Identity("settles", *motion, generation=bisect_left(range(age - period), True, key=comes_back))


def _is_accelerating(run: _RecordedRun) -> bool:
    third = run.age // _WINDOW // 3 * _WINDOW
    first, second, last = (run.populations[run.age - k * third] for k in (2, 1, 0))
    return second > first and (last - second) - (second - first) > _MIN_ACCELERATION * last


def _quadratic(run: _RecordedRun, runner: BudgetedRunner) -> Identity | None:
    """Recognise quadratic growth: at some stride the population lies on a parabola, and stays on it."""
    counts, now = np.array(run.populations), run.age
    strides = np.arange(1, (now - _PARABOLA_GENERATIONS) // 3 + 1)
    for back in range(_PARABOLA_GENERATIONS):
        a, b, c, d = (counts[now - back - k * strides] for k in range(4))
        strides = strides[(a - 2 * b + c == b - 2 * c + d) & (a - 2 * b + c > 0)]
    if not len(strides):
        return None
    stride, cells = int(strides[0]), run.at(now)
    last, before, first = (run.populations[now - k * stride] for k in range(3))
    laps = -(-now // (2 * stride))
    predicted = last + laps * (last - before) + laps * (laps + 1) // 2 * (last - 2 * before + first)
    if runner.after(cells, laps * stride).population != predicted:
        return None
    # A spacefiller is one piece, and a breeder is a great many.
    largest = max(map(len, clusters(cells.points(), 2, PLANE, runner.heartbeat)))
    return Identity("grows", detail="breeder" if 4 * largest < cells.population else None)
