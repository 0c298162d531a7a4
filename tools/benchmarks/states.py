"""Rules with more states or a wider range, beside Golly and beside Life."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from game.base.geometry import Box
from game.base.grid import PLANE, Grid
from game.world.cells.soup import soup
from game.world.engines.factory import make_world
from game.world.patterns.files import read_pattern, write_pattern
from game.world.patterns.pattern import Pattern
from game.world.patterns.snapshot import Snapshot
from game.world.rules.life import LIFE
from game.world.rules.parse import parse_rule
from tools.benchmarks.harness import (
    FRAME_SECONDS,
    beside_golly,
    best_of,
    golly_seconds,
    seconds_of,
    seconds_stepping,
)
from tools.benchmarks.report import Figure

SIDE = 1024
BOSCO = "R5,C0,M1,S34..58,B34..45,NM"
# Each row has a name, a rule, Golly's algorithm, the generations, and the minimum speed against Golly.
AGAINST_GOLLY = (
    ("Star Wars", "345/2/4", "Generations", 20, 100),
    ("Brian's Brain", "/2/3", "Generations", 20, 100),
    ("Bosco's rule", BOSCO, "Larger than Life", 200, 4),
    ("A diamond of range 5", "R5,C0,M1,S17..30,B17..23,NN", "Larger than Life", 30, 4),
    ("A circle of range 5", "R5,C0,M1,S28..47,B28..36,NC", "Larger than Life", 30, 4),
)
# Each row has a name, a rule, and the maximum time against Life.
AGAINST_LIFE = (
    ("Star Wars", "345/2/4", 3),
    ("Brian's Brain", "/2/3", 3),
    ("LifeHistory", "LifeHistory", 3),
    ("Immigration", "Immigration", 3),
    ("QuadLife", "QuadLife", 7),
)
# A soup stays busy under each of these. Each must run at least as fast as Bosco's rule.
AGAINST_BOSCO = ("R2,C0,S5-7,10,B6,8-9", "R3,C0,S11-15,19,B10,12,15-17")
# Each row has a name, a rule, and Golly's algorithm.
ON_THE_PLANE = (
    ("Star Wars", "345/2/4", "Generations"),
    ("Brian's Brain", "/2/3", "Generations"),
    ("LifeHistory", "LifeHistory", "RuleLoader"),
)
PLANE_SIDE, PLANE_GENERATIONS = 512, 1000
GOLLY_RULES = "/usr/share/golly/Rules/"


def measure() -> Iterator[Figure]:
    for row in ON_THE_PLANE:
        yield _on_the_plane(*row)
    life = Snapshot(soup(Box.centred(SIDE, SIDE), 0.3, seed=1), LIFE, Grid(SIDE, SIDE))
    with TemporaryDirectory() as folder:
        path = Path(folder, "soup.rle")
        for name, notation, algorithm, generations, min_speed in AGAINST_GOLLY:
            start = replace(life, rule=parse_rule(notation))
            write_pattern(path, Pattern.of(start))
            ours, theirs = beside_golly(
                partial(seconds_stepping, start, generations), path, generations, algorithm
            )
            yield Figure(
                f"{name} on a {SIDE}² torus, speed against Golly",
                f"{theirs / ours:,.1f}×",
                f"at least {min_speed}×",
                theirs / ours >= min_speed,
                f"{ours / generations * 1e6:,.0f} µs a generation against {theirs / generations * 1e6:,.0f}",
            )
    for name, notation, max_ratio in AGAINST_LIFE:
        starts = replace(life, rule=parse_rule(notation)), life
        other, plain = best_of(*(partial(seconds_stepping, start, 500) for start in starts))
        what = f"{name} on a {SIDE}² torus, time against Life"
        yield Figure(what, f"{other / plain:.2f}×", f"at most {max_ratio}×", other / plain <= max_ratio)
    for notation in AGAINST_BOSCO:
        starts = replace(life, rule=parse_rule(notation)), replace(life, rule=parse_rule(BOSCO))
        lists, bosco = best_of(*(partial(_cpu_seconds_stepping, start, 400) for start in starts))
        what = f"{notation} on a {SIDE}² torus, CPU time against Bosco's rule"
        yield Figure(what, f"{lists / bosco:.2f}×", "at most 1×", lists <= bosco)
    for grid in life.grid, PLANE:
        (share,) = best_of(partial(_seconds_viewing, replace(life, rule=parse_rule(BOSCO), grid=grid)))
        what = f"Bosco's rule, {grid}: a frame's population, bounds and views"
        yield Figure(
            what, f"{share / FRAME_SECONDS:.2f} of a frame", "at most 0.5", share / FRAME_SECONDS <= 0.5
        )


def _on_the_plane(name: str, notation: str, algorithm: str) -> Figure:
    """Golly takes seconds, so it runs only twice. Its second run also saves its result."""
    start = Snapshot(soup(Box.centred(PLANE_SIDE, PLANE_SIDE), 0.3, seed=1), parse_rule(notation))
    with TemporaryDirectory() as folder:
        path, result = Path(folder, "soup.rle"), Path(folder, "result.rle")
        write_pattern(path, Pattern.of(start))
        golly = partial(golly_seconds, path, PLANE_GENERATIONS, algorithm, "-s", GOLLY_RULES)
        first = golly()
        ours, reading = best_of(
            partial(seconds_stepping, start, PLANE_GENERATIONS),
            partial(golly_seconds, path, 0, algorithm, "-s", GOLLY_RULES),
        )
        theirs = min(first, golly("-o", str(result))) - reading
        expected = read_pattern(result).cells
    world = make_world(start)
    world.step(PLANE_GENERATIONS)
    is_equal = world.cells().centred_on() == expected.centred_on()
    return Figure(
        f"{name}, a {PLANE_SIDE}² soup on the plane, {PLANE_GENERATIONS:,} generations, time against Golly",
        f"{ours / theirs:.2f}×",
        "at most 0.33×; aim 0.1×",
        is_equal and ours / theirs <= 0.33,
        f"{ours:.2f} s against {theirs:.2f}; the cells {'agree' if is_equal else 'DIFFER'}",
    )


def _cpu_seconds_stepping(start: Snapshot, generations: int) -> float:
    world = make_world(start)
    started = process_time()
    world.step(generations)
    return process_time() - started


def _seconds_viewing(start: Snapshot) -> float:
    world, view = make_world(start), Box.centred(960, 540)
    world.step()
    return seconds_of(
        lambda: (world.population, world.bounds(), world.read(view), world.read_zoomed_out(view, 1))
    )
