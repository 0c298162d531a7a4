"""A census of many random soups."""

import multiprocessing
import os
import signal
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import wait
from time import perf_counter
from typing import Any

from ....base.errors import LifeglowError
from ....base.shared_libraries import packaged_libraries
from ...cells.soup import ASYMMETRIC, Symmetry
from ...rules.abilities import raise_if_refused, why_not_census
from ...rules.life import LIFE
from ...rules.rule import Rule
from ..objects.names import LIFE_ASH_PERCENTAGES
from ..objects.tally import name_of
from .batch import BATCH, SoupKind, SoupResult, soup_results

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
        run_in_workers(seeds, SoupKind(rule, symmetry), jobs, deliver)
    else:
        run_here(seeds, SoupKind(rule, symmetry), deliver)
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
        shares = LIFE_ASH_PERCENTAGES if self.rule == LIFE else {}
        codes = sorted(self._counts, key=lambda code: (self._counts[code], shares.get(code, 0), code))
        finds = [Find(c, name_of(c, self.rule), self._counts[c], self._seeds[c]) for c in codes]
        return Findings(self._soups, self._unsettled, finds)


Deliver = Callable[[list[SoupResult]], None]  # called often, with news or without; it may raise to stop

_SECONDS_BETWEEN_NEWS = 0.1


def run_here(seeds: range, soups: SoupKind, deliver: Deliver) -> None:
    news: list[SoupResult] = []
    due = 0.0

    def pulse() -> None:
        nonlocal due
        if perf_counter() >= due:
            deliver(news)
            news.clear()
            due = perf_counter() + _SECONDS_BETWEEN_NEWS

    while batch := seeds[:BATCH]:
        for outcome in soup_results(batch, soups, pulse):
            news.append(outcome)  # pulse empties the list meanwhile
        seeds = seeds[BATCH:]
    deliver(news)


def run_in_workers(seeds: range, soups: SoupKind, jobs: int, deliver: Deliver) -> None:
    context = multiprocessing.get_context("spawn")  # a fork would copy the window and its threads' locks
    workers = []
    pipes: list[Any] = []  # their class differs on Windows
    try:
        for job in range(jobs):
            ours, theirs = context.Pipe(duplex=False)
            pipes.append(ours)
            with theirs, packaged_libraries():
                worker = context.Process(target=_work, args=(seeds[job::jobs], soups, theirs), daemon=True)
                worker.start()
            workers.append(worker)
            deliver([])
        busy = list(pipes)
        while busy:
            ready: list[Any] = wait(busy, _SECONDS_BETWEEN_NEWS)
            deliver([outcome for pipe in ready for outcome in _news(pipe, busy)])
    finally:
        for worker in workers:
            worker.kill()
        for worker in workers:
            worker.join()
        for pipe in pipes:
            pipe.close()


def _news(pipe: Any, busy: list[Any]) -> list[SoupResult]:
    try:
        news: list[SoupResult] | None = pipe.recv()
    except (EOFError, OSError):
        raise LifeglowError("One of the search's processes ended early. Try fewer jobs.") from None
    if news is None:
        busy.remove(pipe)
    return news or []


def _work(seeds: range, soups: SoupKind, pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to answer
    with suppress(BrokenPipeError):  # the parent has died, so the work ends at the next news
        run_here(seeds, soups, pipe.send)
        pipe.send(None)
