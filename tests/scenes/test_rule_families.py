import pygame
import pytest

from game.base.grid import Grid
from game.session.storage.own_rules import favourites
from game.world.analysis.next_step import explain
from game.world.patterns.starts import random_start
from game.world.rules.editing import rule_in_family
from game.world.rules.family import Family, family_of
from game.world.rules.life import LIFE
from game.world.rules.parse import parse_rule
from tests.scenes.test_rule_catalogue_screen import shown  # noqa: F401


def choose(player, family):
    player.click("family")
    player.click(family.title)


def test_lifes_page_hides_the_shapes_until_asked_and_they_lead_to_letters(player):
    player.press("U")
    assert player.app.frame.find("Survives with 2a") is None
    for name in ("more changes", "Survives with 2i", "Shapes of 4", "Survives with 4q", "use"):
        player.click(name)
    assert str(player.world.rule) == "B3/S2-i34q"


def test_hexagons_and_states_are_reached_from_life(player):
    player.press("U")
    for name in ("more changes", "Neighbours: Hexagons", *["States: one more"] * 2):
        player.click(name)
    player.click("use")
    assert str(player.world.rule) == "23/3/4H"


def test_the_range_slider_keeps_the_shares_and_the_wheel_only_scrolls(player):
    player.session.set_rule(parse_rule("R1,C0,M1,S3..4,B3..3,NM"))
    player.press("U")
    player.click("Range")
    for _ in range(15):  # from 19, in the middle of the slider
        player.click("Range: one less")
    player.wheel("Range", -1)
    player.click("use")
    assert str(player.world.rule) == "R4,C0,M1,S27..36,B27..27,NM"


def test_lists_and_outlines_are_reached_by_clicking(player):
    player.session.set_rule(parse_rule("R1,C0,M1,S3..4,B3..3,NM"))
    player.press("U")
    for name in ("Born with 6", "Outline: Star", "Range: one more"):
        player.click(name)
    player.click("use")
    assert str(player.world.rule) == "R2,C0,S4-6,B6,12,N*"


def test_a_long_spelling_is_pasted_whole_and_kept_as_a_favourite(player):
    spelling = f"{rule_in_family(Family.MAP, LIFE)}History"
    player.press("U")
    player.click("notation")
    pygame.scrap.put_text(spelling)
    player.press("Ctrl+V")
    player.click("star")
    player.click("use")
    assert [str(rule) for rule in (player.world.rule, *favourites())] == [spelling] * 2


def test_a_surprise_stays_in_the_family_or_says_that_it_cannot(player, shown):  # noqa: F811
    player.press("U")
    choose(player, Family.VON_NEUMANN)
    player.click("surprise")
    assert "only rule of its family" in shown(player)
    choose(player, Family.GENERATIONS)
    player.click("surprise")
    player.click("use")
    assert family_of(player.world.rule) is Family.GENERATIONS


@pytest.mark.parametrize("family", [family for family in Family if family is not Family.ONE_DIMENSION])
def test_the_page_help_and_show_me_why_speak_of_the_family(player, shown, family):  # noqa: F811
    rule = rule_in_family(family, LIFE)
    player.session.load(random_start(rule, Grid(32, 18), seed=1))
    player.press("U")
    assert family.title in shown(player)
    player.press("Esc", "F1")
    assert f"has {len(rule.neighbourhood.offsets)} neighbours" in shown(player)
    player.press("Esc", "W")
    player.move((0, 0))
    assert explain(player.world, (0, 0)) in shown(player)
