"""A disk that is full, read-only or busy costs no work."""

import errno
import io
import os
import shutil
from contextlib import contextmanager, suppress
from pathlib import Path

import pygame
import pytest

from game.arcade.saves import ArcadeSaves
from game.base.errors import LifeglowError
from game.learn.achievements import BestResult, read_achievements, record_lesson, record_win
from game.session import startup
from game.session.storage import worlds
from game.session.storage.settings import read_settings
from game.world.patterns.files import read_pattern
from tests.scenes.test_tabs import cells_of, kill, three_tabs
from tests.ui.files.test_crash_recovery import ROW, wait_for_autosave


@contextmanager
def failing(owner, name, code, when=lambda *arguments: True):
    real = getattr(owner, name)

    def fail(*arguments, **options):
        if when(*arguments):
            raise OSError(code, os.strerror(code))
        return real(*arguments, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(owner, name, fail)
        yield


def full_disk():
    return failing(os, "fsync", errno.ENOSPC)


def unreadable(path, code=errno.EACCES):
    return failing(io, "open", code, lambda file, *_: str(file) == str(path))


def earlier_worlds():
    return [worlds.read_world(path).world.cells.points() for path in worlds.saved_world_paths()]


def test_every_outage_is_reported_once(player):
    for x in (0, 5, 9):
        with full_disk():
            player.click((x, 0))
            wait_for_autosave(player)
            assert "No space left" in player.notice
            player.board.notices.dismiss()
            wait_for_autosave(player, 6)
            assert "No space left" not in player.notice
        wait_for_autosave(player, 4)


def test_quit_asks_while_work_cannot_be_saved(player, start):
    player.drag((0, 0), (2, 0))
    with full_disk():
        player.send(pygame.Event(pygame.WINDOWCLOSE), pygame.Event(pygame.QUIT))
        assert not player.shell.should_quit and len(player.shell.dialogs.overlays) == 1
        player.press("Enter")
        assert not player.shell.should_quit and "No space left" in player.overlay._message
    player.press("Enter")
    assert player.shell.should_quit
    kill(player)
    later = start()
    assert later.cells == ROW and "could not be saved" not in later.notice


@pytest.mark.parametrize("is_killed", [False, True])
def test_the_next_start_says_that_the_last_changes_are_missing(player, start, is_killed):
    player.drag((0, 0), (2, 0))
    wait_for_autosave(player)
    with full_disk():
        player.click((9, 9))
        wait_for_autosave(player)
        if not is_killed:
            player.press("Ctrl+Q")
            player.click("Quit anyway")
            assert player.shell.should_quit
        kill(player)
    later = start()
    assert later.cells == ROW and "could not be saved" in later.notice
    later.app.close()
    assert "could not be saved" not in start().notice


def test_all_that_failed_is_tried_again(player, start):
    with full_disk():
        player.drag((0, 0), (2, 0))
        player.press("C")
        player.shell.change_setting("glow", False)
        for x in range(7):
            player.press("Ctrl+T")
            player.click((x, 5))
            player.press("Ctrl+W")
        wait_for_autosave(player)
    wait_for_autosave(player, 4)
    kill(player)
    assert all(cells in earlier_worlds() for cells in [ROW, *({(x, 5)} for x in range(7))])
    assert not read_settings().glow and cells_of(start()) == [set()]


def test_a_late_save_of_a_cleared_world_does_not_take_the_tab_back(player, start):
    player.drag((0, 0), (2, 0))
    wait_for_autosave(player)
    cleared = player.board.tab.autosave_path
    with failing(Path, "replace", errno.ENOSPC, lambda _, target: target == cleared):
        player.click((3, 0))
        player.press("C")
        wait_for_autosave(player)
    player.app.close()
    assert ROW | {(3, 0)} in earlier_worlds() and start().cells == set()


def test_an_error_of_any_kind_in_a_save_is_reported(player, monkeypatch):
    def exhausted(_):
        raise MemoryError

    player.drag((0, 0), (2, 0))
    with monkeypatch.context() as patch:
        patch.setattr("game.world.patterns.files.serialise_for_storage", exhausted)
        assert "MemoryError" in player.shell.autosave.flush()
    assert player.shell.autosave.flush() is None and ROW in earlier_worlds()


def test_wins_and_scores_wait_for_the_disk(player, home):
    with full_disk():
        for record in (lambda: record_lesson("first"), lambda: record_win("pond", BestResult(3, 8), -1)):
            with pytest.raises(LifeglowError, match="No space"):
                record()
        for score in (1, 2):
            player.shell.shared(ArcadeSaves).change(
                "golf", lambda table, score=score: table.update(last=score), ""
            )
        player.press("Ctrl+Q")
        assert not player.shell.should_quit
    wait_for_autosave(player, 4)
    assert (
        "pond" in (home / "progress.json").read_text() and '"last": 2' in (home / "arcade.json").read_text()
    )
    assert read_achievements().lessons == {"first"} and ArcadeSaves().for_game("golf") == {"last": 2}


@pytest.mark.parametrize("is_restarted", [False, True])
def test_a_drawing_cleared_just_now_is_the_last_to_make_way(player, start, monkeypatch, is_restarted):
    monkeypatch.setattr(worlds, "MAX_EDITED_WORLDS", 4)
    player.drag((0, 0), (2, 0))
    wait_for_autosave(player)
    player.press("Ctrl+T")
    if is_restarted:
        player.app.close()
        player = start()
    for x in range(9):
        if x == 6:
            player.press("Ctrl+Tab", "C")
        player.click((x, 5))
        if x != 8:
            player.press("C")
        player.shell.autosave.flush()
    assert earlier_worlds().count(ROW) == 1


@pytest.mark.parametrize("code", [errno.EACCES, errno.EMFILE])
@pytest.mark.parametrize("name", ["settings", "tabs", "arcade", "first-steps", "recent", "progress"])
def test_a_record_that_cannot_be_read_just_now_is_left_as_it_is(player, start, home, tmp_path, name, code):
    tabs = three_tabs(player)
    player.shell.change_setting("glow", False)
    player.shell.shared(ArcadeSaves).change("golf", lambda table: table.update(best=3), "")
    player.app.close()
    path = home / f"{name}.json"
    if not path.exists():
        path.write_text('{"version": 1, "files": [], "done": [], "offered": [], "lessons": [], "best": {}}')
    before, file = path.read_bytes(), tmp_path / "dot.rle"
    file.write_text("o!")
    with unreadable(path, code):
        later = start(pattern=read_pattern(file), path=file) if name == "recent" else start()
        assert "damaged" not in later.notice
        later.shell.change_setting("muted", True)
        later.shell.shared(ArcadeSaves).change("duel", lambda table: table.update(best=1), "")
        with suppress(LifeglowError):
            record_lesson("first")
        later.press("S")
        later.app.close()
    assert path.read_bytes() == before and not list(home.rglob("*.kept-*"))
    last = start()
    assert tabs[0] in cells_of(last) and not last.shell.settings().glow


@pytest.mark.parametrize("code", [errno.EACCES, errno.EMFILE])
def test_a_tab_that_cannot_be_read_just_now_comes_back_at_the_next_start(player, start, monkeypatch, code):
    a, b, c = three_tabs(player)
    player.app.close()
    with unreadable(player.shell.tabs.open[0].autosave_path, code):
        later = start()
        assert cells_of(later) == [b, c] and os.strerror(code) in later.notice
    monkeypatch.setattr(worlds, "MAX_EDITED_WORLDS", 1)
    later.click((9, 9))
    later.app.close()
    assert cells_of(start()) == [b, c | {(9, 9)}, a]


def test_no_world_makes_way_while_the_tabs_cannot_be_read(player, start, home, monkeypatch):
    tabs = three_tabs(player)
    player.app.close()
    monkeypatch.setattr(worlds, "MAX_EDITED_WORLDS", 1)
    with unreadable(home / "tabs.json"):
        later = start()
        later.click((9, 9))
        later.app.close()
    assert cells_of(start()) == tabs


def test_a_folder_that_cannot_be_listed_is_reported(player, start, home):
    player.drag((0, 0), (2, 0))
    with failing(os, "scandir", errno.EMFILE), failing(os, "listdir", errno.EMFILE):
        assert "Too many open files" in player.shell.autosave.flush()
        assert "Too many open files" in startup.start_up(startup.LaunchOptions()).errors[0]


def test_a_read_only_home_shows_every_tab(player, start, home):
    tabs = three_tabs(player)
    player.app.close()
    shutil.rmtree(home / "windows")
    with failing(os, "open", errno.EROFS, lambda file, *_: str(file).endswith(".lock")):
        later = start()
        assert cells_of(later) == tabs and "cannot write in" in later.notice
    later.app.close()
    assert cells_of(start()) == tabs


def test_undo_brings_back_the_world_that_a_file_on_the_command_line_displaced(player, start, tmp_path):
    (file := tmp_path / "dot.rle").write_text("o!")
    player.press("R", "S")
    soup = player.cells
    player.app.close()
    later = start(pattern=read_pattern(file), path=file)
    assert [tab.title for tab in later.shell.tabs.open] == ["dot.rle"]
    later.press("Ctrl+Z")
    assert later.cells == soup and later.session.document.path is None


def test_a_start_removes_the_drafts_that_a_kill_left(start, home):
    for folder in (home, home / "worlds", home / "My patterns"):
        folder.mkdir()
        (draft := folder / ".lifeglow-0123456789ab.tmp").write_text("half")
        os.utime(draft, (0, 0))
    start()
    assert not list(home.rglob("*.tmp"))


def test_the_warning_gives_way_once_saving_works_again(player):
    with full_disk():
        player.click((0, 0))
        wait_for_autosave(player)
        assert "not being saved" in player.notice
    wait_for_autosave(player, 6)
    assert player.notice == "Your work is being saved again."
