import pytest
from hypothesis import given

from game.base.errors import LifeglowError
from game.base.geometry import Box
from game.base.grid import Grid
from game.world.cells.cell_set import CellSet
from game.world.cells.soup import soup
from game.world.patterns.pattern import Pattern
from tests.strategies import boxes, cells_in_box, live_cells_in, point_sets, points


@given(point_sets, point_sets, points, boxes)
def test_blocks_behave_as_sets(cells, others, shift, box):
    blocks = CellSet.from_points(cells)
    assert blocks.points() == cells
    assert blocks.population == len(cells)
    assert blocks.moved(*shift) == CellSet.from_points((x + shift[0], y + shift[1]) for x, y in cells)
    assert blocks | CellSet.from_points(others) == CellSet.from_points(cells | others)
    assert live_cells_in(blocks.read(box), box) == blocks.inside(box).points() == cells & cells_in_box(box)
    assert CellSet.from_bitmap(blocks.read(box), box.x, box.y) == blocks.inside(box)


@given(point_sets.filter(bool))
def test_bounds_are_exact_far_from_the_origin(cells):
    xs, ys = zip(*cells, strict=True)
    bounds = Box.spanning((min(xs), min(ys)), (max(xs), max(ys)))
    assert CellSet.from_points(cells).moved(10**18, -3).bounds == bounds.moved(10**18, -3)


def test_a_soup_has_its_density_and_follows_its_seed():
    box = Box(-5, -7, 300, 300)
    assert soup(box, 0.2, seed=1).population / box.area == pytest.approx(0.2, abs=0.01)
    assert soup(box, seed=1) == soup(box, seed=1) != soup(box, seed=2)
    assert (soup(box, 0).population, soup(box, 1).population) == (0, box.area)


def test_a_pattern_off_the_grid_is_centred_and_one_too_large_is_refused():
    far = Pattern(CellSet.from_points([(100, 9), (103, 9)]))
    assert far.snapshot(grid=Grid(4, 4)).cells.points() == {(-2, 0), (1, 0)}
    with pytest.raises(LifeglowError, match="4x1"):
        far.snapshot(grid=Grid(3, 3))
