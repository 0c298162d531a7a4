"""Golly's other grids beside the plain torus."""

from collections.abc import Iterator
from functools import partial

from game.base.grid import parse_grid
from game.world.patterns.starts import random_start
from game.world.rules.life import LIFE
from tools.benchmarks.harness import best_of, seconds_stepping
from tools.benchmarks.report import Figure

GENERATIONS = 1000
MAX_RATIO_BY_GRID = {"1024x1024:klein": 1.5, "1024x1024:sphere": 1.5, "infx1024": 3.0}


def measure() -> Iterator[Figure]:
    for grid, max_ratio in MAX_RATIO_BY_GRID.items():
        other, torus = best_of(partial(_stepping, grid), partial(_stepping, "1024x1024"))
        yield Figure(
            f"25% soup on {grid}, time against the torus",
            f"{other / torus:.2f}×",
            f"at most {max_ratio:g}×",
            other / torus <= max_ratio,
            f"{other / GENERATIONS * 1e6:,.0f} µs a generation",
        )


def _stepping(grid: str) -> float:
    return seconds_stepping(random_start(LIFE, parse_grid(grid), seed=1), GENERATIONS)
