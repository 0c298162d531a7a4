"""The board's edges stay as the player chose them, and any change to them is announced."""

import pygame
import pytest

from game.base.grid import DEFAULT_GRID, PLANE, Edge, Grid, parse_grid
from game.world.content.library import find_entry

GUN = f"x = 36, y = 9, rule = B3/S23\n{find_entry('Glider gun').rle}!"


def paste(player, text):
    pygame.scrap.put_text(text)
    player.press("Ctrl+V")


def add(player, name):
    player.press("P")
    player.type(name)
    player.press("Enter")


def offer(player):
    notice = player.board.notices.current
    return notice.offer[0] if notice and notice.offer else None


@pytest.mark.parametrize("grid", [PLANE, *map(parse_grid, ["80x50:walls", "64x36:klein", "infx36"])], ids=str)
def test_a_new_tab_takes_the_front_tabs_grid(player, grid):
    player.session.set_grid(grid)
    player.press("Ctrl+T")
    player.click("new tab")
    assert [tab.session.world.grid for tab in player.shell.tabs.open] == [grid] * 3


def test_a_gun_pasted_into_a_new_tab_beside_an_endless_one_keeps_firing(player):
    player.press("Ctrl+3", "Ctrl+T")
    paste(player, GUN)
    player.press("Enter")
    player.world.step(900)
    assert player.world.population == 36 + 5 * 30


@pytest.mark.parametrize("keys", ["Ctrl+1", "Ctrl+2"])
@pytest.mark.parametrize("bring", [lambda p: add(p, "Glider gun"), lambda p: paste(p, GUN)])
@pytest.mark.parametrize("is_put_down_first", [True, False])
def test_a_gun_keeps_the_edges_and_offers_the_plane(player, keys, bring, is_put_down_first):
    player.press(keys)
    grid = player.world.grid
    bring(player)
    assert (player.world.grid, offer(player)) == (grid, "Go endless")
    assert "put it down" in player.notice
    if is_put_down_first:
        player.press("Enter")
        assert player.world.grid == grid and "put it down" not in player.notice
    player.click("offer")
    if not is_put_down_first:
        player.press("Enter")
    assert (player.world.grid, player.world.population, offer(player)) == (PLANE, 36, None)


@pytest.mark.parametrize("text", ["bo$2bo$3o!", "3o!"])
def test_a_pattern_that_is_content_on_a_grid_brings_no_offer(player, text):
    paste(player, text)
    assert player.notice == "Click, or press Enter, to put it down."


def test_a_pattern_that_only_just_fits_keeps_the_edges(player):
    player.session.set_grid(Grid(120, 68))
    paste(player, "2o115b2o$2o115b2o!")
    assert player.world.grid == Grid(120, 68)


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S"])
@pytest.mark.parametrize(
    ("width", "grid", "words"), [(90, Grid(96, 54), "96 × 54 wrapping grid"), (200, PLANE, "now endless")]
)
def test_a_pattern_that_does_not_fit_says_what_became_of_the_edges(player, rule, width, grid, words):
    paste(player, f"x = {width}, y = 1, rule = {rule}\n{width}o!")
    assert player.world.grid == grid and words in player.notice


def test_a_pattern_made_for_other_edges_offers_them(player):
    player.press("Ctrl+3")
    paste(player, "x = 20, y = 1, rule = B3/S23:T20,10\n20o!")
    assert player.world.grid == PLANE and "20 × 10 wrapping grid" in player.notice
    player.click("offer")
    player.press("Enter")
    assert (player.world.grid, player.world.population) == (Grid(20, 10, Edge.WRAPS), 20)


def test_show_alone_says_that_the_edges_have_gone(player):
    assert player.world.grid == DEFAULT_GRID
    player.press("P")
    player.type("Glider gun")
    player.press("Shift+Enter")
    assert player.world.grid == PLANE and "now endless" in player.notice


def test_a_picture_starts_with_the_front_tabs_edges(player, tmp_path):
    picture = pygame.Surface((12, 12))
    picture.fill("white", (2, 2, 4, 4))
    pygame.image.save(picture, tmp_path / "square.png")
    player.press("Ctrl+3")
    player.click((0, 0))
    player.send(pygame.Event(pygame.DROPFILE, file=str(tmp_path / "square.png")))
    player.press("Enter")
    assert (len(player.shell.tabs.open), player.world.grid) == (2, PLANE)


def test_the_offer_goes_when_the_player_changes_the_edges(player):
    paste(player, GUN)
    player.press("Ctrl+3")
    assert player.notice == "Click, or press Enter, to put it down."
