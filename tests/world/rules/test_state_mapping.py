from itertools import product

import pytest

from game.world.rules.conversion import state_mapping
from game.world.rules.families.rule_file import rule_from_text
from game.world.rules.parse import parse_rule

RULES = ["B3/S23", "/2/3", "345/2/256", "LifeHistory", "Immigration", "QuadLife", "WireWorld", "JvN29"]
RULES += ["LifeSuper"]


def test_what_was_alive_still_is_and_nothing_else_comes_to_life():
    for old, new in product(map(parse_rule, RULES), repeat=2):
        becomes = state_mapping(old, new)
        assert becomes[0] == 0 and max(becomes) < len(new.states)
        for state, after in zip(old.states, becomes, strict=False):
            assert new.states[after].is_alive == state.is_alive, (old, new, state)


@pytest.mark.parametrize(
    ("old", "new", "becomes"),
    [
        ("LifeHistory", "B36/S23History", [0, 1, 2, 3, 4, 5, 6]),
        ("LifeHistory", "345/2/8", [0, 1, 0, 1, 0, 1, 0]),
        ("345/2/5", "/2/3", [0, 1, 2, 0, 0]),
        ("/2/3", "LifeHistory", [0, 1, 0]),
        ("QuadLife", "Immigration", [0, 1, 2, 1, 2]),
        ("QuadLife", "LifeHistory", [0, 1, 1, 1, 1]),
    ],
)
def test_states_go_to_their_counterparts(old, new, becomes):
    assert state_mapping(parse_rule(old), parse_rule(new))[: len(becomes)] == becomes


def test_states_that_share_a_name_stay_apart_when_their_rule_file_is_recoloured():
    text = "@RULE Wires\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"
    text += "@NAMES\n1 wire\n2 wire\n3 wire\n"
    assert state_mapping(rule_from_text(text), rule_from_text(f"{text}@COLORS\n1 255 0 0\n"))[:4] == [
        0,
        1,
        2,
        3,
    ]
