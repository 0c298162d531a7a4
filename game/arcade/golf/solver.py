"""Finds the clean hits that clear a board, which is what par stands for."""

from collections.abc import Iterator

from ...world.analysis.bit_field import BitField
from .board import ALL_SHOTS, Shot, objects
from .flight import outcome
from .levels import Hole

_BRIEF = 90  # generations; a clean hit is over by then
_MOST_DEAD_ENDS = 24  # a green full of debris has thousands


def clean_hits(field: BitField, board: int) -> Iterator[tuple[Shot, int]]:
    """Each shot that takes exactly one object away and disturbs no other, with the board that it leaves."""
    rests = {board ^ each for each in objects(field, board)}
    rests |= {field.step(rest) for rest in rests}  # a blinker may stop either way round
    for shot in ALL_SHOTS:
        if (left := outcome(field, board, shot, _BRIEF)) is not None and left in rests:
            yield shot, left


def solve(field: BitField, board: int, dead_ends: set[int] | None = None) -> list[Shot] | None:
    """One clean hit for each object, in an order that works. None if no such order is found."""
    if not board:
        return []
    dead_ends = set() if dead_ends is None else dead_ends
    for shot, left in clean_hits(field, board):
        if len(dead_ends) >= _MOST_DEAD_ENDS:
            break
        if left not in dead_ends and (rest := solve(field, left, dead_ends)) is not None:
            return [shot, *rest]
    dead_ends.add(board)
    return None


def hint_for(hole: Hole, board: int) -> Shot | None:
    """The trick's next shot while the player is on its path, or else a clean hit."""
    on_path: int | None = hole.board
    for shot in hole.trick:
        if on_path == board:
            return shot
        on_path = outcome(hole.field, on_path or 0, shot)
    if shots := solve(hole.field, board):
        return shots[0]
    return next((shot for shot, _ in clean_hits(hole.field, board)), None)
