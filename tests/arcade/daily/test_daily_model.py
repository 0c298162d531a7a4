import json
from datetime import date, timedelta
from itertools import combinations, product
from random import Random

import numpy as np
import pytest

from game.arcade.daily import progress
from game.arcade.daily.board import FIELD, count_neighbours, format_board, parse_board
from game.arcade.daily.game import Attempt
from game.arcade.daily.levels import (
    EASY,
    HARD,
    LEVELS,
    MEDIUM,
    WARM_UP,
    count_ways_to_par,
    practice_puzzle,
    puzzle_of,
)
from game.arcade.daily.solver import nearest_parent, smallest_parent
from game.base.grid import Edge, Grid
from game.world.rules.life import LIFE
from tests import reference

# Players compare results by date and by seed, so these may never change.
DAYS = [
    ("0001-01-01", 5, "...... ...O.. ..OO.. .O.... ...... ......"),
    ("1970-01-01", 6, "...... .OOO.. ..OOO. ..OO.. ...... ......"),
    ("2026-12-26", 6, "...... ...OO. ..OOO. ..OOO. ..O... ......"),
    ("2027-03-01", 5, "...... ...... .O.... .O.... OOO... ......"),
    ("2027-03-07", 7, ".OOO.. .OOO.. ...OO. ....O. ...... ......"),
    ("2028-02-29", 5, "..O... .OOO.. ..O... ...... ...... ......"),
    ("2031-07-18", 6, "...... ...... ....OO ...... ..OOO. ......"),
    ("2100-12-31", 6, "...... ....OO ...OOO ...OO. ....O. ......"),
    ("9999-12-31", 6, "...... ..O... ..O... ..OO.. ...OO. ...OO."),
]
SEED_7 = [
    "...... ...... ...... ..OOO. ..OOO. ......",
    "...... ..OO.. ..OOO. ..OOO. ...... ......",
    "..OO.. .OOO.. .OO... OO.... ...... ......",
    "...... ....OO ..OOO. ..OO.. ..OO.. ......",
]
MONDAY = date(2027, 3, 1)


def stepped(cells, width=6, height=6):
    grid = Grid(width, height, Edge.WALLS)
    left, top = grid.box[:2]
    return frozenset(
        (x - left, y - top) for x, y in reference.step({(x + left, y + top) for x, y in cells}, LIFE, grid)
    )


def bitmap(cells, width=6, height=6):
    return np.array([[(x, y) in cells for x in range(width)] for y in range(height)], np.uint8)


def cells_of(picture):
    return frozenset((x, y) for y, x in np.argwhere(picture).tolist())


def solved(puzzle, spare=0):
    """Return an attempt that has won, with that many squares over par."""
    parent = FIELD.pack(cells_of(smallest_parent(FIELD.bitmap(puzzle.target, FIELD.box))))
    boards = (
        parent | FIELD.pack(more) for more in combinations(FIELD.points(FIELD.all_cells & ~parent), spare)
    )
    attempt = Attempt(puzzle)
    attempt.change_to(next(board for board in boards if FIELD.step(board) == puzzle.target))
    return attempt


def saved_with_days(*days):
    return {"days": {(MONDAY + timedelta(day)).isoformat(): {"stars": 1} for day in days}}


@pytest.mark.parametrize(("width", "height"), [(3, 3), (4, 3)])
def test_the_solver_agrees_with_trying_every_board(width, height):
    squares, random, parents = list(product(range(width), range(height))), Random(1), {}
    boards = [frozenset(some) for count in range(len(squares) + 1) for some in combinations(squares, count)]
    for board in boards:
        parents.setdefault(stepped(board, width, height), []).append(board)
    for target in [*parents, *random.sample(boards, 200)]:
        near = random.choice(boards)
        pictures = bitmap(target, width, height), bitmap(near, width, height)
        fewest, nearest = smallest_parent(*pictures), nearest_parent(*pictures)
        if target not in parents:
            assert fewest is None and nearest is None
            continue
        fewest, nearest = cells_of(fewest), cells_of(nearest)
        assert fewest in parents[target] and nearest in parents[target]
        assert (len(fewest), len(fewest ^ near)) == min((len(p), len(p ^ near)) for p in parents[target])
        assert (len(nearest ^ near), len(nearest)) == min((len(p ^ near), len(p)) for p in parents[target])


def test_the_full_board_steps_and_is_solved_as_the_reference_says():
    random = Random(2)
    for count in range(37):
        board = frozenset(random.sample(list(product(range(6), repeat=2)), count))
        target = stepped(board)
        assert FIELD.step(FIELD.pack(board)) == FIELD.pack(target)
        found = cells_of(smallest_parent(bitmap(target)))
        assert stepped(found) == target and len(found) <= count
        assert cells_of(nearest_parent(bitmap(target), bitmap(board))) == board
        assert count_neighbours(FIELD.pack(board), (5, 1)) == len(
            board & {(4, 0), (5, 0), (4, 1), (4, 2), (5, 2)}
        )


def test_no_board_on_the_full_grid_beats_a_par_of_five():
    squares = [FIELD.pack([place]) for place in FIELD.points(FIELD.all_cells)]
    grown = {FIELD.step(sum(some)) for count in range(5) for some in combinations(squares, count)}
    assert not grown & {practice_puzzle(MEDIUM, seed).target for seed in range(8)}
    assert {practice_puzzle(EASY, seed).target for seed in range(8)} <= grown


@pytest.mark.parametrize(("day", "par", "picture"), DAYS)
def test_a_date_always_gives_the_same_puzzle(day, par, picture):
    puzzle = puzzle_of(date.fromisoformat(day))
    assert (format_board(puzzle.target), puzzle.par) == (picture, par)


def test_a_seed_always_gives_the_same_practice():
    assert [format_board(practice_puzzle(level, 7).target) for level in LEVELS] == SEED_7


@pytest.mark.parametrize("level", LEVELS, ids=lambda level: level.name)
def test_each_family_of_each_level_has_a_true_par_and_a_new_shape(level):
    shapes = set()
    for seed in range(level.shape_groups):
        cells = frozenset(FIELD.points(practice_puzzle(level, seed).target))
        parent = cells_of(smallest_parent(bitmap(cells)))
        assert stepped(parent) == cells != stepped(cells) and len(parent) == level.par
        assert count_ways_to_par(FIELD.pack(cells), level.par) >= level.min_ways_to_par
        shapes.add(tuple(sorted((x - u) ** 2 + (y - v) ** 2 for (x, y), (u, v) in combinations(cells, 2))))
    assert len(shapes) == level.shape_groups


def test_the_model_player_claims_nothing_impossible():
    target = puzzle_of(MONDAY).target
    assert count_ways_to_par(target, 5) > 0 == count_ways_to_par(target, 4)
    assert count_ways_to_par(FIELD.all_cells, 36) == 0


@pytest.mark.parametrize(("spare", "stars"), [(0, 3), (1, 2), (2, 2), (3, 1)])
def test_any_parent_wins_and_par_earns_most(spare, stars):
    attempt = solved(puzzle_of(MONDAY), spare)
    attempt.change_to(0)
    assert (attempt.stars, attempt.best_answer.bit_count()) == (stars, 5 + spare)


def test_a_worse_answer_does_not_replace_the_best():
    attempt = solved(WARM_UP)
    attempt.change_to(solved(WARM_UP, 1).board)
    assert not attempt.wrong_count and attempt.best_answer.bit_count() == 3


def test_hints_lead_from_any_board_to_a_win_and_on_to_par():
    random, puzzle = Random(3), puzzle_of(MONDAY)
    for count in (0, 4, 12, 36):
        attempt = Attempt(puzzle, FIELD.pack(random.sample(FIELD.points(FIELD.all_cells), count)))
        for asked in range(1, 73):
            attempt.take_hint()
            attempt.take_hint()
            assert attempt.hints_taken == asked
            attempt.flip([attempt.hint])
            if not attempt.can_hint:
                break
        assert attempt.is_at_par and attempt.stars == 2 and (count or attempt.hints_taken == puzzle.par)


def test_a_hint_finishes_the_players_own_idea():
    won = solved(puzzle_of(MONDAY), 2)
    for place in FIELD.points(won.board):
        attempt = Attempt(won.puzzle, won.board ^ FIELD.pack([place]))
        if attempt.wrong_count:
            attempt.take_hint()
            attempt.flip([attempt.hint])
            assert attempt.stars


@pytest.mark.parametrize(
    ("days", "today", "streak"),
    [
        ([], 0, 0),
        ([0], 0, 1),
        ([0, 1, 2], 3, 3),  # Today's is still to do.
        ([0, 1, 2], 4, 0),
        ([0, 2, 3], 3, 2),
        ([-2, -1, 0], 0, 3),  # The run crosses a month's end.
        ([0, 1, 2], 1, 3),  # The clock has been set back.
        ([0, 1, 400], 1, 2),  # It was once set far forward.
        ([0, 2], 1, 1),
    ],
)
def test_the_streak(days, today, streak):
    assert progress.streak(saved_with_days(*days), MONDAY + timedelta(today)) == streak


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_windows_the_better_answer_is_kept_and_counted_once(order):
    saved = {}
    for puzzle in (puzzle_of(MONDAY), practice_puzzle(EASY, 1)):
        for attempt in [solved(puzzle), solved(puzzle, 1), Attempt(puzzle, hints_taken=2)][::order]:
            progress.saver_for(attempt)(saved)
        stored = progress.load_attempt(json.loads(json.dumps(saved)), puzzle)
        assert (stored.stars, stored.hints_taken) == (3, 2)
    assert (
        progress.streak(saved, MONDAY),
        progress.total_stars(saved),
        progress.solved_count(saved, EASY),
    ) == (1, 3, 1)
    assert (
        progress.next_practice_seed(saved, EASY) == 2
        and not progress.load_attempt(saved, practice_puzzle(EASY, 2)).hints_taken
    )


@pytest.mark.parametrize("junk", [None, 7, -1, True, "O", [1], {"x": 1}, "OOOOOO " * 6])
def test_saves_of_the_wrong_kind_are_passed_over(junk):
    entry = {"best": junk, "hints": junk, "seed": [junk]}
    for saved in (
        dict.fromkeys(("days", "practice", "solved"), junk),
        {"days": {"2027-03-01": junk, "never": {"stars": 3}}, "practice": {"Easy": junk}},
        {"days": {"2027-03-01": entry}, "practice": {"Easy": entry}},
    ):
        assert progress.load_attempt(saved, puzzle_of(MONDAY)).stars == progress.streak(saved, MONDAY) == 0
        assert progress.suggested_level(saved) is EASY and progress.next_practice_seed(saved, EASY) is None
        progress.saver_for(solved(puzzle_of(MONDAY)))(saved)
        assert progress.total_stars(saved) == 3


def test_a_board_is_stored_as_rows():
    assert parse_board(format_board(WARM_UP.target)) == WARM_UP.target


def test_the_result_holds_the_score_alone():
    attempt = solved(puzzle_of(MONDAY), 1)
    attempt.hints_taken = 1
    assert (
        progress.shareable_result(attempt, saved_with_days(-1, 0))
        == "Lifeglow 2027-03-01 ★★☆\n6 squares, par 5, 1 hint\n2 days running"
    )


def test_a_saved_board_that_wins_counts_even_if_the_best_answer_was_lost():
    won = solved(puzzle_of(MONDAY), 2)
    attempt = Attempt(won.puzzle, won.board, best_answer=0)
    attempt.take_hint()
    assert attempt.hint and attempt.best_answer == won.board


def reloaded(attempt, saved):
    progress.saver_for(attempt)(saved)
    return progress.load_attempt(json.loads(json.dumps(saved)), attempt.puzzle)


@pytest.mark.parametrize("puzzle", [puzzle_of(MONDAY), practice_puzzle(EASY, 1)])
def test_a_hint_costs_the_third_star_whatever_is_played_in_between(puzzle):
    saved, attempt = {}, Attempt(puzzle)
    attempt.take_hint()
    progress.saver_for(attempt)(saved)
    progress.saver_for(solved(practice_puzzle(EASY, 2)))(saved)
    again = reloaded(solved(puzzle), saved)
    assert (again.is_at_par, again.stars, again.hints_taken) == (True, 2, 1)


def test_a_star_that_is_won_stays_after_a_hint():
    attempt = solved(puzzle_of(MONDAY))
    attempt.change_to(0)
    assert not attempt.hint_costs_star
    attempt.take_hint()
    assert attempt.stars == reloaded(attempt, {}).stars == 3


@pytest.mark.parametrize("is_solved", [False, True])
def test_hints_that_were_taken_while_they_were_free_cost_nothing(is_solved):
    won = solved(puzzle_of(MONDAY))
    entry = {"hints": 7} | ({"best": format_board(won.board), "stars": 3} if is_solved else {})
    saved = {"days": {MONDAY.isoformat(): entry}}
    assert reloaded(won, saved).stars == progress.total_stars(saved) == 3


def test_another_seed_keeps_the_half_drawn_practice():
    saved, first = {}, Attempt(practice_puzzle(EASY, 1), board=3)
    progress.saver_for(first)(saved)
    progress.saver_for(Attempt(practice_puzzle(EASY, 2), board=1))(saved)
    assert progress.load_attempt(saved, first.puzzle).board == 3


@pytest.mark.parametrize(
    ("spare", "has_lost_star", "level"), [(0, False, HARD), (0, True, HARD), (1, False, MEDIUM)]
)
def test_practice_is_suggested_at_the_level_of_a_day_solved_at_par(spare, has_lost_star, level):
    saved, attempt = {}, solved(puzzle_of(MONDAY + timedelta(2)), spare)
    attempt.has_lost_star = has_lost_star
    progress.saver_for(attempt)(saved)
    assert attempt.puzzle.level is HARD and progress.suggested_level(saved) is level
