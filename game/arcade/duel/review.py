"""Looks back over a finished game: the lead after each move, the move that turned it, and a replay."""

from ...base.geometry import Bitmap
from ..sides import Side
from .board import lead
from .game import Duel, MoveResult

_MOVES_THAT_CAN_TURN = 4  # A move may take this many steps to show in the lead.
_SECONDS_BEFORE_MOVE, _SECONDS_ON_MOVE, _SECONDS_PER_LATER_MOVE, _SECONDS_AT_END = 0.6, 1.6, 0.4, 2.0


class Review:
    """The replay shows the key move slowly, runs on to the end of the game, and starts again."""

    def __init__(self, game: Duel) -> None:
        self.game, self.moves = game, list[MoveResult]()
        position = Duel.start(game.seed, game.first_mover)
        self._boards = [position.board]
        for cell_number in game.moves:
            self.moves.append(move := position.try_move(cell_number))
            position = move.after
            self._boards.append(position.board)
        self.leads = [lead(board, Side.FRIEND) for board in self._boards]  # The first is before any move.
        self.key_index, self.has_turned = self._find_key_move()
        self._seconds = 0.0

    @property
    def key_move(self) -> MoveResult:
        return self.moves[self.key_index]

    @property
    def moves_shown(self) -> int:
        """How many moves have been played, and have stepped, on the board of the replay."""
        seconds = self._seconds - _SECONDS_BEFORE_MOVE - _SECONDS_ON_MOVE
        later = 0 if seconds < 0 else 1 + int(seconds / _SECONDS_PER_LATER_MOVE)
        return min(len(self.moves), self.key_index + later)

    @property
    def shows_key_move(self) -> bool:
        return self._seconds >= _SECONDS_BEFORE_MOVE and self.moves_shown == self.key_index

    @property
    def board(self) -> Bitmap:
        return self.key_move.board_before_step if self.shows_key_move else self._boards[self.moves_shown]

    def advance(self, seconds: float, is_still: bool) -> bool:
        """Let time pass, or with `is_still` stay on the last board. Return True if the board has changed."""
        before = self.moves_shown, self.shows_key_move
        later_seconds = (len(self.moves) - self.key_index) * _SECONDS_PER_LATER_MOVE
        end = _SECONDS_BEFORE_MOVE + _SECONDS_ON_MOVE + later_seconds
        self._seconds = end if is_still else (self._seconds + seconds) % (end + _SECONDS_AT_END)
        return before != (self.moves_shown, self.shows_key_move)

    def _find_key_move(self) -> tuple[int, bool]:
        """Return a move's index, and whether it turned the game.

        That is the move which helped the winner most while it was behind, just before it took the lead for
        good. If there is none, it is the biggest move of the game.
        """
        winner, everywhere = self.game.winner, range(len(self.moves))
        if winner is None:
            return max(everywhere, key=lambda index: abs(self.moves[index].total_gain)), False
        help_given = [move.total_gain if move.side is winner else -move.total_gain for move in self.moves]
        leads = [each if winner is Side.FRIEND else -each for each in self.leads]
        last_not_ahead = max(index for index, each in enumerate(leads) if each <= 0)
        just_before = everywhere[: last_not_ahead + 1][-_MOVES_THAT_CAN_TURN:]
        if turning := [index for index in reversed(just_before) if leads[index] < 0 < help_given[index]]:
            return max(turning, key=help_given.__getitem__), True
        return max(everywhere, key=help_given.__getitem__), False
