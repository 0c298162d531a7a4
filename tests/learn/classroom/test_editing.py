"""Editing a saved puzzle, and keeping an unfinished one."""

import json
import shutil
from dataclasses import replace

import pytest

from game.base.errors import LifeglowError
from game.base.geometry import Box
from game.learn.activities import board_puzzles, puzzle_key, read_activity
from game.learn.classroom import storage
from game.learn.classroom.draft import GOAL_CHOICES
from game.learn.classroom.editing import draft_of
from game.learn.classroom.results import submissions_in_text
from game.learn.classroom.stored_draft import store_draft, stored_draft
from tests import ROOT
from tests.classroom import BLOCK, PUZZLE, THREE_STARS, pupil_result
from tests.learn.classroom.test_classroom_screens import paste, run

FILE = "Break the block puzzle.toml"


def click(player, *names):
    for name in names:
        player.click(name)


def open_classroom(player):
    player.shell.dialogs.close_all()
    player.press("K")
    player.click("classroom")


@pytest.fixture
def editing(player):
    storage.save_puzzle(PUZZLE)
    storage.store_results(puzzle_key(PUZZLE), submissions_in_text(pupil_result("Ada")))
    open_classroom(player)
    player.click(f"edit: {FILE}")
    return player


def test_new_words_replace_the_puzzle_and_keep_its_results(editing):
    click(editing, "go", "go", "go")
    run(editing)
    editing.click("go")
    editing.type("Smash it")
    editing.click("accept")
    assert list(storage.saved_puzzles().values()) == [replace(PUZZLE, title="Smash it")]
    assert "results are kept" in editing.overlay.message and stored_draft() is None
    assert storage.result_counts() == {puzzle_key(PUZZLE): 1}


def test_new_squares_make_a_new_puzzle_and_the_earlier_keeps_its_results(editing):
    click(editing, "squares", (4, 4), "go", "go", "go", "go")
    run(editing)
    click(editing, "go", "accept")
    starts = {puzzle == PUZZLE: puzzle.start.cells.points() for puzzle in storage.saved_puzzles().values()}
    assert starts == {True: set(BLOCK), False: {*BLOCK, (4, 4)}}
    assert "earlier version keeps its results" in editing.overlay.message
    assert storage.result_counts() == {puzzle_key(PUZZLE): 1}


def test_a_puzzle_that_the_maker_would_alter_is_not_edited():
    puzzle = replace(PUZZLE, thresholds=(5, 5, 5))
    with pytest.raises(LifeglowError, match="text editor"):
        draft_of(puzzle, storage.save_puzzle(puzzle))


def test_a_puzzle_that_an_earlier_release_saved_can_be_edited():
    puzzle = read_activity(path := ROOT / "tests/release/0.2.0/home/My puzzles/Shield puzzle.toml")
    assert draft_of(puzzle, path).finished_puzzle() == puzzle


def test_an_unfinished_puzzle_outlasts_a_crash(start, editing):
    click(editing, "go", "fewer", "go", "go")
    run(editing)
    editing.click("go")
    editing.type("Half made")
    draft = stored_draft()  # The game has not quit.
    assert (draft.title, draft.budget, draft.answer.points()) == ("Half made", 5, set(THREE_STARS))
    editing.app.close()
    player = start()
    player.press("Shift+K")
    player.click("Carry on with it")
    assert player.board.panel.draft == draft
    open_classroom(player)
    click(player, "delete: unfinished", "accept")
    assert stored_draft() is None


@pytest.mark.parametrize("choice", GOAL_CHOICES, ids=lambda choice: choice.label)
def test_a_stored_draft_keeps_its_goal(choice):
    draft = draft_of(PUZZLE, storage.save_puzzle(PUZZLE))
    draft.choose_goal(choice)
    draft.set_target(Box(2, 2, 2, 1))
    store_draft(draft)
    assert stored_draft() == draft


def test_a_released_draft_opens_and_an_unusable_one_is_kept(home):
    home.mkdir(exist_ok=True)
    path = shutil.copy(ROOT / "tests/release/0.3.0/puzzle-draft-1.json", home / "puzzle-draft.json")
    assert stored_draft().finished_puzzle() == PUZZLE
    fields = json.loads(path.read_text("utf-8"))
    fields["drafts"][0]["area"] = [0, 0, 900, 900]
    path.write_text(json.dumps(fields), "utf-8")
    assert stored_draft() is None
    store_draft(None)
    assert json.loads(path.read_text("utf-8")) == fields


def test_use_it_all_zooms_out_to_the_whole_board(player):
    player.press("C", "Esc")
    player.click((0, 0))
    player.session.load(replace(PUZZLE.start, grid=replace(PUZZLE.start.grid, width=200, height=150)))
    player.press("Shift+K")
    player.wait(0.2)
    whole = player.world.grid.box
    assert not player.board.view.camera.visible().covers(whole)
    player.click("whole")
    assert player.board.view.camera.visible().covers(whole)


def test_results_for_the_games_own_puzzle_are_listed(player):
    puzzle = board_puzzles()[0]
    paste(player, pupil_result("Bo", [], puzzle))
    open_classroom(player)
    player.click(f"puzzle: {puzzle.id}")
    assert player.overlay.homework.title == puzzle.title
