import json
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.arcade.duel import progress, shapes
from game.arcade.duel.board import CELL_COUNT, IMMIGRATION, SIZE, lead, stepped
from game.arcade.duel.bots import OPPONENTS
from game.arcade.duel.game import TURNS, Duel
from game.arcade.duel.review import Review
from game.arcade.sides import Side
from game.world.rules.life import LIFE
from tools.bots.duel import ONE_STEP, TWO_STEPS, play_series

CHICK, ROBIN, MAGPIE, HERON, OWL = OPPONENTS
BLOCK = [(0, 0), (1, 0), (0, 1), (1, 1)]


def plain_step(board):
    after = np.zeros_like(board)
    for y, x in np.ndindex(board.shape):
        near = [
            board[v, u]
            for v, u in np.ndindex(board.shape)
            if max(abs(u - x), abs(v - y)) == 1 and board[v, u]
        ]
        if board[y, x] and len(near) in (2, 3):
            after[y, x] = board[y, x]
        elif not board[y, x] and len(near) == 3:
            after[y, x] = max(near, key=near.count)
    return after


def position(friends, foes, moves=0):
    board = np.zeros((SIZE, SIZE), np.uint8)
    for side, cells in ((Side.FRIEND, friends), (Side.FOE, foes)):
        for x, y in cells:
            board[y, x] = side
    return Duel(0, Side.FRIEND, (0,) * moves, board)


def test_the_rule_is_right_for_every_neighbourhood():
    patches = np.array(list(product(range(3), repeat=9)), np.uint8)
    expected = []
    for patch in patches.tolist():
        own, near = patch[4], [each for each in patch[:4] + patch[5:] if each]
        born = max(near, key=near.count) if len(near) == 3 else 0
        expected.append((own if len(near) in (2, 3) else 0) if own else born)
    assert IMMIGRATION.next(patches.T.reshape(3, 3, -1)).ravel().tolist() == expected


def test_the_rule_says_why_a_newborn_has_its_colour():
    assert "second colour" in IMMIGRATION.reason(np.array([[1, 2, 2], [0, 0, 0], [0, 0, 0]], np.uint8))
    assert IMMIGRATION.describe().summary.startswith(LIFE.describe().summary)


@settings(max_examples=10, deadline=None, derandomize=True)
@given(st.integers(0, 999), st.lists(st.integers(0, CELL_COUNT - 1), max_size=5))
def test_a_move_adds_or_removes_one_square_and_then_the_walled_world_steps(seed, moves):
    game = Duel.start(seed)
    board = game.board.copy()
    for number, cell in enumerate(moves):
        board.flat[cell] = 0 if board.flat[cell] else 1 + number % 2
        board, game = plain_step(board), game.after(cell)
        assert (game.board == board).all()


@pytest.mark.parametrize("seed", range(6))
def test_each_half_is_the_other_turned_round_and_a_rematch_swaps_them(seed):
    game = Duel.start(seed)
    swapped = (3 - game.board) % 3
    assert (game.board[::-1, ::-1] == swapped).all() and game.count(Side.FOE) >= 14
    again = game.rematch()
    assert again.mover is Side.FOE and (again.board == swapped).all()
    assert again.rematch().mover is Side.FRIEND and (again.rematch().board != game.board).any()


def test_a_seed_deals_the_board_that_saved_games_rely_on():
    assert np.flatnonzero(Duel.start(1).board == Side.FRIEND)[:12].tolist() == [
        4,
        5,
        16,
        17,
        38,
        39,
        48,
        51,
        52,
        60,
        63,
        72,
    ]


def test_a_moves_worth_is_measured_against_leaving_the_board_alone():
    move = position(BLOCK, [(7, 5), (7, 6), (7, 7)]).try_move(5 * SIZE + 7)
    assert (move.gain, move.old_owner, move.adds_cell, move.changes.sum()) == (3, Side.FOE, False, 3)


@pytest.mark.parametrize(("moves", "stars"), [(0, 3), (18, 3), (20, 2), (38, 2)])
def test_a_wipe_out_wins_at_once_and_a_quick_one_earns_most(moves, stars):
    game = position(BLOCK, [(7, 5), (7, 6), (7, 7)], moves)
    assert game.can_wipe_out and not position(BLOCK, [(x + 6, y + 6) for x, y in BLOCK]).can_wipe_out
    game = game.after(game.greedy_move())
    assert (game.winner, game.stars) == (Side.FRIEND, stars)
    with pytest.raises(ValueError, match="cannot be played"):
        game.after(0)


@pytest.mark.parametrize(
    ("foes", "winner", "stars"),
    [
        ([(7, 5), (7, 6), (7, 7)], Side.FRIEND, 1),
        ([(x + 6, y + 6) for x, y in BLOCK], None, 0),
        ([(6, 6), (7, 6), (6, 7), (8, 7), (7, 8)], Side.FOE, 0),
    ],
)
def test_after_the_last_turn_the_larger_side_wins(foes, winner, stars):
    game = position(BLOCK, foes, 2 * TURNS - 1)
    assert not game.is_over
    game = game.after(CELL_COUNT - 1)
    assert (game.is_over, game.turn, game.winner, game.stars) == (True, TURNS, winner, stars)


def test_in_one_colour_the_same_squares_live():
    game = Duel.start(2)
    assert game.world.rule == IMMIGRATION and len(game.world.cells.points()) == np.count_nonzero(game.board)
    assert (LIFE.next(np.pad(game.board != 0, 1).view(np.uint8)) == (stepped(game.board) != 0)).all()


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(OPPONENTS)), ids=lambda each: each.name)
def test_each_opponent_beats_the_one_before_and_plays_the_same_way_twice(weaker, stronger):
    games = play_series(stronger, weaker, 20)
    assert sum(game.winner is Side.FRIEND for game in games) >= 14
    assert play_series(stronger, weaker, 2) == games[:2]


def test_a_half_played_game_comes_back_and_a_win_opens_the_next_opponent():
    saved, game = {}, Duel.start(4, Side.FOE).after(30).after(77)
    progress.save_game(game, CHICK, saved)
    back, opponent = progress.half_played(json.loads(json.dumps(saved)))
    assert (back, opponent, progress.unlocked_opponents(saved)) == (game, CHICK, (CHICK,))
    assert (back.board == game.board).all()
    while not game.is_over:
        game = game.after((OWL if game.mover is Side.FRIEND else CHICK).choose_move(game))
    progress.save_game(game, CHICK, saved)
    assert progress.half_played(saved) is None and progress.suggested_opponent(saved) == ROBIN
    progress.save_game(position([], BLOCK), CHICK, saved)
    assert progress.stars(saved, CHICK) == game.stars > 0


@pytest.mark.parametrize(
    "damaged",
    [
        None,
        "game",
        [1, "Dodo", 1, []],
        [1, "Owl", 3, []],
        [1.5, "Owl", 1, []],
        [1, "Owl", 1, [144]],
        [1, "Owl", 1, [-1]],
        [1, "Owl", 1, [[2]]],
        [1, "Owl", 1, [0] * 99],
    ],
)
def test_a_damaged_save_counts_as_none(damaged):
    saved = {"game": damaged, "Chick stars": damaged, "Robin stars": 9}
    assert progress.half_played(saved) is None and progress.unlocked_opponents(saved) == (CHICK,)


def test_the_second_number_is_the_gain_after_two_steps_with_no_reply():
    game = Duel.start(3)
    for cell in range(0, CELL_COUNT, 11):
        move = game.try_move(cell)
        moved, alone = (plain_step(plain_step(board)) for board in (move.board_before_step, game.board))
        assert move.later_gain == lead(moved, Side.FRIEND) - lead(alone, Side.FRIEND)


def test_two_steps_come_with_heron_and_help_against_it():
    assert not progress.sees_two_steps({"Robin stars": 3}) and progress.sees_two_steps({"Magpie stars": 1})
    one, two = (
        sum(game.winner is Side.FRIEND for game in play_series(player, HERON, 30))
        for player in (ONE_STEP, TWO_STEPS)
    )
    assert two >= one + 5


def test_the_move_that_turned_a_game_helped_the_winner_just_before_it_led_for_good():
    reviews = [Review(game) for game in play_series(MAGPIE, MAGPIE, 12) if game.winner]
    assert {review.has_turned for review in reviews} == {True, False}
    for review in reviews:
        winner, index = review.game.winner, review.key_index
        leads = [lead(move.after.board, winner) for move in review.moves]
        assert review.leads[1:] == [each if winner is Side.FRIEND else -each for each in leads]
        helps = [move.total_gain * (1 if move.side is winner else -1) for move in review.moves]
        if review.has_turned:
            assert helps[index] > 0 > leads[index - 1]
            assert all(each > 0 for each in leads[index + 3 :])
        else:
            assert helps[index] == max(helps)


def test_only_a_sides_own_free_standing_objects_are_met():
    blinker, by_the_wall = [(7, 5), (7, 6), (7, 7)], [(11, 0), (11, 1), (11, 2)]
    assert shapes.apgcodes_of(position(BLOCK + by_the_wall, blinker).board, Side.FRIEND) == ["xs4_33"]
    assert shapes.apgcodes_of(position(BLOCK[:3], BLOCK[3:] + blinker).board, Side.FOE) == ["xp2_7"]
