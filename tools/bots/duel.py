"""Duel's birds play each other, and stand-ins for people play the first and the last."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from game.arcade.duel.board import CELL_COUNT
from game.arcade.duel.bots import OPPONENTS, Opponent
from game.arcade.duel.game import Duel
from game.arcade.sides import Side
from tools.benchmarks.report import Figure

GAMES = 200
NEWCOMER = Opponent("A player who previews 5 squares", "", 5)
THOROUGH = Opponent("A player who previews every square", "", CELL_COUNT)


def played(player: Opponent, rival: Opponent, seed: int, first: Side) -> Duel:
    game = Duel.start(seed, first)
    while not game.is_over:
        game = game.after((player if game.mover is Side.FRIEND else rival).choose(game))
    return game


def series(player: Opponent, rival: Opponent, games: int = GAMES) -> list[Duel]:
    """They take turns to go first."""
    return [played(player, rival, seed, (Side.FRIEND, Side.FOE)[seed % 2]) for seed in range(games)]


def measure() -> Iterator[Figure]:
    for weaker, stronger in pairwise(OPPONENTS):
        yield _wins(stronger, weaker, 70, 100)
    for each in OPPONENTS:
        decided = [game for game in series(each, each) if game.winner]
        share = sum(game.winner is game.first for game in decided) / len(decided)
        what, detail = f"Duel: the first mover wins, {each.name} against itself", f"{len(decided)} not drawn"
        yield Figure(what, f"{share:.0%}", "40% to 60%", 0.4 <= share <= 0.6, detail)
    yield _wins(NEWCOMER, OPPONENTS[0], 80, 100)
    yield _wins(THOROUGH, OPPONENTS[-1], 0, 20)


def _wins(player: Opponent, rival: Opponent, least: int, most: int) -> Figure:
    games = series(player, rival)
    wins = sum(game.winner is Side.FRIEND for game in games)
    return Figure(
        f"Duel: {player.name} beats {rival.name}",
        f"{wins} of {GAMES}",
        f"at least {least}%" if least else f"at most {most}%",
        least <= 100 * wins / GAMES <= most,
        f"the median game lasts {median(game.turn for game in games):g} turns",
    )
