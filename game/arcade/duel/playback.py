"""Shows a game move by move. Each move lands, stays a moment to be seen, and then the world steps."""

from enum import Enum, auto

from ...base.geometry import Bitmap
from ..sides import Side
from .bots import Opponent
from .game import Duel, MoveResult

# Together these keep a bird's whole answer within one second of the player's move.
_PLAYER_MOVE_SECONDS = 0.1
_BIRD_FLIGHT_SECONDS = 0.4
_BIRD_MOVE_SECONDS = 0.42

_BIRD_FIRST_MOVE_DELAY_SECONDS = 0.5


class MovePhase(Enum):
    CHOSEN = auto()  # A bird sets off for its cell.
    LANDED = auto()
    STEPPED = auto()


class DuelPlayback:
    """A game on the screen. With no bird, two people play each other."""

    def __init__(self, game: Duel, bird: Opponent | None) -> None:
        self.game, self.bird = game, bird
        self.current_move: MoveResult | None = None  # Until it has stepped, `game` is the game before it.
        self.last_move: MoveResult | None = None
        self.wants_review = False  # The player asks to see the last move again.
        self._seconds_since_landing = 0.0  # It is negative while a bird flies.

    @property
    def awaits_player(self) -> bool:
        return not (self.current_move or self.game.is_over or self.is_bird(self.game.mover))

    @property
    def flight_progress(self) -> float:
        """How far a bird has flown towards its cell, from 0 to 1."""
        return min(1, 1 + self._seconds_since_landing / _BIRD_FLIGHT_SECONDS)

    @property
    def board(self) -> Bitmap:
        return self.shown_move.board_before_step if self.shown_move else self.game.board

    @property
    def reviewed_move(self) -> MoveResult | None:
        return self.last_move if self.wants_review and self.awaits_player else None

    @property
    def shown_move(self) -> MoveResult | None:
        """The move that has landed but not yet stepped, or else the one that is being reviewed."""
        has_landed = self.current_move and self._seconds_since_landing >= 0
        return self.current_move if has_landed else self.reviewed_move

    def is_bird(self, side: Side) -> bool:
        return self.bird is not None and side is Side.FOE

    def name_of(self, side: Side) -> str:
        if self.bird:
            return self.bird.name if side is Side.FOE else "You"
        return "Circles" if side is Side.FOE else "Squares"

    def play(self, cell_number: int) -> MoveResult:
        self.current_move, self._seconds_since_landing = self.game.try_move(cell_number), 0
        return self.current_move

    def advance(self, seconds: float) -> tuple[MovePhase, MoveResult] | None:
        """Let time pass. If a move enters a new phase, return both."""
        was_flying, move = self._seconds_since_landing < 0, self.current_move
        self._seconds_since_landing += seconds
        if move is None:
            is_too_soon = not self.last_move and self._seconds_since_landing < _BIRD_FIRST_MOVE_DELAY_SECONDS
            if not self.bird or self.awaits_player or self.game.is_over or is_too_soon:
                return None
            move = self.play(self.bird.choose_move(self.game))
            self._seconds_since_landing = seconds - _BIRD_FLIGHT_SECONDS
            return MovePhase.CHOSEN, move
        if was_flying and self._seconds_since_landing >= 0:
            return MovePhase.LANDED, move
        pause = _BIRD_MOVE_SECONDS if self.is_bird(move.side) else _PLAYER_MOVE_SECONDS
        if self._seconds_since_landing < pause:
            return None
        self.game, self.last_move, self.current_move = move.after, move, None
        return MovePhase.STEPPED, move
