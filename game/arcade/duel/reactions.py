"""The sounds and effects that answer a move, and what the bird makes of it."""

from ...base.counts import format_signed
from ...sound import Cue
from ..sides import Side
from ..stage import Stage
from .birds import Mood
from .bots import Opponent
from .drawing import cells_where
from .game import Duel, MoveResult
from .messages import SAYINGS

_BIG_GAIN = 4


def show_landing(stage: Stage, move: MoveResult) -> None:
    x, y = move.cell
    stage.effects.ring((x + 0.5, y + 0.5), move.side, 1.4 * stage.arena.cell_size)
    stage.play_sound(Cue.PLACE if move.adds_cell else Cue.ERASE, 5 if move.side is Side.FRIEND else 2, x)


def show_step(stage: Stage, move: MoveResult, by_bird: bool) -> None:
    x, y = move.cell
    if move.gain > 0:
        if not by_bird:  # A bird's gain stays on the board, as a label.
            gain = format_signed(move.gain, plus="+")
            stage.effects.float_text((x + 0.5, y), gain, Side.PRIZE, 24 + min(16, 2 * move.gain))
        stage.play_sound(Cue.THUD if by_bird else Cue.HIT, 0 if by_bird else min(9, move.gain), x)
        for column, row in cells_where(move.changes):
            stage.effects.burst((column + 0.5, row + 0.5), move.side, 5, stage.arena.cell_size * 0.8)
    if move.gain >= _BIG_GAIN and by_bird:
        stage.effects.shake(4)


def show_game_over(stage: Stage, game: Duel, has_bird_won: bool) -> None:
    if game.winner is None or has_bird_won:
        stage.effects.shake(12 if game.winner else 0)
        stage.play_sound(Cue.DEFEAT)
        return
    for x, y in cells_where(game.board == game.winner)[:20]:
        stage.effects.burst((x + 0.5, y + 0.5), game.winner, 10, 110)
    stage.play_sound(Cue.FANFARE, 5)


def remark_on(move: MoveResult, bird: Opponent) -> tuple[Mood, str] | None:
    """Return the bird's mood and words, if the move is big enough to change them."""
    game = move.after
    if not game.winner and abs(move.gain) < _BIG_GAIN:
        return None
    is_glad = game.winner is Side.FOE if game.winner else (move.gain > 0) == (move.side is Side.FOE)
    lines = SAYINGS[bird.name].glad if is_glad else SAYINGS[bird.name].worried
    return Mood.GLAD if is_glad else Mood.WORRIED, lines[game.turn % len(lines)]
