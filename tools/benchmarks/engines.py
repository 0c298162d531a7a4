"""The bounded engine beside Golly's QuickLife, and other rules beside Life."""

import shutil
import subprocess
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from game.base.errors import LifeglowError
from game.base.geometry import Box
from game.base.grid import Grid
from game.world.cells.soup import soup
from game.world.engines.bounded.world import BoundedWorld
from game.world.engines.factory import make_world
from game.world.patterns.files import write_pattern
from game.world.patterns.pattern import Pattern
from game.world.patterns.snapshot import Snapshot
from game.world.rules.circuit import cost
from game.world.rules.families.totalistic import TotalisticRule
from game.world.rules.life import HIGHLIFE, LIFE
from game.world.rules.rule import Rule
from tools.benchmarks.report import Figure

GENERATIONS_BY_SIDE = {1024: 1000, 4096: 100}
ROUNDS = 5


def measure() -> Iterator[Figure]:
    rules = [HIGHLIFE, TotalisticRule.of([3, 6, 7, 8], [3, 4, 6, 7, 8]), _rule_with_most_gates()]
    with TemporaryDirectory() as folder:
        path = Path(folder, "soup.rle")
        for side, generations in GENERATIONS_BY_SIDE.items():
            pattern = Snapshot(soup(Box.centred(side, side), 0.25, seed=1), LIFE, Grid(side, side))
            write_pattern(path, Pattern.of(pattern))
            yield _against_golly(pattern, path, side, generations)
            yield from (_against_life(pattern, rule, side, generations // 2) for rule in rules)


def _against_golly(pattern: Snapshot, path: Path, side: int, generations: int) -> Figure:
    ours, theirs = beside_golly(partial(_stepping, pattern, LIFE, generations), path, generations)
    return Figure(
        f"25% soup on a {side}² torus, speed against QuickLife",
        f"{theirs / ours:.1f}×",
        "at least 10×",
        theirs / ours >= 10,
        f"{ours / generations * 1e6:,.0f} µs a generation against {theirs / generations * 1e6:,.0f}, "
        f"over the first {generations:,}",
    )


def _against_life(pattern: Snapshot, rule: Rule, side: int, generations: int) -> Figure:
    other, life = best_of(*(partial(_stepping, pattern, each, generations) for each in (rule, LIFE)))
    return Figure(
        f"{rule} at {side}², time against Life",
        f"{other / life:.2f}×",
        "at most 2×",
        other / life <= 2,
        f"{_operations(rule)} array operations against {_operations(LIFE)}",
    )


def _rule_with_most_gates() -> TotalisticRule:
    """Of all 262,144."""
    counts = [frozenset(n for n in range(9) if mask >> n & 1) for mask in range(512)]
    return max((TotalisticRule(*pair) for pair in product(counts, counts)), key=_operations)


def _operations(rule: Rule) -> int:
    return cost(rule.circuit or ())


def best_of(*timers: Callable[[], float]) -> list[float]:
    """The timers take turns, so that a busy spell on the machine slows them all alike."""
    rounds = [[timer() for timer in timers] for _ in range(ROUNDS)]
    return [min(times) for times in zip(*rounds, strict=True)]


def _stepping(pattern: Snapshot, rule: Rule, generations: int) -> float:
    return seconds_of(partial(BoundedWorld(rule, pattern.grid, pattern.cells).step, generations))


def seconds_stepping(start: Snapshot, generations: int) -> float:
    """On the engine that the game would choose, less the time to set it up."""
    return seconds_of(partial(make_world(start).step, generations))


def beside_golly(
    timer: Callable[[], float], path: Path, generations: int, algorithm: str = "QuickLife", *options: str
) -> tuple[float, float]:
    """The timer's seconds, and Golly's for stepping the file, less its time to start and read it."""
    ours, golly, reading = best_of(
        timer, *(partial(golly_seconds, path, count, algorithm, *options) for count in (generations, 0))
    )
    return ours, max(golly - reading, 0.001)


def golly_seconds(path: Path, generations: int, algorithm: str = "QuickLife", *options: str) -> float:
    if shutil.which("bgolly") is None:
        raise LifeglowError("This benchmark needs bgolly, which comes with Golly.")
    command = ["bgolly", "-a", algorithm, *options, "-q", "-q", "-m", str(generations), str(path)]
    return seconds_of(partial(subprocess.run, command, check=True, capture_output=True))


def seconds_of(work: Callable[[], object]) -> float:
    started = perf_counter()
    work()
    return perf_counter() - started
