"""The rules of Duel."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...base.geometry import Bitmap, Point
from ...base.grid import Edge, Grid
from ...world.cells.cell_set import CellSet
from ...world.patterns.snapshot import Snapshot
from ..sides import Side
from .board import (
    ALL_MOVES,
    CELL_COUNT,
    IMMIGRATION,
    SIZE,
    count_cells,
    lead,
    other,
    starting_board,
    stepped,
    with_moves,
)

TURNS = 20  # In a turn each side moves once.
QUICK_WIN_TURNS = 10


@dataclass(frozen=True)
class Duel:
    """One game at one moment. It never changes: a move gives a new one."""

    seed: int
    first_mover: Side  # It starts on the left.
    moves: tuple[int, ...]
    board: Bitmap = field(compare=False)

    @classmethod
    def start(cls, seed: int, first_mover: Side = Side.FRIEND) -> Duel:
        return cls(seed, first_mover, (), starting_board(seed, first_mover))

    @property
    def mover(self) -> Side:
        return other(self.first_mover) if len(self.moves) % 2 else self.first_mover

    @property
    def turn(self) -> int:
        """The turn, counting from 1. Once the game is over, it is the turn in which it ended."""
        return (len(self.moves) - self.is_over) // 2 + 1

    @property
    def moves_left(self) -> int:
        return 2 * TURNS - len(self.moves)

    @cached_property
    def is_wipe_out(self) -> bool:
        return not (self.count(Side.FRIEND) and self.count(Side.FOE))

    @property
    def is_over(self) -> bool:
        return not self.moves_left or self.is_wipe_out

    @property
    def winner(self) -> Side | None:
        """There is no winner of a draw, or before the end."""
        margin = lead(self.board, Side.FRIEND)
        return (Side.FRIEND if margin > 0 else Side.FOE) if margin and self.is_over else None

    @property
    def stars(self) -> int:
        """The player earns one star for a win, two for a wipe-out, and three for a quick wipe-out."""
        if self.winner is not Side.FRIEND:
            return 0
        return 1 + self.is_wipe_out + (self.turn <= QUICK_WIN_TURNS)

    @property
    def world(self) -> Snapshot:
        cells = CellSet.from_states(self.board, -SIZE // 2, -SIZE // 2)
        return Snapshot(cells, IMMIGRATION, Grid(SIZE, SIZE, Edge.WALLS))

    @cached_property
    def board_without_move(self) -> Bitmap:
        """The next generation if no move is made. A move's gain is measured from this."""
        return stepped(self.board)

    @cached_property
    def can_wipe_out(self) -> bool:
        """Whether some move would leave the mover alone on the board."""
        own, theirs = self._counts_after_each_move()
        return bool(np.any((own > 0) & (theirs == 0)))

    def count(self, side: Side) -> int:
        return int(count_cells(self.board, side))

    def count_without_move(self, side: Side) -> int:
        return int(count_cells(self.board_without_move, side))

    def allows(self, move: int) -> bool:
        return 0 <= move < CELL_COUNT and not self.is_over

    def try_move(self, move: int) -> MoveResult:
        if not self.allows(move):
            raise ValueError(f"cell {move} cannot be played")
        edited = with_moves(self.board, self.mover, np.array([move]))[..., 0]
        after = replace(self, moves=(*self.moves, move), board=stepped(edited))
        gain = lead(after.board, self.mover) - lead(self.board_without_move, self.mover)
        changes = after.board != self.board_without_move
        later_gain = lead(after.board_without_move, self.mover) - self._lead_two_steps_on
        old_owner = Side(self.board.item(move))
        return MoveResult(self.mover, move, old_owner, edited, after, gain, later_gain, changes)

    def after(self, move: int) -> Duel:
        return self.try_move(move).after

    def greedy_move(self) -> int:
        """Return the move that leaves the mover furthest ahead one generation on."""
        own, theirs = self._counts_after_each_move()
        return int((own - theirs).argmax())

    def rematch(self) -> Duel:
        """Return a new game with the sides swapped. Once each has moved first, the board is a new one."""
        return Duel.start(self.seed + (self.first_mover is Side.FOE), other(self.first_mover))

    @cached_property
    def _lead_two_steps_on(self) -> int:
        return lead(stepped(self.board_without_move), self.mover)

    def _counts_after_each_move(self) -> tuple[NDArray[np.int_], NDArray[np.int_]]:
        """Return the mover's counts, and the other side's."""
        boards = stepped(with_moves(self.board, self.mover, ALL_MOVES))
        return count_cells(boards, self.mover).astype(int), count_cells(boards, other(self.mover)).astype(int)


class MoveResult(NamedTuple):
    side: Side
    cell_number: int
    old_owner: Side
    board_before_step: Bitmap
    after: Duel
    gain: int  # It is how much the move adds to the mover's lead.
    later_gain: int  # It is the same after a second step, if the other side makes no move.
    changes: Bitmap  # These cells of the next generation differ because of the move.

    @property
    def cell(self) -> Point:
        return self.cell_number % SIZE, self.cell_number // SIZE

    @property
    def adds_cell(self) -> bool:
        return self.old_owner is Side.NOBODY

    @property
    def total_gain(self) -> int:
        """Both gains added up. A move that ends the game has no second step."""
        return self.gain + (0 if self.after.is_over else self.later_gain)

    @property
    def is_reborn(self) -> bool:
        """Whether the move removes a cell, and the step at once puts a new one in its place."""
        return not self.adds_cell and bool(self.after.board.item(self.cell_number))
