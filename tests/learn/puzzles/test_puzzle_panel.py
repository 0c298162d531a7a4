import pytest

from game.learn.achievements import BestResult, read_achievements, record_win
from game.learn.activities import board_puzzles, machines
from game.world.rules.life import HIGHLIFE
from tests.learn.test_learning import begin, wait_for

BY_ID = {puzzle.id: puzzle for puzzle in board_puzzles()}
COPY_MACHINE = BY_ID["copy-machine"]


def test_the_board_stops_at_the_step_that_was_judged_and_stepping_back_keeps_the_verdict(player):
    panel = begin(player, "Puzzles", COPY_MACHINE)
    player.click("go")
    wait_for(player, lambda: panel.play.verdict)
    verdict = panel.play.verdict
    player.wait(1)
    assert (player.world.generation, player.session.running) == (12, False)
    player.press("←")
    assert (player.world.generation, panel.play.verdict) == (11, verdict)


def test_a_rule_chosen_after_a_run_is_tried_on_the_start(player):
    panel = begin(player, "Puzzles", COPY_MACHINE)
    start = player.cells
    player.click("go")
    wait_for(player, lambda: panel.play.verdict)
    player.click("Born with 6")
    assert player.world.rule == HIGHLIFE and not player.overlay
    player.wait(0.1)
    assert (player.cells, player.world.generation, panel.play.verdict) == (start, 0, None)
    player.click("go")
    wait_for(player, lambda: panel.play.verdict)
    assert panel.play.verdict.stars == 3


def test_going_on_from_the_last_puzzle_lists_the_puzzles(player):
    panel = begin(player, "Puzzles", board_puzzles()[-1])
    panel.on_next()
    assert player.shell.screen.play.machine is machines()[0]
    player.press("K")
    player.click(f"begin: {machines()[-1].id}")
    player.shell.screen.on_next()
    assert player.board is player.shell.own_board
    player.press("Home")
    player.click(f"begin: {COPY_MACHINE.id}")
    assert player.board.panel is not panel and player.board.panel.puzzle is COPY_MACHINE


BLOCK = [(-1, -1), (0, -1), (-1, 0), (0, 0)]


def run(player, panel, *cells):
    for cell in cells:
        player.click(cell)
    player.click("go")
    wait_for(player, lambda: panel.play.verdict)
    return panel.play.verdict


def test_with_the_budget_spent_a_click_moves_the_oldest_square_and_undo_moves_it_back(player):
    panel = begin(player, "Puzzles", BY_ID["one-too-many"])
    start, clicks = player.cells, [(4, 4), (-3, -3), (-4, 0), (0, 4), (4, 0)]
    for cell in clicks:
        player.click(cell)
    assert player.cells ^ start == set(clicks[2:]) and panel.play.change_count == 3
    player.press("Ctrl+Z")
    assert player.cells ^ start == set(clicks[1:4])


@pytest.mark.parametrize("keys", [(), ("L",), ("Y",)])
def test_no_stroke_passes_the_budget(player, keys):
    panel = begin(player, "Puzzles", BY_ID["one-too-many"])
    start = player.cells
    player.press(*keys)
    player.shell.dialogs.close_all()
    player.drag((-4, -4), (4, 4))
    assert len(player.cells ^ start) == panel.play.change_count <= 3


def test_there_is_one_run_button(player):
    begin(player, "Puzzles", BY_ID["stand-still"])
    assert player.app.frame.find("go") and not player.app.frame.find("play")


def test_tries_are_listed_with_how_near_they_came_and_a_click_brings_one_back(player):
    panel = begin(player, "Puzzles", BY_ID["stand-still"])
    assert run(player, panel, (-1, -1), (0, -1), (1, -1)).summary == "4 off"
    assert "nearest" in run(player, panel, (1, -1), (-1, 0)).message
    player.click("try 1")
    assert (
        player.cells == {(-1, -1), (0, -1), (1, -1)}
        and panel.play.history.verdict_on(panel.play.answer).summary == "4 off"
    )


def test_the_best_answer_is_there_next_time(player):
    assert run(player, begin(player, "Puzzles", BY_ID["stand-still"]), *BLOCK).stars == 1
    player.press("Esc")
    begin(player, "Puzzles", BY_ID["stand-still"])
    assert player.cells == set(BLOCK)
    player.press("C")
    assert not player.cells
    player.click("best")
    assert player.cells == set(BLOCK)


def test_hints_skip_what_the_player_has_shown_that_they_know(player):
    puzzle = BY_ID["stand-still"]
    panel = begin(player, "Puzzles", puzzle)
    player.click("hint")
    assert panel.play.hints.texts == [puzzle.hints[0].text]
    run(player, panel, *BLOCK)
    player.click("hint")
    assert panel.play.hints.texts == [puzzle.hints[2].text]
    player.click("hint")
    wanted = puzzle.solution.cells.points()
    assert f"you have {len(wanted & set(BLOCK))} of them" in panel.play.hints.texts[-1]
    player.press("C")
    for cell in panel.play.hints.revealed_cells:
        player.click(cell)
    assert not panel.play.hints.revealed_cells and player.cells != wanted


def test_a_rule_puzzles_last_hint_names_the_first_mistake(player):
    panel = begin(player, "Puzzles", COPY_MACHINE)
    for _ in range(3):
        player.click("hint")
    assert "Step 2" in panel.play.hints.texts[-1] and "6" in panel.play.hints.texts[-1]


def test_a_reworked_puzzle_keeps_its_stars_and_forgets_its_old_score(player):
    record_win("baby-boom", BestResult(3, 75), 1)
    panel = begin(player, "Puzzles", BY_ID["baby-boom"])
    assert panel.play.history.best_score is None
    assert run(player, panel, *((x, 0) for x in range(-2, 3))).stars == 1
    best = read_achievements().best["baby-boom"]
    assert (best.stars, best.score, panel.play.history.best_score) == (3, 9, 9)


def test_after_undoing_a_move_the_same_square_is_the_oldest(player):
    panel = begin(player, "Puzzles", BY_ID["one-too-many"])
    clicks = [(4, 4), (-4, -4), (-4, 0), (0, 4)]
    for cell in clicks:
        player.click(cell)
    player.press("Ctrl+Z")
    assert panel.play.own_cells == clicks[:3]


def test_running_an_empty_board_is_not_listed_as_a_try(player):
    panel = begin(player, "Puzzles", BY_ID["stand-still"])
    assert "empty" in run(player, panel).message and not panel.play.history.tries


def test_every_try_can_be_reached_in_a_small_window(player):
    player.resize((800, 600))
    panel = begin(player, "Puzzles", BY_ID["one-too-many"])
    for x in range(-4, 5):
        run(player, panel, (x, 4))
    seen = set()
    for _ in range(5):
        seen |= {control.name for control in player.app.frame.controls}
        player.click("more tries")
    assert seen >= {f"try {number}" for number in range(1, 10)}


def test_the_cross_on_a_square_of_your_own_is_drawn_on_a_whole_square(player):
    begin(player, "Puzzles", BY_ID["stand-still"])
    for cell in BLOCK:
        player.click(cell)
    player.app.refresh()
    frame = player.app.frame
    assert frame.surface.get_at(player.pixel_of(BLOCK[0]))[:3] == tuple(frame.theme.palette.held)[:3]
