"""Shares soups out among processes, and brings back their outcomes as they come."""

import multiprocessing
import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import wait
from time import perf_counter
from typing import Any

from ....base.errors import LifeglowError
from ....base.shared_libraries import packaged_libraries
from .batch import BATCH, SoupResult, soup_results
from .soups import Soups

Deliver = Callable[[list[SoupResult]], None]  # called often, with news or without; it may raise to stop

_SECONDS_BETWEEN_NEWS = 0.1


def run_here(seeds: range, soups: Soups, deliver: Deliver) -> None:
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


def run_in_workers(seeds: range, soups: Soups, jobs: int, deliver: Deliver) -> None:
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


def _work(seeds: range, soups: Soups, pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to answer
    with suppress(BrokenPipeError):  # the parent has died, so the work ends at the next news
        run_here(seeds, soups, pipe.send)
        pipe.send(None)
