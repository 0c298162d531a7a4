"""MAP rules: any two-state rule of range 1, written as MAP and then its truth table in base64."""

from __future__ import annotations

import base64
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ....base.counts import pluralise
from ....base.errors import LifeglowError
from ....base.geometry import Bitmap, Orientation
from ..neighbourhood import HEXAGONAL, MOORE, VON_NEUMANN, Neighbourhood
from ..rule import Case, Description, Rule, Switch
from ..truth_table import (
    MIDDLE,
    TruthTable,
    entry_of,
    entry_of_bitmap,
    live_offsets,
    make_truth_table,
    step_by_table,
    symmetries_of,
)
from .wording import ROW_LABELS, count_switch, describe_fate

_NEIGHBOURHOOD_BY_LENGTH = {86: MOORE, 22: HEXAGONAL, 6: VON_NEUMANN}


@dataclass(frozen=True)
class MapRule(Rule):
    table: TruthTable
    counted: Neighbourhood = MOORE

    @classmethod
    def parse(cls, notation: str) -> MapRule | None:
        """Read the text as it was typed, because letter case matters in base64."""
        match = re.fullmatch(r"(?i:map)([A-Za-z0-9+/]{6,})(?:==)?", notation)
        if not match or (len(match[1]) not in _NEIGHBOURHOOD_BY_LENGTH and not notation.startswith("MAP")):
            return None
        if (neighbourhood := _NEIGHBOURHOOD_BY_LENGTH.get(len(match[1]))) is None:
            raise LifeglowError(f"MAP is followed by 86, 22 or 6 characters, and this has {len(match[1])}")
        bits = np.unpackbits(np.frombuffer(base64.b64decode(match[1] + "=="), np.uint8))
        outcomes = dict(zip(_entries(neighbourhood), bits.tolist(), strict=True))
        mask = max(outcomes)
        return cls(make_truth_table(lambda entry: bool(outcomes[entry & mask])), neighbourhood)

    def __str__(self) -> str:
        bits = np.packbits([self.table[entry] for entry in _entries(self.counted)])
        return "MAP" + base64.b64encode(bits.tobytes()).decode().rstrip("=")

    @property
    def title(self) -> str:
        return f"{str(self)[:9]}…" if self.counted is not VON_NEUMANN else str(self)

    @property
    def neighbourhood(self) -> Neighbourhood:
        return self.counted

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
        return step_by_table(self.table, padded)

    def entries_with(self, is_alive: bool, count: int) -> list[int]:
        """Return the entry for every arrangement of that many live neighbours round such a cell."""
        entries = (entry for entry in _entries(self.counted) if bool(entry & MIDDLE) == is_alive)
        return [entry for entry in entries if (entry & ~MIDDLE).bit_count() == count]

    def with_outcome(self, entries: Iterable[int], lives: bool) -> MapRule:
        """Return the rule with another outcome for those entries, whatever lies outside the neighbourhood."""
        changed, inside = set(entries), _entries(self.counted)[-1]
        table = make_truth_table(lambda at: lives if at & inside in changed else bool(self.table[at]))
        return MapRule(table, self.counted)

    def switches(self) -> tuple[Switch, ...]:
        def switch(is_alive: bool, count: int) -> Switch:
            entries = self.entries_with(is_alive, count)
            chosen = sum(self.table[entry] for entry in entries)
            flipped = self.with_outcome(entries, chosen < len(entries))
            return count_switch(ROW_LABELS[is_alive], count, chosen, len(entries), flipped)

        counts = range(len(self.counted.offsets) + 1)
        return tuple(switch(is_alive, count) for is_alive in (False, True) for count in counts)

    def describe(self) -> Description:
        return self._description

    @cached_property
    def _description(self) -> Description:
        entries, count = sorted(_entries(self.counted), key=int.bit_count), len(self.counted.offsets)
        born = [entry for entry in entries if not entry & MIDDLE and self.table[entry]]
        living = [entry for entry in entries if entry & MIDDLE and self.table[entry]]
        dying = [entry for entry in entries if entry & MIDDLE and not self.table[entry]]
        kinds = (
            ("Birth", "Born", born[:2]),
            ("Survival", "Lives on", living[:1]),
            ("Death", "Dies", dying[:1]),
        )
        cases = [
            Case.of(name, f"{verb} with neighbours just like this", live_offsets(entry), self.table[entry])
            for name, verb, shown in kinds
            for entry in shown
        ]
        return Description(
            summary=f"A table lists all {2**count} ways that a square’s neighbours can lie. An empty square "
            f"is born with {len(born)} of them, and a live one survives with {len(living)}.",
            cases=tuple(cases),
            looks_at=f"Itself and each of {count} squares round it.",
            update="next = the table’s entry for those squares",
            compared_with_life="Life only counts a square’s neighbours. Here each one’s place can matter.",
            notation_help="After MAP comes the whole table: each character holds six of its outcomes.",
        )

    def reason(self, around: Bitmap) -> str:
        entry = entry_of_bitmap(around)
        fate = describe_fate(bool(entry & MIDDLE), bool(self.table[entry]))
        neighbours = pluralise((entry & entry_of(self.counted.offsets)).bit_count(), "live neighbour")
        return f"It has {neighbours}. For just this picture, the rule’s table says that it {fate}."


def _entries(neighbourhood: Neighbourhood) -> list[int]:
    """Return the entries of a truth table that have nothing alive outside the neighbourhood."""
    outside = ~entry_of([*neighbourhood.offsets, (0, 0)])
    return [entry for entry in range(512) if not entry & outside]
