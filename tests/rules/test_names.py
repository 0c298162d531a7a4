from collections import Counter

import pytest

from game.base.errors import LifeglowError
from game.rules.names import name_key, named_rules, refused_family, rule_name
from game.rules.parse import parse_rule


@pytest.mark.parametrize(
    ("name", "notation"),
    [
        ("pedestrian-life", "B38/S23"),
        ("Pulsar Life", "B3/S238"),
        ("Replicator 2", "B1357/S02468"),
        ("Replicator", "B1357/S1357"),
        ("2x2 2", "B3678/S1258"),
        ("Rings ’n’ Slugs", "B56/S14568"),
    ],
)
def test_a_rule_needs_no_page_to_have_a_name(name, notation):
    assert str(parse_rule(name)) == notation


def test_every_name_means_one_rule():
    meanings = {(name_key(name), each.rule) for each in named_rules() for name in each.names}
    assert max(Counter(key for key, _ in meanings).values()) == 1
    for each in named_rules():
        assert parse_rule(rule_name(each.rule)) == each.rule
        assert all(parse_rule(name) == each.rule and not refused_family(name) for name in each.names)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("tlife", "non-totalistic"),
        ("T-Life", "non-totalistic"),
        ("Brian's Brain", "Generations"),
        ("tHighLife", "rule table"),
        ("tDryLife", "rule table"),
        ("Life2", "rule table"),
    ],
)
def test_another_rules_name_is_not_taken_for_a_slip(name, cause):
    with pytest.raises(LifeglowError, match=cause) as refusal:
        parse_rule(name)
    assert "Did you mean" not in str(refusal.value)


def test_a_slip_in_a_name_without_a_page_is_helped():
    with pytest.raises(LifeglowError, match="Did you mean Pedestrian Life"):
        parse_rule("Pedestrain Life")
