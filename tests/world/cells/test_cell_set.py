"""Both kinds of cells, held to plain sets of points."""

import operator
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.base.errors import LifeglowError
from game.base.geometry import Box
from game.world.cells.blocks import Blocks
from game.world.cells.cell_set import CellSet
from game.world.cells.quadtree import operations
from game.world.cells.quadtree import tree as trees
from game.world.cells.quadtree.nodes import MAX_LEVEL
from game.world.cells.quadtree.tree import Tree
from game.world.cells.soup import soup
from tests.strategies import boxes, cells_in_box, live_cells_in, point_sets, points

spread_sets = st.builds(
    lambda cells, gap: {(x * gap, y * gap) for x, y in cells}, point_sets, st.sampled_from([1, 1, 7, 10**12])
)


def as_blocks(cells, _shift):
    return CellSet.from_points(cells)


def as_tree(cells, shift):
    """Return a tree whose nodes are out of step with the origin."""
    return CellSet(CellSet.from_points(cells).moved(-shift[0], -shift[1]).as_tree()).moved(*shift)


def held(cells):
    return cells.points()


def solid(level):
    return CellSet(Tree(operations.solid(Box(0, 0, 1 << level, 1 << level), level)))


KINDS = [as_blocks, as_tree]


@pytest.mark.parametrize("kind", KINDS)
@given(live=spread_sets, shift=points, box=boxes)
def test_operations_match_sets(kind, live, shift, box):
    cells = kind(live, shift)
    assert (held(cells), cells.population) == (live, len(live))
    assert cells.bounds == Blocks.from_points(live).bounds
    assert held(cells.inside(box)) == live_cells_in(cells.read(box), box) == live & cells_in_box(box)
    assert held(cells.without(box)) == live - cells_in_box(box)
    assert held(cells.transposed()) == {(y, x) for x, y in live}
    assert held(cells.mirrored()) == {(-1 - x, y) for x, y in live}
    assert (cells.nbytes > 0) == bool(live)


@pytest.mark.parametrize("first", KINDS)
@pytest.mark.parametrize("second", KINDS)
@given(a=spread_sets, b=spread_sets, here=points, there=points)
def test_operators_on_either_kind(first, second, a, b, here, there):
    b = b | set(sorted(a)[::2])
    ours, theirs = first(a, here), second(b, there)
    for operation in (operator.or_, operator.and_, operator.sub, operator.xor):
        assert held(operation(ours, theirs)) == operation(a, b)
        assert operation(ours, ours) == CellSet.from_points(operation(a, a))


@pytest.mark.parametrize("first", KINDS)
@pytest.mark.parametrize("second", KINDS)
@given(a=spread_sets, here=points, there=points)
def test_equality_is_by_value(first, second, a, here, there):
    assert first(a, here) == second(a, there) and hash(first(a, here)) == hash(second(a, there))
    frame = a | {(-(10**15), 0), (10**15, 10**15), (0, -(10**15))}
    assert first(frame | {(501, 1)}, here) != second(frame | {(501, 2)}, there)


@pytest.mark.parametrize("kind", KINDS)
@given(live=spread_sets, shift=points, box=boxes)
def test_a_zoomed_out_view_has_each_squares_density(kind, live, shift, box):
    cells = kind(live, shift)
    for level in (0, 1, 2, 3, 4, 5, 6, 40, 70, 700):
        counts = Counter((x >> level, y >> level) for x, y in live)
        for view in (box, Box(-20, -20, 40, 40), box.moved(0, -(10**30))):
            picture = cells.read_zoomed_out(view, level)
            assert (picture.dtype, picture.shape) == (np.uint8, (view.height, view.width))
            assert live_cells_in(picture, view) == {pixel for pixel in counts if view.contains(*pixel)}
            for x, y in live_cells_in(picture, view):
                assert abs(int(picture[y - view.y, x - view.x]) - 255 * counts[x, y] / 4**level) <= 4


def test_thumbnails_are_not_reused_at_another_offset():
    blocks = soup(Box(0, 0, 300, 300), 0.003, 1)
    tree, view = CellSet(blocks.as_tree()), Box(-5, -5, 60, 60)
    for dx in (0, 3, 0, 8):
        assert np.array_equal(
            tree.moved(dx, 1).read_zoomed_out(view, 3) > 0, blocks.moved(dx, 1).read_zoomed_out(view, 3) > 0
        )


def test_the_deepest_trees_are_worked_on_without_expanding():
    side = 2 ** (MAX_LEVEL - 1)
    cells = solid(MAX_LEVEL - 1).moved(-5, 3)
    assert (cells.population, cells.bounds) == (side**2, Box(-5, 3, side, side))
    assert (cells | cells.moved(1, 1)).population == side**2 + 2 * side - 1
    holed = cells.without(Box(7, 9, side // 3, side // 5))
    assert holed.transposed().mirrored().population == side**2 - (side // 3) * (side // 5)
    assert held(holed.inside(Box(6, 9, 2, 1))) == {(6, 9)}
    beyond, sliver, full = cells.read_zoomed_out(Box(-2, 1, 3, 1), MAX_LEVEL - 9)[0]
    assert (beyond, 1 <= sliver <= 4, full) == (0, True, 255)
    with pytest.raises(LifeglowError, match="2\\^400"):
        cells | cells.moved(2 * side, 0)


def test_what_cannot_be_written_out_is_refused():
    with pytest.raises(LifeglowError, match="8,000,000 patches"):
        solid(15).as_blocks()
    with pytest.raises(LifeglowError, match="from the centre"):
        solid(4).moved(2**100, 0).as_blocks()
    with pytest.raises(LifeglowError, match="too far"):
        solid(4).as_blocks().moved(2**63, 0)


def test_scattered_cells_past_the_limit_of_nodes_are_refused(monkeypatch):
    monkeypatch.setattr(trees, "MAX_NODES", 200)
    with pytest.raises(LifeglowError, match="scattered"):
        Tree.of(Blocks.from_points((7**n, 5**n) for n in range(20)))


def test_a_merge_past_the_limit_of_effort_is_refused(monkeypatch):
    monkeypatch.setattr(operations, "MAX_STEPS", 50)
    tree = CellSet(soup(Box(0, 0, 200, 200), 0.3, 1).as_tree())
    with pytest.raises(LifeglowError, match="too intricate"):
        tree | tree.moved(1, 1)
