from itertools import pairwise

from hypothesis import given

from game.base.geometry import Box, cells_on_line
from tests.strategies import boxes, points, squares_of


def test_a_centred_box_starts_where_gollys_grid_does():
    assert Box.centred(7, 4) == (-3, -2, 7, 4)
    assert Box.centred(7, 4).centre == (0, 0)


@given(boxes, boxes, points)
def test_boxes_behave_as_sets_of_squares(a, b, point):
    overlap = a.overlap(b)
    assert (squares_of(overlap) if overlap else set()) == squares_of(a) & squares_of(b)
    assert a.covers(b) == (squares_of(a) >= squares_of(b))
    assert a.contains(*point) == (point in squares_of(a))
    both = squares_of(a) | squares_of(b)
    xs, ys = zip(*both, strict=True)
    assert a.union(b) == Box.spanning((max(xs), min(ys)), (min(xs), max(ys)))


@given(points, points)
def test_a_line_joins_its_ends_without_gaps(start, end):
    cells = cells_on_line(start, end)
    assert (cells[0], cells[-1]) == (start, end)
    assert all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1 for a, b in pairwise(cells))
