"""A pattern's first generations, kept so that they can be compared, within a budget of work."""

import numpy as np

from ...base.geometry import Point
from ...base.progress import Progress
from ...rules.rule import Rule
from ..patch import Fingerprint, Patch

# Work is counted in squares stepped. Even the smallest step costs about as much as this many.
_OVERHEAD = 12_000
_ROW_OVERHEAD = 50  # without it a tall, thin pattern would count as cheap
BUDGET = 500_000_000


class Observation:
    def __init__(self, start: Patch, rule: Rule, progress: Progress, budget: int = BUDGET) -> None:
        self.start = self.latest = start
        self.rule, self._progress, self._budget = rule, progress, budget
        self.populations: list[int] = []
        self._past: list[tuple[Point, Fingerprint]] = []
        self._first_seen: dict[Fingerprint, int] = {}
        self._work = 0
        self.repeats_from = self._record()  # the earlier generation that the latest one looks like

    @property
    def generation(self) -> int:
        return len(self._past) - 1

    @property
    def spent(self) -> bool:
        return self._work >= self._budget

    def step(self) -> None:
        self.latest = self.after(self.latest, 1)
        self.repeats_from = self._record()

    def after(self, patch: Patch, generations: int) -> Patch:
        """Any patch's future, paid for from the same budget."""
        for _ in range(generations):
            self._work += patch.bitmap.size + _ROW_OVERHEAD * len(patch.bitmap) + _OVERHEAD
            self.check_in()
            patch = patch.stepped(self.rule)
        return patch

    def check_in(self) -> None:
        self._progress(min(1, self._work / self._budget))

    def patch(self, generation: int) -> Patch:
        self.check_in()
        (x, y), ((height, width), packed, lit) = self._past[generation]
        bitmap = np.unpackbits(np.frombuffer(packed, np.uint8), count=height * width)
        return Patch(x, y, bitmap.reshape(height, width), lit)

    def _record(self) -> int | None:
        shape = self.latest.fingerprint
        self._past.append(((self.latest.x, self.latest.y), shape))
        self.populations.append(self.latest.population)
        first = self._first_seen.setdefault(shape, self.generation)
        return first if first < self.generation else None
