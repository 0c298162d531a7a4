"""Saving in a format that cannot hold the world."""

import pygame
import pytest

from game.ui.dialogs.prompt import Question
from game.world.patterns.files import read_pattern
from game.world.rules.life import HIGHLIFE

MARKED = "#CXRLE Pos=0,0\nx = 3, y = 1, rule = LifeHistory:T40,30\nCBA!\n"
FAR = f"#CXRLE Pos=0,0\nx = 0, y = 0, rule = B3/S23\n2o{2**34}bo!\n"


def edited(player, path, text):
    path.write_text(text)
    player.send(pygame.Event(pygame.DROPFILE, file=str(path)))
    player.session.load(player.session.snapshot(), player.session.document)
    player.session.history.now.run.is_unsaved = True
    assert player.shell.board.tab.is_unsaved
    return player.session.snapshot()


def save_as(player, path):
    player.press("Ctrl+Shift+S", "Ctrl+A")
    player.type(str(path))
    player.press("Enter")


@pytest.mark.parametrize("name", ["b.cells", "b.lif"])
def test_a_two_state_world_is_saved_whole_with_no_question(player, tmp_path, name):
    world = edited(
        player, tmp_path / "a.rle", "#CXRLE Pos=3,4 Gen=7\nx = 3, y = 1, rule = B36/S23:P40,30\n3o!"
    )
    save_as(player, tmp_path / name)
    assert read_pattern(tmp_path / name).snapshot() == world and world.rule == HIGHLIFE
    assert player.overlay is None and not player.shell.board.tab.is_unsaved


@pytest.mark.parametrize("name", ["b.cells", "b.lif"])
def test_states_are_left_out_only_after_asking_and_stay_unsaved(player, tmp_path, name):
    edited(player, tmp_path / "a.rle", MARKED)
    save_as(player, tmp_path / name)
    assert isinstance(player.overlay, Question) and not (tmp_path / name).exists()
    player.click("Save live squares only")
    assert read_pattern(tmp_path / name).cells.points() == {(0, 0), (2, 0)}
    assert player.shell.board.tab.is_unsaved and player.session.document.path == tmp_path / "a.rle"


def test_enter_saves_the_states_as_rle_and_asks_before_replacing(player, tmp_path):
    world = edited(player, tmp_path / "a.rle", MARKED)
    save_as(player, tmp_path / "a.cells.gz")
    player.press("Enter")
    assert read_pattern(tmp_path / "a.rle.gz").snapshot() == world and not player.shell.board.tab.is_unsaved
    save_as(player, tmp_path / "a.cells")
    player.press("Enter")
    assert player.overlay and (tmp_path / "a.rle").read_text() == MARKED


def test_a_world_too_wide_for_rle_is_saved_copied_and_autosaved(player, start, tmp_path, monkeypatch):
    world, copied = edited(player, tmp_path / "a.rle", FAR), []
    monkeypatch.setattr("game.ui.files.clipboard.put_clipboard_text", copied.append)
    player.press("Ctrl+A", "Ctrl+C", "Ctrl+S")
    assert copied[0].startswith("[M2]")
    assert read_pattern(tmp_path / "a.mc").snapshot() == world and (tmp_path / "a.rle").read_text() == FAR
    player.shell.autosave.flush()
    assert start().session.snapshot() == world


def test_a_world_too_wide_for_golly_and_too_varied_for_a_macrocell_is_saved(player, tmp_path, monkeypatch):
    world = edited(player, tmp_path / "a.rle", FAR)
    monkeypatch.setattr("game.world.patterns.formats.macrocell.MAX_LINES", 5)
    player.press("Ctrl+S")
    assert read_pattern(tmp_path / "a 2.rle").snapshot() == world and "Golly" in player.notice


def test_labels_stay_at_their_squares_in_a_cells_file(player, tmp_path):
    label = '[[ LABEL 5 6 8 "Here" ]]'
    edited(player, tmp_path / "a.rle", f"#CXRLE Pos=3,4\n#C {label}\nx = 3, y = 1, rule = Life:T40,30\n3o!")
    save_as(player, tmp_path / "b.cells")
    saved = read_pattern(tmp_path / "b.cells")
    assert (saved.comments, saved.cells.bounds[:2]) == ((label,), (3, 4))


def test_a_history_that_died_long_ago_opens_whole(player, tmp_path):
    world = edited(player, tmp_path / "a.rle", "#CXRLE Pos=0,0 Gen=99\nx = 3, y = 100, rule = W0\n3o!")
    assert (world.cells.population, world.population) == (3, 0)
