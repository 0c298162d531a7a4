"""Soups on the endless plane, beside Golly's QuickLife."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from game.base.geometry import Box
from game.base.grid import PLANE
from game.world.cells.soup import soup
from game.world.patterns.files import write_pattern
from game.world.patterns.pattern import Pattern
from game.world.patterns.snapshot import Snapshot
from game.world.rules.life import LIFE
from tools.benchmarks.harness import beside_golly, seconds_stepping
from tools.benchmarks.report import Figure

# Each row has the soup's side, the generations, and the target and the aim as multiples of QuickLife's time.
RUNS = ((4096, 500, 1, 0.5), (1024, 2000, 2, 1))


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "soup.rle")
        for side, generations, max_ratio, aim in RUNS:
            cells = soup(Box.centred(side, side), 0.25, seed=1)
            write_pattern(path, Pattern(cells, LIFE, PLANE))
            ours, theirs = beside_golly(
                partial(seconds_stepping, Snapshot(cells), generations), path, generations
            )
            yield Figure(
                f"{side}² soup at 25% on the plane, {generations:,} generations, time against QuickLife",
                f"{ours / theirs:.2f}×",
                f"at most {max_ratio}×; aim {aim}×",
                ours / theirs <= max_ratio,
                f"{ours:.2f} s against {theirs:.2f}",
            )
