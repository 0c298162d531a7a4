"""Cells with more than two states, held to plain dictionaries."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.base.geometry import Box
from game.world.cells.cell_set import CellSet

BOX = Box(-12, -12, 24, 24)
places = st.tuples(st.integers(-12, 11), st.integers(-12, 11))
worlds = st.dictionaries(places, st.integers(1, 4) | st.integers(1, 255), max_size=60)


def cells_of(states, as_tree=False):
    array = np.zeros((24, 24), np.uint8)
    for (x, y), state in states.items():
        array[y + 12, x + 12] = state
    cells = CellSet.from_states(array, -12, -12)
    assert np.array_equal(cells.read(BOX), array)
    return CellSet(cells.as_tree(), tuple(CellSet(p.as_tree()) for p in cells.planes)) if as_tree else cells


def states_of(cells):
    assert CellSet.from_coordinates(*cells.coordinates()) == cells
    return {
        (x, y): state for x, y, state in zip(*(each.tolist() for each in cells.coordinates()), strict=True)
    }


@pytest.mark.parametrize("as_tree", [False, True])
@given(worlds, worlds)
def test_the_operators_keep_states(as_tree, a, b):
    left, right = cells_of(a, as_tree), cells_of(b)
    assert states_of(left | right) == a | b
    assert states_of(left & right) == {at: s for at, s in a.items() if at in b}
    assert states_of(left - right) == {at: s for at, s in a.items() if at not in b}
    assert states_of(left ^ right) == {at: s for at, s in (a | b).items() if (at in a) != (at in b)}
    assert (left == right) == (a == b)


@given(worlds)
def test_moving_turning_and_cutting_keep_states(a):
    cells, box = cells_of(a), Box(-3, -5, 9, 9)
    assert states_of(cells.moved(3, -9)) == {(x + 3, y - 9): s for (x, y), s in a.items()}
    assert states_of(cells.transposed().mirrored()) == {(-1 - y, x): s for (x, y), s in a.items()}
    assert states_of(cells.inside(box)) == {at: s for at, s in a.items() if box.contains(*at)}
    assert cells.inside(box) | cells.without(box) == cells


@given(worlds)
def test_states_are_sorted_out_and_changed(a):
    cells, becomes = cells_of(a), [state * 7 % 5 for state in range(256)]
    assert {at: s for s, part in cells.by_state().items() for at in part.points()} == a
    assert cells.highest_state == max(a.values(), default=0)
    assert states_of(cells.recoded(becomes)) == {at: becomes[s] for at, s in a.items() if becomes[s]}
