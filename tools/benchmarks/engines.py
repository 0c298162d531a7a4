"""The bounded engine beside Golly's QuickLife, and other rules beside Life."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from game.base.geometry import Box
from game.base.grid import Grid
from game.world.cells.soup import soup
from game.world.engines.bounded.world import BoundedWorld
from game.world.patterns.files import write_pattern
from game.world.patterns.pattern import Pattern
from game.world.patterns.snapshot import Snapshot
from game.world.rules.circuit import cost
from game.world.rules.families.totalistic import TotalisticRule
from game.world.rules.life import HIGHLIFE, LIFE
from game.world.rules.rule import Rule
from tools.benchmarks.harness import beside_golly, best_of, seconds_of
from tools.benchmarks.report import Figure

GENERATIONS_BY_SIDE = {1024: 1000, 4096: 100}


def measure() -> Iterator[Figure]:
    rules = [HIGHLIFE, TotalisticRule.of([3, 6, 7, 8], [3, 4, 6, 7, 8]), _rule_with_most_gates()]
    with TemporaryDirectory() as folder:
        path = Path(folder, "soup.rle")
        for side, generations in GENERATIONS_BY_SIDE.items():
            start = Snapshot(soup(Box.centred(side, side), 0.25, seed=1), LIFE, Grid(side, side))
            write_pattern(path, Pattern.of(start))
            yield _against_golly(start, path, side, generations)
            yield from (_against_life(start, rule, side, generations // 2) for rule in rules)


def _against_golly(start: Snapshot, path: Path, side: int, generations: int) -> Figure:
    ours, theirs = beside_golly(partial(_stepping, start, LIFE, generations), path, generations)
    return Figure(
        f"25% soup on a {side}² torus, speed against QuickLife",
        f"{theirs / ours:.1f}×",
        "at least 10×",
        theirs / ours >= 10,
        f"{ours / generations * 1e6:,.0f} µs a generation against {theirs / generations * 1e6:,.0f}, "
        f"over the first {generations:,}",
    )


def _against_life(start: Snapshot, rule: Rule, side: int, generations: int) -> Figure:
    other, life = best_of(*(partial(_stepping, start, each, generations) for each in (rule, LIFE)))
    return Figure(
        f"{rule} at {side}², time against Life",
        f"{other / life:.2f}×",
        "at most 2×",
        other / life <= 2,
        f"{_operations(rule)} array operations against {_operations(LIFE)}",
    )


def _rule_with_most_gates() -> TotalisticRule:
    """Return the slowest to step of all 262,144 Life-like rules."""
    counts = [frozenset(n for n in range(9) if mask >> n & 1) for mask in range(512)]
    return max((TotalisticRule(*pair) for pair in product(counts, counts)), key=_operations)


def _operations(rule: Rule) -> int:
    return cost(rule.circuit or ())


def _stepping(start: Snapshot, rule: Rule, generations: int) -> float:
    return seconds_of(partial(BoundedWorld(rule, start.grid, start.cells).step, generations))
