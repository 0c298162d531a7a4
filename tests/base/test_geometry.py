from itertools import pairwise

from hypothesis import given

from game.base.geometry import Box, cells_on_line
from tests.strategies import boxes, cells_in_box, points


def test_a_centred_box_starts_where_gollys_grid_does():
    assert Box.centred(7, 4) == (-3, -2, 7, 4)
    assert Box.centred(7, 4).centre == (0, 0)


@given(boxes, boxes, points)
def test_boxes_behave_as_sets_of_squares(a, b, point):
    overlap = a.overlap(b)
    assert (cells_in_box(overlap) if overlap else set()) == cells_in_box(a) & cells_in_box(b)
    assert a.covers(b) == (cells_in_box(a) >= cells_in_box(b))
    assert a.contains(*point) == (point in cells_in_box(a))
    both = cells_in_box(a) | cells_in_box(b)
    xs, ys = zip(*both, strict=True)
    assert a.union(b) == Box.spanning((max(xs), min(ys)), (min(xs), max(ys)))


@given(points, points)
def test_a_line_joins_its_ends_without_gaps(start, end):
    cells = cells_on_line(start, end)
    assert (cells[0], cells[-1]) == (start, end)
    assert all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1 for a, b in pairwise(cells))
