"""Whether every par can be met, and whether thinking pays in Golf."""

from collections.abc import Iterator
from functools import cache

from game.arcade.golf.board import ALL_SHOTS, Shot
from game.arcade.golf.endless import endless_hole
from game.arcade.golf.flight import contact, outcome
from game.arcade.golf.game import Attempt
from game.arcade.golf.levels import Hole, course
from game.arcade.golf.solver import solve
from game.base.seeded_random import SeededRandom
from game.world.analysis.bit_field import BitField
from tools.benchmarks.report import Figure

_TRIES, _ENDLESS_TRIES = 400, 100
_SEEDS, _DEPTH = 3, 18
_FIRST_HARD = 4


def measure() -> Iterator[Figure]:
    endless = [endless_hole(seed, number + 1) for seed in range(_SEEDS) for number in range(_DEPTH)]
    for name, holes in (("the course", course()), ("endless holes", endless)):
        met = sum(Attempt(h, solve(h.field, h.board) or ()).score.stars >= 2 for h in holes)
        yield Figure(f"Golf: pars met on {name}", f"{met} of {len(holes)}", "all", met == len(holes))
    for name, holes, tries in (
        (f"from hole {_FIRST_HARD} on", course()[_FIRST_HARD - 1 :], _TRIES),
        ("on endless holes", endless, _ENDLESS_TRIES),
    ):
        shares = [luck(hole, tries) for hole in holes]
        detail = f"{tries} tries a hole, with no undo; {sum(shares) / len(shares):.1%} on average"
        worst = max(shares)
        yield Figure(f"Random hits meet par {name}", f"{worst:.1%} at most", "under 20%", worst < 0.2, detail)
    par = sum(hole.par for hole in course())
    scores = [Attempt(hole, hole.trick or solve(hole.field, hole.board) or ()).score for hole in course()]
    strokes = sum(score.strokes for score in scores)
    yield Figure("A round with chain reactions", f"{strokes} shots", f"under par, {par}", strokes < par)


def luck(hole: Hole, tries: int) -> float:
    """The share of tries in which shots at random, each hitting something, clear the hole within par."""
    chance, cleared = SeededRandom("luck", hole.title), 0
    for _ in range(tries):
        board = hole.board
        for _ in range(hole.par):
            while board and not contact(hole.field, board, shot := chance.pick(ALL_SHOTS)):
                pass
            board = board and _after(hole.field, board, shot)
        cleared += not board
    return cleared / tries


@cache
def _after(field: BitField, board: int, shot: Shot) -> int:
    left = outcome(field, board, shot)
    return board if left is None else left
