"""Finds clean hits that clear a board. This proves that a par can be met, and gives hints."""

from collections.abc import Iterator

from ...world.analysis.bit_field import BitField
from .board import ALL_SHOTS, Shot, board_after, objects
from .game import Hole

_MAX_CLEAN_HIT_GENERATIONS = 90
_MAX_DEAD_ENDS = 24  # A green that is full of debris has thousands.


def solve(field: BitField, board: int, dead_ends: set[int] | None = None) -> list[Shot] | None:
    """Return one clean hit for each object, in an order that works, or None if no such order is found."""
    if not board:
        return []
    dead_ends = set() if dead_ends is None else dead_ends
    for shot, remaining in _clean_hits(field, board):
        if len(dead_ends) >= _MAX_DEAD_ENDS:
            break
        if remaining not in dead_ends and (later_shots := solve(field, remaining, dead_ends)) is not None:
            return [shot, *later_shots]
    dead_ends.add(board)
    return None


def hint_for(hole: Hole, board: int) -> Shot | None:
    """Return the trick's next shot while the player is following the trick, or else a clean hit."""
    trick_board: int | None = hole.board
    for shot in hole.trick:
        if trick_board == board:
            return shot
        trick_board = board_after(hole.field, trick_board or 0, shot)
    if shots := solve(hole.field, board):
        return shots[0]
    return next((shot for shot, _ in _clean_hits(hole.field, board)), None)


def _clean_hits(field: BitField, board: int) -> Iterator[tuple[Shot, int]]:
    """Yield each shot that removes one object and disturbs no other, with the board that it leaves."""
    wanted = {board ^ each for each in objects(field, board)}
    wanted |= {field.step(remaining) for remaining in wanted}  # A blinker may end in either phase.
    for shot in ALL_SHOTS:
        remaining = board_after(field, board, shot, _MAX_CLEAN_HIT_GENERATIONS)
        if remaining is not None and remaining in wanted:
            yield shot, remaining
