"""Soups on the endless plane, beside Golly's QuickLife."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from game.base.geometry import Box
from game.base.grid import PLANE
from game.world.cells.cell_set import CellSet
from game.world.cells.soup import soup
from game.world.patterns.files import write_pattern
from game.world.patterns.pattern import Pattern
from game.world.patterns.snapshot import Snapshot
from game.world.rules.life import LIFE
from tools.benchmarks.engines import beside_golly, seconds_stepping
from tools.benchmarks.report import Figure

# The soup's side, the generations, and the most time allowed as a multiple of QuickLife's.
WORK = ((4096, 500, 1), (1024, 2000, 2))


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "soup.rle")
        for side, generations, limit in WORK:
            cells = soup(Box.centred(side, side), 0.25, seed=1)
            write_pattern(path, Pattern(cells, LIFE, PLANE))
            ours, theirs = beside_golly(partial(_stepping, cells, generations), path, generations)
            yield Figure(
                f"{side}² soup at 25% on the plane, {generations:,} generations, time against QuickLife",
                f"{ours / theirs:.2f}×",
                f"at most {limit}×",
                ours / theirs <= limit,
                f"{ours:.2f} s against {theirs:.2f}",
            )


def _stepping(cells: CellSet, generations: int) -> float:
    return seconds_stepping(Snapshot(cells), generations)
