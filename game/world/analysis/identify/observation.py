"""A pattern's first generations, kept so that they can be compared, within a budget of work."""

from ....base.geometry import Point
from ....base.work import Progress
from ...cells.cell_set import CellSet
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
        self._work += self._cost(self.latest)
        self.check_in()
        self.latest = self.latest.stepped(self.rule)
        self.repeats_from = self._record()

    def check_in(self) -> None:
        self._progress(min(1, self._work / self._budget))

    def patch(self, generation: int) -> Patch:
        self.check_in()
        (x, y), fingerprint = self._past[generation]
        return Patch.from_fingerprint(x, y, fingerprint)

    def cells(self, generation: int) -> CellSet:
        """Returns that generation, placed so that the start's top left is at the origin."""
        patch = self.patch(generation)
        return CellSet.from_states(patch.bitmap, patch.x - self.start.x, patch.y - self.start.y)

    def _cost(self, patch: Patch) -> int:
        (height, width), further = patch.bitmap.shape, self.rule.neighbourhood.reach - 1
        squares: int = (height + 4 * further) * (width + 4 * further) * (1 + further // 4)
        # More states are slower to step, and are remembered at a byte to a square.
        return (squares + _ROW_OVERHEAD * len(patch.bitmap) + _OVERHEAD) * (
            1 if len(self.rule.states) == 2 else 3
        )

    def _record(self) -> int | None:
        shape = self.latest.fingerprint
        self._past.append(((self.latest.x, self.latest.y), shape))
        self.populations.append(self.latest.population)
        first = self._first_seen.setdefault(shape, self.generation)
        return first if first < self.generation else None
