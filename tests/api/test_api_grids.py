"""Golly's other grids from a script."""

import lifeglow


def test_a_glider_goes_round_and_along_a_tube():
    world = lifeglow.World([[0, 1, 0], [0, 0, 1], [1, 1, 1]], grid="infx8")
    world.step(96)
    assert (world.grid, tuple(world.bounds)) == ("infx8", (23, -1, 3, 3))
    cells, x, y = world.to_array()
    assert (cells.shape, x, y) == ((8, 3), 23, -4)
