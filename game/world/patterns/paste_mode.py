"""How pasted cells combine with those that are there. With two states these are Golly's meanings."""

from collections.abc import Sequence
from enum import Enum
from functools import reduce
from itertools import zip_longest

from ...base.geometry import Box
from ..cells.cell_set import NO_CELLS, CellSet


class PasteMode(Enum):
    OR = "Adds its squares to what is there"
    COPY = "Replaces all that its rectangle covers"
    XOR = "Adds its squares, but two alike cancel"
    AND = "In its rectangle, keeps only what matches"

    @property
    def label(self) -> str:
        return self.name.capitalize()

    @property
    def following(self) -> "PasteMode":
        modes = list(PasteMode)
        return modes[(modes.index(self) + 1) % len(modes)]

    def combined(self, there: CellSet, pasted: CellSet, covered: Sequence[Box]) -> CellSet:
        if self is PasteMode.OR:
            return there | pasted
        if self is PasteMode.XOR:
            return (there | pasted) - _alike(there, pasted)
        outside = reduce(CellSet.without, covered, there)
        return outside | (pasted if self is PasteMode.COPY else _alike(there, pasted))


def _alike(one: CellSet, other: CellSet) -> CellSet:
    """The cells that both have, in the same state."""
    both = one & other
    for ours, theirs in zip_longest(one.planes, other.planes, fillvalue=NO_CELLS):
        both -= ours ^ theirs
    return both
