from collections import Counter

import pytest

from game.base.errors import LifeglowError
from game.world.rules import names
from game.world.rules.names import name_key, named_rules, rule_name
from game.world.rules.parse import parse_rule


@pytest.mark.parametrize(
    ("name", "notation"),
    [
        ("pedestrian-life", "B38/S23"),
        ("Pulsar Life", "B3/S238"),
        ("Replicator 2", "B1357/S02468"),
        ("Replicator", "B1357/S1357"),
        ("2x2 2", "B3678/S1258"),
        ("Rings ’n’ Slugs", "B56/S14568"),
        ("T-Life", "B3/S2-i34q"),
        ("Brian's Brain", "/2/3"),
        ("bosco's rule", "R5,C0,M1,S34..58,B34..45,NM"),
        ("HighLifeHistory", "B36/S23History"),
        ("just friends history", "B2-a/S12History"),
        ("Conway's Life History", "LifeHistory"),
    ],
)
def test_a_rule_needs_no_page_to_have_a_name(name, notation):
    assert str(parse_rule(name)) == notation


@pytest.mark.parametrize("name", ["LifeHistory", "HighLifeHistory", "Day & Night History", "B3/S2History"])
def test_a_history_rule_is_called_after_its_base(name):
    assert rule_name(parse_rule(name)) == name


def test_every_name_means_one_rule():
    meanings = {(name_key(name), each.rule) for each in named_rules() for name in each.names}
    assert max(Counter(key for key, _ in meanings).values()) == 1
    for each in named_rules():
        assert parse_rule(rule_name(each.rule)) == each.rule
        assert rule_name(each.rule) != str(each.rule) or str(each.rule) in each.names
        assert all(parse_rule(name) == each.rule for name in each.names)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("tDotLife", "rule"),
        ("Star WarsHistory", "rule"),
        ("Rule 30 History", "rule"),
        ("Life2", "rule"),
    ],
)
def test_another_rules_name_is_not_taken_for_a_slip(name, cause):
    with pytest.raises(LifeglowError, match=cause) as refusal:
        parse_rule(name)
    assert "Did you mean" not in str(refusal.value)


def test_a_slip_in_a_name_without_a_page_is_helped():
    with pytest.raises(LifeglowError, match="Did you mean Pedestrian Life"):
        parse_rule("Pedestrain Life")


@pytest.fixture
def only_page(tmp_path, monkeypatch):
    """Return the path of the catalogue's only page, which the test writes."""
    path = tmp_path / "page.toml"
    monkeypatch.setattr(names, "_page_paths", lambda: [path])
    for lookup in ("_name_of", "_rule_with_key"):
        monkeypatch.setattr(names, lookup, getattr(names, lookup).__wrapped__)
    return path


@pytest.mark.parametrize(
    "text",
    [
        'how = "It dies."\nrule = "B8/S7"\nname = "Café Noir"',
        "summary = '''\nhow = what?'''\nname='Café Noir'\nrule='B8/S7'",
        'name = "Caf\\u00e9 Noir"\nrule = "B8\\u002fS7"',
    ],
)
def test_a_page_names_its_rule_however_its_toml_is_laid_out(only_page, text):
    only_page.write_text(text, encoding="utf-8")
    assert str(parse_rule("café-noir")) == "B8/S7"
    assert rule_name(parse_rule("B8/S7")) == "Café Noir"


def test_a_lookup_does_not_parse_a_page_that_cannot_match(only_page):
    only_page.write_text("This is not TOML.", encoding="utf-8")
    assert rule_name(parse_rule("Pulsar Life")) == "EightLife"
