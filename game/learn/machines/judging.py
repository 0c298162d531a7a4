"""Runs one case of a machine on the engine, and judges it from its cells alone."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ...base.geometry import Bitmap, Box, Coordinates
from ...world.engines.factory import make_world
from .machine import InputCase, Machine, world_of
from .parts import GUN_PERIOD, LAMP, Part, Parts, PartShape, grown

_MAX_STEPS = 1500
_WATCHED_MARGIN = 8  # A stream that leaves the board always has a glider within this many cells of it.
_MAX_RECOVERY_STEPS = 2 * GUN_PERIOD  # A part that is not intact again by then is broken.


class CaseResult(NamedTuple):
    is_right: bool
    summary: str  # This names the fault in a word or two.
    message: str
    lights_lamp: bool | None = None  # This is unknown if the machine never settled.
    broken_part: Part | None = None


class CaseRun:
    """A run has its result when a part breaks or the board repeats. Until then, gliders may go anywhere."""

    def __init__(self, machine: Machine, case: InputCase, own_parts: Parts) -> None:
        self.machine, self.case = machine, case
        parts = machine.parts_in(case, own_parts)
        self.world = make_world(world_of(parts))
        self.result: CaseResult | None = None
        self._watched_box = machine.board.grown(_WATCHED_MARGIN)
        self._last_intact_steps = {part: 0 for part in parts if part.kind != "glider"}
        self._last_lit_step = self._last_leak_step = -_MAX_STEPS
        self._first_seen_steps: dict[bytes, int] = {}

    @property
    def is_lit(self) -> bool:
        is_broken = self.result and self.result.broken_part
        return self.world.generation - self._last_lit_step <= GUN_PERIOD and not is_broken

    def step(self) -> None:
        self.world.step()
        now, cells = self.world.generation, self.world.read(self._watched_box)
        for part in self._last_intact_steps:
            if _is_intact(part, now, cells, self._watched_box):
                self._last_intact_steps[part] = now
            elif part.name == LAMP:  # It is eating a glider.
                self._last_lit_step = now
        if self.result is None:
            self.result = self._judge(now, cells)

    def finish(self) -> CaseResult:
        while self.result is None:
            self.step()
        return self.result

    def _judge(self, now: int, cells: Bitmap) -> CaseResult | None:
        if np.count_nonzero(cells) > np.count_nonzero(cells[self.machine.board.slices_in(self._watched_box)]):
            self._last_leak_step = now
            if self.machine.is_loop:
                return CaseResult(False, "flew away", "The glider left the board.")
        first_seen = self._first_seen_steps.setdefault(np.packbits(cells).tobytes(), now)
        for part, last_intact in self._last_intact_steps.items():
            if now - last_intact > _MAX_RECOVERY_STEPS or last_intact < first_seen < now:
                return CaseResult(False, "a crash", f"A crash broke {part.description}.", broken_part=part)
        if first_seen < now:
            return self._judge_cycle(first_seen, now - first_seen)
        return CaseResult(False, "a mess", "It never settled down.") if now >= _MAX_STEPS else None

    def _judge_cycle(self, cycle_start: int, period: int) -> CaseResult:
        if self.machine.is_loop:
            if period > GUN_PERIOD:
                return CaseResult(True, "", f"The glider comes round every {period} steps.")
            return CaseResult(False, "glider lost", "The glider is gone.")
        is_lit = self._last_lit_step >= cycle_start
        lamp, opposite = ("lit", "dark") if is_lit else ("dark", "lit")
        if is_lit != self.case.lights_lamp:
            return CaseResult(False, f"lamp {lamp}", f"The lamp is {lamp}, and should be {opposite}.", is_lit)
        if self._last_leak_step >= cycle_start:
            return CaseResult(False, "a leak", "Gliders keep leaving the board.", is_lit)
        message = f"The lamp is {lamp}." if self.machine.lamp else "No stream gets away."
        return CaseResult(True, "", message, is_lit)


def _is_intact(part: Part, step: int, cells: Bitmap, box: Box) -> bool:
    xs, ys, expected = _expected_cells(part.shape, (part.phase + step) % part.period)
    return cells[ys + (part.y - box.y), xs + (part.x - box.x)].tobytes() == expected


@cache
def _expected_cells(shape: PartShape, phase: int) -> tuple[Coordinates, Coordinates, bytes]:
    """Return the coordinates of a phase's cells and of their neighbours, and which of them are alive."""
    alive = set(shape.phases[phase])
    cells = list(grown(alive, 1))
    xs, ys = np.array(cells).T
    return xs, ys, bytes(cell in alive for cell in cells)
