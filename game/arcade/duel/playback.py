"""A game as it is shown: each move lands, stays a moment to be seen, and then the world steps."""

from enum import Enum, auto

from ...base.geometry import Bitmap
from ..sides import Side
from .bots import Opponent
from .game import Duel, DuelMove

# Seconds. Together they keep a bird's whole answer within one second of the player's move.
_PLAYER_HOLD, _FLIGHT, _BIRD_HOLD = 0.1, 0.4, 0.42
_FIRST_LOOK = 0.5  # at a new board, before a bird begins


class Beat(Enum):
    CHOSEN = auto()  # a bird sets off for its square
    LANDED = auto()
    STEPPED = auto()


class DuelPlayback:
    def __init__(self, game: Duel, bird: Opponent | None) -> None:
        self.game, self.bird = game, bird
        self.move: DuelMove | None = None  # under way; `game` is still the one before it
        self.last: DuelMove | None = None
        self.looks_back = False  # the player wants to see the last move again
        self._age = 0.0  # since the move landed, so below 0 while a bird flies

    @property
    def awaits_player(self) -> bool:
        return not (self.move or self.game.is_over or self.is_bird(self.game.mover))

    @property
    def flight(self) -> float:
        """How far the mover has come towards its square, up to 1."""
        return min(1, 1 + self._age / _FLIGHT)

    @property
    def board(self) -> Bitmap:
        return self.landed.board if self.landed else self.game.board

    @property
    def recalled(self) -> DuelMove | None:
        return self.last if self.looks_back and self.awaits_player else None

    @property
    def landed(self) -> DuelMove | None:
        """The move that is on show, between its landing and its step."""
        return self.move if self.move and self._age >= 0 else self.recalled

    def is_bird(self, side: Side) -> bool:
        return self.bird is not None and side is Side.FOE

    def name_of(self, side: Side) -> str:
        if self.bird:
            return self.bird.name if side is Side.FOE else "You"
        return "Circles" if side is Side.FOE else "Squares"

    def play(self, square: int) -> DuelMove:
        self.move, self._age = self.game.consider(square), 0
        return self.move

    def advance(self, seconds: float) -> tuple[Beat, DuelMove] | None:
        before, self._age, move = self._age, self._age + seconds, self.move
        if move is None:
            if not self.bird or self.awaits_player or self.game.is_over:
                return None
            if self.last is None and self._age < _FIRST_LOOK:
                return None
            move, self._age = self.play(self.bird.choose(self.game)), seconds - _FLIGHT
            return Beat.CHOSEN, move
        if before < 0 <= self._age:
            return Beat.LANDED, move
        if self._age < (_BIRD_HOLD if self.is_bird(move.side) else _PLAYER_HOLD):
            return None
        self.game, self.last, self.move = move.after, move, None
        return Beat.STEPPED, move
