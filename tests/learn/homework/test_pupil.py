"""Homework as pupils meet it, on a computer that they share."""

import json
import shutil
from argparse import Namespace

import pygame
import pytest

from game.base.errors import LifeglowError
from game.cli.window import _must_open_in_window
from game.learn.achievements import BestResult, read_achievements, record_lesson, record_win
from game.learn.activities import board_puzzles, lessons, machines
from game.learn.classroom.results import read_result
from game.learn.classroom.sending import puzzle_text
from game.learn.codes import find_codes
from game.learn.homework.homework import homework_file, homework_text, make_homework
from game.learn.homework.received import read_progress, received_homework, store_homework
from game.learn.homework.result import read_homework_result
from game.learn.puzzles.puzzle import changed_cells, format_answer
from game.learn.saved_work import read_saved_work
from game.session.storage.players import current_player, list_players
from tests import ROOT
from tests.classroom import BLOCK, PUZZLE, THREE_STARS
from tests.learn.classroom.test_classroom_screens import paste, run
from tests.learn.test_resuming import begun, do_step
from tests.scenes.test_layout import check_controls

BUILT_IN, LESSON, MACHINE = board_puzzles()[0], lessons()[0], machines()[0]
HOMEWORK = make_homework("Week 1", [PUZZLE, BUILT_IN, LESSON, MACHINE])
SOLVED, WRONG = "-1,-1 0,-1", "-1,-1"


def give_name(player, name):
    assert player.overlay.title == "Who is doing this?"
    check_controls(player)
    player.type(name)
    player.press("Enter")


def receive(player, name):
    paste(player, homework_text(HOMEWORK))
    give_name(player, name)


def handed_in(player):
    if not player.overlay:
        player.press("K")
    player.click("hand in")
    result = read_homework_result(find_codes(pygame.scrap.get_text())[0])
    return result.name, {entry.task_title: entry.answer for entry in result.entries}


def labels():
    return [task.label for task in read_progress(HOMEWORK).tasks]


def test_a_pupil_goes_from_task_to_task_and_hands_in_one_result(start):
    player = start(window=(800, 600))
    receive(player, "Ada")
    check_controls(player)
    player.press("Enter")
    check_controls(player)
    run(player, *THREE_STARS)
    player.click("go")
    run(player, *changed_cells(BUILT_IN, BUILT_IN.solution))
    player.click("go")
    while not player.board.mode.finished:
        do_step(player.board.mode)
    player.send()
    player.press("Enter")
    play = player.shell.screen.play
    check_controls(player)
    play.change_to(MACHINE.solution)
    player.click("go")
    for _ in range(2000):
        if not play.verdict:
            player.wait(0.1)
    player.click("go")
    assert player.overlay.progress.summary == "All done"
    name, answers = handed_in(player)
    assert (name, len(answers), answers[PUZZLE.title], answers[LESSON.title]) == (
        "Ada",
        4,
        SOLVED,
        "finished",
    )
    assert read_achievements().best[BUILT_IN.id].stars == 3 and len(list_players()) == 1


def test_two_pupils_share_a_computer(player):
    receive(player, "Ada")
    player.click("task 1")
    run(player, *THREE_STARS)
    receive(player, "Bea")
    assert labels() == ["To do"] * 4
    player.click("task 1")
    assert player.cells == set(BLOCK)
    run(player, THREE_STARS[0])
    assert handed_in(player) == ("Bea", {PUZZLE.title: WRONG})
    player.click("not me")
    give_name(player, " ada")
    assert handed_in(player) == ("Ada", {PUZZLE.title: SOLVED})


def test_a_worse_win_in_another_window_does_not_replace_the_best(start, player):
    receive(player, "Ada")
    player.click("task 1")
    receive(other := start(), "Ada")
    other.click("task 1")
    run(player, *THREE_STARS)
    run(other, *BLOCK)
    assert other.board.mode.verdict.stars and handed_in(other) == ("Ada", {PUZZLE.title: SOLVED})


def test_enter_alone_takes_nobodys_name(player):
    receive(player, "Ada")
    paste(player, homework_text(HOMEWORK))
    player.press("Enter", "Enter")
    assert player.overlay.title == "Who is doing this?"


@pytest.mark.parametrize(("claim", "players"), [("Yes, it is all mine", 1), ("No, I am new here", 2)])
def test_what_was_solved_before_the_homework_came_is_never_handed_in(player, claim, players):
    record_win(BUILT_IN.id, BestResult(3, 1, format_answer(BUILT_IN, BUILT_IN.solution)), -1)
    record_lesson(LESSON.id)
    receive(player, "Bea")
    player.click(claim)
    assert (labels(), len(list_players()), current_player().name) == (["To do"] * 4, players, "Bea")
    player.click("task 2")
    assert player.board.mode.change_count == 0 and player.board.mode.history.best is None


def test_the_second_pupil_at_a_single_puzzle_hands_in_her_own_try(player):
    paste(player, puzzle_text(PUZZLE))
    run(player, *THREE_STARS)
    player.press("Esc")
    paste(player, puzzle_text(PUZZLE))
    give_name(player, "Bea")
    player.press("Enter")
    assert player.cells == set(BLOCK)
    run(player, THREE_STARS[0])
    player.click("hand in")
    player.press("Enter")
    assert read_result(find_codes(pygame.scrap.get_text())[0])[2:] == ("Bea", WRONG)
    paste(player, puzzle_text(PUZZLE))
    player.click("I am Player 1")
    give_name(player, "Ada")
    player.click("Yes, it is all mine")
    assert player.cells == set(BLOCK[2:])


@pytest.mark.parametrize(("name", "names"), [("ada", ["ada"]), ("Bea", ["Ada", "Bea"])])
def test_work_from_the_last_release_belongs_to_the_name_that_it_stored(player, name, names):
    player.shell.change_setting("pupil_name", "Ada")
    record_win(PUZZLE.id, BestResult(3, 2, SOLVED), -1)
    paste(player, puzzle_text(PUZZLE))
    give_name(player, name)
    assert [each.name for each in list_players()] == names
    assert player.cells == set(BLOCK if name == "Bea" else BLOCK[2:])


def test_a_built_in_puzzles_result_holds_no_stored_answer(player):
    record_win(
        BUILT_IN.id, BestResult(3, 1, format_answer(BUILT_IN, BUILT_IN.solution), BUILT_IN.revision), -1
    )
    assert begun(player, BUILT_IN).change_count
    player.press("C")
    run(player)
    player.press("K")
    player.click("classroom")
    player.click("Copy my result")
    player.type("Bea")
    player.press("Enter")
    assert read_result(find_codes(pygame.scrap.get_text())[0])[2:] == ("Bea", "")


def test_homework_is_under_learn_after_a_kill_until_it_is_removed(start, player, screen_text):
    receive(player, "Ada")
    player.click("task 1")
    run(player, THREE_STARS[0])
    player.click("skip task")
    player.click("skip task")
    do_step(player.board.mode)
    player.send()
    player = start(window=(800, 600))
    player.press("K")
    check_controls(player)
    assert "4 of 4 left to do" in screen_text(player)
    player.press("Enter")
    player.click("I am Ada")
    assert labels() == ["Not solved yet", "To do", f"At step 2 of {len(LESSON.steps)}", "To do"]
    assert handed_in(player) == ("Ada", {PUZZLE.title: WRONG, LESSON.title: "1"})
    store_homework(other := make_homework("Week 2", [LESSON]))
    player.press("Esc", "K")
    player.click(f"remove: {HOMEWORK.key}")
    player.press("Enter")
    assert received_homework() == [other]
    assert [work.is_empty for work in read_saved_work([PUZZLE.id, LESSON.id], True)] == [True, False]


def test_the_result_can_be_saved_as_a_file(player, tmp_path):
    receive(player, "Ada")
    player.click("task 1")
    run(player, *THREE_STARS)
    player.click("all tasks")
    player.click("save result")
    player.type(str(tmp_path / "mine"))
    player.press("Enter")
    assert read_homework_result(find_codes((tmp_path / "mine.txt").read_text("utf-8"))[0]).name == "Ada"
    assert "Saved as mine.txt" in player.overlay.message


def test_the_command_line_opens_a_homeworks_text_or_file(start, tmp_path):
    (text := tmp_path / "week.txt").write_text(homework_text(HOMEWORK), "utf-8")
    (file := tmp_path / "week.toml").write_bytes(homework_file(HOMEWORK))
    arguments = Namespace(source=str(text), rule=None, grid=None)
    assert _must_open_in_window(arguments)
    for options in ({"open_as_dropped": text}, {"activity": file}):
        assert start(**options).overlay.homework.key == HOMEWORK.key
    text.write_text(homework_text(HOMEWORK)[:-40], "utf-8")
    with pytest.raises(LifeglowError, match="cannot be opened"):
        _must_open_in_window(arguments)


def test_an_unusable_homework_is_reported_and_kept(player, home):
    store_homework(HOMEWORK)
    fields = json.loads((home / "received.json").read_text())
    fields["homework"] |= {"a": {"file": "version = 9"}, "b": {"file": []}, "c": 4}
    (home / "received.json").write_text(json.dumps(fields))
    player.press("K")
    assert "3 items" in player.notice and player.app.frame.find(f"homework: {HOMEWORK.key}")


def test_the_released_samples_open(home):
    home.mkdir()
    for name in ("work", "received"):
        shutil.copy(ROOT / f"tests/release/0.3.0/{name}-1.json", home / f"{name}.json")
    (homework,) = received_homework()
    progress = read_progress(homework)
    assert (homework.title, [task.is_done for task in progress.tasks]) == (
        "Week 1",
        [True, False, False, False],
    )
    assert list(progress.answers.values()) == [SOLVED, "2"]
