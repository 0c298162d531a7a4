"""A half-done lesson, puzzle or machine reopens where it was left, even if the game was never closed."""

import json

import pytest

from game.base.grid import DEFAULT_GRID
from game.learn.activities import board_puzzles, lessons, machines
from game.learn.lessons.play import LessonPlay
from game.learn.saved_work import SavedWork, read_saved_work
from game.learn.start import begin_activity
from game.session.session import Session
from game.world.cells.cell_set import NO_CELLS
from game.world.patterns.snapshot import Snapshot


def begun(player, activity):
    begin_activity(player.shell, activity)
    player.send()
    player.app.refresh()
    return player.shell.screen.play if player.shell.screen else player.board.mode


def open_lesson(lesson, work=None):
    work = work or read_saved_work([lesson.id])[0]
    return LessonPlay(lesson, Session(Snapshot(NO_CELLS, grid=DEFAULT_GRID)), work)


def settle(play):
    while play.session.seek:
        play.session.tick(0)
    play.update(0)
    session = play.session
    return play.index, session.snapshot(), session.speed, play.prediction


def do_step(play):
    index = play.index
    play.choose_option(0)
    if play.index == index:
        play.show_me()
        play.show_me()
        settle(play)
    if play.index == index:
        play.go_forward()


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.id)
def test_every_step_of_every_lesson_reopens_as_it_was(lesson):
    play = open_lesson(lesson)
    for index in range(len(lesson.steps)):
        left = settle(play)
        assert left[0] == index and settle(open_lesson(lesson)) == left
        do_step(play)
    settle(play)
    assert play.finished and open_lesson(lesson).index == 0


def test_a_lesson_reopens_with_a_way_to_start_again(start, player):
    play = begun(player, lessons()[0])
    do_step(play)
    do_step(play)
    player.send()
    player = start()
    assert begun(player, lessons()[0]).index == 2 and "left off" in player.notice
    player.board.notices.current.offer[1]()
    player.send()
    play = begun(start(), lessons()[0])
    assert (play.index, play.can_skip) == (0, False)


def test_a_lesson_keeps_half_a_drawing(start, player):
    lesson = next(
        each for each in lessons() if type(each.steps[0].goal).__name__.startswith(("Draw", "Toggle"))
    )
    begun(player, lesson)
    before = player.cells
    player.click((3, 2))
    drawn, player = player.cells, start()
    begun(player, lesson)
    assert player.cells == drawn != before


@pytest.mark.parametrize("junk", [-4, 10**30, "1,2", "1,2,900", "9" * 30 + ",1,1", None, [], {"0": {}}, True])
def test_unusable_fields_do_not_stop_a_lesson(junk):
    for lesson in lessons()[:4]:
        moves = dict.fromkeys(map(str, range(20)), junk)
        for fields in (
            {"step": junk, "reached": junk, "moves": junk},
            {"step": 2, "reached": 9, "moves": moves},
        ):
            play = open_lesson(lesson, SavedWork(lesson.id, False, fields | {"drawing": junk}))
            assert settle(play)[0] in range(len(lesson.steps))


def test_a_puzzle_reopens_with_its_squares(start, player):
    puzzle = board_puzzles()[0]
    begun(player, puzzle)
    player.click((puzzle.area.x, puzzle.area.y))
    drawn, player = player.cells, start()
    assert begun(player, puzzle).change_count == 1 and player.cells == drawn
    player.board.notices.current.offer[1]()
    player.send()
    player = start()
    assert begun(player, puzzle).change_count == 0 and "left off" not in player.notice


def test_a_machine_reopens_with_its_parts(start, player):
    machine = machines()[0]
    part = begun(player, machine).put(machine.solution[0])
    player = start()
    assert begun(player, machine).own_parts == (part,)
    player.click("start again")
    assert begun(start(), machine).own_parts == ()


def test_a_draft_for_another_revision_is_not_used(player, home):
    puzzle = board_puzzles()[0]
    draft = {"answer": f"{puzzle.area.x},{puzzle.area.y}", "revision": puzzle.revision + 1}
    SavedWork(puzzle.id).update(draft=draft)
    assert begun(player, puzzle).change_count == 0
    assert json.loads((home / "work.json").read_text())["practice"][puzzle.id] == {"draft": draft}


def test_a_damaged_file_is_kept_and_the_puzzle_opens(player, home):
    home.mkdir(exist_ok=True)
    (home / "work.json").write_text("{")
    assert begun(player, board_puzzles()[0]).change_count == 0
    assert "work.json is damaged" in player.notice and list(home.glob("work.json.kept-*"))
