"""Isotropic, hexagonal and MAP rules beside Golly's QuickLife, and how soon they are ready."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from game.base.geometry import Box
from game.base.grid import PLANE, Grid
from game.world.cells.soup import soup
from game.world.engines.block_table import block_table, is_slower_than_table
from game.world.engines.factory import make_world
from game.world.patterns.files import write_pattern
from game.world.patterns.pattern import Pattern
from game.world.patterns.snapshot import Snapshot
from game.world.rules.circuit import cost
from game.world.rules.families.isotropic import IsotropicRule, arrangements
from game.world.rules.families.map_rule import MapRule
from game.world.rules.parse import parse_rule
from game.world.rules.rule import Rule
from game.world.rules.synthesis import synthesise_circuit
from tools.benchmarks.harness import beside_golly, best_of, seconds_of, seconds_stepping
from tools.benchmarks.report import Figure

SIDE, GENERATIONS = 1024, 500


def measure() -> Iterator[Figure]:
    rng = Random(1)
    birth, survival = (
        [name for name in sorted(arrangements()) if name != "0" and rng.random() < 0.5] for _ in "bs"
    )
    random_map_rule = MapRule(bytes([0, *(rng.getrandbits(1) for _ in range(511))]))
    rules = [
        ("tlife", parse_rule("B3/S2-i34q"), 5),
        ("Just Friends", parse_rule("B2-a/S12"), 5),
        ("B2/S34H", parse_rule("B2/S34H"), 5),
        ("Snowflakes", parse_rule("B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"), 2),
        ("A random isotropic rule", IsotropicRule.of(birth, survival), 2),
        ("A random MAP rule", random_map_rule, 2),
    ]
    with TemporaryDirectory() as folder:
        for name, rule, min_speed in rules:
            yield _against_golly(name, rule, min_speed, Path(folder, "soup.rle"))
    on_grid, on_plane = best_of(
        *(partial(_first_run, random_map_rule, grid) for grid in (Grid(64, 36), PLANE))
    )
    yield Figure(
        "A random MAP rule, from nothing to its 100th generation",
        f"{max(on_grid, on_plane):.2f} s",
        "at most 0.5 s",
        max(on_grid, on_plane) <= 0.5,
        f"{on_grid:.2f} s on a grid, and {on_plane:.2f} s on the plane",
    )


def _against_golly(name: str, rule: Rule, min_speed: int, path: Path) -> Figure:
    start = Snapshot(soup(Box.centred(SIDE, SIDE), 0.25, seed=1), rule, Grid(SIDE, SIDE))
    write_pattern(path, Pattern.of(start))
    circuit = rule.circuit or ()
    ours, theirs = beside_golly(partial(seconds_stepping, start, GENERATIONS), path, GENERATIONS)
    return Figure(
        f"{name} on a {SIDE}² torus, speed against QuickLife",
        f"{theirs / ours:.1f}×",
        f"at least {min_speed}×",
        theirs / ours >= min_speed,
        f"{ours / GENERATIONS * 1e6:,.0f} µs a generation against {theirs / GENERATIONS * 1e6:,.0f}, by "
        + ("the block table" if is_slower_than_table(circuit) else f"{cost(circuit)} gates"),
    )


def _first_run(rule: Rule, grid: Grid) -> float:
    synthesise_circuit.cache_clear()
    block_table.cache_clear()
    start = Snapshot(soup(Box.centred(16, 16), 0.5, seed=1), rule, grid)
    return seconds_of(lambda: make_world(start).step(100))
