"""Measures whether every par can be met, and whether thinking pays in Golf."""

from collections.abc import Iterator
from functools import cache

from game.arcade.golf.board import ALL_SHOTS, Shot, board_after, first_contact
from game.arcade.golf.game import Attempt, Hole
from game.arcade.golf.levels import course, endless_hole
from game.arcade.golf.solver import solve
from game.base.seeded_random import SeededRandom
from game.world.analysis.bit_field import BitField
from tools.benchmarks.report import Figure

_COURSE_TRIES, _ENDLESS_TRIES = 400, 100
_SEEDS, _HOLES_PER_SEED = 3, 18
_FIRST_HARD_HOLE = 4


def measure() -> Iterator[Figure]:
    endless = [endless_hole(seed, number + 1) for seed in range(_SEEDS) for number in range(_HOLES_PER_SEED)]
    for name, holes in (("the course", course()), ("endless holes", endless)):
        met = sum(Attempt(h, solve(h.field, h.board) or ()).score.stars >= 2 for h in holes)
        yield Figure(f"Golf: pars met on {name}", f"{met} of {len(holes)}", "all", met == len(holes))
    for name, holes, tries in (
        (f"from hole {_FIRST_HARD_HOLE} on", course()[_FIRST_HARD_HOLE - 1 :], _COURSE_TRIES),
        ("on endless holes", endless, _ENDLESS_TRIES),
    ):
        shares = [random_success_rate(hole, tries) for hole in holes]
        detail = f"{tries} tries a hole, with no undo; {sum(shares) / len(shares):.1%} on average"
        worst = max(shares)
        yield Figure(f"Random hits meet par {name}", f"{worst:.1%} at most", "under 20%", worst < 0.2, detail)
    par = sum(hole.par for hole in course())
    scores = [Attempt(hole, hole.trick or solve(hole.field, hole.board) or ()).score for hole in course()]
    strokes = sum(score.strokes for score in scores)
    yield Figure("A round with chain reactions", f"{strokes} shots", f"under par, {par}", strokes < par)


def random_success_rate(hole: Hole, tries: int) -> float:
    """Return the share of tries in which random shots that hit something clear the hole within par."""
    random, cleared = SeededRandom("luck", hole.title), 0
    for _ in range(tries):
        board = hole.board
        for _ in range(hole.par):
            while board and not first_contact(hole.field, board, shot := random.pick(ALL_SHOTS)):
                pass
            board = board and _cached_board_after(hole.field, board, shot)
        cleared += not board
    return cleared / tries


@cache
def _cached_board_after(field: BitField, board: int, shot: Shot) -> int:
    left = board_after(field, board, shot)
    return board if left is None else left
