"""The rotations and reflections under which an object is still the same object."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from ...base.geometry import Point, Transform
from .neighbourhood import Mask
from .rule import Rule
from .truth_table import TruthTable, entry_of, live_offsets


class _HexagonalTransform(NamedTuple):
    """A transform of hexagons. Most shear the square cells, so they cannot be applied to a bitmap."""

    is_mirrored: bool
    sixth_turns: int

    def apply_to_points(self, points: Iterable[Point]) -> list[Point]:
        turned = [(y, x) if self.is_mirrored else (x, y) for x, y in points]
        for _ in range(self.sixth_turns):
            turned = [(x - y, x) for x, y in turned]
        return turned


HEXAGONAL_TRANSFORMS: tuple[Transform, ...] = tuple(
    _HexagonalTransform(*each) for each in product((False, True), range(6))
)


@lru_cache(maxsize=64)
def all_symmetries(rule: Rule) -> tuple[Transform, ...]:
    """Return `rule.symmetries`, and on hexagons also those that no bitmap allows: up to twelve in all."""
    if not rule.neighbourhood.is_hexagonal:
        return rule.symmetries
    transforms = (_HexagonalTransform(*each) for each in product((False, True), range(6)))
    if (mask := rule.neighbourhood.mask) is not None:
        return tuple(transform for transform in transforms if _keeps_mask(mask, transform))
    if (table := rule.truth_table) is None:
        return rule.symmetries
    neighbourhood_mask = entry_of([(0, 0), *rule.neighbourhood.offsets])
    cases = [entry for entry in range(512) if not entry & ~neighbourhood_mask]
    return tuple(transform for transform in HEXAGONAL_TRANSFORMS if _is_invariant(table, cases, transform))


def _keeps_mask(mask: Mask, transform: Transform) -> bool:
    reach = len(mask) // 2
    matrix = np.array(transform.apply_to_points([(1, 0), (0, 1)]))
    turned = (np.argwhere(mask.T) - reach) @ matrix
    return bool(np.abs(turned).max() <= reach and mask.T[tuple((turned + reach).T)].all())


def _is_invariant(table: TruthTable, cases: list[int], transform: Transform) -> bool:
    return all(
        table[case] == table[entry_of(transform.apply_to_points(live_offsets(case)))] for case in cases
    )
