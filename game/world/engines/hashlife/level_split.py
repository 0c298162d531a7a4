"""Decides how many of HashLife's lowest levels to compute depth first, and not in batches.

The two ways keep separate caches, so a change may repeat earlier work. The choice therefore rests on all the
work so far, and not only the latest. It is counted, so the same run always makes the same choices.
"""

from collections import Counter

from ...cells.quadtree.nodes import LEAF_LEVEL

# Depth first, a level saves the first number of microseconds on each batch, and loses the second on each
# node. The lowest level differs because it steps cells.
_LOWEST_COSTS, _OTHER_COSTS = (45, 12), (24, 1.2)
# Once some levels are depth first, the next one costs less, because the nodes below it need no conversion.
_COSTS_ONCE_STARTED = 24, 0.6
# Early work is nearly all new, and so suits batches. Depth first may lose this much and still start or go on.
_MAX_LOSS_TO_START, _MAX_LOSS_TO_GO_ON = 20_000, 60_000
_MIN_BATCHES = 500  # Fewer say too little about the pattern.
_MAX_LEVEL = 40  # The recursion must fit in Python's stack.


class LevelSplit:
    def __init__(self) -> None:
        self.top_level = 0  # The levels up to this one are computed depth first.
        self._max_level = _MAX_LEVEL
        self._batches, self._nodes = Counter[int](), Counter[int]()

    def record(self, level: int, batches: int, nodes: int) -> None:
        """Record the work at a level, whichever way it was done."""
        self._batches[level] += batches
        self._nodes[level] += nodes

    def review(self) -> None:
        """Choose the top level that would have saved the most."""
        if self._batches.total() < _MIN_BATCHES:
            return
        saved, best = 0.0, 0
        most_saved: float = -(_MAX_LOSS_TO_GO_ON if self.top_level else _MAX_LOSS_TO_START)
        other_costs = _COSTS_ONCE_STARTED if self.top_level else _OTHER_COSTS
        for level in range(LEAF_LEVEL + 1, min(self._max_level, max(self._nodes)) + 1):
            on_batch, on_node = _LOWEST_COSTS if level == LEAF_LEVEL + 1 else other_costs
            saved += on_batch * self._batches[level] - on_node * self._nodes[level]
            if saved > most_saved:
                most_saved, best = saved, level
        self.top_level = best

    def give_up(self, level: int) -> None:
        """Stay below this level from now on, because the dictionaries have outgrown their memory."""
        self._max_level = level - 1
        self.top_level = min(self.top_level, level - 1)
