"""A new player is led on, and what they make is counted."""

import shutil

import pytest

from game.session.storage.collection import add_to_collection, read_collection
from game.ui.guide import STENCIL
from game.workshop import soup_search
from game.world.content.glossary import APGCODE, CENSUS, SOUP
from game.world.content.library import find_entry
from game.world.rules.life import LIFE
from tests.release import FIRST

BLINKER, BEEHIVE, GLIDER = "xp2_7", "xs6_696", "xq4_153"
ROW = (-8, 11), (-6, 11)  # clear of all on the welcome board


def draw(player, *path):
    player.drag(*path)
    player.wait_for_jobs()


def run(player, seconds):
    player.wait(seconds)
    player.wait_for_jobs()


def test_each_line_follows_from_what_was_done(start):
    player = start(window=(800, 600))
    run(player, 3)
    assert "three squares" in player.notice and read_collection(LIFE) == []
    draw(player, *ROW)
    assert "You made a blinker" in player.notice
    player.click("offer")
    assert player.board.shows_why and "1 neighbour" in player.notice
    player.click("offer")
    player.click("offer")
    assert "Five can fly" in player.notice
    cross = player.app.frame.find("dismiss").rect.x
    player.click("offer")
    assert player.app.frame.find("dismiss").rect.x == cross  # or a double click would end the hints
    draw(player, (5, 0))
    assert "rub it out" in player.notice
    for square in [(5, 0), *STENCIL]:
        draw(player, square)
    assert "You made a glider" in player.notice
    player.click("offer")
    run(player, 7.5)
    assert player.board.view.camera.fitted and read_collection(LIFE) == [BLINKER, GLIDER]
    assert "Learn" in player.notice
    player.click("offer")
    assert player.shell.screen
    player.shell.show_own_board()
    player.wait(1)
    assert player.notice == ""


def test_the_next_start_goes_on_but_no_step_is_asked_for_a_fourth_time(start):
    player = start()
    draw(player, *ROW)
    asked = []
    for _ in range(4):
        asked.append("Why" in player.notice)
        player.app.close()
        player = start()
    assert asked == [True, True, True, False]


def test_closing_ends_it_until_the_menu_brings_it_back(start):
    start().click("dismiss")
    player = start()
    assert player.notice == ""
    player.press("F10")
    player.click("First steps")
    assert "three squares" in player.notice


def test_it_steps_back_for_a_player_who_goes_their_own_way(start):
    player = start()
    player.press("R")
    assert player.notice == ""
    player.press("C")
    draw(player, *ROW)
    assert "Press Play to see it blink" in player.notice


def test_a_blinker_that_was_hit_is_shown_as_it_was_made(start):
    player = start()
    draw(player, (-4, 7), (-2, 7))
    run(player, 4)
    player.click("why")
    assert {(-4, 7), (-3, 7), (-2, 7)} <= player.cells and "1 neighbour" in player.notice


def test_somebody_with_a_world_from_before_is_not_led(start, home):
    (home / "worlds").mkdir(parents=True)
    shutil.copy(FIRST / "world-1.lifeglow", home / "worlds")
    player = start()
    assert "Welcome back" in player.notice
    player.wait(20, frame=1)
    assert player.notice == ""


@pytest.mark.parametrize(
    ("path", "code"),
    [
        (ROW, BLINKER),
        ([(-8, 11), (-7, 10), (-6, 10), (-5, 11), (-6, 12), (-7, 12)], BEEHIVE),
        ([(-9, 11), (-6, 11)], BEEHIVE),  # it grows into one
        ([(-8, 10), (-7, 11), (-7, 12), (-9, 12)], GLIDER),
    ],
)
def test_a_drawing_on_the_running_welcome_board_is_counted_and_cheered(start, path, code):
    player = start()
    player.press("Esc")
    draw(player, *path)
    run(player, 0.5)
    assert read_collection(LIFE) == [code] and player.notice.startswith("New in your collection")


def test_a_shape_counts_across_the_wrap_and_is_cheered_once(player):
    for square in (31, 0), (-32, 0), (-31, 0):
        draw(player, square)
    assert read_collection(LIFE) == [BLINKER]
    player.press("Esc")
    draw(player, *ROW)
    assert player.notice == ""


def test_what_was_only_put_down_or_brushed_against_is_not_counted(player):
    cells = find_entry("Pulsar").cells.centred_on() | find_entry("Glider").cells.centred_on((20, 0))
    player.session.change_cells("pasting", lambda _: cells)
    draw(player, (18, -3))
    player.press("S")
    assert read_collection(LIFE) == []
    player.press("Ctrl+Z", "Ctrl+Z", "Ctrl+3", "Space")
    run(player, 1)
    player.press("N")
    assert player.board.panel.census.objects and read_collection(LIFE) == []


def test_search_finds_are_apart_and_the_released_collection_stays_whole(
    player, home, monkeypatch, screen_text
):
    shutil.copy(FIRST / "collection-1.json", home / "collection.json")
    monkeypatch.setattr(soup_search, "_SIZES", (20,))
    monkeypatch.setattr(soup_search, "randrange", lambda _: 5)
    player.press("Shift+N", "Enter")
    player.wait_for_jobs()
    assert APGCODE in " ".join(screen_text(player))
    assert read_collection(LIFE) == ["xs4_33", GLIDER] and BLINKER in read_collection(LIFE, by_search=True)
    player.press("Esc", "Shift+C")
    assert any(line.startswith("2 yours") for line in screen_text(player))
    assert add_to_collection(LIFE, [BLINKER]) == [BLINKER]


@pytest.mark.parametrize(("answer", "generation"), [("cancel", 0), ("Count it as it is", 0), ("Run on", 2)])
def test_census_asks_before_it_runs_a_paused_world_on(player, screen_text, answer, generation):
    draw(player, (0, 0), (3, 0))
    player.press("N")
    player.wait(0.3)
    assert player.world.generation == 0 and CENSUS in " ".join(screen_text(player))
    player.click(answer)
    player.wait(0.3)
    assert player.world.generation == generation and (player.board.panel is None) == (answer == "cancel")


def test_census_of_a_settled_world_has_nothing_to_ask(player):
    draw(player, *ROW)
    player.press("N")
    assert player.overlay is None and player.board.panel


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("U", "B3/S23 is short for: Born with 3 neighbours, Survives with 2 or 3"),
        ("U", SOUP),
        ("Shift+N", SOUP),
    ],
)
def test_a_screen_explains_its_words(start, screen_text, key, words):
    player = start(window=(800, 600))
    player.press(key)
    assert words in " ".join(screen_text(player))
