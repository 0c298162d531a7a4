from datetime import date, timedelta

import numpy as np
import pygame
import pytest

from game.arcade.daily import levels, progress
from game.arcade.daily.board import FIELD
from game.arcade.daily.levels import EASY, MEDIUM, WARM_UP, practice_puzzle, puzzle_of
from game.arcade.daily.solver import smallest_parent
from game.arcade.saves import ArcadeSaves
from game.base.errors import LifeglowError
from game.render.text import fonts as text
from game.session.storage.collection import read_collection
from game.sound import Cue
from tests.arcade.daily.test_daily_model import solved
from tests.input.test_gamepad import plug_in  # noqa: F401
from tests.input.test_gamepad import pytestmark as needs_virtual_gamepad
from tests.player import Player

MONDAY = date(2027, 3, 1)


@pytest.fixture(autouse=True)
def calendar(monkeypatch):
    """Return a list of dates, whose last one the game takes for today."""
    days = [MONDAY]
    monkeypatch.setattr(levels, "today", lambda: days[-1])
    return days


@pytest.fixture
def begin(start, monkeypatch):
    """Return a function that starts the puzzle. (x, y) is a cell on the left, and (x, y, 1) on the right."""
    pixel_of = Player.pixel_of

    def on_a_board(player, target):
        if isinstance(target, str):
            return pixel_of(player, target)
        arena = player.shell.screen.arena if target[2:] else player.shell.screen.own_arena
        return tuple(
            each * player.app.frame.scale for each in arena.to_screen(target[0] + 0.5, target[1] + 0.5)
        )

    def begin(**options):
        player = start(game="daily", **{"window": (800, 600)} | options)
        player.wait(0.4)
        return player

    monkeypatch.setattr(Player, "pixel_of", on_a_board)
    return begin


def drawn(player):
    return set(FIELD.points(player.shell.screen.attempt.board))


def solve(player, **how):
    player.wait(0.4)
    target = FIELD.bitmap(player.shell.screen.attempt.puzzle.target, FIELD.box)
    for y, x in np.argwhere(smallest_parent(target)).tolist():
        player.click((x, y), **how)
    player.wait(1.8)


@pytest.mark.parametrize("touch", [False, True])
def test_a_win_over_par_can_be_improved_and_copied(begin, touch):
    player = begin()
    screen = player.shell.screen
    assert screen.attempt.puzzle == puzzle_of(MONDAY)
    spare = FIELD.points(solved(screen.attempt.puzzle, 1).board & ~solved(screen.attempt.puzzle).board)[0]
    player.click(spare, touch=touch)
    solve(player, touch=touch)
    assert screen.sheet.stars == 2
    player.click("Try for par")
    player.click("Clear")
    player.click("My best")
    player.click(spare, touch=touch)
    player.wait(1.8)
    player.click("Copy result")
    assert pygame.scrap.get_text() == "Lifeglow 2027-03-01 ★★★\n5 squares, par 5, no hints"


def test_keys_alone_reach_par_with_hints_and_sound(begin):
    player, heard = begin(), []
    player.shell.speaker.play = lambda cue, *_, **__: heard.append(cue)
    player.press("→", "→", "↓", "Space")
    assert drawn(player) == {(4, 4)}
    player.press("Z", "H", "↓", "Enter", "Space", *["H", "Space"] * 4, "Ctrl+C")
    assert pygame.scrap.get_text().endswith("★★☆\n5 squares, par 5, 5 hints")
    assert heard.count(Cue.DRAW) == 6 and heard.count(Cue.FANFARE) == 1


def test_a_stroke_or_a_move_is_one_undo(begin):
    player = begin()
    player.drag((0, 0), (1, 0), (2, 0), (1, 0))
    player.drag((0, 0), (1, 0), (1, 1), (2, 2))
    assert drawn(player) == {(1, 0), (2, 0), (2, 2)}
    player.drag((0, 0), (1, 0), (2, 0), button=3)
    assert drawn(player) == {(2, 2)}
    player.press("Z", "Z")
    assert drawn(player) == {(0, 0), (1, 0), (2, 0)}
    player.press("Z", "Z", "Y")
    assert drawn(player) == {(0, 0), (1, 0), (2, 0)}


def test_the_right_board_shows_the_next_step_and_says_why(begin):
    player = begin()
    player.drag((3, 5), (4, 5), (5, 5))
    assert np.argwhere(player.shell.screen.arena.sides).tolist() == [[4, 4], [5, 4]]
    player.click((3, 5, 1), touch=True)
    player.wait(0.1)
    assert player.shell.screen.hint_line.startswith("Alive, with 1 neighbour") and len(drawn(player)) == 3


def test_a_double_click_on_the_sheet_draws_nothing(begin):
    player = begin()
    player.press("Esc")
    player.click("All puzzles")
    player.click("Easy")
    player.click((1, 4))
    assert not drawn(player)


@pytest.mark.parametrize("seed", [None, 5])
def test_a_half_drawn_board_survives_a_restart(begin, seed):
    first = begin(seed=seed)
    first.drag((0, 0), (1, 0))
    first.press("H")
    first.click("Take the hint")
    first.press("C", "Z")
    first.shell.shared(ArcadeSaves).flush()
    second = begin(seed=seed)
    assert drawn(second) == {(0, 0), (1, 0)} and second.shell.screen.attempt.hints_taken == 1
    second.press("C")
    solve(second)
    assert second.shell.screen.sheet.stars == 2


def test_a_puzzle_finished_after_midnight_counts_for_its_own_day(begin, calendar):
    player = begin()
    calendar.append(MONDAY + timedelta(1))
    solve(player)
    player.press("Enter")
    assert player.shell.screen.attempt.puzzle.day == calendar[-1]
    solve(player)
    player.click("Arcade")
    assert player.shell.screen._games[-1][1:3] == ("2 days running", "★★★")
    for days, card in (
        (2, ("2 days running", "New today")),
        (3, ("Thu 4 March", "New today")),
        (0, ("2 days running", "★★★")),
    ):
        calendar.append(MONDAY + timedelta(days))
        player.wait(0.1)
        assert player.shell.screen._games[-1][1:3] == card


def test_a_second_window_neither_undoes_a_win_nor_counts_it_twice(begin):
    first, second = begin(), begin()
    solve(first)
    second.click((0, 0))
    second.shell.shared(ArcadeSaves).reload()
    saved = second.shell.screen.saved
    assert (progress.streak(saved, MONDAY), progress.stars_on(saved, MONDAY)) == (1, 3)


def test_practice_goes_on_and_gets_harder(begin):
    player = begin(seed=7)
    for seed in (7, 8, 9):
        assert player.shell.screen.attempt.puzzle == practice_puzzle(EASY, seed)
        solve(player)
        player.press("Enter")
    assert player.shell.screen.attempt.puzzle == practice_puzzle(MEDIUM, 7)
    assert progress.streak(player.shell.screen.saved, MONDAY) == 0


def test_the_warm_up_leads_by_the_hand_and_is_not_scored(begin):
    player, lines = begin(), set()
    player.press("Esc")
    player.click("All puzzles")
    player.click("Show me how")
    screen = player.shell.screen
    for _ in range(3):
        player.wait(0.4)
        lines.add(screen.hint_line)
        player.click(screen.attempt.hint)
    assert screen.attempt.next_step == WARM_UP.target and len(lines) == 3 and screen.saved == {}
    screen.saves.flush()
    assert read_collection(FIELD.rule) == ["xp2_7"]


def test_a_busy_clipboard_is_told_of(begin, monkeypatch):
    def refuse(_):
        raise LifeglowError("Nothing was copied.")

    monkeypatch.setattr("game.arcade.daily.screen.put_clipboard_text", refuse)
    player = begin()
    solve(player)
    player.press("Ctrl+C")
    assert player.shell.screen.sheet.description == "Nothing was copied."


def test_the_sandbox_gets_the_walled_board(begin):
    player = begin()
    player.drag((0, 0), (1, 0), (2, 0))
    player.press("Esc")
    player.click("Open in the sandbox")
    player.world.step(1)
    assert set(player.cells) == {(-2, -3), (-2, -2)}


def test_every_line_fits_the_smallest_window(begin, calendar, monkeypatch):
    cut, shortened = [], text.shortened

    def watched(face, words, room):
        cut.extend([words] * (shortened(face, words, room) != words))
        return words

    monkeypatch.setattr(text, "shortened", watched)
    calendar.append(date(2027, 9, 27))
    player = begin()
    player.drag(*((x, 0) for x in range(6)))
    player.press("→", "W", "C", "↓", "H", "↓", "Enter", "Space", "C")
    solve(player)
    assert player.app.frame.rect.contains(player.app.frame.find("Arcade").rect)
    player.click("Arcade")
    calendar.append(date(2027, 9, 28))
    player.wait(0.1)
    player.click("play daily")
    assert cut == []


def test_enter_does_nothing_at_the_start_and_a_hint_warns_before_it_costs(begin):
    player = begin()
    screen = player.shell.screen
    player.press("Enter", "Enter")
    assert not screen.sheet and not drawn(player)
    player.click("Hint")
    assert "third star" in screen.sheet.title and not screen.attempt.hint
    player.press("Enter")
    solve(player)
    assert (screen.sheet.stars, screen.attempt.hints_taken) == (3, 0)


def test_the_ending_replays_the_answer_and_offers_practice_as_hard_as_the_day(begin, calendar):
    calendar.append(MONDAY + timedelta(2))
    player, counts = begin(), set()
    solve(player)
    screen = player.shell.screen
    for _ in range(50):
        player.wait(0.1)
        counts.add(screen.replay_count)
    assert {"1 square", "6 squares", "from 6 squares"} <= counts
    assert screen.sheet.is_beside and player.app.frame.find("Practise: Hard")
    player.press("Esc")
    assert ((screen.arena.sides != 0) == FIELD.bitmap(screen.attempt.puzzle.target, FIELD.box)).all()


@needs_virtual_gamepad
def test_a_gamepad_draws_undoes_and_solves(begin, plug_in):  # noqa: F811
    player = begin()
    gamepad, screen = plug_in(player), player.shell.screen
    gamepad.press("A")
    player.wait(0.1)
    assert not drawn(player) and "Press A" in screen.hint_line
    gamepad.press("Y", "DPAD_RIGHT", "A")
    assert drawn(player) == {(4, 3)}
    gamepad.press("LEFTSHOULDER", "X", "DPAD_DOWN", "A", "A", *["X", "A"] * 4)
    player.wait(1.8)
    assert screen.sheet.title == "Par!"
