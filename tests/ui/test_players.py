"""Players who share one copy of the game, in the window."""

import gc
import json
import threading
import weakref

import pygame
import pytest

from game.arcade.saves import ArcadeSaves
from game.base.errors import LifeglowError
from game.base.grid import PLANE
from game.base.resources import ASSETS, current_player_number
from game.session.storage.collection import add_to_collection, read_collection
from game.session.storage.players import add_player, current_player, list_players, removed_players
from game.ui.shutdown import switch_player
from game.world.patterns.files import parse_pattern
from game.world.rules.life import LIFE


def open_players(player):
    player.click("menu")
    player.click("Players")


def add(player, name):
    player.click("add player")
    player.type(name)
    player.press("Enter")


def switch(player, number):
    player.click("players")
    player.click(f"player {number}")


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def shared(player):
    """The first player has drawn one cell, and Ben has been added."""
    player.click((2, 3))
    open_players(player)
    add(player, "Ben")
    player.press("Esc")
    return player


def test_one_player_is_never_asked_or_named(start, home, screen_text):
    player = start()
    assert player.app.frame.find("play") and not player.app.frame.find("players")
    player.app.close()
    assert not list(home.glob("players*"))


def test_each_player_has_their_own_world_and_the_screen_names_them(shared, screen_text):
    assert "Player 1" in screen_text(shared)
    switch(shared, 2)
    assert "Ben" in screen_text(shared) and shared.app.window.title.endswith("Ben – Lifeglow")
    shared.press("C", "Esc")
    shared.click((5, 5))
    switch(shared, 1)
    assert shared.cells == {(2, 3)}
    switch(shared, 2)
    assert shared.cells == {(5, 5)}
    shared.press("A")
    assert "Ben" in screen_text(shared)


def test_the_start_asks_and_touches_nothing_until_someone_is_chosen(shared, start, home, screen_text):
    shared.app.close()
    before = files_in(home)
    player = start()
    player.press("Esc", "Space", "F11", "F8", "K", "Ctrl+V", "Ctrl+N")
    player.app.frame.find("outside").on_click()
    player.send(pygame.Event(pygame.DROPFILE, file=str(ASSETS / "welcome.rle")))
    player.send(pygame.Event(pygame.DROPCOMPLETE))
    player.wait(5)
    assert {"Who is playing?", "Choose a player first, and then drop it again."} <= set(screen_text(player))
    player.press("Ctrl+Q")
    player.app.close()
    assert player.shell.should_quit and files_in(home) == before


@pytest.mark.parametrize(
    "choose",
    [
        lambda player: player.click("player 1"),
        lambda player: player.click("player 1", touch=True),
        lambda player: player.press("→", "Enter"),
        lambda player: player.press("P", "Enter"),
    ],
    ids=["mouse", "touch", "arrows", "initial"],
)
def test_a_player_is_chosen_at_the_start(shared, start, choose):
    shared.app.close()
    choose(player := start())
    assert (current_player_number(), player.cells, player.session.running) == (1, {(2, 3)}, False)


def test_enter_shows_whom_it_would_choose_first(start):
    add_player("Ben")
    player = start()
    player.press("Enter")
    assert player.app.frame.shows_focus("player 2")
    player.press("Enter")
    assert current_player().name == "Ben"


def test_a_double_click_on_a_name_draws_nothing(shared, start):
    shared.app.close()
    player = start()
    position = player.pixel_of("player 1")
    for clicks in (1, 2):
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            player.send(pygame.Event(kind, pos=position, button=1, clicks=clicks))
    assert player.cells == {(2, 3)}
    player.click((5, 5), clicks=1)
    player.click((6, 5), clicks=2)
    assert player.cells == {(2, 3), (5, 5), (6, 5)}


def test_thirty_players_fit_the_smallest_window(start):
    for number in range(29):
        add_player(f"Pupil {number}")
    frame = start(window=(800, 600)).app.frame
    tiles = [control for control in frame.controls if control.name.startswith("player ")]
    assert len(tiles) == 30 and all(tile.visible.height == tile.rect.height >= 40 for tile in tiles)


def test_the_main_menu_fits_the_smallest_window(start):
    player = start(window=(800, 600))
    player.click("menu")
    assert player.app.frame.rect.contains(player.app.frame.find("menu panel").rect)


def test_the_longest_counters_clear_the_buttons_beside_a_name(shared):
    shared.resize((800, 600))
    shared.session.load(
        parse_pattern(b"#CXRLE Gen=99999\nx = 99999, y = 1\n99999o!", "row").snapshot(grid=PLANE)
    )
    shared.app.refresh()
    frame = shared.app.frame
    assert frame.find("Gen").tip.endswith("99,999") and frame.find("Alive").tip.endswith("99,999")
    assert frame.find("arcade").rect.right <= frame.find("Gen").rect.left


def test_the_command_lines_pattern_opens_for_whoever_is_chosen_and_only_them(shared, start):
    shared.app.close()
    player = start(pattern=parse_pattern(b"x = 3, y = 1\n3o!", "row"))
    player.click("player 2")
    assert player.world.population == 3
    switch(player, 1)
    assert (player.cells, len(player.shell.tabs.open)) == ({(2, 3)}, 1)


def test_the_command_lines_game_and_lesson_open_for_whoever_is_chosen(start):
    add_player("Ben")
    player = start(game="golf")
    player.click("player 2")
    assert (player.shell.screen.name, current_player().name) == ("golf", "Ben")
    player.app.close()
    player = start(activity=min((ASSETS / "lessons").glob("*.toml")))
    player.click("player 2")
    assert player.board is not player.shell.own_board and player.board.panel


def test_learn_leads_to_the_players(player):
    player.press("K")
    player.click("players")
    add(player, "Ben")
    player.press("Enter")
    assert (current_player().name, player.overlay) == ("Ben", None)


def test_a_half_done_puzzle_waits_for_its_own_player(shared):
    def begin():
        shared.press("K")
        shared.click("Puzzles")
        shared.click("begin: stand-still")
        return shared.cells

    start = begin()
    shared.click((0, 0))
    drawn = shared.cells
    switch(shared, 2)
    assert begin() == start != drawn
    switch(shared, 1)
    assert begin() == drawn


def test_renaming_refuses_a_taken_name_and_shows_at_once(shared, screen_text):
    open_players(shared)
    shared.click("Rename")
    shared.click("player 1")
    shared.type(" ben")
    shared.press("Enter")
    assert any("already a player called Ben" in line for line in screen_text(shared))
    shared.press("Ctrl+A")
    shared.type("Ada")
    shared.press("Enter", "Esc")
    assert "Ada" in screen_text(shared) and shared.cells == {(2, 3)}


def test_removing_asks_and_can_be_undone(shared, start):
    switch(shared, 2)
    open_players(shared)
    shared.click("Remove")
    shared.click("player 2")
    assert "Ben is playing now" in shared.overlay.error
    shared.click("player 1")
    shared.click("cancel")
    assert removed_players() == []
    shared.click("player 1")
    shared.click("accept")
    shared.app.close()
    player = start()
    assert current_player().name == "Ben" and player.shell.shown_player is None
    open_players(player)
    player.click("Bring back")
    player.click("player 1")
    player.press("Enter", "Enter")
    assert player.cells == {(2, 3)}


def test_a_slow_writer_finishes_in_the_old_players_folder(shared, home):
    saves, is_flushing = shared.shell.shared(ArcadeSaves), threading.Event()
    flush = saves.flush
    saves.flush = lambda: (is_flushing.set(), flush())
    saves.in_background(lambda: is_flushing.wait(60))
    saves.change("golf", lambda table: table.update(best=7), "Golf is waiting.")
    switch(shared, 2)
    assert json.loads((home / "arcade.json").read_text())["games"]["golf"] == {"best": 7}
    assert shared.shell.shared(ArcadeSaves).for_game("golf") == {}


def test_a_job_that_outlives_its_player_stores_nothing_for_the_next(shared):
    has_switched = threading.Event()
    job = shared.shell.jobs.start(
        None, lambda _: has_switched.wait(60) and add_to_collection(LIFE, ["xs4_33"]), print, wait=0
    )
    switch(shared, 2)
    has_switched.set()
    job.wait()
    assert read_collection(LIFE) == []


def test_work_that_cannot_be_saved_is_asked_about_and_never_goes_to_the_next_player(
    shared, home, monkeypatch
):
    def refuse(path, data):
        raise LifeglowError("The disk is full.")

    with monkeypatch.context() as full_disk:
        full_disk.setattr("game.session.storage.records.write_atomically", refuse)
        with pytest.raises(LifeglowError):
            add_to_collection(LIFE, ["xs4_33"])
        switch(shared, 2)
        assert (shared.overlay.title, current_player_number()) == ("Switch without saving?", 1)
        shared.click("Switch anyway")
    shared.shell.autosave.flush()
    assert (current_player_number(), read_collection(LIFE)) == (2, [])
    switch(shared, 1)
    shared.shell.autosave.flush()
    assert "xs4_33" in (home / "collection.json").read_text()


def test_a_player_who_cannot_be_opened_leaves_the_old_one_playing(shared, home, monkeypatch):
    def refuse(options):
        raise LifeglowError("There is no room.")

    monkeypatch.setattr("game.app.start_up", refuse)
    switch(shared, 2)
    assert (current_player_number(), shared.notice, shared.cells) == (1, "There is no room.", {(2, 3)})


def test_the_old_shell_is_freed(shared):
    shared.press("P", "Esc", "K", "Esc", "A", "Esc")
    old, new = weakref.ref(shared.shell), []
    switch_player(shared.shell, list_players()[1], new.append)
    shared.send()
    gc.collect()
    assert (old(), new) == (None, [shared.shell])


def test_a_new_player_takes_only_the_settings_that_suit_the_computer(shared):
    for name, value in {"muted": True, "colours": "light", "pupil_name": "Ada"}.items():
        shared.shell.change_setting(name, value)
    switch(shared, 2)
    settings = shared.shell.settings()
    assert (settings.muted, settings.colours, settings.pupil_name) == (True, "night", "")
    shared.press("F8")
    switch(shared, 1)
    assert shared.shell.settings().muted
    switch(shared, 2)
    assert not shared.shell.settings().muted


def test_a_damaged_list_loses_only_the_names(shared, start, home, screen_text):
    shared.app.close()
    (home / "players.json").write_text("{")
    lines = screen_text(start())
    assert {"Player 1", "Player 2"} <= set(lines) and any("players.json is damaged" in each for each in lines)
