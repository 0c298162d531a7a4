import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.base.grid import Edge, Grid
from game.world.cells.soup import soup
from game.world.engines.bounded.world import BoundedWorld
from game.world.engines.kernel import BAND_WORDS
from game.world.rules.life import LIFE
from game.world.rules.parse import parse_rule
from tests import golly, reference
from tests.strategies import boxes, cells_in_box, live_cells_in, rules, seeds

EDGES = [Edge.WRAPS, Edge.WALLS]
ROUND_THE_WORD = [3, 4, 63, 64, 65, 127, 128, 129, 191, 193]


def check_against_reference(rule, grid, seed, generations):
    start = soup(grid.box, 0.4, seed)
    world, expected = BoundedWorld(rule, grid, start), start.points()
    for count in generations:
        world.step(count)
        expected = reference.run(expected, rule, count, grid)
        cells = world.cells()
        assert cells.points() == expected
        assert (world.population, world.bounds()) == (len(expected), cells.bounds)
    assert world.generation == sum(generations)


@pytest.mark.parametrize("side", ROUND_THE_WORD)
@settings(max_examples=12)
@given(rule=rules, other=st.integers(3, 6), edge=st.sampled_from(EDGES), seed=seeds)
def test_any_rule_at_widths_and_heights_round_the_word_size(side, rule, other, edge, seed):
    check_against_reference(rule, Grid(side, other, edge), seed, [1, 3])
    check_against_reference(rule, Grid(other, side, edge), seed, [1, 3])


@pytest.mark.parametrize("edge", EDGES)
@pytest.mark.parametrize("size", [(3, 3), (16384, 3), (3, 16384), (65, 65)])
def test_the_smallest_and_the_longest_grids(size, edge):
    check_against_reference(parse_rule("B036/S125"), Grid(*size, edge), 1, [2])


@pytest.mark.parametrize("edge", EDGES)
@pytest.mark.parametrize("rule", ["B3/S23", "B0157/S0248"])
def test_a_grid_of_several_bands(rule, edge):
    rule, grid = parse_rule(rule), Grid(1801, 1799, edge)
    assert grid.box.area > 2 * 64 * BAND_WORDS
    start = soup(grid.box, 0.4, 2)
    world, cells = BoundedWorld(rule, grid, start), start.read(grid.box)
    table = np.array([[rule.lives(alive, n) for n in range(9)] for alive in (False, True)], np.uint8)
    for _ in range(3):
        padded = np.pad(cells, 1, "wrap" if edge is Edge.WRAPS else "constant")
        total = sum(padded[y : y + grid.height, x : x + grid.width] for y in range(3) for x in range(3))
        cells = table[cells, total - cells]
    world.step(3)
    assert np.array_equal(world.read(grid.box), cells)


@given(boxes, boxes, seeds, st.sampled_from([5, 70]))
def test_writing_between_steps_replaces_a_box_and_drops_what_is_off_the_grid(box, view, seed, height):
    grid = Grid(11, height)
    world = BoundedWorld(LIFE, grid, soup(grid.box, 0.4, seed))
    world.step()
    before, patch = world.cells().points(), soup(box, 0.5, seed)
    world.write(box.x, box.y, patch.read(box))
    expected = (before - cells_in_box(box) | patch.points()) & cells_in_box(grid.box)
    assert live_cells_in(world.read(view), view) == expected & cells_in_box(view)
    world.step()
    assert world.cells().points() == reference.step(expected, LIFE, grid)


def test_a_passed_deadline_stops_after_one_whole_generation():
    grid = Grid(9, 9)
    start = soup(grid.box, 0.4, 3)
    world = BoundedWorld(LIFE, grid, start)
    world.step(1000, deadline=0)
    assert world.generation == 1
    assert world.cells().points() == reference.step(start.points(), LIFE, grid)


def after(rule, grid, generations):
    start = soup(grid.box, 0.35, 4)
    world = BoundedWorld(rule, grid, start)
    world.step(generations)
    assert 0 < world.population < grid.box.area
    return start.points(), world.cells().points()


@pytest.mark.parametrize("edge", EDGES)
@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B2/S", "B3678/S34678", "B1357/S02468"])
def test_golly_agrees(rule, edge):
    grid = Grid(130, 67, edge)
    start, end = after(parse_rule(rule), grid, 101)
    assert golly.shape(end) == golly.run(start, rule, 101, grid)


@pytest.mark.parametrize("generations", [20, 21])
def test_golly_shows_the_complement_on_odd_generations_of_b0_without_s8(generations):
    grid = Grid(40, 33)
    start, end = after(parse_rule("B026/S135"), grid, generations)
    shown = cells_in_box(grid.box) - end if generations % 2 else end
    assert golly.shape(shown) == golly.run(start, "B026/S135", generations, grid)


def test_golly_swaps_live_and_dead_for_b0_with_s8():
    grid = Grid(40, 33)
    start, end = after(parse_rule("B026/S1358"), grid, 21)
    everything = cells_in_box(grid.box)
    assert golly.shape(everything - end) == golly.run(everything - start, "B026/S1358", 21, grid)
