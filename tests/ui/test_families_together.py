"""Where the families of rules meet the game's older features."""

import pytest

from game.content.rule_catalogue import entries
from game.rules.family import Family, family_of
from game.rules.parse import parse_rule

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
