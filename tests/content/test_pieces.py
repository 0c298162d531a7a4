import pytest

from game.content.pieces import read_piece
from game.content.toml_table import TomlTable
from game.patterns.formats.rle import rle_cells


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"turn": 90}, "3o$o!"),
        ({"turn": 180}, "2o$bo$bo!"),
        ({"flip": True}, "bo$bo$2o!"),
        ({"flip": True, "turn": 90}, "o$3o!"),
    ],
)
def test_a_piece_is_flipped_and_then_turned_clockwise(fields, expected):
    cells = read_piece(TomlTable({"rle": "o$o$2o", **fields}, "a.toml"))
    assert cells == rle_cells(expected).centred_on()
