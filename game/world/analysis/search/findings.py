"""A census of many random soups."""

import os
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter

from ...cells.soup import ASYMMETRIC, Symmetry
from ...rules.abilities import raise_if_refused, why_not_census
from ...rules.life import LIFE
from ...rules.rule import Rule
from ..objects.rarity import SHARES
from ..objects.tally import name_of
from .batch import SoupResult
from .soups import Soups
from .workers import run_here, run_in_workers

_SECONDS_BETWEEN_REPORTS = 0.2
_FEWEST_SOUPS_A_JOB = 25  # fewer are done sooner than a process starts
_MOST_JOBS_ON_WINDOWS = (
    61  # It waits on at most 63 handles at once, and Python sets this limit for its pools.
)


@dataclass(frozen=True)
class Find:
    apgcode: str
    name: str | None
    count: int
    soup: int  # the lowest seed that leaves one


@dataclass(frozen=True)
class Findings:
    soups: int
    unsettled: int  # these add no objects
    objects: list[Find]  # the rarest first


def search(
    soups: int,
    rule: Rule,
    seed: int = 0,
    jobs: int | None = None,
    report: Callable[[Findings], None] = lambda _: None,
    symmetry: Symmetry = ASYMMETRIC,
) -> Findings:
    """Soup i has the seed `seed + i`. `report` is given the running totals, and may raise to stop."""
    raise_if_refused(why_not_census(rule))
    totals = _Totals(rule)
    due = 0.0

    def deliver(news: list[SoupResult]) -> None:
        nonlocal due
        totals.add(news)
        if perf_counter() >= due:
            report(totals.findings())
            due = perf_counter() + _SECONDS_BETWEEN_REPORTS

    seeds = range(seed, seed + soups)
    jobs = min(jobs or os.cpu_count() or 1, soups // _FEWEST_SOUPS_A_JOB)
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_JOBS_ON_WINDOWS)
    if jobs > 1:
        run_in_workers(seeds, Soups(rule, symmetry), jobs, deliver)
    else:
        run_here(seeds, Soups(rule, symmetry), deliver)
    return totals.findings()


class _Totals:
    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self._soups = self._unsettled = 0
        self._counts: Counter[str] = Counter()
        self._seeds: dict[str, int] = {}

    def add(self, news: list[SoupResult]) -> None:
        for seed, objects in news:
            self._soups += 1
            self._unsettled += objects is None
            self._counts.update(objects)
            for code in objects or ():
                self._seeds[code] = min(seed, self._seeds.get(code, seed))

    def findings(self) -> Findings:
        shares = SHARES if self.rule == LIFE else {}
        codes = sorted(self._counts, key=lambda code: (self._counts[code], shares.get(code, 0), code))
        finds = [Find(c, name_of(c, self.rule), self._counts[c], self._seeds[c]) for c in codes]
        return Findings(self._soups, self._unsettled, finds)
