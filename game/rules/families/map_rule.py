"""Any two-state rule of range 1 at all, written as MAP and its truth table in base64."""

from __future__ import annotations

import base64
import re
from dataclasses import dataclass

import numpy as np

from ...base.errors import LifeglowError
from ...base.geometry import Bitmap
from ...base.orientation import Orientation
from ..neighbourhood import HEXAGONAL, MOORE, VON_NEUMANN, Neighbourhood
from ..rule import Case, Description, Rule
from ..truth_table import (
    MIDDLE,
    TruthTable,
    alive_in,
    entry_for,
    entry_of,
    looked_up,
    symmetries_of,
    tabulated,
)

_BY_LENGTH = {86: MOORE, 22: HEXAGONAL, 6: VON_NEUMANN}


@dataclass(frozen=True)
class MapRule(Rule):
    table: TruthTable
    near: Neighbourhood = MOORE

    @classmethod
    def parse(cls, spelling: str) -> MapRule | None:
        """Its letters' case matters, so it takes the text as it was typed."""
        match = re.fullmatch(r"(?i:map)([A-Za-z0-9+/]{6,})(?:==)?", spelling)
        if not match or (len(match[1]) not in _BY_LENGTH and not spelling.startswith("MAP")):
            return None
        if (near := _BY_LENGTH.get(len(match[1]))) is None:
            raise LifeglowError(f"MAP is followed by 86, 22 or 6 characters, and this has {len(match[1])}")
        bits = np.unpackbits(np.frombuffer(base64.b64decode(match[1] + "=="), np.uint8))
        own = dict(zip(_entries(near), bits.tolist(), strict=True))
        return cls(tabulated(lambda entry: bool(own[entry & max(own)])), near)

    def __str__(self) -> str:
        bits = np.packbits([self.table[entry] for entry in _entries(self.near)])
        return "MAP" + base64.b64encode(bits.tobytes()).decode().rstrip("=")

    @property
    def title(self) -> str:
        return f"{str(self)[:9]}…" if self.near is not VON_NEUMANN else str(self)

    @property
    def neighbourhood(self) -> Neighbourhood:
        return self.near

    @property
    def truth_table(self) -> TruthTable:
        return self.table

    @property
    def symmetries(self) -> tuple[Orientation, ...]:
        return symmetries_of(self.table)

    @property
    def fills_empty_space(self) -> bool:
        return bool(self.table[0])

    def next(self, padded: Bitmap) -> Bitmap:
        return looked_up(self.table, padded)

    def describe(self) -> Description:
        entries, count = sorted(_entries(self.near), key=int.bit_count), len(self.near.offsets)
        born, living = (
            [e for e in entries if self.table[e] and bool(e & MIDDLE) == own] for own in (False, True)
        )
        cases = [Case("Birth", "Born like this", alive_in(entry), True) for entry in born[:1]]
        cases += [Case("Survival", "Lives on like this", alive_in(entry), True) for entry in living[:1]]
        return Description(
            words=f"A table lists all {2**count} ways that a square’s neighbours can lie. An empty square is "
            f"born with {len(born)} of them, and a live one survives with {len(living)}.",
            cases=tuple(cases),
            looks_at=f"Itself and each of {count} squares round it.",
            update="next = the table’s entry for those squares",
            against_life="Life only counts a square’s neighbours. Here each one’s place can matter.",
        )

    def reason(self, around: Bitmap) -> str:
        entry = entry_for(around)
        fate = (("stays empty", "will be born"), ("will die", "survives"))[bool(entry & MIDDLE)][
            self.table[entry]
        ]
        return f"With its neighbours lying just like this, the rule’s table says that it {fate}."


def _entries(near: Neighbourhood) -> list[int]:
    """Of a whole truth table, those with nothing alive outside the neighbourhood."""
    outside = ~entry_of([*near.offsets, (0, 0)])
    return [entry for entry in range(512) if not entry & outside]
