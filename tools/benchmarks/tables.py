"""Rule files beside Golly's RuleLoader, which reads the same files."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from game.base.grid import Grid
from game.base.resources import ASSETS
from game.world.cells.cell_set import CellSet
from game.world.patterns.files import write_pattern
from game.world.patterns.pattern import Pattern
from game.world.patterns.snapshot import Snapshot
from game.world.rules.parse import parse_rule
from tools.benchmarks.harness import beside_golly, seconds_stepping
from tools.benchmarks.report import Figure

SIDE, GENERATIONS, MIN_SPEED = 1024, 10, 20


def measure() -> Iterator[Figure]:
    for name in ("WireWorld", "Langtons-Loops"):
        rule = parse_rule(name)
        states = np.random.default_rng(1).integers(0, len(rule.states), (SIDE, SIDE), np.uint8)
        start = Snapshot(CellSet.from_states(states, -SIDE // 2, -SIDE // 2), rule, Grid(SIDE, SIDE))
        with TemporaryDirectory() as folder:
            write_pattern(path := Path(folder, "soup.rle"), Pattern.of(start))
            rules = ("-s", f"{ASSETS / 'rule-files'}/")
            timer = partial(seconds_stepping, start, GENERATIONS)
            ours, theirs = beside_golly(timer, path, GENERATIONS, "RuleLoader", *rules)
        yield Figure(
            f"{name}, a soup of every state on a {SIDE}² torus, speed against Golly",
            f"{theirs / ours:.0f}×",
            f"at least {MIN_SPEED}×",
            theirs / ours >= MIN_SPEED,
            f"{ours / GENERATIONS * 1e3:.1f} ms a generation against {theirs / GENERATIONS * 1e3:,.0f}, "
            f"over the first {GENERATIONS}",
        )
