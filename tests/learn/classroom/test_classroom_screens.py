"""The classroom as a teacher and a pupil meet it."""

import os
import subprocess
import sys
from dataclasses import replace
from unittest.mock import Mock

import pygame
import pytest

from game.base.geometry import Box
from game.learn.achievements import BestResult, read_achievements, record_win
from game.learn.activities import read_activity
from game.learn.classroom import storage
from game.learn.classroom.marking import Marker
from game.learn.classroom.results import submissions_in_text
from game.learn.classroom.sending import pupils_copy, puzzle_text
from game.learn.codes import read_message
from game.learn.homework.homework import as_homework
from game.learn.homework.table import HomeworkMarker
from tests import ROOT
from tests.classroom import BLOCK, PUZZLE, THREE_STARS, pupil_result
from tests.scenes.test_layout import check_controls, cut, stops  # noqa: F401

GLIDER = [(-9, -10), (-8, -9), (-10, -8), (-9, -8), (-8, -8)]


def paste(player, text):
    pygame.scrap.put_text(text)
    player.press("Ctrl+V")


def drop(player, *paths):
    player.send(*(pygame.Event(pygame.DROPFILE, file=str(path)) for path in paths))


def run(player, *squares):
    for square in squares:
        player.click(square)
    player.click("go")
    for _ in range(100):
        player.wait(0.2, 0.2)
        player.wait_for_jobs()
        if player.board.mode.verdict:
            return


def listed(player):
    return [(row.name, row.status.value) for row in player.overlay.rows]


def test_a_teacher_makes_a_puzzle_and_every_stage_fits(start, cut, tmp_path):  # noqa: F811
    def click(*names):
        for name in names:
            player.click(name)
            check_controls(player)
            assert all(control.tip for control in stops(player))

    player = start(window=(800, 600))
    player.press("C", "Esc")
    drawn = [*GLIDER, *((x + 10, y + 10) for x, y in BLOCK), (0, 0), (1, 0), (0, 1)]
    for square in drawn:
        player.click(square)
    player.press("K")
    click("classroom", "Make this a puzzle")
    player.drag((-14, -14), (13, 13))
    click("go")
    player.drag((-2, -3), (2, 2))
    click("Those are my answer", "fewer", "go", "Protect", "go", "go")
    player.drag((8, 8), (11, 11))
    player.press("Esc", "Shift+K")  # a stray key loses nothing
    click("go", "go", "go", "go")
    run(player)
    click("go", "accept")
    player.type("Shield")
    click("accept", "Save a pupil’s file")
    player.type(str(tmp_path / "pupil"))
    player.press("Enter")
    (kept,), sent = storage.saved_puzzles().values(), read_activity(tmp_path / "pupil.toml")
    assert sent == replace(kept, solution=None) and kept.solution.cells.points() == set(drawn)
    assert (sent.title, sent.area, sent.thresholds) == ("Shield", Box(-2, -3, 5, 6), (5, 4, 3))
    assert (str(sent.start.grid), sent.start.population, sent.target.population) == ("28x28:walls", 9, 4)
    assert (player.cells, read_achievements().best, cut) == (set(drawn), {}, [])


@pytest.mark.parametrize("keys", [(), ("K",), ("K", "Enter"), ("A",)])
def test_a_puzzle_is_pasted_on_any_screen(player, keys):
    player.press(*keys)
    paste(player, puzzle_text(PUZZLE)[:-30])
    assert player.notice == "The puzzle cannot be opened. Its end is missing." and not player.overlay
    paste(player, pupil_result("A classmate") + puzzle_text(PUZZLE))
    assert (player.cells, player.board.mode.puzzle.title) == (set(BLOCK), PUZZLE.title)


def test_a_pupil_hands_in_their_best_and_their_name_is_remembered(start, player):
    paste(player, puzzle_text(PUZZLE))
    run(player, *THREE_STARS)
    player.click("retry")
    run(player, THREE_STARS[0])  # a worse try afterwards
    player.click("hand in")
    player.press("Enter")
    assert player.overlay  # no name
    player.type("Борис")
    player.press("Enter")
    text = pygame.scrap.get_text()
    assert [(row.name, row.stars) for row in Marker(PUZZLE).mark(submissions_in_text(text))] == [("Борис", 3)]
    player.app.close()
    player = start()
    paste(player, puzzle_text(PUZZLE))
    player.click("I am Борис")
    player.click("hand in")
    player.press("Enter")
    assert pygame.scrap.get_text() == text


def test_a_drop_finds_its_puzzle_and_lists_every_file(player, tmp_path):
    storage.save_puzzle(PUZZLE)
    texts = [
        "Sorry, I forgot",
        pupil_result("Al")[:-9],
        pupil_result("Bo", [], replace(PUZZLE, budget=3)),
        pupil_result("Cy"),
        pupil_result("Di", [(5, 5)]),
    ]
    for number, text in enumerate(texts):
        (tmp_path / f"{number}.txt").write_text(text, "utf-8")
    drop(player, *sorted(tmp_path.glob("*.txt")))
    paste(player, pupil_result("Cy"))
    outcomes = ["Damaged", "Damaged", "Other homework", "Handed in", "Handed in"]
    assert listed(player) == list(zip(["", "Al", "Bo", "Cy", "Di"], outcomes, strict=True))
    assert [row.stars for row in player.overlay.rows[3:]] == [3, 0]
    check_controls(player)
    paste(player, "bo$2bo$3o!")
    assert "no result in that text" in player.overlay.message

    player.click("mark 3 0")
    assert player.cells == set(BLOCK[2:])
    player.wait(2)
    assert (player.cells, player.world.generation, player.session.running) == (set(), 1, False)
    player.click("go")
    assert player.cells == {*BLOCK, (5, 5)}  # as it was handed in, though it breaks the rules
    player.press("Esc")
    player.click("pupil 0")
    player.click("Take off the table")
    player.click("Save CSV")
    player.type(str(tmp_path / "marks"))
    player.press("Enter")
    assert len((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()) == 5

    player.press("Esc", "K")
    player.click("classroom")
    player.click("puzzle: Break the block puzzle.toml")
    assert [label for _, label in listed(player)] == outcomes[1:]


def test_a_result_needs_its_puzzle_which_brings_the_stars_of_its_file(player, tmp_path):
    paste(player, pupil_result("Ada"))
    assert "Open that puzzle first" in player.notice
    record_win("file:work", BestResult(2, 4), -1)
    (tmp_path / "work.toml").write_bytes(pupils_copy(PUZZLE))
    (tmp_path / "ada.txt").write_text(pupil_result("Ada"), "utf-8")
    drop(player, tmp_path / "ada.txt", tmp_path / "work.toml")
    assert (listed(player), read_achievements().best[PUZZLE.id]) == ([("Ada", "Handed in")], BestResult(2, 4))


def test_dropped_results_are_read_once_and_marked_once(player, tmp_path, monkeypatch):
    storage.save_puzzle(PUZZLE)
    (path := tmp_path / "ada.txt").write_text(pupil_result("Ada"), "utf-8")
    read, mark = Mock(wraps=read_message), Mock(wraps=HomeworkMarker(as_homework(PUZZLE)).mark)
    monkeypatch.setattr("game.learn.codes.read_message", read)
    monkeypatch.setattr("game.learn.classroom.inbox.read_message", read)
    monkeypatch.setattr(HomeworkMarker, "mark", mark)
    drop(player, path)
    assert (listed(player), read.call_count, mark.call_count) == ([("Ada", "Handed in")], 1, 1)


def test_results_that_overfill_the_table_are_refused_and_the_stored_ones_shown(player, monkeypatch):
    storage.save_puzzle(PUZZLE)
    paste(player, pupil_result("Ada"))
    player.press("Esc")
    monkeypatch.setattr("game.learn.classroom.results._MAX_RESULTS", 1)
    paste(player, pupil_result("Bo"))
    assert listed(player) == [("Ada", "Handed in")] and "too many results" in player.overlay.message


OPEN_AND_PASTE = """
import sys, pygame
from tests.player import Player

player = Player()
player.send(pygame.Event(pygame.DROPFILE, file=sys.argv[1]))
assert len(player.cells) == 3
pygame.scrap.put_text("bo$2bo$3o!")
player.press("Ctrl+V")
assert player.board.selection.clip
print(*sys.modules)
player.app.close()
"""


@pytest.mark.parametrize("name", ["blinker.rle", "blinker.txt"])
def test_opening_or_pasting_a_pattern_does_not_load_the_classroom(tmp_path, name):
    (path := tmp_path / name).write_text("x = 3, y = 1\n3o!", "utf-8")
    environment = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    command = [sys.executable, "-c", OPEN_AND_PASTE, path]
    modules = subprocess.check_output(command, cwd=ROOT, env=environment, text=True).split()
    assert "game.learn.codes" in modules and "game.learn.classroom" not in modules
