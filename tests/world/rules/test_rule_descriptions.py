import re
from itertools import product

import pytest
from hypothesis import given

from game.world.rules.families.elementary import ElementaryRule
from game.world.rules.parse import parse_rule
from tests.strategies import rules


def update(rule):
    text = rule.describe().update.removeprefix("next = ")
    return compile(text.replace("xor", "^").replace(" = ", " == "), "formula", "eval")


def test_every_line_formula_computes_its_rule():
    for rule in map(ElementaryRule, range(256)):
        code = update(rule)
        for left, centre, right in product([False, True], repeat=3):
            squares = {"left": left, "centre": centre, "right": right}
            assert eval(code, squares) == rule.lives(left, centre, right), rule


@given(rules)
def test_a_grid_formula_computes_its_rule(rule):
    for alive, n in product([False, True], range(9)):
        assert eval(update(rule), {"alive": alive, "empty": not alive, "n": n}) == rule.lives(alive, n)


def test_no_two_line_rules_read_alike():
    sentences = {ElementaryRule(number).describe().summary for number in range(256)}
    assert len(sentences) == 256
    assert not any(re.search(r"[0-9]|True|False", sentence) for sentence in sentences)


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("B36/S23", "life if it has 3 or 6 neighbours. A live square survives if it has 2 or 3 neighbours,"),
        ("B/S", "No empty square ever comes to life. A live square always dies at the next step."),
        ("B012345678/S012345678", "Every empty square comes to life. A live square never dies."),
        ("B1/S0", "if it has exactly 1 neighbour. A live square survives if it has no neighbours,"),
        ("B1357/S1357", "if it has 1, 3, 5 or 7 neighbours, whether or not it is alive now."),
        ("W184", "if its left neighbour is alive. A live square survives if its right neighbour is alive"),
    ],
)
def test_words(rule, words):
    assert words in parse_rule(rule).describe().summary


@pytest.mark.parametrize(
    ("rule", "difference"),
    [
        ("B3/S23", "This is Life."),
        ("B36/S23", "Also born with 6 neighbours."),
        ("B/S12", "Not born with 3 neighbours. Also survives with 1 neighbour. Does not survive with 3"),
        ("W90", "left and right count alike"),
        ("W30", "tells left from right"),
    ],
)
def test_against_life(rule, difference):
    assert difference in parse_rule(rule).describe().compared_with_life


def test_a_death_between_two_survivals_is_neither_loneliness_nor_crowding():
    deaths = {case.name: case.caption for case in parse_rule("B3/S25").describe().cases if not case.becomes}
    assert deaths == {
        "Loneliness": "Dies with 0 or 1 neighbours",
        "Crowding": "Dies with 6 or more neighbours",
        "Death": "Dies with 3 or 4 neighbours",
    }
