from dataclasses import replace

import pytest

from game.learn.achievements import read_achievements
from game.learn.activities import board_puzzles, lessons
from game.learn.start import begin_activity
from game.session.storage.worlds import read_world, saved_world_paths
from game.world.rules.families.totalistic import TotalisticRule
from game.world.rules.life import HIGHLIFE
from tests import reference


def begin(player, tab, activity):
    player.press("K")
    player.click(tab)
    player.click(f"begin: {activity.id}")
    return player.board.panel


def wait_for(player, happened):
    for _ in range(600):
        if happened():
            return
        player.wait_for_jobs()
        player.wait(0.2, frame=0.2)
    pytest.fail("it never happened")


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.id)
def test_each_lesson_is_played_to_its_end_from_the_panel(start, lesson):
    player = start(window=(800, 600))
    play = begin(player, "Lessons", lesson).play
    while not play.finished:
        index = play.index
        if not play.can_go_forward:
            player.click("option 0" if play.step.options else "show me")
        wait_for(player, lambda index=index: play.can_go_forward or play.finished or play.index != index)
        if play.index == index and not play.finished:
            player.click("next")
    assert read_achievements().lessons == {lesson.id}


@pytest.mark.parametrize("puzzle", board_puzzles(), ids=lambda puzzle: puzzle.id)
def test_each_puzzle_is_won_with_the_mouse(start, puzzle):
    player = start(window=(800, 600))
    panel = begin(player, "Puzzles", puzzle)
    for cell in puzzle.solution.cells.points() ^ puzzle.start.cells.points():
        player.click(cell)
    player.session.set_rule(puzzle.solution.rule)
    player.click("go")
    wait_for(player, lambda: panel.play.verdict)
    assert panel.play.verdict.stars == read_achievements().best[puzzle.id].stars == 3


def test_a_puzzle_keeps_drawing_in_its_frame_and_retries_at_once(player):
    puzzle = board_puzzles()[0]
    panel = begin(player, "Puzzles", puzzle)
    inside, start = puzzle.area[:2], player.cells
    player.click((inside[0] - 1, inside[1]))
    player.press("R", "Ctrl+Z")
    assert player.cells == start
    player.click(inside)
    player.press("Enter")
    wait_for(player, lambda: panel.play.verdict)
    assert panel.play.verdict.stars == 0
    player.press("Enter")
    assert (player.cells, panel.play.verdict) == (start | {inside}, None)


def test_leaving_brings_the_players_world_back_and_a_quit_inside_keeps_it(player):
    player.drag((0, 0), (4, 0))
    own = player.cells
    begin(player, "Lessons", lessons()[0])
    player.click((3, 3))
    player.press("R")
    player.app.close()
    assert [read_world(path).world.cells.points() for path in saved_world_paths()] == [own]
    player.click("leave")
    assert player.cells == own
    player.press("Ctrl+Z")
    assert player.cells == set()


def test_side_by_side_stays_in_step_through_play_edits_and_rewinding(player):
    player.press("R", "S", "B")
    player.click("Beside HighLife")
    player.click((0, 0))
    start, grid = player.cells, player.world.grid
    player.press(*["S"] * 6, "←")
    comparison = player.board.side_by_side.comparison
    wait_for(player, lambda: comparison.is_in_step)
    other = reference.run(start, HIGHLIFE, 5, grid)
    assert comparison.follower.world.cells().points() == other
    (marked,) = player.board.side_by_side.differences(comparison.follower, player.session)
    assert marked.cells.moved(*marked.offset).points() == other - player.cells != set()
    player.session.set_rule(TotalisticRule.of([3], [2]))
    player.click("stop comparing")
    assert player.board.side_by_side is None


def test_answers_have_no_numbers_and_the_keys_choose_one_and_go_back(player, screen_text):
    play = begin(player, "Lessons", lessons()[0]).play
    for _ in range(2):
        player.click("show me")
        wait_for(player, lambda: play.can_go_forward)
        player.press("Enter")
    words = screen_text(player)
    assert words[words.index("Two") :][:4] == ["Two", "Three", "Four", "Five"]
    assert not words[words.index("Two") - 1].isdecimal()
    player.press("4")
    assert play.chosen_option is None
    player.press("↓", "↓", "↓", "Enter")
    assert play.step.options[play.chosen_option] == "Four"
    player.press("Enter", "Backspace")
    player.click("back")
    assert (play.index, player.cells) == (1, {(0, 0)})


def test_a_reply_is_scrolled_into_view_once_and_the_player_can_then_scroll_back(start):
    player = start(window=(800, 600))
    lesson, long_text = lessons()[0], "Many words fill the panel. " * 30
    step = replace(lesson.steps[0], text=long_text, goal=None, options=("Yes", "No"), reply="Well done.")
    begin_activity(player.shell, replace(lesson, steps=(step,)))
    panel = player.board.panel
    panel.play.choose_option(0)
    player.app.refresh()
    assert panel.scroll.offset > 0
    player.wheel("activity", 100)
    player.app.refresh()
    assert panel.scroll.offset == 0
