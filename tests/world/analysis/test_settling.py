from dataclasses import replace

import pytest

from game.base.geometry import Box
from game.base.grid import PLANE, Grid, parse_grid
from game.world.analysis.settling import Settled, SettlingRun
from game.world.cells.cell_set import CellSet
from game.world.cells.soup import soup
from game.world.content.library import find_entry
from game.world.patterns.apgcode import parse_apgcode
from game.world.patterns.snapshot import Snapshot
from game.world.rules.families.elementary import ElementaryRule
from game.world.rules.life import LIFE
from game.world.rules.literal import literal
from game.world.rules.parse import parse_rule
from tests import reference

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
BLOCK = {(0, 0), (1, 0), (0, 1), (1, 1)}


def moved(points, dx, dy):
    return {(x + dx, y + dy) for x, y in points}


def settle(points, generation, grid=PLANE):
    return SettlingRun(Snapshot(CellSet.from_points(points), LIFE, grid)).run_until(generation)


def first_repeat(points, rule, grid):
    seen = {}
    while frozenset(points) not in seen:
        seen[frozenset(points)] = len(seen)
        points = reference.step(points, rule, grid)
    return seen[frozenset(points)], len(seen) - seen[frozenset(points)]


def test_the_r_pentomino_settles_at_1103_and_no_sooner():
    settling = SettlingRun(find_entry("R-pentomino").pattern.snapshot())
    assert settling.run_until(1102) is None
    assert settling.run_until(1103) == Settled(1103, "repeats", 2, 6)


def test_a_cancelled_run_carries_on():
    settling, calls = SettlingRun(replace(find_entry("Diehard").pattern.snapshot(), generation=1000)), []

    def impatient(share):
        calls.append(share)
        if len(calls) == 5:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        settling.run_until(2000, impatient)
    assert settling.run_until(2000) == Settled(1130, "died", 1, 0)


def test_highlifes_replicator_settles_under_life():
    rows = ["..ooo", ".o..o", "o...o", "o..o.", "ooo.."]
    points = {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "o"}
    assert settle(points, 100).generation == 23


@pytest.mark.parametrize("target", [moved(BLOCK, 500, 500), {(500 - x, y) for x, y in GLIDER}])
def test_a_glider_is_settled_only_if_nothing_lies_ahead(target):
    assert settle(GLIDER | target, 100) is None
    assert settle(moved(GLIDER, 1000, 0) | target, 100).generation == 0


def test_a_gun_never_settles():
    assert SettlingRun(find_entry("Gosper glider gun").pattern.snapshot()).run_until(300) is None


@pytest.mark.parametrize("code", ["xp15_4r4z4r4", "xp30_w33z8kqrqk8zzzx33", "xp8_gk2gb3z11"])
def test_an_oscillator_in_several_parts_is_settled_from_the_start(code):
    period = int(code[2:].partition("_")[0])
    pattern = Snapshot(parse_apgcode(code))
    assert SettlingRun(pattern).run_until(100) == Settled(0, "repeats", period, 0)


def test_a_glider_that_misses_the_ash_circles_a_torus_for_ever():
    assert settle(GLIDER | moved(BLOCK, 100, 0), 0, Grid(1000, 500)) == Settled(0, "repeats", 4000, 0)
    assert settle(GLIDER | moved(BLOCK, 100, 0), 50, Grid(1000, 501)) is None


def test_gliders_that_take_each_others_places_halve_the_period():
    assert settle(GLIDER | moved(GLIDER, -20, -20), 0, Grid(40, 40)).period == 80


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("rule", "grid"), [("B3/S23", "12x9"), ("B3/S23", "10x10:walls"), ("B0123478/S01234678", "7x6")]
)
def test_a_bounded_grid_settles_where_the_reference_first_repeats(rule, grid, seed):
    rule, grid = parse_rule(rule), parse_grid(grid)
    cells = soup(grid.box, 0.4, seed)
    settled = SettlingRun(Snapshot(cells, literal(rule), grid)).run_until(20_000)
    assert (settled.generation, settled.period) == first_repeat(cells.points(), rule, grid)


def test_a_one_dimensional_rule_repeats_by_its_newest_row():
    shifting = Snapshot(soup(Box(0, 3, 1, 1), 1), ElementaryRule(2), Grid(9, 8))
    assert SettlingRun(shifting).run_until(200) == Settled(0, "repeats", 9, 0)


def is_left_alone(parts, generations, grid):
    """Return whether the parts run together just as each does by itself."""
    whole = set().union(*parts)
    for _ in range(generations):
        whole = reference.step(whole, LIFE, grid)
        parts = [reference.step(part, LIFE, grid) for part in parts]
        if whole != set().union(*parts):
            return False
    return True


@pytest.mark.parametrize("lane", range(-9, 10))
@pytest.mark.parametrize("grid", [PLANE, Grid(36, 36)], ids=str)
def test_a_glider_that_will_so_much_as_graze_a_block_is_not_settled(lane, grid):
    parts = [moved(GLIDER, -14, -14), moved(BLOCK, lane, 0)]
    is_settled = settle(set().union(*parts), 0, grid) is not None
    if abs(lane) == 9:
        assert is_settled
    assert not is_settled or is_left_alone(parts, 144, grid)


@pytest.mark.parametrize("code", ["xs4_33", "xp2_7", "xs6_696", "xs8_6996", "xp2_7e"])
@pytest.mark.parametrize("grid", ["3x9", "4x9", "5x5", "4x4", "6x5", "3x3:walls", "4x3:walls", "9x4:walls"])
def test_an_object_on_a_tight_grid_feels_the_wrap_and_the_walls(code, grid):
    grid, cells = parse_grid(grid), parse_apgcode(code)
    cells = cells.moved(grid.box.x - cells.bounds.x, grid.box.y - cells.bounds.y).inside(grid.box)
    settled = SettlingRun(Snapshot(cells, LIFE, grid)).run_until(500)
    assert (settled.generation, settled.period) == first_repeat(cells.points(), LIFE, grid)
