"""Steps a pattern within a budget of work, and keeps every generation so that they can be compared."""

from ....base.geometry import Point
from ....base.work import Progress
from ...cells.cell_set import CellSet
from ...rules.rule import Rule
from ..patch import Fingerprint, Patch

# Work is the area that is stepped. Even the smallest step costs about as much as this many cells.
_STEP_OVERHEAD = 12_000
_ROW_OVERHEAD = 50  # Without this, a tall, thin pattern would count as cheap.
OBSERVATION_BUDGET = 500_000_000


class Observation:
    def __init__(
        self, start: Patch, rule: Rule, progress: Progress, budget: int = OBSERVATION_BUDGET
    ) -> None:
        self.start = self.latest = start
        self.rule, self._progress, self._budget = rule, progress, budget
        self.populations: list[int] = []
        self._past: list[tuple[Point, Fingerprint]] = []
        self._first_seen: dict[Fingerprint, int] = {}
        self._work = 0
        # This is the earlier generation that the latest one looks like, if there is one.
        self.repeats_from = self._record()

    @property
    def generation(self) -> int:
        return len(self._past) - 1

    @property
    def is_spent(self) -> bool:
        return self._work >= self._budget

    def step(self) -> None:
        self._work += self._cost(self.latest)
        self.heartbeat()
        self.latest = self.latest.stepped(self.rule)
        self.repeats_from = self._record()

    def heartbeat(self) -> None:
        self._progress(min(1, self._work / self._budget))

    def patch(self, generation: int) -> Patch:
        self.heartbeat()
        (x, y), fingerprint = self._past[generation]
        return Patch.from_fingerprint(x, y, fingerprint)

    def cells(self, generation: int) -> CellSet:
        """Return that generation, placed so that the start's top left is at the origin."""
        patch = self.patch(generation)
        return CellSet.from_states(patch.bitmap, patch.x - self.start.x, patch.y - self.start.y)

    def _cost(self, patch: Patch) -> int:
        (height, width), extra_reach = patch.bitmap.shape, self.rule.neighbourhood.reach - 1
        area: int = (height + 4 * extra_reach) * (width + 4 * extra_reach) * (1 + extra_reach // 4)
        # More states are slower to step, and are stored at a byte for each cell.
        factor = 1 if len(self.rule.states) == 2 else 3
        return (area + _ROW_OVERHEAD * len(patch.bitmap) + _STEP_OVERHEAD) * factor

    def _record(self) -> int | None:
        shape = self.latest.fingerprint
        self._past.append(((self.latest.x, self.latest.y), shape))
        self.populations.append(self.latest.population)
        first = self._first_seen.setdefault(shape, self.generation)
        return first if first < self.generation else None
