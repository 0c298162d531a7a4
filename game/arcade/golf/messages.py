"""What Golf says: its one line of teaching, and the names of scores."""

from ...base.counts import pluralise
from ..controls import InputDevice
from .board import Shot, objects
from .game import Attempt, Score, SpecialMove

_NOVICE = 7  # hits tried
_NAMES = {-3: "Albatross!", -2: "Eagle!", -1: "Birdie!", 0: "Par", 1: "Bogey", 2: "Double bogey"}


_AIMING = {
    InputDevice.MOUSE: "Point at the middle of a shape to aim your glider.",
    InputDevice.FINGER: "Slide the lane on to the middle of a shape.",
    InputDevice.KEYS: "Move the lane on to the middle of a shape with ← and →.",
}
_FIRING = {
    InputDevice.MOUSE: "Click to fire.",
    InputDevice.FINGER: "Press Fire.",
    InputDevice.KEYS: "Space fires.",
}
_TURNING = {
    InputDevice.MOUSE: "Right-click to fire from another side.",
    InputDevice.FINGER: "Turn fires from another side.",
    InputDevice.KEYS: "↑ and ↓ turn the lane.",
}


def coaching(attempt: Attempt, hand: InputDevice, tried: int, is_on_target: bool) -> str:
    """`tried` is how many different hits the player knows."""
    hole, last = attempt.hole, attempt.moves[-1] if attempt.moves else None
    before = len(objects(hole.field, attempt.board_before))
    if not tried:
        return f"The dots show how the hit begins. {_FIRING[hand]}" if is_on_target else _AIMING[hand]
    if last is SpecialMove.HINT:
        return "The hint is the flagged lane."
    if attempt.limit - attempt.strokes <= 2:
        return "This is your last glider." if attempt.strokes + 1 == attempt.limit else "Two gliders left."
    if not isinstance(last, Shot) or attempt.flight is None:
        return hole.line
    undo = "Undo is free." if attempt.free_undos else "Undo brings the board back, but not the shot."
    if attempt.flight.is_out:
        back = "Undo gives you the shot back." if attempt.free_undos else "The shot still counts."
        return f"It spilt off the green, so the board is put back. {back}"
    left = len(objects(hole.field, attempt.board))
    if left >= before:
        return f"Now you know that hit, and its lane will say so. {undo}"
    if tried > _NOVICE:
        for prize, most in (("three stars", hole.fewest), ("par", hole.par)):
            if (spare := most - attempt.strokes) > 0:
                return f"{left} to go, with {pluralise(spare, 'more shot')} for {prize}."
        return f"{left} to go. Clear the green for a star."
    return f"{left} to go. A tick marks a hit that you know is clean. {_TURNING[hand]}"


def name_of_score(score: Score) -> str:
    if not score.stars:
        return "Not this time"
    if score.strokes == 1:
        return "Hole in one!"
    return _NAMES.get(max(-3, score.over), f"{score.over} over par")


def summary(attempt: Attempt) -> str:
    score, hole = attempt.score, attempt.hole
    if not score.stars:
        return f"It counts as {score.strokes} shots. Every hit that you tried is remembered."
    words = f"{pluralise(score.strokes, 'shot')}, and par is {score.par}."
    if score.strokes < hole.fewest:
        return f"{words} That beats the best way that the game knew!"
    return f"{words} Three stars take {hole.fewest}." if score.stars < 3 else words
