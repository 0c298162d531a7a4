import threading

import pygame
import pytest
from PIL import Image

from game.base.grid import Grid
from game.ui.dialogs import file_chooser as file_dialogs
from game.ui.files import export
from game.world.patterns.files import read_pattern
from game.world.rules.life import HIGHLIFE

FILE = "#CXRLE Pos=3,4 Gen=7\n#N Row\n#C kept\nx = 3, y = 1, rule = B36/S23:T40,30\n3o!\n"


@pytest.fixture
def row(tmp_path):
    (tmp_path / "row.rle").write_text(FILE)
    return tmp_path / "row.rle"


def drop(player, path):
    player.send(pygame.Event(pygame.DROPFILE, file=str(path)))


def answer(player, text):
    player.press("Ctrl+A")
    player.type(str(text))
    player.press("Enter")


def test_save_writes_the_whole_world_back_with_no_dialog(player, row):
    drop(player, row)
    assert "row.rle" in player.app.window.title
    for x in (6, 7):
        player.click((x, 4))
        player.press("Ctrl+S")
    saved = read_pattern(row)
    assert saved.cells.points() == {(x, 4) for x in range(3, 8)}
    assert (saved.rule, saved.grid, saved.generation, saved.name) == (HIGHLIFE, Grid(40, 30), 7, "Row")
    assert "#C kept" in row.read_text() and player.overlay is None


def test_after_undoing_open_save_leaves_that_file_alone(player, row):
    player.press("R")
    soup = player.cells
    drop(player, row)
    player.press("Ctrl+Z", "Ctrl+S")
    assert player.cells == soup and player.overlay and row.read_text() == FILE


def test_a_bad_file_names_the_cause_and_the_world_stays(player, tmp_path):
    player.click((0, 0))
    (tmp_path / "bad.rle").write_text("x = 3, y = 1, rule = B39/S23\n3o!")
    drop(player, tmp_path / "bad.rle")
    assert "B39/S23" in player.notice and player.cells == {(0, 0)}


@pytest.mark.parametrize("name", ["My thing", "../a/b: *?", "con", "Glider"])
def test_a_new_world_is_saved_by_name_and_shows_in_the_picker(player, home, name):
    player.drag((0, 0), (4, 0))
    player.press("Ctrl+S")
    answer(player, name)
    (path,) = (home / "My patterns").glob("[!.]*")
    assert read_pattern(path).name == name
    player.press("C", "P")
    player.click("My patterns")
    player.click(f"alone: {path.stem}")
    assert len(player.cells) == 5


def test_another_file_is_replaced_only_after_asking(player, row):
    player.click((0, 0))
    player.press("Ctrl+Shift+S")
    answer(player, row.with_suffix(""))
    player.press("Esc")
    assert row.read_text() == FILE
    player.press("Ctrl+Shift+S")
    answer(player, row)
    player.click("accept")
    assert read_pattern(row).cells.points() == {(0, 0)}


def test_the_games_own_dialog_opens_a_file(player, row):
    player.press("Ctrl+O")
    answer(player, row.parent)
    player.click("file: row.rle")
    assert player.world.generation == 7


def test_the_systems_dialog_is_used_where_there_is_one(player, row, monkeypatch):
    monkeypatch.setattr(file_dialogs, "has_system_dialog", lambda: True)
    monkeypatch.setattr(file_dialogs, "ask_system", lambda question, progress: str(row))
    player.press("Ctrl+O")
    assert player.world.generation == 7


def test_a_folder_that_cannot_be_written_gives_a_message(player, tmp_path):
    player.press("Ctrl+Shift+S")
    answer(player, tmp_path / "missing" / "a.rle")
    assert "folder does not exist" in player.notice


def test_a_picture_and_a_looping_animation_are_exported(player, tmp_path):
    player.drag((0, 0), (2, 0))
    player.press("Ctrl+E", "Enter")
    answer(player, tmp_path / "a")
    player.press("Ctrl+Shift+E", "Enter")
    answer(player, tmp_path / "a.gif")
    with Image.open(tmp_path / "a.png") as picture, Image.open(tmp_path / "a.gif") as animation:
        assert (110, 255, 200) in [colour for _, colour in picture.convert("RGB").getcolors(99999)]
        assert (animation.n_frames, animation.info["loop"]) == (2, 0)


def test_a_long_export_shows_progress_and_escape_cancels_it(player, tmp_path, monkeypatch):
    cancelled, save = threading.Event(), export.save_animation
    monkeypatch.setattr(export, "save_animation", lambda *arguments: cancelled.wait(20) and save(*arguments))
    player.waits_for_jobs = False
    player.press("R", "Ctrl+Shift+E", "Enter")
    answer(player, tmp_path / "a.gif")
    (job,) = player.shell.jobs.shown
    assert player.app.frame.find("stop")
    player.press("Esc")
    cancelled.set()
    job.wait()
    assert not player.shell.jobs.shown and not (tmp_path / "a.gif").exists()
