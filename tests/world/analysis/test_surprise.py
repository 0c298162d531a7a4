from collections import Counter
from random import Random

import pytest

from game.world.analysis import surprise
from game.world.analysis.surprise import Liveliness, judge_rule, surprising_rule
from game.world.rules.life import LIFE
from game.world.rules.parse import parse_rule


@pytest.mark.parametrize(
    ("rule", "verdict"),
    [
        ("B3/S23", Liveliness.LIVELY),
        ("B36/S23", Liveliness.LIVELY),
        ("B2/S", Liveliness.BOILS),
        ("B1357/S1357", Liveliness.BOILS),
        ("B/S", Liveliness.DIES),
        ("B3/S12345", Liveliness.FREEZES),
        ("B345678/S012345678", Liveliness.FILLS),
    ],
)
def test_known_rules_on_most_soups(rule, verdict):
    assert Counter(judge_rule(parse_rule(rule), seed) for seed in range(10))[verdict] >= 7


def test_picks_are_varied_and_mostly_lively_on_a_fresh_soup():
    picks = [surprising_rule(Random(seed)) for seed in range(20)]
    assert picks[0] == surprising_rule(Random(0))
    assert len(set(picks)) >= 18
    assert LIFE not in picks
    assert not any(0 in rule.birth for rule in picks)
    assert sum(len(rule.birth ^ LIFE.birth) + len(rule.survival ^ LIFE.survival) > 3 for rule in picks) >= 12
    assert sum(judge_rule(rule, 1) is Liveliness.LIVELY for rule in picks) >= 12


def test_the_search_ends_even_if_nothing_is_lively(monkeypatch):
    monkeypatch.setattr(
        surprise, "judge_rule", lambda rule, _: Liveliness.FREEZES if 2 in rule.birth else Liveliness.DIES
    )
    assert 2 in surprising_rule(Random(0)).birth
