"""Measures whether every par can be met, and whether thinking pays in Golf."""

from collections.abc import Iterator
from functools import cache

from game.arcade.golf.aiming import Effect, hit_of, hits_of, is_undisturbed, neighbours_in_ghost, result_of
from game.arcade.golf.board import ALL_SHOTS, Shot, board_after, first_contact
from game.arcade.golf.book import hits_before
from game.arcade.golf.game import Attempt, Hole, SpecialMove
from game.arcade.golf.levels import course, endless_hole
from game.arcade.golf.solver import solve
from game.base.seeded_random import SeededRandom
from game.world.analysis.bit_field import BitField
from tools.benchmarks.report import Figure

_COURSE_TRIES, _ENDLESS_TRIES = 400, 100
_SEEDS, _HOLES_PER_SEED = 3, 18
_FIRST_HARD_HOLE = 4
_ELIMINATION_TRIES = 20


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
    tests = [(hole, hits_before(number)) for number, hole in enumerate(course(), 1) if not hole.flags][1:]
    won = sum(all(each.score.stars == 3 for each in reasoned_attempts(*test)) for test in tests)
    yield Figure("Three stars by reading the book", f"{won} of {len(tests)}", "all", won == len(tests))
    stars = [elimination_stars(hole, seed) for hole, _ in tests for seed in range(_ELIMINATION_TRIES)]
    share = sum(each >= 2 for each in stars) / len(stars)
    yield Figure("Trying lanes and undoing meets par", f"{share:.1%}", "under 5%", share < 0.05)


def foreseen_count(field: BitField, board: int, shot: Shot, book: set[str]) -> float:
    """Return how many objects a reader of the book expects a shot to take. The shot is never run.

    The reader follows known bounces, and expects an explosion to take the objects that its ghost touches.
    That is less sure than a bounce, so it counts for half an object less.
    """
    hits = hits_of(field, board, shot)
    if not hits or any(hit.key not in book for hit in hits):
        return 0
    result = result_of(field, hits[-1].contact.ship, hits[-1].target)
    if result.effect is Effect.EXPLODES and len(hits) == 1:
        touched = len(neighbours_in_ghost(field, hits[0]))
        return touched + 0.5 if touched else 0
    is_sure = result.effect in (Effect.CLEAN, Effect.BOUNCES) and is_undisturbed(field, hits[-1], result)
    return len(hits) if is_sure else 0


def reasoned_attempts(hole: Hole, book: set[str]) -> Iterator[Attempt]:
    """Yield every way in which a hole ends for a player who always picks a shot that promises the most."""
    attempts, seen = [Attempt(hole)], set()
    while attempts:
        attempt = attempts.pop()
        counts = {shot: foreseen_count(hole.field, attempt.board, shot, book) for shot in ALL_SHOTS}
        if attempt.strokes >= hole.par or not (most := max(counts.values())):
            yield attempt
            continue
        for shot in (shot for shot, count in counts.items() if count == most):
            if (state := (board_after(hole.field, attempt.board, shot), attempt.strokes)) not in seen:
                seen.add(state)
                attempts.append(Attempt(hole, [*attempt.moves, shot]))


def elimination_stars(hole: Hole, seed: int) -> int:
    """Return the stars of a player who tries one new hit after another, and undoes each that fails."""
    random, attempt, failed = SeededRandom("elimination", hole.title, seed), Attempt(hole), set()
    for shot in random.shuffled(ALL_SHOTS * hole.par):
        if attempt.is_over:
            break
        if (hit := hit_of(hole.field, attempt.board, shot)) and hit.key not in failed:
            attempt.play(shot)
            if attempt.objects_removed <= 0:
                failed.add(hit.key)
                attempt.play(SpecialMove.FREE_UNDO if attempt.free_undos else SpecialMove.UNDO)
    return attempt.score.stars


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
