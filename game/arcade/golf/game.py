"""One hole being played. The hole and the list of moves decide everything."""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from .aiming import hit_of
from .board import Shot
from .flight import Flight, fire
from .levels import Hole

FREE_UNDOS = 3  # with no limit, trying every lane would beat thinking
MOST_OVER_PAR = 6


class SpecialMove(Enum):
    UNDO = "undo"
    HINT = "hint"  # costs a stroke
    GIVE_UP = "give up"


Move = Shot | SpecialMove


class Score(NamedTuple):
    strokes: int
    par: int
    stars: int

    @property
    def over(self) -> int:
        return self.strokes - self.par


def text_of(move: Move) -> str:
    return move.value if isinstance(move, SpecialMove) else str(move)


def move_from(text: object) -> Move | None:
    return next((call for call in SpecialMove if call.value == text), None) or Shot.parsed(text)


class Attempt:
    def __init__(self, hole: Hole, moves: Iterable[Move] = ()) -> None:
        """Moves that are not allowed are left out."""
        self.hole, self.board, self.limit = hole, hole.board, hole.par + MOST_OVER_PAR
        self.strokes, self.free_undos = 0, FREE_UNDOS
        self.moves: list[Move] = []
        self.flight: Flight | None = None  # of the latest shot
        self._earlier: list[int] = []
        for move in moves:
            self.play(move)

    @property
    def is_over(self) -> bool:
        return not self.board or self.strokes >= self.limit

    @property
    def board_before(self) -> int:
        """What an undo would bring back."""
        return self._earlier[-1] if self._earlier else self.board

    @property
    def score(self) -> Score:
        marks = self.limit, self.hole.par, self.hole.fewest
        return Score(self.strokes, self.hole.par, 0 if self.board else sum(self.strokes <= m for m in marks))

    def allows(self, move: Move) -> bool:
        if self.is_over:
            return False
        if isinstance(move, Shot):
            return hit_of(self.hole.field, self.board, move) is not None
        if move is SpecialMove.HINT:  # it must leave a stroke to use it with
            return self.strokes + 1 < self.limit and self.moves[-1:] != [SpecialMove.HINT]
        return move is SpecialMove.GIVE_UP or bool(self._earlier)

    def play(self, move: Move) -> bool:
        if not self.allows(move):
            return False
        self.moves.append(move)
        if isinstance(move, Shot):
            self._earlier.append(self.board)
            self.flight = fire(self.hole.field, self.board, move)
            self.board, self.strokes = (
                self.board if self.flight.is_out else self.flight.left,
                self.strokes + 1,
            )
        elif move is SpecialMove.UNDO:
            self.board = self._earlier.pop()
            if self.free_undos:
                self.free_undos, self.strokes = self.free_undos - 1, self.strokes - 1
        else:
            self.strokes = self.strokes + 1 if move is SpecialMove.HINT else self.limit
        return True
