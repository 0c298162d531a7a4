"""Homework as a teacher sets it, sends it and marks it."""

import csv
from dataclasses import replace

import pygame
import pytest

from game.learn.activities import board_puzzles, lessons, machines
from game.learn.classroom import storage
from game.learn.classroom.sending import pupils_copy, puzzle_text
from game.learn.homework.homework import homework_text, make_homework
from game.learn.homework.ready import ready_homework
from game.learn.homework.teacher_storage import save_homework, saved_homework
from game.learn.puzzles.puzzle import changed_cells
from tests.classroom import PUZZLE, THREE_STARS, pupil_result, solved
from tests.learn.classroom.test_classroom_screens import drop, listed, paste, run
from tests.learn.classroom.test_editing import click, open_classroom
from tests.scenes.test_layout import check_controls, stops

DRAWN = [puzzle for puzzle in board_puzzles() if not puzzle.changes_rule]
MIXED = make_homework("Week 1", [PUZZLE, lessons()[0], machines()[0]])


def save_as(player, button, path):
    player.click(button)
    player.type(str(path))
    player.press("Enter")


def give_class_list(player, *names):
    click(player, "Results", "Class list")
    paste(player, "\n".join(names))
    player.click("accept")


def test_a_set_of_five_goes_to_two_players_on_one_computer_and_a_third_is_missing(start, tmp_path):
    tasks = [PUZZLE, *DRAWN[:4]]
    storage.save_puzzle(PUZZLE)
    player = start()
    open_classroom(player)
    player.click("Set homework")
    player.type("Week 1")
    click(player, f"task: {PUZZLE.id}", "Puzzles", *(f"task: {task.id}" for task in tasks[1:]))
    click(player, "accept", "Copy for pupils")
    text, results = pygame.scrap.get_text(), []
    player.press("Esc")

    for name, count in (("Ada", 5), ("Bo", 2)):
        paste(player, text)
        player.type(name)
        player.press("Enter")
        if name == "Ada":  # She must not take over the teacher's player.
            player.click("No, I am new here")
        for number, task in enumerate(tasks[:count], 1):
            player.click(f"task {number}")
            assert player.cells == task.start.cells.points()
            run(player, *changed_cells(task, task.solution))
            player.click("all tasks")
        if count < 5:  # Bo tries one more, and fails where Ada passed.
            player.click("task 3")
            run(player, tasks[2].area[:2])
            player.click("all tasks")
        player.click("hand in")
        results.append(pygame.scrap.get_text())

    paste(player, results[0])
    assert "Change to the player who set it" in player.notice
    player.click("leave")
    player.press("K")
    click(player, "players", "player 1")
    paste(player, "\n".join(results))
    give_class_list(player, "Ada", "Bo", "Cy")
    assert listed(player) == [("Ada", "Handed in"), ("Bo", "Handed in"), ("Cy", "Missing")]
    save_as(player, "Save CSV", tmp_path / "marks")
    headings, *lines = csv.reader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())
    assert headings[2:7] == [task.title for task in tasks]
    assert [line[:9] for line in lines] == [
        ["Ada", "Handed in", "3", "3", "3", "3", "3", "5", "15"],
        ["Bo", "Handed in", "3", "3", "0", "", "", "2", "6"],
        ["Cy", "Missing", "", "", "", "", "", "", ""],
    ]


def test_a_teacher_picks_and_orders_tasks_and_saves_the_sheets(start, tmp_path):
    player, lesson, machine = start(window=(800, 600)), lessons()[0], machines()[0]
    (tmp_path / "own.toml").write_bytes(pupils_copy(PUZZLE))
    open_classroom(player)
    click(player, "Set homework", "accept")
    assert not saved_homework()
    player.type("Mixed")
    click(player, f"task: {DRAWN[0].id}", "Lessons", f"task: {lesson.id}")
    player.press("Esc")  # A stray key loses nothing.
    click(player, "Set homework", "Machines", f"task: {machine.id}", f"earlier: {machine.id}")
    save_as(player, "add a file", tmp_path / "own.toml")
    player.click(f"out: {DRAWN[0].id}")
    check_controls(player)
    player.click("accept")
    check_controls(player)
    (homework,) = saved_homework().values()
    assert (homework.title, [task.id for task in homework.tasks]) == (
        "Mixed",
        [machine.id, lesson.id, PUZZLE.id],
    )
    for button in ("Worksheet", "Answer sheet", "Save a pupil’s file"):
        save_as(player, button, tmp_path / button[0])
    sheet, answers = ((tmp_path / name).read_text("utf-8") for name in ("W.html", "A.html"))
    assert machine.title in sheet and len(answers) > len(sheet)
    assert (tmp_path / "S.txt").read_text("utf-8") == homework_text(homework)
    click(player, "Try it", "task 3")
    assert player.board.mode.puzzle.title == PUZZLE.title


def test_edited_homework_keeps_its_results(player):
    path = save_homework(MIXED)
    paste(player, solved(MIXED, "Ada"))
    open_classroom(player)
    click(player, f"edit: {path.name}", f"out: {lessons()[0].id}", "accept")
    assert [(row.name, row.done, row.stars) for row in player.overlay.rows] == [("Ada", 2, 6)]


def test_a_click_replays_a_puzzle_or_a_machine_and_next_goes_down_the_column(player):
    save_homework(MIXED)
    paste(player, solved(MIXED, "Ada") + solved(MIXED, "Bo", 1) + solved(MIXED, "Cy"))
    player.click("mark 0 1")
    assert "lesson was finished" in player.overlay.message
    player.click("mark 0 2")
    assert player.cells >= set(machines()[0].solution[0].cells())
    player.click("go")
    assert player.board.panel.row.name == "Cy"
    player.press("Esc")
    player.click("mark 1 0")
    assert player.cells == PUZZLE.solution.cells.points()


@pytest.mark.parametrize("task_count", [1, 12, 20])
def test_a_large_class_fits_a_small_window(start, task_count):
    homework = make_homework("W" * 40, [*lessons()[:4], *board_puzzles()][-task_count:])
    save_homework(homework)
    player, names = start(window=(800, 600)), [f"Pupil {chr(1040 + number)}x" for number in range(30)]
    paste(player, "".join(solved(homework, name, 2) for name in names[:-1]) + solved(homework, names[-1]))
    check_controls(player)
    assert all(control.tip for control in stops(player))
    assert bool(player.app.frame.find("more tasks")) == (task_count > 12)
    if task_count > 12:
        player.click("more tasks")
    player.press("End")
    player.click(f"mark 29 {task_count - 1}")
    assert player.board.panel.row.name == names[-1]


@pytest.mark.parametrize("as_files", [False, True])
def test_five_puzzles_together_open_as_one_set(player, tmp_path, as_files):
    if as_files:
        for puzzle in DRAWN[:5]:
            (tmp_path / f"{puzzle.id}.toml").write_bytes(pupils_copy(puzzle))
        (tmp_path / "bad.toml").write_text("?", "utf-8")
        drop(player, *(tmp_path / f"{id}.toml" for id in ["bad", *(puzzle.id for puzzle in DRAWN[:5])]))
    else:
        paste(player, "".join(map(puzzle_text, DRAWN[:5])))
    player.type("Ada")
    player.press("Enter")
    assert [task.title for task in player.overlay.homework.tasks] == [puzzle.title for puzzle in DRAWN[:5]]
    assert ("1 of the 6 files did not open" in player.overlay.message) == as_files


def test_results_for_two_puzzles_each_land_in_their_own_table(player):
    storage.save_puzzle(PUZZLE)
    unknown = replace(PUZZLE, budget=3)
    texts = [pupil_result("Ada"), pupil_result("Bo", [], DRAWN[0]), pupil_result("Cy")]
    paste(player, "".join(texts) + pupil_result("Di", THREE_STARS, unknown))
    assert listed(player) == [("Ada", "Handed in"), ("Cy", "Handed in"), ("Di", "Other homework")]
    assert player.overlay.message.startswith(f"Added 3 results here, and 1 to “{DRAWN[0].title}”.")
    paste(player, pupil_result("Ed", [], DRAWN[0]))
    assert listed(player) == [("Bo", "Handed in"), ("Ed", "Handed in")]


def test_a_reply_that_quotes_a_ready_homework_is_marked(player):
    homework = ready_homework()[0]
    open_classroom(player)
    click(player, f"homework: {homework.title}", "Copy for pupils")
    text = pygame.scrap.get_text()
    player.press("Esc")
    paste(player, solved(homework, "Ada") + text)
    assert [(row.name, row.done) for row in player.overlay.rows] == [("Ada", len(homework.tasks))]


def test_a_file_dropped_on_the_class_list_is_read_as_names(player, tmp_path):
    save_homework(MIXED)
    paste(player, solved(MIXED, "ada"))
    (path := tmp_path / "class.csv").write_text("First name,Last name\nAda,King\nBo,Lee\n", "utf-8")
    player.click("Class list")
    drop(player, path)
    player.click("accept")
    assert listed(player) == [("Ada King", "Handed in"), ("Bo Lee", "Missing")]
