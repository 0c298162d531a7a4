"""Ctrl+S destroys nothing but what the player edited."""

import gzip
import shutil

import pygame
import pytest

from game.base.grid import DEFAULT_GRID
from game.session.storage.worlds import saved_world_paths
from game.ui.dialogs.prompt import Question
from game.world.patterns.files import read_pattern
from game.world.rules.life import LIFE
from tests.release import FIRST

NOTES = "#N Row\n#C    indented\n#C\n\n#X something else\n"
ROW = "#CXRLE Pos=0,0\nx = 3, y = 1, rule = B36/S23:T40,30\n3o!\n"
CELLS = {(0, 0), (1, 0), (2, 0)}


@pytest.fixture
def opened(player, tmp_path):
    def opened(content=NOTES + ROW):
        path = tmp_path / "row.rle"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        player.send(pygame.Event(pygame.DROPFILE, file=str(path)))
        return path

    return opened


def question(player):
    assert isinstance(player.overlay, Question)
    return player.overlay._message


def test_comments_survive_as_they_were_typed(player, opened):
    path = opened()
    player.click((5, 5))
    player.press("Ctrl+S")
    assert NOTES in path.read_text() and read_pattern(path).cells.points() == CELLS | {(5, 5)}


@pytest.mark.parametrize("key", ["C", "R", "Ctrl+N"])
def test_another_world_lets_go_of_the_file(player, opened, key):
    path = opened()
    player.press(key, "Ctrl+S")
    assert player.overlay.title == "Save" and player.app.window.title == "Lifeglow"
    assert path.read_text() == NOTES + ROW
    player.press("Esc", "Ctrl+Z")
    assert player.session.document.path == path


def test_new_is_an_empty_board_of_life(player, opened):
    opened()
    player.press("Ctrl+N")
    assert (player.cells, player.world.rule, player.world.grid) == (set(), LIFE, DEFAULT_GRID)


@pytest.mark.parametrize(
    ("answer", "generation", "cells"),
    [
        ("Save the start", 0, CELLS | {(9, 9)}),
        ("Save this generation", 1, {(1, -1), (1, 0), (1, 1)}),
        ("cancel", 0, CELLS),
        ("Save as", 0, CELLS),
    ],
)
def test_after_a_run_it_offers_the_start_or_this_generation(player, opened, answer, generation, cells):
    path = opened()
    player.click((9, 9))
    player.press("S", "Ctrl+S")
    assert "generation 0" in question(player) and path.read_text() == NOTES + ROW
    player.click(answer)
    saved = read_pattern(path)
    assert (saved.generation, saved.cells.points()) == (generation, cells) and NOTES in path.read_text()


def test_enter_never_replaces(player, opened):
    path = opened()
    player.press("S", "Ctrl+S", "Enter")
    assert player.overlay.title == "Save as" and path.read_text() == NOTES + ROW


def test_a_change_made_between_two_starts_is_not_lost(player, opened, start):
    path = opened()
    player.shell.autosave.flush()
    unchanged = start()
    unchanged.press("Ctrl+S")
    assert unchanged.overlay is None and "Saved" in unchanged.notice
    unchanged.shell.autosave.flush()
    path.write_text("#C mine\n" + ROW)
    later = start()
    later.press("Ctrl+S")
    assert "another program" in question(later) and "mine" in path.read_text()
    later.click("Replace")
    assert read_pattern(path).name == "Row"


def test_an_autosave_that_does_not_know_its_file_asks(start, home, tmp_path):
    (home / "worlds").mkdir(parents=True)
    (path := tmp_path / "row.rle").write_text(ROW)
    shutil.copy(FIRST / "world-1.lifeglow", home / "worlds")
    (saved,) = saved_world_paths()
    text = gzip.decompress(saved.read_bytes()).replace(
        b'"file": null', f'"file": "{path.as_posix()}"'.encode()
    )
    saved.write_bytes(gzip.compress(text))
    player = start()
    player.press("Ctrl+S")
    assert "may have changed" in question(player)


def test_a_change_made_while_the_question_stands_is_asked_about(player, opened):
    path = opened()
    player.press("S", "Ctrl+S")
    path.write_text("#C mine\n" + ROW)
    player.click("Save this generation")
    assert "another program" in question(player) and "mine" in path.read_text()


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b"x = 3, y = 1, rule = R1,C0,M0,S2..3,B3..3,NMSuper\nCBA!\n", "marks"),
        ((ROW + ROW).encode(), "second pattern"),
        (b"#C caf\xe9\n" + ROW.encode(), "UTF-8"),
    ],
)
def test_what_the_game_cannot_hold_is_dropped_only_after_asking(player, opened, content, named):
    path = opened(content)
    player.press("Ctrl+S")
    assert named in question(player) and path.read_bytes() == content
    player.click("Replace")
    player.press("Ctrl+S")
    assert player.overlay is None and not read_pattern(path).left_out


def test_a_smaller_grid_says_what_it_cuts_off(player):
    box = player.world.grid.box
    for x in (box.x, box.x + 1, box.right - 1):
        player.click((x, 0))
    player.shell.run("smaller grid")
    assert player.notice == "This grid cuts off 3 live squares." and not player.cells
    player.press("+")
    assert (player.notice, len(player.cells)) == ("", 3)
