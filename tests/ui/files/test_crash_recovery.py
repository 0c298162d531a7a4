import errno
import json
import os
import shutil

import pytest

from game.session.storage import worlds as saved_worlds
from game.session.storage.document import Document
from game.session.storage.worlds import read_world, saved_world_paths
from game.world.content.library import find_entry
from game.world.patterns.snapshot import Snapshot
from game.world.rules.life import HIGHLIFE
from game.world.rules.parse import parse_rule
from tests.release import FIRST

ROW = {(0, 0), (1, 0), (2, 0)}


def wait_for_autosave(player, seconds=2.9):
    """Let enough time pass for an autosave, without quitting."""
    for _ in range(round(seconds * 10)):
        player.wait(0.1)
        player.shell.autosave._wait_for_writer()


def test_the_world_and_settings_come_back_paused_after_a_kill(player, start):
    player.session.set_rule(HIGHLIFE)
    player.press("]", "+")
    player.down((0, 0))
    player.move((2, 0))
    wait_for_autosave(player)
    later = start()
    assert (later.cells, later.world.rule, later.world.grid) == (ROW, HIGHLIFE, player.world.grid)
    assert (later.session.speed, later.session.running) == (20, False)


def test_the_drawing_is_kept_beside_what_it_became(player, start):
    player.drag((0, 0), (2, 0))
    player.press("S")
    player.shell.autosave.flush()
    later = start()
    assert later.world.generation == 1
    later.press("Home")
    assert later.cells == ROW


def test_a_drawing_outlives_clear_and_quit(player, start):
    player.drag((0, 0), (2, 0))
    player.press("C")
    player.shell.autosave.flush()
    later = start()
    assert later.cells == set()
    later.press("P")
    later.click("Earlier worlds")
    later.click("alone: World 2")
    assert later.cells == ROW


def test_opening_a_file_and_a_second_window_leave_the_saved_world_whole(player, start):
    player.drag((0, 0), (2, 0))
    wait_for_autosave(player)
    other = start(pattern=find_entry("Block").pattern)
    other.click((9, 9))
    wait_for_autosave(other)
    assert [read_world(path).world.cells.points() for path in saved_world_paths()] == [other.cells, ROW]


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-9], lambda data: b"", lambda data: data[:30] + b"?" * 9 + data[39:]]
)
def test_a_damaged_save_is_set_aside_and_the_game_starts(player, start, home, damage):
    player.drag((0, 0), (2, 0))
    player.shell.autosave.flush()
    (path,) = saved_world_paths()
    damaged = damage(path.read_bytes())
    path.write_bytes(damaged)
    later = start()
    assert "damaged" in later.notice and later.cells
    assert [kept.read_bytes() for kept in path.parent.glob("*.kept-*")] == [damaged]


def test_a_full_disk_gives_a_message_keeps_the_old_save_and_tries_again(player, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    player.drag((0, 0), (2, 0))
    wait_for_autosave(player)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        player.click((9, 9))
        wait_for_autosave(player)
    assert "No space left" in player.notice
    assert read_world(saved_world_paths()[0]).world.cells.points() == ROW
    wait_for_autosave(player, 4)
    assert read_world(saved_world_paths()[0]).world.cells.points() == player.cells


def test_only_the_newest_worlds_are_kept(player, monkeypatch):
    monkeypatch.setattr(saved_worlds, "MAX_EDITED_WORLDS", 3)
    for x in range(6):
        player.click((x, 0))
        player.press("C")
    player.shell.autosave.flush()
    assert [read_world(path).world.cells.points() for path in saved_world_paths()] == [
        set(),
        {(5, 0)},
        {(4, 0)},
        {(3, 0)},
    ]


def test_starts_that_only_step_push_no_drawing_out(player, start, monkeypatch):
    monkeypatch.setattr(saved_worlds, "MAX_EDITED_WORLDS", 2)
    monkeypatch.setattr(saved_worlds, "MAX_UNEDITED_WORLDS", 2)
    player.drag((0, 0), (2, 0))
    player.press("C", "R")
    player.app.close()
    for _ in range(4):
        later = start()
        later.press("S")
        later.app.close()
    assert [read_world(path).world.generation for path in saved_world_paths()] == [4, 3, 0]
    assert read_world(saved_world_paths()[-1]).world.cells.points() == ROW


def test_a_clock_set_back_brings_back_the_last_world(player, start, monkeypatch):
    player.click((0, 0))
    player.shell.autosave.flush()
    monkeypatch.setattr(saved_worlds.time, "time_ns", lambda: 10**18)
    later = start()
    later.click((5, 5))
    later.shell.autosave.flush()
    os.utime(later.board.tab.autosave_path, (10**9, 10**9))
    assert start().cells == {(0, 0), (5, 5)}


def test_a_save_that_cannot_run_is_set_aside_and_the_one_before_opens(player, start):
    player.drag((0, 0), (2, 0))
    player.shell.autosave.flush()
    impossible = Snapshot(player.world.cells(), parse_rule("B0/S8Literal"))
    saved_worlds.write_world(
        saved_worlds.new_world_path(), saved_worlds.SavedWorld(impossible, None, Document())
    )
    later = start()
    assert "cannot be run" in later.notice and later.cells == ROW and len(saved_world_paths()) == 1


def test_two_windows_keep_each_others_settings(player, start):
    other = start()
    player.shell.change_setting("glow", False)
    other.shell.change_setting("colours", "light")
    player.shell.autosave.flush()
    other.shell.autosave.flush()
    assert start().shell.settings()[2:7] == ("light", 1.0, False, True, False)


def test_a_favourite_that_cannot_be_read_is_told_of_and_costs_no_other(player, home):
    home.mkdir(exist_ok=True)
    (home / "favourites.json").write_text('{"version": 1, "rules": ["B2/S", "B9/S9", 7]}')
    player.press("U")
    assert "2 items" in player.overlay._error
    player.click("star")
    assert json.loads((home / "favourites.json").read_text())["rules"] == ["B3/S23", "B2/S", "B9/S9", 7]


def test_an_unexpected_error_saves_logs_and_says_where(player, home, monkeypatch):
    def fail_once(events, now):
        player.shell.should_quit = True
        raise ZeroDivisionError("a slip")

    player.drag((0, 0), (2, 0))
    monkeypatch.setattr(player.app, "tick", fail_once)
    player.app.run()
    (log,) = (home / "logs").iterdir()
    assert "ZeroDivisionError: a slip" in log.read_text() and str(log) in player.notice
    assert read_world(saved_world_paths()[0]).world.cells.points() == ROW


def test_version_1_of_each_store_opens(start, home):
    (home / "worlds").mkdir(parents=True)
    shutil.copy(FIRST / "world-1.lifeglow", home / "worlds")
    shutil.copy(FIRST / "settings-1.json", home / "settings.json")
    player = start()
    assert (player.cells, player.world.rule, player.world.generation) == (
        {(1, -1), (1, 0), (1, 1)},
        HIGHLIFE,
        3,
    )
    assert (player.session.speed, player.session.density, player.session.document.name) == (30, 0.2, "Row")
    player.press("Home")
    assert player.cells == ROW
