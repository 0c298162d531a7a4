"""One game of Duel. It never changes: a move gives another."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...base.geometry import Bitmap
from ...base.grid import Edge, Grid
from ...world.cells.cell_set import CellSet
from ...world.patterns.snapshot import Snapshot
from ...world.rules.life import IMMIGRATION
from ..sides import Side
from .board import CELL_COUNT, SIZE, count, dealt, edited, lead, other, stepped

TURNS = 20  # moves for each side
QUICK_WIN = 10  # turns


@dataclass(frozen=True)
class Duel:
    seed: int
    first: Side  # it starts on the left
    moves: tuple[int, ...]
    board: Bitmap = field(compare=False)

    @classmethod
    def start(cls, seed: int, first: Side = Side.FRIEND) -> Duel:
        return cls(seed, first, (), dealt(seed, first))

    @property
    def mover(self) -> Side:
        return other(self.first) if len(self.moves) % 2 else self.first

    @property
    def turn(self) -> int:
        """From 1. Once the game is over, the turn in which it ended."""
        return (len(self.moves) - self.is_over) // 2 + 1

    @cached_property
    def is_wipe_out(self) -> bool:
        return not (self.count(Side.FRIEND) and self.count(Side.FOE))

    @property
    def is_over(self) -> bool:
        return len(self.moves) == 2 * TURNS or self.is_wipe_out

    @property
    def winner(self) -> Side | None:
        """None for a draw, and until the end."""
        ahead = lead(self.board, Side.FRIEND)
        return (Side.FRIEND if ahead > 0 else Side.FOE) if ahead and self.is_over else None

    @property
    def stars(self) -> int:
        """The player's: for a win, for a wipe-out, and for a quick wipe-out."""
        if self.winner is not Side.FRIEND:
            return 0
        return 1 + self.is_wipe_out + (self.turn <= QUICK_WIN)

    @property
    def world(self) -> Snapshot:
        cells = CellSet.from_states(self.board, -SIZE // 2, -SIZE // 2)
        return Snapshot(cells, IMMIGRATION, Grid(SIZE, SIZE, Edge.WALLS))

    def count(self, side: Side) -> int:
        return int(count(self.board, side))

    @cached_property
    def board_if_left(self) -> Bitmap:
        """The next generation with no move made, which is what a move's worth is measured from."""
        return stepped(self.board)

    def count_if_left(self, side: Side) -> int:
        return int(count(self.board_if_left, side))

    def allows(self, square: int) -> bool:
        return 0 <= square < CELL_COUNT and not self.is_over

    def consider(self, square: int) -> DuelMove:
        if not self.allows(square):
            raise ValueError(f"square {square} cannot be played")
        board = edited(self.board, self.mover, np.array([square]))[..., 0]
        after, idle = replace(self, moves=(*self.moves, square), board=stepped(board)), self.board_if_left
        gain = lead(after.board, self.mover) - lead(idle, self.mover)
        taken = Side(self.board.item(square))
        return DuelMove(self.mover, square, taken, board, after, gain, after.board != idle)

    def after(self, square: int) -> Duel:
        return self.consider(square).after

    def best_now(self) -> int:
        """The move that leaves the mover furthest ahead one generation on."""
        own, theirs = self._outcomes()
        return int((own - theirs).argmax())

    @cached_property
    def can_wipe_out(self) -> bool:
        """Whether some move would leave the mover alone on the board."""
        own, theirs = self._outcomes()
        return bool(np.any((own > 0) & (theirs == 0)))

    def _outcomes(self) -> tuple[NDArray[np.int_], NDArray[np.int_]]:
        """The mover's count and the other side's, after each of the mover's moves."""
        boards = stepped(edited(self.board, self.mover, np.arange(CELL_COUNT)))
        return count(boards, self.mover).astype(int), count(boards, other(self.mover)).astype(int)

    def rematch(self) -> Duel:
        """With sides swapped. Once each has begun on this board, there is a new one."""
        return Duel.start(self.seed + (self.first is Side.FOE), other(self.first))


class DuelMove(NamedTuple):
    side: Side
    square: int
    taken: Side  # whose the square was
    board: Bitmap  # with the move made, before the step
    after: Duel
    gain: int  # in the mover's lead, against doing nothing
    changes: Bitmap  # the squares of the next generation that differ because of it

    @property
    def place(self) -> tuple[int, int]:
        return self.square % SIZE, self.square // SIZE

    @property
    def adds(self) -> bool:
        return self.taken is Side.NOBODY
