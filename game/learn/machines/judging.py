"""One case of a machine, run by the engine and judged from its cells alone."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ...base.geometry import Bitmap, Box, Coordinates
from ...world.engines.factory import make_world
from .machine import InputCase, Machine, world_of
from .parts import BEAT, LAMP, Part, Parts, PartShape, grown

MOST_STEPS = 1500
_BEYOND = 8  # squares watched round the board: a stream always has a glider in so many
_MENDING = 2 * BEAT  # steps after which a part that is not itself again is broken


class Finding(NamedTuple):
    is_right: bool
    gap: str  # in a word or two
    words: str
    lights: bool | None = None  # unknown if the machine never settled
    broken: Part | None = None


class CaseRun:
    """It is over when a part breaks or the board repeats. Until then, early gliders may go anywhere."""

    def __init__(self, machine: Machine, case: InputCase, own: Parts) -> None:
        self.machine, self.case = machine, case
        parts = machine.parts_in(case, own)
        self.world = make_world(world_of(parts))
        self.finding: Finding | None = None
        self._view = machine.board.grown(_BEYOND)
        self._whole_at = {part: 0 for part in parts if part.kind != "glider"}
        self._fed_at = self._strayed_at = -MOST_STEPS
        self._seen: dict[bytes, int] = {}

    @property
    def is_lit(self) -> bool:
        return self.world.generation - self._fed_at <= BEAT and not (self.finding and self.finding.broken)

    def step(self) -> None:
        self.world.step()
        now, cells = self.world.generation, self.world.read(self._view)
        for part in self._whole_at:
            if _is_whole(part, now, cells, self._view):
                self._whole_at[part] = now
            elif part.name == LAMP:
                self._fed_at = now
        if self.finding is None:
            self.finding = self._judge(now, cells)

    def finish(self) -> Finding:
        while self.finding is None:
            self.step()
        return self.finding

    def _judge(self, now: int, cells: Bitmap) -> Finding | None:
        if np.count_nonzero(cells) > np.count_nonzero(cells[self.machine.board.slices_in(self._view)]):
            self._strayed_at = now
            if self.machine.is_loop:
                return Finding(False, "flew away", "The glider left the board.")
        since = self._seen.setdefault(np.packbits(cells).tobytes(), now)
        for part, whole_at in self._whole_at.items():
            if now - whole_at > _MENDING or whole_at < since < now:
                return Finding(False, "a crash", f"A crash broke {part.title}.", broken=part)
        if since < now:
            return self._settled(since, now - since)
        return Finding(False, "a mess", "It never settled down.") if now >= MOST_STEPS else None

    def _settled(self, since: int, period: int) -> Finding:
        lights = self._fed_at >= since
        if self.machine.is_loop:
            if period > BEAT:
                return Finding(True, "", f"The glider comes round every {period} steps.")
            return Finding(False, "glider lost", "The glider is gone.")
        if lights != self.case.lights:
            words = (
                "The lamp is lit, and should be dark." if lights else "The lamp is dark, and should be lit."
            )
            return Finding(False, "lamp lit" if lights else "lamp dark", words, lights)
        if self._strayed_at >= since:
            return Finding(False, "a leak", "Gliders keep leaving the board.", lights)
        lamp = f"The lamp is {'lit' if lights else 'dark'}."
        return Finding(True, "", lamp if self.machine.lamp else "No stream gets away.", lights)


def _is_whole(part: Part, step: int, cells: Bitmap, view: Box) -> bool:
    xs, ys, wanted = _outline(part.shape, (part.phase + step) % part.period)
    return cells[ys + (part.y - view.y), xs + (part.x - view.x)].tobytes() == wanted


@cache
def _outline(shape: PartShape, phase: int) -> tuple[Coordinates, Coordinates, bytes]:
    """The squares of a phase and those next to them, and which are alive."""
    alive = set(shape.phases[phase])
    squares = list(grown(alive, 1))
    xs, ys = np.array(squares).T
    return xs, ys, bytes(square in alive for square in squares)
