"""Go to in the real window at 1920×1080, beside the same run with no window."""

from collections.abc import Iterator
from itertools import pairwise
from time import perf_counter

import pygame

from game.app import App, tune_for_frames
from game.session.startup import LaunchOptions
from game.world.engines.factory import make_world
from game.world.patterns.pattern import Pattern
from tools.benchmarks.engines import seconds_of
from tools.benchmarks.jumps import DEMONOID, GALAXY, PRIMES, TURING, Giant
from tools.benchmarks.report import Figure
from tools.benchmarks.screen import virtual_screen

_SPELL = 0.25  # seconds


def measure() -> Iterator[Figure]:
    tune_for_frames()
    with virtual_screen():
        for giant in (GALAXY, TURING, DEMONOID, PRIMES):
            yield _figure(giant)


def _figure(giant: Giant) -> Figure:
    """The two take turns, so that a busy spell on the machine slows them alike."""
    start, goal = giant.start(), 1 << giant.power
    app, alone = App(LaunchOptions(pattern=Pattern.of(start), window=(1920, 1080))), make_world(start)
    session, frames, without = app.shell.board.session, [], 0.0
    session.go_to(goal)
    while session.seek or alone.generation < goal:
        times = [perf_counter()]
        while session.seek and times[-1] < times[0] + _SPELL:
            app.tick(pygame.event.get(), times[-1])
            times.append(perf_counter())
        frames += [after - before for before, after in pairwise(times)]
        without += seconds_of(lambda: alone.step(goal - alone.generation, perf_counter() + _SPELL))
    app.close()
    app.window.destroy()
    ratio = sum(frames) / without
    return Figure(
        f"Go to, {giant}, time against no window",
        f"{ratio:.2f}×",
        "at most 1.5×; aim 1.2×",
        ratio <= 1.5 and session.world.population == alone.population,
        f"{sum(frames):.2f} s against {without:.2f} s; the longest frame took {max(frames) * 1000:.0f} ms",
    )
