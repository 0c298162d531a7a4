"""The one line that Duel says at a time, and its words at the end."""

from ..controls import InputDevice
from ..sides import Side
from .board import other
from .game import QUICK_WIN, TURNS, DuelMove
from .playback import DuelPlayback

_FEW = 4
_LESSONS = {  # by turn
    2: "Small marks are about to be born. Anything with a hole is about to die.",
    3: "You can remove any live square, even theirs. It may start a collapse.",
    4: f"Wipe the {{rivals}} out, or have more after {TURNS} turns.",
    5: "A newborn takes the side of most of its three parents.",
    6: "Missed a move? {look} the other side’s card, or hold L, to see it again.",
}


def coach_line(match: DuelPlayback, preview: DuelMove | None, hand: InputDevice, is_new: bool) -> str:
    game, (look, play) = match.game, hand.value
    if game.is_over:
        return ""
    if match.move and match.is_bird(match.move.side):
        return _report(match, match.move) if match.flight == 1 else ""
    if match.recalled:
        return _report(match, match.recalled)
    if not match.awaits_player:
        return ""
    if preview and preview.after.winner is other(game.mover):
        return "Careful! That move loses the game."
    if preview and preview.after.winner:
        return f"That move wins! {play}."
    if match.bird and game.can_wipe_out:
        return "There is a move that wins right now. Can you find it?"
    if preview and not preview.after.is_over and preview.after.count(game.mover) <= _FEW:
        return f"Careful! That leaves you only {preview.after.count(game.mover)}."
    if preview and (hand is InputDevice.FINGER or (is_new and game.turn == 1)):
        deed = "add a square here" if preview.adds else "remove this one"
        if preview.gain > 0:
            return f"{play} to {deed}. That gains you {preview.gain} when the world steps."
        return f"{play} to {deed}, or look for a move with a plus."
    if game.turn == 1 and not (match.bird and match.last):
        goal = "Outgrow the circles!" if game.mover is Side.FRIEND else "Outgrow the squares!"
        return f"{goal} {look} any place to see what a move there would do."
    if game.turn == TURNS:
        return "Last turn! Whoever has more after it wins."
    if is_new and preview and game.turn in _LESSONS:
        rivals = "circles" if game.mover is Side.FRIEND else "squares"
        return _LESSONS[game.turn].format(
            look="Hold" if hand is InputDevice.FINGER else "Point at", rivals=rivals
        )
    return _report(match, match.last) if match.last else "Add one square or remove one. Then the world steps."


def verdict(match: DuelPlayback) -> tuple[str, str]:
    """A title, and how the game was decided."""
    game, winner = match.game, match.game.winner
    if winner is None:
        return "A draw", "Both sides died out together." if game.is_wipe_out else "Level after the last turn."
    title = f"{match.name_of(winner)} {'wins' if match.is_bird(winner) else 'win!'}"
    if game.is_wipe_out:
        how = f"{game.count(winner)} to nil: a wipe-out in turn {game.turn}."
    else:
        how = f"{game.count(winner)} to {game.count(other(winner))} after {TURNS} turns."
    goals = {1: " A wipe-out earns two stars.", 2: f" Do it by turn {QUICK_WIN} for three stars."}
    return title, how + (goals.get(game.stars, "") if match.bird else "")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def _report(match: DuelPlayback, move: DuelMove) -> str:
    name, whose = match.name_of(move.side), "its own" if match.bird else "their own"
    if move.adds:
        deed = "added a circle" if move.side is Side.FOE else "added a square"
    elif move.taken is move.side:
        deed = f"removed one of {whose}"
    else:
        deed = "removed one of yours"
    worth = f"lost {-move.gain}" if move.gain < 0 else f"gained {move.gain or 'nothing'}"
    return f"{name} {deed}, and {worth} by it."
