"""The finder: pieces against a pair that makes a pond, and against a B-heptomino."""

from collections.abc import Iterator
from time import process_time

from game.world.analysis.collisions.finder import find_collisions
from game.world.cells.cell_set import CellSet
from game.world.patterns.snapshot import Snapshot
from tools.benchmarks.report import Figure

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
EATER = {(0, 0), (1, 0), (0, 1), (2, 1), (2, 2), (2, 3), (3, 3)}
POND_PAIR = GLIDER | {(15, 9), (14, 10), (15, 10), (14, 11), (16, 11)}
B_HEPTOMINO = {(0, 0), (2, 0), (3, 0), (0, 1), (1, 1), (2, 1), (1, 2)}
SEARCHES = {
    "glider against two gliders that make a pond": (POND_PAIR, GLIDER),
    "glider against a B-heptomino": (B_HEPTOMINO, GLIDER),
    "eater against a B-heptomino": (B_HEPTOMINO, EATER),
}
TARGET_SECONDS = 30


def measure() -> Iterator[Figure]:
    for name, (cells, piece) in SEARCHES.items():
        start, times, tried = process_time(), list[float](), 0
        for update in find_collisions(Snapshot(CellSet.from_points(cells)), piece):
            times += [process_time() - start] * len(update.found)
            tried = update.coverage.tried
        seconds = process_time() - start
        yield Figure(
            f"Every {name}, on one core",
            f"{seconds:.1f} s",
            f"at most {TARGET_SECONDS} s",
            seconds <= TARGET_SECONDS,
            f"{len(times):,} results from {tried:,} placings; the first came after {times[0]:.1f} s",
        )
