"""The rules of Golf: a hole, and one attempt at it. The hole and the list of moves decide everything."""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from ...world.analysis.bit_field import BitField
from .aiming import hit_of
from .board import Flight, Shot, fire, objects, parse_shot

FREE_UNDOS = 3
MAX_OVER_PAR = 6


class Hole(NamedTuple):
    title: str
    hint_line: str
    field: BitField
    board: int
    trick: tuple[Shot, ...] = ()  # These shots clear the board under par.
    flags: tuple[Shot, ...] = ()  # These lanes are marked for the first shot of a teaching hole.
    prize: tuple[str, ...] = ()  # The hits with these keys join the book when the hole ends.
    has_free_undos: bool = False  # Only teaching holes do. Elsewhere, trying every lane would beat thinking.

    @property
    def par(self) -> int:
        """Par allows one clean hit for each object."""
        return len(objects(self.field, self.board))

    @property
    def three_star_strokes(self) -> int:
        """The fewest strokes that are known to be enough."""
        return len(self.trick) or self.par


class SpecialMove(Enum):
    FREE_UNDO = "undo"  # It gives the stroke back, up to `FREE_UNDOS` times a hole.
    UNDO = "take back"
    HINT = "hint"  # It costs a stroke.
    GIVE_UP = "give up"


Move = Shot | SpecialMove


def format_move(move: Move) -> str:
    return move.value if isinstance(move, SpecialMove) else str(move)


def parse_move(text: object) -> Move | None:
    return next((move for move in SpecialMove if move.value == text), None) or parse_shot(text)


class Score(NamedTuple):
    strokes: int
    par: int
    stars: int

    @property
    def over_par(self) -> int:
        return self.strokes - self.par


class PlayedShot(NamedTuple):
    board: int  # This is the board before the shot.
    flight: Flight
    objects_removed: int  # It is negative if the shot left more objects than it found.


class Attempt:
    def __init__(self, hole: Hole, moves: Iterable[Move] = ()) -> None:
        """Start the hole and play the moves, skipping any that is not allowed."""
        self.hole, self.board = hole, hole.board
        self.strokes, self.max_strokes, self._free_undos = 0, hole.par + MAX_OVER_PAR, FREE_UNDOS
        self.moves: list[Move] = []
        self.last_flight: Flight | None = None
        self.shots: list[PlayedShot] = []  # An undo takes its shot off this list.
        for move in moves:
            self.play(move)

    @property
    def is_over(self) -> bool:
        return not self.board or self.strokes >= self.max_strokes

    @property
    def object_count(self) -> int:
        return len(objects(self.hole.field, self.board))

    @property
    def objects_removed(self) -> int:
        return self.shots[-1].objects_removed if self.shots else 0

    @property
    def free_undos(self) -> int:
        return self._free_undos if self.hole.has_free_undos else 0

    @property
    def best_shot(self) -> PlayedShot | None:
        return max(reversed(self.shots), key=lambda shot: shot.objects_removed, default=None)

    @property
    def score(self) -> Score:
        goals = self.max_strokes, self.hole.par, self.hole.three_star_strokes
        stars = 0 if self.board else sum(self.strokes <= goal for goal in goals)
        return Score(self.strokes, self.hole.par, stars)

    def allows(self, move: Move) -> bool:
        if self.is_over:
            return False
        if isinstance(move, Shot):
            return hit_of(self.hole.field, self.board, move) is not None
        if move is SpecialMove.HINT:  # A hint must leave a stroke to use it with.
            return self.strokes + 1 < self.max_strokes and self.moves[-1:] != [SpecialMove.HINT]
        return move is SpecialMove.GIVE_UP or bool(self.shots)

    def play(self, move: Move) -> bool:
        """Make the move if it is allowed, and return whether it was."""
        if not self.allows(move):
            return False
        self.moves.append(move)
        if isinstance(move, Shot):
            board, count = self.board, self.object_count
            self.last_flight = fire(self.hole.field, self.board, move)
            self.strokes += 1
            if not self.last_flight.is_out_of_bounds:
                self.board = self.last_flight.final_cells
            self.shots.append(PlayedShot(board, self.last_flight, count - self.object_count))
        elif move in (SpecialMove.UNDO, SpecialMove.FREE_UNDO):
            self.board = self.shots.pop().board
            if move is SpecialMove.FREE_UNDO and self._free_undos:
                self._free_undos, self.strokes = self._free_undos - 1, self.strokes - 1
        else:
            self.strokes = self.strokes + 1 if move is SpecialMove.HINT else self.max_strokes
        return True
