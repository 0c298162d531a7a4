"""The minimum and maximum rule, within a rule's family, under which a run goes exactly as it did.

The two rules differ in the cases that the run never met. A case is an arrangement of neighbours (in letters)
for Life-like and isotropic rules, a number of neighbours for other hexagonal and von Neumann rules, and a
table entry for MAP rules. A Generations rule follows its two-state rule. Larger than Life moves the ends of
its spans, or with lists takes each count as a case.
"""

from dataclasses import replace

import numpy as np

from ...base.geometry import Bitmap
from .background import hides_background
from .families.generations import GenerationsRule
from .families.isotropic import IsotropicRule, arrangements, names_by_entry
from .families.larger_than_life import LargerThanLifeRule
from .families.map_rule import MapRule
from .families.range_sums import sums_within
from .families.spans import Span, gaps, holds, spans_of
from .families.totalistic import TotalisticRule
from .literal import without_literal
from .neighbourhood import MOORE
from .rule import Rule
from .truth_table import MIDDLE, entry_of, entry_per_cell, make_truth_table


class RuleRange:
    """Watches each generation of a run, and records which of the rule's cases occurred."""

    def __init__(self, rule: Rule) -> None:
        self._rule = rule = without_literal(rule)
        self._base = rule.base if isinstance(rule, GenerationsRule) else rule
        # A case is an entry of the truth table, or under Larger than Life 2 * sum + the cell's state.
        self._seen: set[int] = set()
        # These cases decide what the background does, and so what a world's cells stand for.
        for state in (0, 1) if hides_background(rule) else (0,):
            self.watch(np.full((2 * rule.neighbourhood.reach + 1,) * 2, state, np.uint8))

    def watch(self, padded: Bitmap) -> None:
        """Record the cases in a bitmap that is padded as for `Rule.next`."""
        base, reach = self._base, self._rule.neighbourhood.reach
        middle = padded[reach:-reach, reach:-reach]
        alive = padded if len(self._rule.states) == 2 else (padded == 1).view(np.uint8)
        if isinstance(base, LargerThanLifeRule):
            sums = sums_within(alive.ravel(), padded.shape[1], reach, base.outline).astype(np.int64)
            strides = sums.itemsize * padded.shape[1], sums.itemsize
            cases = 2 * np.ndarray(middle.shape, sums.dtype, sums, strides=strides) + middle
        elif base.truth_table:
            cases = entry_per_cell(alive)
        else:
            return
        # Dying cells fade under every rule, so they say nothing about it.
        deciding = cases.ravel() if alive is padded else cases[middle < 2]
        self._seen.update(np.flatnonzero(np.bincount(deciding)).tolist())

    def rules(self) -> tuple[Rule, Rule] | None:
        """Return the minimum and the maximum rule, or None if the family has no such pair."""
        if isinstance(self._base, LargerThanLifeRule):
            return _larger_than_life_range(self._base, self._seen)
        if not (table := self._base.truth_table):
            return None
        needed = {entry for entry in self._seen if table[entry]}
        minimum = _rule_with_only(self._base, needed, live=True)
        maximum = _rule_with_only(self._base, self._seen - needed, live=False)
        if isinstance(self._rule, GenerationsRule):
            return replace(self._rule, base=minimum), replace(self._rule, base=maximum)
        return minimum, maximum


def _rule_with_only(example: Rule, cases: set[int], live: bool) -> Rule:
    """Return the rule under which only these cases live, or if `live` is false, only these do not."""
    neighbourhood = example.neighbourhood
    mask = entry_of(neighbourhood.offsets)
    parts = [{entry & mask for entry in cases if entry & MIDDLE == middle} for middle in (0, MIDDLE)]
    if isinstance(example, MapRule):
        table = make_truth_table(lambda at: (at & mask in parts[bool(at & MIDDLE)]) == live)
        return MapRule(table, neighbourhood)
    if neighbourhood == MOORE or isinstance(example, IsotropicRule):
        named = [{names_by_entry(neighbourhood)[entry] for entry in part} for part in parts]
        born, surviving = (part if live else arrangements(neighbourhood).keys() - part for part in named)
        return IsotropicRule.of(born, surviving, neighbourhood)
    counts = [{entry.bit_count() for entry in part} for part in parts]
    birth, survival = (part if live else set(range(len(neighbourhood.offsets) + 1)) - part for part in counts)
    return TotalisticRule.of(birth, survival, neighbourhood)


def _larger_than_life_range(rule: LargerThanLifeRule, seen: set[int]) -> tuple[Rule, Rule] | None:
    left_out = not rule.counts_itself
    empty, live = ({case // 2 - own * left_out for case in seen if case % 2 == own} for own in (0, 1))
    if rule.is_written_with_lists:
        halves = (rule.survival, live), (rule.birth, empty if rule.fills_empty_space else empty | {0})
        needed = [spans_of(n for n in met if holds(spans, n)) for spans, met in halves]
        barred = [spans_of(n for n in met if not holds(spans, n)) for spans, met in halves]
        allowed = [gaps(spans, 0, rule.max_count) for spans in barred]
        least, most = (replace(rule, survival=each[0], birth=each[1]) for each in (needed, allowed))
        return least, most
    birth = _span_range(rule.birth[0], empty, rule.max_count)
    survival = _span_range(rule.survival[0], live, rule.max_count)
    if birth is None or survival is None:
        return None
    minimum, maximum = (replace(rule, birth=(birth[end],), survival=(survival[end],)) for end in (0, 1))
    return minimum, maximum


def _span_range(span: Span, counts: set[int], max_count: int) -> tuple[Span, Span] | None:
    """Return the narrowest and the widest span that fit the counts, or None if the span was never used."""
    if not (used := [count for count in counts if span[0] <= count <= span[1]]):
        return None
    below = max((count for count in counts if count < span[0]), default=-1)
    above = min((count for count in counts if count > span[1]), default=max_count + 1)
    return (min(used), max(used)), (below + 1, above - 1)
