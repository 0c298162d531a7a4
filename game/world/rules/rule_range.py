"""The fewest and the most transitions with which a run goes just as it did, within its rule's family."""

from dataclasses import replace

import numpy as np

from ...base.geometry import Bitmap
from .families.generations import GenerationsRule
from .families.isotropic import IsotropicRule, arrangements, names_by_entry
from .families.larger_than_life import LargerThanLifeRule, Span
from .families.map_rule import MapRule
from .families.range_sums import sums_within
from .families.totalistic import TotalisticRule
from .neighbourhood import MOORE
from .rule import Rule
from .truth_table import MIDDLE, entries, entry_of, make_truth_table


class RuleRange:
    """Is shown each generation of a run, and notes which of the rule's cases came up."""

    def __init__(self, rule: Rule) -> None:
        self._rule = rule
        self._base = rule.base if isinstance(rule, GenerationsRule) else rule
        self._seen: set[int] = set()  # entries of a truth table; over a wide range, 2 * sum + own state

    def watch(self, padded: Bitmap) -> None:
        """As `Rule.next` takes it."""
        base, reach = self._base, self._rule.neighbourhood.reach
        own = padded[reach:-reach, reach:-reach]
        alive = padded if len(self._rule.states) == 2 else (padded == 1).view(np.uint8)
        if isinstance(base, LargerThanLifeRule):
            sums = sums_within(alive.ravel(), padded.shape[1], reach, base.outline).astype(np.int64)
            strides = sums.itemsize * padded.shape[1], sums.itemsize
            cases = 2 * np.ndarray(own.shape, sums.dtype, sums, strides=strides) + own
        elif base.truth_table:
            cases = entries(alive)
        else:
            return
        asked = cases.ravel() if alive is padded else cases[own < 2]  # the dying only fade
        self._seen.update(np.flatnonzero(np.bincount(asked)).tolist())

    def rules(self) -> tuple[Rule, Rule] | None:
        """The least rule and the greatest. None where the family has no such pair."""
        if isinstance(self._base, LargerThanLifeRule):
            return _by_spans(self._base, self._seen)
        if not (table := self._base.truth_table):
            return None
        needed = {entry for entry in self._seen if table[entry]}
        least, most = _only(self._base, needed, True), _only(self._base, self._seen - needed, False)
        if isinstance(self._rule, GenerationsRule):
            return replace(self._rule, base=least), replace(self._rule, base=most)
        return least, most


def _only(like: Rule, cases: set[int], live: bool) -> Rule:
    """The rule under which just these cases live, or else just these do not."""
    near = like.neighbourhood
    around = entry_of(near.offsets)
    halves = [{entry & around for entry in cases if entry & MIDDLE == own} for own in (0, MIDDLE)]
    if isinstance(like, MapRule):
        return MapRule(make_truth_table(lambda at: (at & around in halves[bool(at & MIDDLE)]) == live), near)
    if near == MOORE:
        named = [{names_by_entry()[entry] for entry in half} for half in halves]
        return IsotropicRule.of(*(half if live else arrangements().keys() - half for half in named))
    counts = [{entry.bit_count() for entry in half} for half in halves]
    birth, survival = (half if live else set(range(len(near.offsets) + 1)) - half for half in counts)
    return TotalisticRule.of(birth, survival, near)


def _by_spans(rule: LargerThanLifeRule, seen: set[int]) -> tuple[Rule, Rule] | None:
    most = len(rule.neighbourhood.offsets) + rule.counts_itself
    birth = _spans(rule.birth, {case // 2 for case in seen if not case % 2}, most)
    left_out = not rule.counts_itself
    survival = _spans(rule.survival, {case // 2 - left_out for case in seen if case % 2}, most)
    if birth is None or survival is None:
        return None
    least, greatest = (replace(rule, birth=birth[end], survival=survival[end]) for end in (0, 1))
    return least, greatest


def _spans(span: Span, counts: set[int], most: int) -> tuple[Span, Span] | None:
    """The narrowest and the widest. A span that was never used could lie in many places."""
    if not (used := [count for count in counts if span[0] <= count <= span[1]]):
        return None
    below = max((count for count in counts if count < span[0]), default=-1)
    above = min((count for count in counts if count > span[1]), default=most + 1)
    return (min(used), max(used)), (below + 1, above - 1)
