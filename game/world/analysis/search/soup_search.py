"""Runs many soups, in this process or shared among several, and adds up the objects that they leave."""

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
from ...patterns.snapshot import live_rule
from ...rules.abilities import raise_if_refused, why_not_census
from ...rules.life import LIFE
from ...rules.rule import Rule
from ..objects.names import APGCODE_PREFIXES, LIFE_ASH_PERCENTAGES
from ..objects.tally import name_of
from ..ship_speeds import speed_text
from .batch import BATCH_SOUPS, SoupKind, SoupResult, soup_results

_SECONDS_BETWEEN_REPORTS = 0.2
_MIN_SOUPS_PER_JOB = 25  # Fewer are done sooner than a process starts.
_MAX_JOBS_ON_WINDOWS = 61  # Windows waits on at most 63 handles, and Python's own pools have this limit.


@dataclass(frozen=True)
class Find:
    apgcode: str
    name: str | None
    count: int
    soup: int  # This is the lowest seed that leaves one.
    speed: str | None = None


@dataclass(frozen=True)
class Findings:
    soups: int
    unsettled: int  # These soups add no objects.
    objects: list[Find]  # The rarest comes first.

    def of_kind(self, kind: str | None) -> list[Find]:
        """Return the still lifes, the oscillators or the spaceships. With no kind, return them all."""
        return [find for find in self.objects if not kind or find.apgcode.startswith(APGCODE_PREFIXES[kind])]


def search(
    soups: int,
    rule: Rule,
    seed: int = 0,
    jobs: int | None = None,
    report: Callable[[Findings], None] = lambda _: None,
    symmetry: Symmetry = ASYMMETRIC,
) -> Findings:
    """Run soups whose seeds count up from `seed`. `report` gets the running totals, and may raise to stop."""
    raise_if_refused(why_not_census(rule := live_rule(rule)))
    totals = _Totals(rule)
    due = 0.0

    def on_results(results: list[SoupResult]) -> None:
        nonlocal due
        totals.add(results)
        if perf_counter() >= due:
            report(totals.findings())
            due = perf_counter() + _SECONDS_BETWEEN_REPORTS

    seeds = range(seed, seed + soups)
    jobs = min(jobs or os.cpu_count() or 1, soups // _MIN_SOUPS_PER_JOB)
    if sys.platform == "win32":
        jobs = min(jobs, _MAX_JOBS_ON_WINDOWS)
    if jobs > 1:
        run_in_workers(seeds, SoupKind(rule, symmetry), jobs, on_results)
    else:
        run_here(seeds, SoupKind(rule, symmetry), on_results)
    return totals.findings()


class _Totals:
    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self._soups = self._unsettled = 0
        self._counts: Counter[str] = Counter()
        self._seeds: dict[str, int] = {}

    def add(self, results: list[SoupResult]) -> None:
        for seed, objects in results:
            self._soups += 1
            self._unsettled += objects is None
            self._counts.update(objects)
            for code in objects or ():
                self._seeds[code] = min(seed, self._seeds.get(code, seed))

    def findings(self) -> Findings:
        shares = LIFE_ASH_PERCENTAGES if self.rule == LIFE else {}
        codes = sorted(self._counts, key=lambda code: (self._counts[code], shares.get(code, 0), code))
        finds = [
            Find(c, name_of(c, self.rule), self._counts[c], self._seeds[c], speed_text(c, self.rule))
            for c in codes
        ]
        return Findings(self._soups, self._unsettled, finds)


# It is called often, even with no results, and may raise to stop.
OnResults = Callable[[list[SoupResult]], None]

_SECONDS_BETWEEN_DELIVERIES = 0.1


def run_here(seeds: range, soups: SoupKind, on_results: OnResults) -> None:
    results: list[SoupResult] = []
    due = 0.0

    def heartbeat() -> None:
        nonlocal due
        if perf_counter() >= due:
            on_results(results)
            results.clear()
            due = perf_counter() + _SECONDS_BETWEEN_DELIVERIES

    while batch := seeds[:BATCH_SOUPS]:
        for result in soup_results(batch, soups, heartbeat):
            # The heartbeat empties the list meanwhile, so `extend` will not do.
            results.append(result)
        seeds = seeds[BATCH_SOUPS:]
    on_results(results)


def run_in_workers(seeds: range, soups: SoupKind, jobs: int, on_results: OnResults) -> None:
    # A fork would copy the window and its threads' locks.
    context = multiprocessing.get_context("spawn")
    workers = []
    pipes: list[Any] = []  # Their class differs on Windows.
    try:
        for job in range(jobs):
            ours, theirs = context.Pipe(duplex=False)
            pipes.append(ours)
            with theirs, packaged_libraries():
                worker = context.Process(target=_work, args=(seeds[job::jobs], soups, theirs), daemon=True)
                worker.start()
            workers.append(worker)
            on_results([])
        busy = list(pipes)
        while busy:
            ready: list[Any] = wait(busy, _SECONDS_BETWEEN_DELIVERIES)
            on_results([result for pipe in ready for result in _receive(pipe, busy)])
    finally:
        for worker in workers:
            worker.kill()
        for worker in workers:
            worker.join()
        for pipe in pipes:
            pipe.close()


def _receive(pipe: Any, busy: list[Any]) -> list[SoupResult]:
    try:
        results: list[SoupResult] | None = pipe.recv()
    except (EOFError, OSError):
        raise LifeglowError("One of the search's processes ended early. Try fewer jobs.") from None
    if results is None:
        busy.remove(pipe)
    return results or []


def _work(seeds: range, soups: SoupKind, pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent handles Ctrl+C.
    with suppress(BrokenPipeError):  # If the parent has died, the work ends at the next delivery.
        run_here(seeds, soups, pipe.send)
        pipe.send(None)
