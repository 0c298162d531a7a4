import pytest

from game.base.errors import LifeglowError
from game.base.grid import PLANE, Edge, Grid, parse_grid


@pytest.mark.parametrize(
    ("text", "grid"),
    [("64x36", Grid(64, 36)), (" 3 X 16384:Walls", Grid(3, 16384, Edge.WALLS)), ("PLANE", PLANE)],
)
def test_spellings(text, grid):
    assert parse_grid(text) == grid == parse_grid(str(grid))


@pytest.mark.parametrize("text", ["64", "64x", "-4x9", "8x8:doughnut", "2x9", "16385x9", "0x0"])
def test_a_bad_grid_is_named(text):
    with pytest.raises(LifeglowError, match=text):
        parse_grid(text)
