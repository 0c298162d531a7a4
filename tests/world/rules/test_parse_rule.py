import pytest
from hypothesis import given

from game.base.errors import LifeglowError
from game.world.content.rule_catalogue import entries, entry_for
from game.world.rules.families.totalistic import TotalisticRule
from game.world.rules.life import HIGHLIFE, LIFE
from game.world.rules.names import rule_name
from game.world.rules.parse import parse_rule
from tests.strategies import rules


@pytest.mark.parametrize("text", ["B36/S23", "b36s23", "23/36", "S23/B36", " b63 / s32 ", "HIGH life"])
def test_spellings(text):
    assert parse_rule(text) == HIGHLIFE


@pytest.mark.parametrize("text", ["/2", "B2/S", "b2s"])
def test_an_empty_list(text):
    assert parse_rule(text) == TotalisticRule.of([2], [])


@given(rules)
def test_every_rule_reads_back(rule):
    assert parse_rule(str(rule)) == rule


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("B39/S23", "only 8 neighbours"),
        ("B33/S23", "3 twice"),
        ("B3/S2S3", "only one S"),
        ("B3/B23", "only one B"),
        ("B3//S23", "one /"),
        ("B3;S23", '";" does not belong'),
        ("HighLfe", "Did you mean HighLife"),
        ("345/2/257", "2 to 256 states"),
        ("B2-q/S12", "there is no 2q"),
        ("B2/S37H", "only 6 neighbours"),
        ("B2o/S2m34", "end the rule with H"),
        ("B5o/S2H", "5 takes no letters on hexagons"),
        ("B2o/S7H", "only 6 neighbours"),
        ("R5,C0,M1,S34..580,B34..45,NM", "only 121 squares"),
        ("R501,C0,M1,S34..58,B34..45,NM", "from 1 to 500"),
        ("MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDo", "86, 22 or 6"),
        ("NoSuchTable", "no rule file NoSuchTable.rule"),
        ("W256", "W0 to W255"),
        ("Rule -1", "W0 to W255"),
        ("W3x", "W0 to W255"),
        ("110", "write W110"),
    ],
)
def test_a_refusal_quotes_the_rule_and_gives_the_cause(text, cause):
    with pytest.raises(LifeglowError, match=cause) as refusal:
        parse_rule(text)
    assert text in str(refusal.value)


def test_every_name_in_the_catalogue_leads_to_its_own_entry():
    assert len(entries()) >= 2
    for entry in entries():
        assert entry_for(entry.rule) == entry
        for name in (entry.name, *entry.aliases):
            assert parse_rule(name.upper().replace("’", "'")) == entry.rule


def test_a_rule_without_a_name_goes_by_its_notation():
    assert rule_name(LIFE) == "Conway’s Life"
    assert rule_name(TotalisticRule.of([1, 8], [7])) == "B18/S7"
