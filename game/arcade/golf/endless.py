"""Holes from a seed. Each is grown round a chain reaction, and kept only if the solver can meet its par."""

from collections.abc import Sequence
from functools import cache, lru_cache, reduce
from operator import or_

from ...base.geometry import ORIENTATIONS, Point
from ...base.seeded_random import SeededRandom
from ...world.analysis.bit_field import BitField
from ...world.analysis.gliders import HEADINGS
from ...world.content.library import library
from ...world.rules.life import HIGHLIFE, LIFE
from .aiming import Effect, hit_of, result_of
from .board import GREEN, Shot, field_for, lanes_across_green, objects
from .flight import fire, outcome
from .game import FREE_UNDOS
from .levels import Hole
from .solver import solve

_KINDS = ("Block", "Beehive", "Boat", "Loaf", "Tub", "Pond", "Long boat", "Barge")
_TURNERS = ("Boat", "Long boat")
_FIRST_WORDS = ("Windy", "Quiet", "Crooked", "Hidden", "Sunny", "Misty", "Lucky", "Wild", "Old", "Far")
_LAST_WORDS = ("Meadow", "Hollow", "Ridge", "Harbour", "Orchard", "Corner", "Creek", "Dunes", "Garden")
_FEWEST, _MOST = 3, 7  # objects
_TRIES = 40  # places for the next link of a chain
_BRISK = 160  # generations; a longer chain reaction is not looked for
_FLAGS = FREE_UNDOS + 1  # so that all can be tried
_BOUNCE = 32  # generations, by when the glider is on its way again
_APART = 3  # empty squares between objects, at least


@lru_cache(maxsize=40)
def endless_hole(seed: int, number: int) -> Hole:
    """From 1. Too slow for a frame."""
    chance, field = SeededRandom("golf", seed, number), field_for(LIFE if number % 4 else HIGHLIFE)
    title = f"{chance.pick(_FIRST_WORDS)} {chance.pick(_LAST_WORDS)}"
    count, turns = min(_MOST, _FEWEST + number // 3), number % 2 * min(3, 1 + number // 5)
    while True:
        if (chain := _chain(field, chance, turns)) is None:
            continue
        board, shot = chain
        links, trail = len(objects(field, board)), reduce(or_, fire(field, board, shot).frames)
        taken, loose = field.grown(trail, _APART), 0
        for _ in range(_TRIES):
            piece = _piece(field, chance, _KINDS, _somewhere(chance, 2), taken | field.grown(loose, _APART))
            loose |= piece if links + len(objects(field, loose)) < count else 0
        board |= loose
        is_fair = len(objects(field, board)) >= count and outcome(field, board, shot) == loose
        if is_fair and solve(field, board) and (rest := solve(field, loose)) is not None:
            means = "by bouncing" if turns else "from one of the flagged lanes"
            line = f"One shot can take {links} of these, {means}."
            return Hole(title, line, field, board, (shot, *rest), () if turns else _round_about(shot, chance))


def _round_about(shot: Shot, chance: SeededRandom) -> tuple[Shot, ...]:
    """Nobody can foresee a blast, so its lane is flagged, among others."""
    first = shot.lane - chance.below(_FLAGS)
    return tuple(
        Shot(shot.heading, n) for n in range(first, first + _FLAGS) if n in lanes_across_green(shot.heading)
    )


def _chain(field: BitField, chance: SeededRandom, turns: int) -> tuple[int, Shot] | None:
    """Some objects, and one shot that clears them all."""
    board = _piece(field, chance, _TURNERS if turns else _KINDS, _somewhere(chance, 6), 0)
    x, y = field.middle(board)
    heading, wanted = chance.pick(list(HEADINGS.values())), Effect.TURNS if turns else Effect.EXPLODES
    for aside in chance.shuffled(range(-7, 8)):
        hit = hit_of(field, board, shot := Shot.through(heading, x + aside, y))
        if hit and result_of(field, hit.touch.ship, hit.target).effect is wanted:
            break
    else:
        return None
    for to_come in reversed(range(max(1, turns))):
        if not (board := _lengthened(field, chance, board, shot, turns > 0, to_come > 0)):
            return None
    return board, shot


def _lengthened(
    field: BitField, chance: SeededRandom, board: int, shot: Shot, bounced: bool, turns: bool
) -> int:
    """With one more object, cleared after a bounce or in a blast, which `turns` the glider. Or 0."""
    frames, span = fire(field, board, shot).frames, 150 if bounced else 40
    last = max(
        index for index, cells in enumerate(frames) if any(e & cells == e for e in objects(field, board))
    )
    taken = field.grown(board, _APART) | field.grown(
        reduce(or_, frames[: last + (_BOUNCE if bounced else 1)]), 2
    )
    places = field.points(
        field.grown(reduce(or_, frames[last : last + span]), 2) & field.mask_of(GREEN) & ~taken
    )
    for _ in range(_TRIES * (5 if turns else 1) if places else 0):
        piece = _piece(field, chance, _TURNERS if turns else _KINDS, chance.pick(places), taken)
        is_cleared = piece and outcome(field, board | piece, shot, last + _BRISK) == 0
        if is_cleared and bool(fire(field, board | piece, shot).leavers) == turns:
            return board | piece
    return 0


def _somewhere(chance: SeededRandom, margin: int) -> Point:
    room = GREEN.grown(-margin)
    return room.x + chance.below(room.width), room.y + chance.below(room.height)


def _piece(field: BitField, chance: SeededRandom, kinds: Sequence[str], at: Point, taken: int) -> int:
    """0 if there is no room for it there."""
    shape = chance.pick(ORIENTATIONS).apply_to_points(_shapes()[chance.pick(kinds)])
    points = [(at[0] + x, at[1] + y) for x, y in shape]
    cells = field.pack(points)
    return cells if all(GREEN.contains(x, y) for x, y in points) and not cells & taken else 0


@cache
def _shapes() -> dict[str, list[Point]]:
    return {each.name: sorted(each.cells.centred_on().points()) for each in library() if each.name in _KINDS}
