import pygame
import pytest

from game.base.grid import Grid
from game.render.canvas import Canvas
from game.world.content.rule_catalogue import entries
from game.world.patterns.starts import single_cell_start
from game.world.rules import family as families
from game.world.rules.families.elementary import ElementaryRule
from game.world.rules.life import HIGHLIFE, LIFE
from game.world.rules.parse import parse_rule
from tests import reference
from tests.world.rules.test_adding_a_family import Parity


@pytest.fixture
def shown(monkeypatch):
    """Gives the words on a player's screen."""

    def read(player):
        words, text = [], Canvas.text
        with monkeypatch.context() as patch:
            patch.setattr(Canvas, "text", lambda self, t, *a, **k: words.append(t) or text(self, t, *a, **k))
            player.app.draw()
        return " ".join(words)

    return read


def test_switches_make_a_rule_with_no_name_and_say_it_in_words(player, shown):
    player.press("R", "U")
    before = player.cells
    player.click("Born with 5")
    player.click("Survives with 7")
    assert "A rule with no name" in shown(player) and "3 or 5" in shown(player)
    assert player.world.rule == LIFE
    player.click("use")
    assert (str(player.world.rule), player.cells) == ("B35/S237", before)


@pytest.mark.parametrize("spelling", ["B36/S23", "b36s23", "23/36", "HIGHLIFE"])
@pytest.mark.parametrize("field", ["search", "notation"])
def test_a_typed_rule_is_used(player, field, spelling):
    player.press("U")
    player.click(field)
    player.type(spelling)
    player.press("Enter")
    assert (player.world.rule, player.overlay) == (HIGHLIFE, None)


def test_a_pasted_rule_is_used(player):
    player.press("U")
    pygame.scrap.put_text(" B2/S\r\n")
    player.press("Ctrl+V", "Enter")
    assert str(player.world.rule) == "B2/S"


@pytest.mark.parametrize(("text", "cause"), [("B39/S23", "9"), ("345/2/x", "number of states")])
@pytest.mark.parametrize("field", ["search", "notation"])
def test_a_bad_rule_gets_a_message_and_changes_nothing(player, shown, field, text, cause):
    player.press("U")
    player.click(field)
    player.type(text)
    player.press("Enter")
    assert cause in shown(player).replace(text, "")
    assert player.world.rule == LIFE and player.overlay


def test_a_surprise_can_be_starred_and_is_there_at_the_next_start(start):
    player = start()
    player.press("U")
    player.click("surprise")
    player.click("star")
    player.click("use")
    later = start()
    later.press("U")
    later.click(next(c.name for c in later.app.frame.controls if c.name.startswith("rule: ")))
    later.click("use")
    assert later.world.rule == player.world.rule


def test_every_page_draws_and_its_first_start_runs(start):
    player = start(window=(800, 600))
    for entry in entries():
        player.press("U")
        player.click(f"rule: {entry.name}")
        player.click(f"start: {entry.starts[0].label}")
        assert player.world.rule == entry.rule and player.session.running != player.board.view.camera.close_up


def test_the_help_follows_the_rule(player, shown):
    player.session.set_rule(HIGHLIFE)
    player.press("F1")
    assert "Born with 3 or 6" in shown(player)


def test_a_b0_world_says_when_its_background_is_lit(player, shown):
    player.drag((0, 0), (2, 0))
    player.session.set_rule(parse_rule("B03/S23"))
    assert "background is dark" in shown(player)
    player.press("S")
    assert "background is lit" in shown(player) and player.world.population < 15
    before = player.cells
    player.click((20, 10))
    player.session.set_grid(Grid(80, 80))
    assert player.cells == before | {(20, 10)} and "background is lit" in shown(player)
    player.session.set_rule(parse_rule("B3/S23"))
    assert player.cells == before | {(20, 10)} and "background" not in shown(player)


def test_a_literal_b0_world_is_exact_and_says_when_it_is_shown_inverted(player, shown):
    rule = parse_rule("B03/S23")
    player.drag((0, 0), (2, 0))
    expected = reference.step(player.cells, rule, player.world.grid)
    player.session.set_rule(parse_rule("B03/S23Literal"))
    player.press("S")
    assert player.cells == expected and "inverted" in shown(player)
    player.click((20, 10))
    assert player.cells == expected - {(20, 10)}
    player.press("S")
    assert "inverted" not in shown(player)


def test_the_gallery_leads_to_a_rule_whose_pictures_flip(player):
    player.press("U")
    player.click("gallery")
    player.click("Rule 26")
    player.click("case 6")
    player.click("use")
    assert player.world.rule == ElementaryRule(90) and player.world.population == 1


def test_the_controls_work_in_one_dimension(player):
    player.session.load(single_cell_start(ElementaryRule(90), Grid(64, 36)))
    player.press("S", "+")
    assert player.cells == {(0, 19), (-1, 20), (1, 20)}
    player.press("C")
    player.drag((3, -5), (4, 2))
    assert player.cells == {(3, 20), (4, 20)}
    player.press("R")
    assert {y for _, y in player.cells} == {20}


def test_the_list_scrolls_only_when_the_current_rule_is_out_of_sight(player):
    player.session.set_rule(HIGHLIFE)
    player.press("U")
    player.send()
    first = player.app.frame.find("rule: Conway’s Life")
    assert first.visible == first.rect


def test_a_new_family_is_chosen_drawn_on_run_explained_and_saved(player, start, shown, monkeypatch):
    monkeypatch.setattr(families, "RULE_CLASSES", (*families.RULE_CLASSES, Parity))
    player.press("U")
    player.type("parity")
    assert "Odd lives." in shown(player)
    player.press("Enter")
    player.click((0, 0))
    player.press("S", "F1", "Esc", "W")
    player.move((1, 1))
    assert "It looks at 25 squares." in shown(player)
    player.app.close()
    assert start().cells == {(0, -2), (-2, 0), (2, 0), (0, 2)}
