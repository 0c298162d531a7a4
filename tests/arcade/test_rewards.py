import pygame
import pytest

from game.arcade.games import all_rewards, total_stars
from game.arcade.harvest.bee_looks import LOOKS, draw_bee
from game.arcade.saves import ArcadeSaves
from game.learn.achievements import BestResult, record_win
from game.learn.activities import all_puzzles
from game.render.canvas import Canvas
from game.render.pixels.palette import COLOUR_SETS, NEWBORN, NIGHT, OLDEST, contrast, palette_for
from game.render.theme import theme_for
from game.session.storage.settings import Settings
from game.world.rules.parse import parse_rule


def win_stars(count):
    for puzzle, won in zip(all_puzzles(), range(0, count, 3), strict=False):
        record_win(puzzle.id, BestResult(min(3, count - won), 1), 1)


def open_rewards(player):
    player.press("A")
    player.click("rewards")


def usable(player):
    return [each.name for each in all_rewards() if player.app.frame.find(f"reward: {each.name}").on_click]


def test_the_total_counts_games_and_puzzles(player):
    win_stars(7)
    player.shell.shared(ArcadeSaves).change("duel", lambda saved: saved.update({"Chick stars": 2}), "")
    assert total_stars(player.shell) == 9


@pytest.mark.parametrize(
    ("stars", "names"),
    [(0, []), (3, ["Shades"]), (4, ["Shades", "Sunset"]), (8, ["Shades", "Sunset", "Wildfire bag"])],
)
def test_every_reward_shows_and_only_those_reached_can_be_used(player, stars, names):
    win_stars(stars)
    open_rewards(player)
    assert usable(player) == names


def test_the_puzzles_alone_can_unlock_everything(player):
    win_stars(3 * len(all_puzzles()))
    open_rewards(player)
    assert len(usable(player)) == len(all_rewards()) >= 12


def test_a_choice_lasts_and_a_second_click_takes_it_off(start):
    win_stars(4)
    player = start()
    open_rewards(player)
    player.click("reward: Sunset")
    player.click("reward: Shades")
    player.app.close()
    player = start()
    assert (player.app.frame.theme.palette, player.app.frame.theme.bee_look) == (
        COLOUR_SETS["sunset"],
        "shades",
    )
    player.shell.run("settings")
    player.app.refresh()
    player.click("more colours")
    player.click("reward: Sunset")
    assert player.app.frame.theme.palette == NIGHT


def test_a_new_reward_is_news_until_it_has_been_seen(start, monkeypatch):
    said, draw = [], Canvas.text
    monkeypatch.setattr(
        Canvas, "text", lambda canvas, text, *a, **k: said.append(text) or draw(canvas, text, *a, **k)
    )
    win_stars(5)
    player = start()
    open_rewards(player)
    assert "Unlocked: Sunset" in said
    player.app.close()
    said.clear()
    start().press("A")
    assert "3 more for Wildfire bag" in said and "Unlocked: Sunset" not in said


def test_stars_open_a_bag_without_a_win(player):
    win_stars(8)
    open_rewards(player)
    player.click("reward: Wildfire bag")
    assert (
        player.app.frame.find("bag: Wildfire").on_click
        and not player.app.frame.find("bag: HighLife").on_click
    )
    player.click("start")
    assert player.shell.screen.play.season.run.setup.bag == "Wildfire"


def test_every_look_differs_and_an_unknown_one_is_the_plain_bee():
    def picture(name):
        canvas = Canvas(pygame.Surface((30, 30)), 1, theme_for(Settings(bee_look=name)))
        draw_bee(canvas, (15, 15), 26)
        return pygame.image.tobytes(canvas.surface, "RGB")

    assert len(set(map(picture, LOOKS))) == len(LOOKS) and picture("from a later release") == picture("")


@pytest.mark.parametrize("palette", COLOUR_SETS.values(), ids=COLOUR_SETS)
def test_a_colour_set_shows_every_age_and_leaves_states_alone(palette):
    assert all(contrast(style.colour, palette.dead) >= 3 for style in palette.styles[NEWBORN : OLDEST + 1])
    rule = parse_rule("QuadLife")
    assert palette_for(rule, palette).states == palette_for(rule, NIGHT).states
