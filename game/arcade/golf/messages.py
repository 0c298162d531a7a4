"""Golf's hint line, and its words for scores."""

from ...base.counts import pluralise
from ..controls import InputDevice
from .board import Shot
from .game import Attempt, Score, SpecialMove

_MAX_HITS_OF_NOVICE = 7
_SCORE_NAMES = {-3: "Albatross!", -2: "Eagle!", -1: "Birdie!", 0: "Par", 1: "Bogey", 2: "Double bogey"}
_HOW_TO_AIM = {
    InputDevice.MOUSE: "Point at the middle of a shape to aim your glider.",
    InputDevice.FINGER: "Slide the lane on to the middle of a shape.",
    InputDevice.KEYS: "Move the lane on to the middle of a shape with ← and →.",
}
_HOW_TO_FIRE = {
    InputDevice.MOUSE: "Click to fire.",
    InputDevice.FINGER: "Press Fire.",
    InputDevice.KEYS: "Space fires.",
}
_HOW_TO_TURN = {
    InputDevice.MOUSE: "Right-click to fire from another side.",
    InputDevice.FINGER: "Turn fires from another side.",
    InputDevice.KEYS: "↑ and ↓ turn the lane.",
}


def hint_line(attempt: Attempt, device: InputDevice, known_hit_count: int, is_on_target: bool) -> str:
    hole, last_move = attempt.hole, attempt.moves[-1] if attempt.moves else None
    if not known_hit_count and is_on_target:
        return f"The dots show how the hit begins. {_HOW_TO_FIRE[device]}"
    if not known_hit_count:
        return _HOW_TO_AIM[device]
    if last_move is SpecialMove.HINT:
        return "The hint is the flagged lane."
    if (strokes_left := attempt.max_strokes - attempt.strokes) <= 2:
        return "This is your last glider." if strokes_left == 1 else "Two gliders left."
    if not isinstance(last_move, Shot) or attempt.last_flight is None:
        return hole.hint_line
    if attempt.last_flight.is_out_of_bounds:
        cost = "Undo gives you the shot back." if attempt.free_undos else "The shot still counts."
        return f"It spilt off the green, so the board is put back. {cost}"
    if attempt.objects_removed <= 0:
        cost = "Undo is free." if attempt.free_undos else "Undo brings the board back, but not the shot."
        return f"Now you know that hit, and its lane will say so. {cost}"
    to_go = f"{attempt.object_count} to go"
    if known_hit_count <= _MAX_HITS_OF_NOVICE:
        return f"{to_go}. A tick marks a hit that you know is clean. {_HOW_TO_TURN[device]}"
    for prize, max_strokes in (("three stars", hole.three_star_strokes), ("par", hole.par)):
        if (spare := max_strokes - attempt.strokes) > 0:
            return f"{to_go}, with {pluralise(spare, 'more shot')} for {prize}."
    return f"{to_go}. Clear the green for a star."


def format_over_par(over_par: int) -> str:
    return f"{abs(over_par)} {'over' if over_par > 0 else 'under'} par" if over_par else "level par"


def score_title(score: Score) -> str:
    if not score.stars:
        return "Not this time"
    if score.strokes == 1:
        return "Hole in one!"
    return _SCORE_NAMES.get(max(-3, score.over_par), f"{score.over_par} over par")


def score_description(attempt: Attempt) -> str:
    score, three_star_strokes = attempt.score, attempt.hole.three_star_strokes
    if not score.stars:
        return f"It counts as {score.strokes} shots. Every hit that you tried is remembered."
    text = f"{pluralise(score.strokes, 'shot')}, and par is {score.par}."
    if score.strokes < three_star_strokes:
        return f"{text} That beats the best way that the game knew!"
    return f"{text} Three stars take {three_star_strokes}." if score.stars < 3 else text
