"""Duel's birds play each other, and stand-ins for people play some of them."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from game.arcade.duel.board import CELL_COUNT
from game.arcade.duel.bots import FIRST_TO_SEE_TWO_STEPS, OPPONENTS, Opponent, moves_near_life
from game.arcade.duel.game import Duel, MoveResult
from game.arcade.sides import Side
from game.base.seeded_random import SeededRandom
from tools.benchmarks.report import Figure

GAMES = 200
NEWCOMER = Opponent("A player who previews 5 squares", "", 5)
THOROUGH = Opponent("A player who previews every square", "", CELL_COUNT)


class Previewer(NamedTuple):
    """A player who previews 40 squares, and goes only by the numbers that the screen shows beside each."""

    name: str
    sees_two_steps: bool

    def choose_move(self, game: Duel) -> int:
        squares = SeededRandom("previewer", game.seed, len(game.moves)).shuffled(moves_near_life(game.board))
        return max(map(game.try_move, squares[:40]), key=self._worth).cell_number

    def _worth(self, move: MoveResult) -> int:
        if move.after.is_over:
            return {move.side: CELL_COUNT, None: 0}.get(move.after.winner, -CELL_COUNT)
        return move.total_gain if self.sees_two_steps else move.gain


ONE_STEP = Previewer("A player who reads one number", False)
TWO_STEPS = Previewer("A player who adds both numbers", True)


def play_game(player: Opponent | Previewer, rival: Opponent, seed: int, first: Side) -> Duel:
    game = Duel.start(seed, first)
    while not game.is_over:
        game = game.after((player if game.mover is Side.FRIEND else rival).choose_move(game))
    return game


def play_series(player: Opponent | Previewer, rival: Opponent, games: int = GAMES) -> list[Duel]:
    """Play many games, in which the two take turns to go first."""
    return [play_game(player, rival, seed, (Side.FRIEND, Side.FOE)[seed % 2]) for seed in range(games)]


def measure() -> Iterator[Figure]:
    for weaker, stronger in pairwise(OPPONENTS):
        yield _win_rate(stronger, weaker, 70, 100)
    for each in OPPONENTS:
        decided = [game for game in play_series(each, each) if game.winner]
        share = sum(game.winner is game.first_mover for game in decided) / len(decided)
        what, detail = f"Duel: the first mover wins, {each.name} against itself", f"{len(decided)} not drawn"
        yield Figure(what, f"{share:.0%}", "40% to 60%", 0.4 <= share <= 0.6, detail)
    yield _win_rate(NEWCOMER, OPPONENTS[0], 80, 100)
    yield _win_rate(ONE_STEP, FIRST_TO_SEE_TWO_STEPS, 0, 25)
    yield _win_rate(TWO_STEPS, FIRST_TO_SEE_TWO_STEPS, 35, 100)
    yield _win_rate(THOROUGH, OPPONENTS[-1], 0, 20)


def _win_rate(player: Opponent | Previewer, rival: Opponent, min_percent: int, max_percent: int) -> Figure:
    games = play_series(player, rival)
    wins = sum(game.winner is Side.FRIEND for game in games)
    return Figure(
        f"Duel: {player.name} beats {rival.name}",
        f"{wins} of {GAMES}",
        f"at least {min_percent}%" if min_percent else f"at most {max_percent}%",
        min_percent <= 100 * wins / GAMES <= max_percent,
        f"the median game lasts {median(game.turn for game in games):g} turns",
    )
