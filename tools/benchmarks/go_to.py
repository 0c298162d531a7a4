"""Go to in the real window at 1920×1080, beside the same run with no window."""

from collections.abc import Iterator
from itertools import pairwise
from time import perf_counter

import pygame

from game.app import App, tune_for_frames
from game.session.startup import LaunchOptions
from game.world.engines.factory import make_world
from game.world.patterns.pattern import Pattern
from tools.benchmarks.harness import seconds_of, virtual_screen
from tools.benchmarks.jumps import DEMONOID, GALAXY, PRIMES, RULER, TURING, Giant
from tools.benchmarks.report import Figure

_TURN_SECONDS = 0.25


def measure() -> Iterator[Figure]:
    tune_for_frames()
    with virtual_screen():
        for giant in (GALAXY, TURING, DEMONOID, PRIMES, RULER):
            yield _figure(giant)


def _figure(giant: Giant) -> Figure:
    """Run with and without a window in turns, so that a busy machine slows both alike."""
    start, goal = giant.start(), 1 << giant.power
    app, windowless = App(LaunchOptions(pattern=Pattern.of(start), window=(1920, 1080))), make_world(start)
    session, frames, windowless_seconds = app.shell.board.session, [], 0.0
    session.go_to(goal)
    while session.seek or windowless.generation < goal:
        times = [perf_counter()]
        while session.seek and times[-1] < times[0] + _TURN_SECONDS:
            app.tick(pygame.event.get(), times[-1])
            times.append(perf_counter())
        frames += [after - before for before, after in pairwise(times)]
        app.shell.board.settle_watcher.reset()  # Its thread would slow the run with no window.
        windowless_seconds += seconds_of(
            lambda: windowless.step(goal - windowless.generation, perf_counter() + _TURN_SECONDS)
        )
    app.close()
    app.window.destroy()
    ratio = sum(frames) / windowless_seconds
    return Figure(
        f"Go to, {giant}, time against no window",
        f"{ratio:.2f}×",
        "at most 1.5×; aim 1.2×",
        ratio <= 1.5 and session.world.population == windowless.population,
        f"{sum(frames):.2f} s against {windowless_seconds:.2f} s; "
        f"the longest frame took {max(frames) * 1000:.0f} ms",
    )
