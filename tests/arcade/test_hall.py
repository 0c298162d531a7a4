import json
import os
from pathlib import Path

import pygame
import pytest

from game.arcade.games import game_cards
from game.arcade.hall import Hall
from game.arcade.saves import ArcadeSaves
from game.cli import main
from tests import monkey

GAMES = [card.name for card in game_cards()]


def saves_file():
    path = Path(os.environ["LIFEGLOW_HOME"]) / "arcade.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


@pytest.mark.parametrize("game", GAMES)
def test_the_top_bar_leads_to_each_game_and_back(player, game):
    player.press("R")
    mine = player.cells
    player.click("arcade")
    player.click(f"play {game}")
    assert player.shell.screen.name == game and not player.app.frame.find("arcade")
    player.wait(0.4)
    assert not player.shell.screen.sheet
    player.press("Esc")
    player.click("Arcade")
    assert isinstance(player.shell.screen, Hall)
    player.press("Esc")
    assert player.shell.screen is None and player.cells == mine


def test_a_card_grows_into_its_game_and_a_double_click_makes_no_move(player):
    player.press("A")
    hall, place = player.app.frame.surface.copy(), player.pixel_of("card harvest")
    player.click("card harvest")
    screen, corner = player.shell.screen, pygame.Rect(0, 0, 200, 60)

    def shows_the_hall():
        now = player.app.frame.surface.subsurface(corner)
        return pygame.image.tobytes(now, "RGB") == pygame.image.tobytes(hall.subsurface(corner), "RGB")

    assert shows_the_hall() and player.app.frame.controls_at(place)[0].name == "zoom"
    player.wait(0.4)
    assert not screen.zoom and not shows_the_hall() and not player.app.frame.find("zoom")


def test_the_cards_move_unless_motion_is_reduced(player):
    def moves():
        before = player.app.frame.surface.copy()
        player.wait(1)
        return bytes(before.get_buffer()) != bytes(player.app.frame.surface.get_buffer())

    player.press("A")
    assert moves()
    player.shell.change_setting("reduced_motion", True)
    player.app.refresh()
    assert not moves()


def test_the_puzzles_card_begins_the_next_one(player):
    player.press("A")
    player.click("Puzzles")
    player.press("Enter")
    assert player.shell.screen is None and player.board.panel


@pytest.mark.parametrize("game", GAMES)
def test_play_opens_that_game_with_its_seed(monkeypatch, game):
    opened = []
    monkeypatch.setattr("game.app.play", opened.append)
    assert main(["--play", game, "--seed", "7"]) == 0
    assert (opened[0].game, opened[0].seed) == (game, 7)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--play", "chess"], "guard"),
        (["glider", "--play", "golf"], "pattern"),
        (["--play", "duel", "--rule", "Life"], "--rule"),
    ],
)
def test_play_refuses_what_does_not_go_with_it(capsys, words, cause):
    assert main(words) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("text", ["{", json.dumps({"version": 99, "games": {}})])
def test_saves_that_cannot_be_read_are_kept_and_told_of(start, game, text):
    saves_file().write_text(text)
    player = start(game=game)
    player.press("Enter")
    assert "arcade.json" in player.shell.screen.save_error
    assert [kept.read_text() for kept in saves_file().parent.glob("arcade.json.kept*")] == [text]


def test_two_windows_keep_each_others_games(start):
    first, second = start().shell.shared(ArcadeSaves), start().shell.shared(ArcadeSaves)
    first.change("guard", lambda saved: saved.update(a=1), "One")
    first.flush()
    second.change("golf", lambda saved: saved.update(b=2), "Two")
    second.flush()
    first.reload()
    assert (first.for_game("guard"), first.for_game("golf"), first.invitation) == (
        {"a": 1},
        {"b": 2},
        ("golf", "Two"),
    )


@pytest.mark.parametrize("game", GAMES)
def test_random_events_in_a_game_raise_nothing(start, tmp_path, game):
    assert f"{game.title()}Screen" in monkey.run(tmp_path, 400, 1, game)
