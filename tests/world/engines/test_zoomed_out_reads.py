import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.base.geometry import Box
from game.base.grid import Grid
from game.world.cells.soup import soup
from game.world.engines.bounded.world import BoundedWorld
from game.world.engines.row import RowWorld
from game.world.rules.life import LIFE
from game.world.rules.parse import parse_rule
from tests.strategies import boxes, cells_in_box, live_cells_in, seeds

ENGINES = [(BoundedWorld, LIFE), (RowWorld, parse_rule("W30"))]
grids = st.builds(Grid, st.integers(3, 150), st.integers(3, 200))


@pytest.mark.parametrize(("engine", "rule"), ENGINES)
@given(grid=grids, seed=seeds, box=boxes, density=st.sampled_from([0.002, 0.05]))
def test_a_zoomed_out_view_is_empty_exactly_where_the_world_is(engine, rule, grid, seed, box, density):
    cells = soup(grid.box.grown(9), density, seed)
    world, live = engine(rule, grid, cells), cells.inside(grid.box).points()
    assert world.cells().points() == live
    for level in (0, 1, 2, 3, 5, 8, 14, 15, 700):
        for view in (box, Box(-2, -2, 4, 4), box.moved(10**30, 0)):
            expected = {(x >> level, y >> level) for x, y in live} & cells_in_box(view)
            assert live_cells_in(world.read_zoomed_out(view, level), view) == expected


@pytest.mark.parametrize(("engine", "rule"), ENGINES)
@pytest.mark.parametrize("level", [0, 1, 2, 4, 7])
def test_shades_follow_density(engine, rule, level):
    grid, view = Grid(256, 256), Box.centred(256 >> level, 256 >> level)
    for density in (0.2, 0.6, 1):
        picture = engine(rule, grid, soup(grid.box, density, 1)).read_zoomed_out(view, level)
        assert picture.mean() == pytest.approx(255 * density, abs=12)
