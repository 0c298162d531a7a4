"""B0 rules hold the cells that differ from the background, as Golly's do."""

import json
import pickle
import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from game.base.geometry import Box
from game.base.grid import PLANE, Grid, parse_grid
from game.cli import main
from game.world.analysis.identify.figures import measure
from game.world.analysis.identify.on_grid import identify_on_grid
from game.world.analysis.identify.picking import object_at
from game.world.analysis.next_step import explain, next_cells
from game.world.analysis.settling import SettlingRun
from game.world.cells.cell_set import CellSet
from game.world.cells.soup import soup
from game.world.engines.factory import make_small_world, make_world, snapshot
from game.world.patterns.files import parse_pattern, serialise_losslessly
from game.world.patterns.pattern import Pattern
from game.world.patterns.snapshot import Snapshot, live_cells
from game.world.rules.parse import parse_rule
from tests import ROOT, golly
from tests.two_state_rules import random_rule

SOUP = soup(Box.centred(12, 10), 0.4, 1)
GLIDER = CellSet.from_points([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
RULES = ["B03/S23", "B026/S1358", "B02-a3/S1e2", "B013/S2H", "B01/S14V", "R2,C0,M1,S3..9,B0..4,NM"]


def after(start, generations, make=make_world):
    world = make(start)
    world.step(generations)
    return snapshot(world)


@pytest.mark.parametrize("grid", [PLANE, parse_grid("12x10"), parse_grid("12x10:walls")], ids=str)
@pytest.mark.parametrize("seed", range(8))
def test_golly_agrees_at_odd_and_even_generations(grid, seed):
    rng = random.Random(seed)
    birth, survival = ("".join(n for n in "1234567" if rng.random() < 0.4) for _ in "bs")
    rule = parse_rule(f"B0{birth}/S{survival}{'8' * (seed % 2)}" if seed > 4 else RULES[seed])
    start = Snapshot(SOUP, rule, grid, seed // 2 % 2)
    text = serialise_losslessly(Pattern.of(start))[1].decode()
    for generations in (6, 7):  # bgolly's number is the generation to stop at.
        expected = golly.shape_in(golly.run_text(text, start.generation + generations))
        assert golly.shape(after(start, generations).cells.points()) == expected


@pytest.mark.parametrize("make", [make_world, make_small_world])
@pytest.mark.parametrize("grid", ["plane", "12x10", "12x10:walls"])
@pytest.mark.parametrize(
    "name", [*RULES, "B02o/S2m34H", "R2,C0,S1,3-5,8,B0-2,5,N+", "R1,C0,M1,S3..9,B0..2,NM", "map"]
)
def test_the_true_states_follow_the_rule_as_written(name, grid, make):
    rule = random_rule("map", 1, b0=True) if name == "map" else parse_rule(name)
    grid, reach = parse_grid(grid), rule.neighbourhood.reach
    box, world = grid.box or Box.centred(40, 40), make(Snapshot(SOUP, rule, grid))
    lit = rule.next(np.ones((2 * reach + 1,) * 2, np.uint8)).item()
    stays_lit, states = lit, SOUP.read(box) ^ np.uint8(lit)
    for _ in range(5):
        foretold = next_cells(world, box)
        how = {"mode": "wrap"} if grid.is_joined else {"constant_values": lit}
        states, lit = rule.next(np.pad(states, reach, **how)), stays_lit or 1 - lit
        world.step()
        assert np.array_equal(world.read(box), states ^ lit) and np.array_equal(foretold, states ^ lit)


@pytest.mark.parametrize("grid", ["plane", "12x10:klein", "12xinf"])
@pytest.mark.parametrize(
    "name", ["B03/S23", "B026/S1358", "B03/S23History", "B026/S1358History", "B026/S1358Super"]
)
def test_a_world_goes_on_from_an_odd_generation(name, grid):
    start = Snapshot(SOUP, parse_rule(name), parse_grid(grid))
    world, end = make_world(start), after(start, 8)
    world.step(3)
    world.write(-6, -5, world.read(Box.centred(12, 10)))
    reread = parse_pattern(serialise_losslessly(Pattern.of(snapshot(world)))[1], "it").snapshot()
    assert after(reread, 5) == end == after(pickle.loads(pickle.dumps(snapshot(world))), 5)
    assert live_cells(end.cells, end.rule) == after(start.unmarked(), 8).cells


def test_a_jump_on_the_plane():
    far = after(Snapshot(GLIDER, parse_rule("AntiLife")), 4 * 10**9)
    assert far.cells == GLIDER.moved(10**9, 10**9)
    dot = Snapshot(CellSet.from_points([(0, 0)]), parse_rule("B0/S"))
    assert [after(dot, 10**12 + n).population for n in (0, 1)] == [1, 9]


@pytest.mark.parametrize("grid", ["plane", "9x9", "9x9:walls"])
@pytest.mark.parametrize("generation", [0, 1])
def test_a_shape_that_only_swaps_with_its_background_has_period_two(grid, generation):
    """Under this rule every cell flips at every step, so what is drawn never changes."""
    start = Snapshot(GLIDER, parse_rule("B012345678/S"), parse_grid(grid), generation)
    found = identify_on_grid(start)
    assert (found.kind, found.period, found.apgcode) == ("oscillator", 2, None)
    assert SettlingRun(start).run_until(200).period == 2
    assert measure(start, found).figures.max_population == 5
    assert SettlingRun(replace(start, cells=GLIDER - GLIDER)).run_until(200).fate == "died"


def test_an_object_is_picked_whole_at_either_phase():
    dot = Snapshot(CellSet.from_points([(0, 0)]), parse_rule("B0/S"))
    for world in (Snapshot(GLIDER, parse_rule("AntiLife")), dot, after(dot, 1)):
        assert object_at(replace(world, cells=world.cells | GLIDER.moved(15, 0)), (0, 0)) == world.cells


def test_identify_starts_from_the_worlds_own_phase():
    odd = after(Snapshot(CellSet.from_points([(0, 0)]), parse_rule("B0/S")), 1)
    assert identify_on_grid(odd)[:2] == ("oscillator", 2)
    assert identify_on_grid(Snapshot(GLIDER, parse_rule("AntiLife"), Grid(16, 16)))[:4] == (
        "spaceship",
        4,
        1,
        1,
    )


@pytest.mark.parametrize("generation", [0, 1])
def test_the_explanation_gives_the_true_states(generation):
    rule = parse_rule("B03/S23")
    world = make_world(Snapshot(GLIDER, rule, generation=generation))
    for x, y in product(range(-1, 4), repeat=2):
        text, true_states = (
            explain(world, (x, y)),
            GLIDER.read(Box(x - 1, y - 1, 3, 3)) ^ np.uint8(generation),
        )
        assert rule.reason(true_states) in text and ("background is lit" in text) == bool(generation)
        assert text.endswith("drawn." if after(snapshot(world), 1).cells.read(Box(x, y, 1, 1)) else "blank.")


@pytest.mark.parametrize(
    ("name", "generations", "population", "background"),
    [("b0-on-the-plane", 6, 11, "empty"), ("b0s8", 4, 5, "alive")],
)
def test_files_from_the_forums(name, generations, population, background, capsys):
    path = ROOT / "tests" / "world" / "engines" / "b0" / f"{name}.rle"
    assert main(["run", str(path), "--gens", str(generations), "--json"]) == 0
    output = capsys.readouterr()
    report = json.loads(output.out)
    assert (report["population"], report["background"], output.err) == (population, background, "")
