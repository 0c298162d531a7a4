from time import perf_counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.base.grid import Edge, Grid
from game.world.cells.cell_set import CellSet
from game.world.cells.soup import soup
from game.world.engines.bounded.world import BoundedWorld
from game.world.engines.row import RowWorld
from game.world.rules.life import LIFE
from game.world.rules.parse import parse_rule
from tests import reference
from tests.strategies import rules, seeds

GLIDER = CellSet.from_points({(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)})
engines = st.tuples(st.just(BoundedWorld), rules) | st.tuples(
    st.just(RowWorld), st.integers(0, 255).map(lambda number: parse_rule(f"W{number}"))
)
grids = st.builds(
    Grid, st.integers(3, 7), st.sampled_from([3, 5, 150]), st.sampled_from([Edge.WRAPS, Edge.WALLS])
)


@settings(max_examples=40)
@given(engines, grids, seeds, st.integers(100, 400))
def test_long_steps_in_slices_equal_single_steps_before_and_after_an_edit(engine, grid, seed, count):
    kind, rule = engine
    fast, slow = (kind(rule, grid, soup(grid.box, 0.4, seed)) for _ in range(2))
    for edit in (1, 2):
        while fast.generation < edit * count:
            fast.step(edit * count - fast.generation, deadline=0)
            while slow.generation < fast.generation:
                slow.step()
            assert fast.cells() == slow.cells()
        for world in (fast, slow):
            world.write(grid.box.x, grid.box.y, soup(grid.box, 0.4, seed + edit).read(grid.box))


@pytest.mark.parametrize("generations", [2**30, 10**60 + 7])
def test_a_glider_on_a_torus_reaches_any_generation(generations):
    grid, period = Grid(12, 9), 4 * 36
    world = BoundedWorld(LIFE, grid, GLIDER)
    for _ in range(2000):
        world.step(generations - world.generation, deadline=0)
    assert world.generation == generations
    assert world.cells().points() == reference.run(GLIDER.points(), LIFE, generations % period, grid)


def test_a_shifting_ring_reaches_any_generation_with_its_history():
    grid = Grid(7, 40)
    far, near = (RowWorld(parse_rule("W170"), grid) for _ in range(2))
    for world, generations in ((far, 10**60), (near, 42 + 10**60 % 7)):
        world.write(0, grid.box.bottom - 1, np.ones((1, 1), np.uint8))
        world.step(generations, deadline=perf_counter() + 60)
        assert world.generation == generations
    assert far.cells() == near.cells()


def test_a_row_that_repeats_still_fills_its_history():
    world = RowWorld(parse_rule("W204"), Grid(5, 150), CellSet.from_points([(0, 74)]))
    world.step(128)
    assert world.cells().population == 129
