"""What a challenge shows of the future while the player works on it."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...base.geometry import Bitmap, Box
from ...world.engines.border import halo_indices
from ...world.engines.factory import make_world
from ...world.patterns.snapshot import Snapshot
from .judging import boards_of
from .puzzle import Puzzle, Shown

_FILM = 3  # steps
_WORK = 600_000  # squares times steps, so that an edit never waits
_LONGEST = 300  # steps


class Still(NamedTuple):
    """One step of the run, as the whole grid."""

    step: int
    cells: Bitmap
    wanted: Bitmap | None = None
    is_early: bool = False  # the start has come back too soon

    @property
    def is_wrong(self) -> bool:
        return self.wanted is not None and not np.array_equal(self.cells, self.wanted)


class Outlook(NamedTuple):
    stills: tuple[Still, ...]  # from step 0
    path: Bitmap | None = None  # every square that is ever alive

    @property
    def first_wrong(self) -> Still | None:
        return next((still for still in self.stills[1:] if still.is_wrong), None)

    @property
    def film(self) -> tuple[Still, ...]:
        """The few steps that lead up to the first wrong one, or else to the last."""
        last = max(_FILM, self.first_wrong.step if self.first_wrong else len(self.stills) - 1)
        return self.stills[last + 1 - _FILM : last + 1]


def outlook(challenge: Puzzle, attempt: Snapshot) -> Outlook:
    trial, shown, box = challenge.trial, challenge.shown, challenge.board
    ahead = trial.period if trial.kind == "repeats" else trial.steps
    ahead = 1 if shown is Shown.STEP else max(1, min(ahead, _LONGEST, _WORK // box.area))
    if shown is Shown.STEPS and trial.kind not in ("becomes", "repeats"):
        ahead = min(ahead, _FILM if trial.kind != "travels" else _FILM + 1)
    run = _run(attempt, box, ahead)
    if shown is Shown.PATH:
        return Outlook((), np.bitwise_or.reduce(run))
    wanted: dict[int, Bitmap] = {}
    if shown is Shown.COUNTS and challenge.solution:
        wanted = dict(enumerate(_run(challenge.solution, box, ahead)))
    elif trial.kind == "becomes" and challenge.target:
        wanted = {trial.steps: challenge.target.read(box)}
    elif trial.kind == "repeats" and run[0].any():
        wanted = {trial.period: run[0]}
    stills = [Still(step, cells, wanted.get(step)) for step, cells in enumerate(run)]
    if trial.kind == "repeats" and not stills[-1].is_wrong:
        back = next((still.step for still in stills[1:-1] if np.array_equal(still.cells, run[0])), None)
        if back and run[0].any():
            stills[-1] = stills[-1]._replace(wanted=None)
            stills[back] = stills[back]._replace(is_early=True)
    return Outlook(tuple(stills))


def with_border(attempt: Snapshot, cells: Bitmap) -> Bitmap:
    """The grid with what its edge squares see beyond it."""
    reach = attempt.rule.neighbourhood.reach
    padded, (halo, sources) = np.pad(cells, reach), halo_indices(attempt.grid, reach)
    padded.flat[halo] = padded.flat[sources]
    return padded


def neighbour_counts(attempt: Snapshot, cells: Bitmap) -> Bitmap:
    neighbourhood, padded, (height, width) = (
        attempt.rule.neighbourhood,
        with_border(attempt, cells),
        cells.shape,
    )
    counts = np.zeros_like(cells)
    for x, y in ((neighbourhood.reach + dx, neighbourhood.reach + dy) for dx, dy in neighbourhood.offsets):
        counts += padded[y : y + height, x : x + width]
    return counts


def _run(start: Snapshot, box: Box, steps: int) -> list[Bitmap]:
    return [board for _, board in boards_of(make_world(replace(start, generation=0)), box, steps)]
