import pytest

from game.base.errors import LifeglowError
from game.world.content.pieces import read_piece, read_scene
from game.world.content.toml_table import TomlTable
from game.world.patterns.formats.rle import rle_cells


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


def scene(rule, *pieces):
    return read_scene(TomlTable({"rule": rule, "grid": "20x20", "pieces": list(pieces)}, "a.toml")).cells


def test_a_piece_keeps_its_states_as_it_turns():
    assert scene("Star Wars", {"rle": "ABC", "turn": 90}) == rle_cells("A$B$C", 4).centred_on()


def test_a_piece_can_be_painted_and_a_soup_mixed():
    assert scene("QuadLife", {"pattern": "Block", "states": [3]}) == rle_cells("2C$2C", 5).centred_on()
    mixed = scene("QuadLife", {"soup": 0.5, "states": [2, 4]})
    assert mixed.occupied == scene("Life", {"soup": 0.5})
    assert {state: cells.population > 70 for state, cells in mixed.by_state().items()} == {2: True, 4: True}


@pytest.mark.parametrize(
    ("piece", "cause"),
    [
        ({"soup": 0.5, "states": [3]}, "from 1 to 2"),
        ({"rle": "o", "states": [0]}, "from 1"),
        ({"rle": "C"}, "C"),
    ],
)
def test_a_state_that_the_rule_lacks_is_refused(piece, cause):
    with pytest.raises(LifeglowError, match=f"a.toml, piece 1.*{cause}"):
        scene("Brian's Brain", piece)
