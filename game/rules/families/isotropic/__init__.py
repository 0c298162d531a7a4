"""Rules in which the arrangement of a square's neighbours matters, but not which way up it is: B2-a/S12."""

from __future__ import annotations

import re
from collections.abc import Iterable, Set
from dataclasses import dataclass
from functools import cached_property

from ....base.counts import counted
from ....base.geometry import Bitmap
from ....base.orientation import ORIENTATIONS
from ...neighbourhood import MOORE
from ...rule import Case, Description, Rule
from ...truth_table import MIDDLE, TruthTable, entry_for, looked_up, tabulated
from ...wording import births_and_survivals
from ..totalistic import SPELLINGS, TotalisticRule
from ..totalistic.words import neighbours_in_words
from .letters import arrangements, names_by_entry, names_with, read_half, spelt_half

_HALF = "(?:[0-9](?:-?[ac-rt-z]+)?)*"


@dataclass(frozen=True)
class IsotropicRule(Rule):
    """The arrangements, such as "2a", with which an empty square is born and a live one survives."""

    birth: frozenset[str]
    survival: frozenset[str]

    neighbourhood = MOORE
    symmetries = ORIENTATIONS

    @classmethod
    def of(cls, birth: Iterable[str], survival: Iterable[str]) -> Rule:
        """A rule in which only the numbers matter has one spelling, and is of Life's family."""
        halves = frozenset(birth), frozenset(survival)
        if any(_counts(half, whole=False) for half in halves):
            return cls(*halves)
        return TotalisticRule.of(_counts(halves[0], whole=True), _counts(halves[1], whole=True))

    @classmethod
    def parse(cls, spelling: str) -> Rule | None:
        for expression in SPELLINGS if spelling[-1:] not in "hv" else ():
            if match := re.fullmatch(expression.replace("[0-9]*", _HALF), spelling):
                return cls.of(read_half(match["birth"]), read_half(match["survival"]))
        return None

    def __str__(self) -> str:
        return f"B{spelt_half(self.birth)}/S{spelt_half(self.survival)}"

    @property
    def fills_empty_space(self) -> bool:
        return "0" in self.birth

    @cached_property
    def truth_table(self) -> TruthTable:
        names = names_by_entry()
        return tabulated(lambda at: names[at & ~MIDDLE] in (self.survival if at & MIDDLE else self.birth))

    def next(self, padded: Bitmap) -> Bitmap:
        return looked_up(self.truth_table, padded)

    def describe(self) -> Description:
        birth, survival = spelt_half(self.birth), spelt_half(self.survival)
        return Description(
            words=births_and_survivals(_condition(self.birth), _condition(self.survival)),
            cases=(*_cases(self.birth, is_alive=False), *_cases(self.survival, is_alive=True))[:6],
            looks_at="Itself and the 8 squares round it. A letter after their number names how they lie.",
            update=f"next = (empty and in {birth}) or (alive and in {survival})",
            against_life="Life only counts a square’s neighbours. Here it also matters where they are.",
        )

    def reason(self, around: Bitmap) -> str:
        entry = entry_for(around)
        name, is_alive = names_by_entry()[entry & ~MIDDLE], bool(entry & MIDDLE)
        has = f"It has {counted(int(name[0]), 'live neighbour')}"
        if int(name[0]) in _counts(self.survival if is_alive else self.birth, whole=False):
            has += f", in the shape called {name}"
        fates = ("stays empty", "will be born"), ("will die", "survives")
        return f"{has}, so it {fates[is_alive][self.truth_table[entry]]}."


def _counts(chosen: Set[str], whole: bool) -> list[int]:
    """Those whose arrangements are all chosen, or else those with only some."""
    some = {int(name[0]) for name in chosen}
    return sorted(count for count in some if (set(names_with(count)) <= chosen) == whole)


def _condition(chosen: Set[str]) -> str | bool:
    whole, partly = _counts(chosen, whole=True), _counts(chosen, whole=False)
    ways = [neighbours_in_words(whole)] if whole else []
    ways += [f"{neighbours_in_words(partly)} in certain shapes"] if partly else []
    return len(whole) == 9 or (bool(ways) and f"it has {', or '.join(ways)}")


def _cases(chosen: Set[str], is_alive: bool) -> list[Case]:
    """For each count that depends on the shape: one that lives, and one that does not."""
    cases = []
    for count in _counts(chosen, whole=False):
        for lives in (True, False):
            name = next(name for name in names_with(count) if (name in chosen) == lives)
            title, verb = (
                (("No birth", "Stays empty"), ("Birth", "Born")),
                (("Death", "Dies"), ("Survival", "Lives on")),
            )[is_alive][lives]
            cases.append(
                Case(
                    title,
                    f"{verb} with {name}",
                    arrangements()[name] | ({(0, 0)} if is_alive else set()),
                    lives,
                )
            )
    return cases
