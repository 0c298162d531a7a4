"""Where the families of rules meet the game's older features."""

import pytest

from game.world.content.rule_catalogue import entries
from game.world.rules.abilities import why_not_census
from game.world.rules.family import Family, family_of
from game.world.rules.parse import parse_rule

BOSCO = parse_rule("Bosco's Rule")
LARGER = {entry.name: entry.rule for entry in entries() if family_of(entry.rule) is Family.LARGER}


@pytest.mark.parametrize("name", LARGER)
def test_random_gives_a_soup_that_lives_under_a_wide_range(player, name):
    player.session.set_rule(LARGER[name])
    for seed in range(6):
        player.session.randomise(seed)
        player.world.step(100)
        assert player.world.population


def test_a_density_chosen_under_bosco_stays_with_bosco(player):
    player.session.set_rule(BOSCO)
    player.press("R")
    assert player.world.population / (64 * 36) == pytest.approx(0.48, abs=0.06)
    player.click("density")
    player.click("10% alive")
    assert player.world.population / (64 * 36) == pytest.approx(0.1, abs=0.04)
    player.click("density")
    player.click("To suit this rule")
    assert player.session.soup_density == BOSCO.soup_density
    player.press("Ctrl+N")
    assert player.session.soup_density == 0.25


@pytest.mark.parametrize(
    ("typed", "meant"), [("ant", "Langtons-Ant"), ("life", "Life"), ("anti", "AntiLife")]
)
def test_a_whole_word_of_a_name_is_found_first(player, typed, meant):
    player.press("U")
    player.type(typed)
    player.press("Enter")
    assert player.world.rule == parse_rule(meant)


def test_a_search_for_hexagons_finds_those_of_every_family(player):
    player.press("U")
    player.type("hexagons")
    assert player.app.frame.find("rule: Honeycomb") and player.app.frame.find("rule: Hex Embers")


@pytest.mark.parametrize(("rule", "kin"), [("Star Wars", "Brian’s Brain"), ("B2/S34H", "Hex Snowflake")])
def test_side_by_side_offers_the_rules_own_family(player, rule, kin):
    player.session.set_rule(parse_rule(rule))
    player.press("B")
    player.click(f"Beside {kin}")
    assert player.board.side_by_side


def test_a_refusal_calls_a_rule_what_the_top_bar_does(player):
    player.session.set_rule(parse_rule("345/2/4"))
    player.press("R", "Shift+K")
    assert player.notice.startswith("Star Wars has 4 states")
    assert why_not_census(BOSCO).startswith("Bosco’s Rule has a range of 5")
    assert why_not_census(parse_rule("1/7/9")).startswith("1/7/9 has 9 states")


def test_a_narrow_top_bar_gives_up_a_name_only_for_a_spelling_that_fits(player, monkeypatch):
    player.resize((800, 600))
    player.session.set_rule(parse_rule("Langtons-Loops"))
    drawn, frame = [], type(player.app.frame)
    text = frame.text
    monkeypatch.setattr(frame, "text", lambda *given, **more: drawn.append(given[1]) or text(*given, **more))
    player.app.refresh()
    assert "Langton’s Loops" in drawn and "Langtons-Loops" not in drawn
