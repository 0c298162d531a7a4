"""Golf's hint line, and its words for scores."""

from ...base.counts import pluralise
from ...world.analysis.bit_field import BitField
from ..controls import InputDevice
from .aiming import Aim, Effect, HitResult, neighbours_in_ghost, object_name
from .board import Shot
from .game import Attempt, Score, SpecialMove

_SCORE_NAMES = {-3: "Albatross!", -2: "Eagle!", -1: "Birdie!", 0: "Par", 1: "Bogey", 2: "Double bogey"}
_HOW_TO_AIM = {
    InputDevice.MOUSE: "Point at the middle of a shape to aim your glider.",
    InputDevice.FINGER: "Slide the lane on to the middle of a shape.",
    InputDevice.KEYS: "Move the lane on to the middle of a shape with ← and →.",
    InputDevice.GAMEPAD: "Move the lane on to the middle of a shape with left and right.",
}
_HOW_TO_FIRE = {
    InputDevice.MOUSE: "Click to fire.",
    InputDevice.FINGER: "Press Fire.",
    InputDevice.KEYS: "Space fires.",
    InputDevice.GAMEPAD: "A fires.",
}
_HOW_TO_TURN = {
    InputDevice.MOUSE: "Right-click to fire from another side.",
    InputDevice.FINGER: "Turn fires from another side.",
    InputDevice.KEYS: "↑ and ↓ turn the lane. Q and E jump to a mark.",
    InputDevice.GAMEPAD: "Up and down turn the lane. The shoulders jump to a mark.",
}


def hint_line(attempt: Attempt, device: InputDevice, known_hit_count: int, is_on_target: bool) -> str:
    hole, last_move = attempt.hole, attempt.moves[-1] if attempt.moves else None
    if not known_hit_count and is_on_target:
        return f"{hole.hint_line} {_HOW_TO_FIRE[device]}"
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
        cost = "Undo is free here." if attempt.free_undos else "Undo brings the board back, but not the shot."
        return f"That hit is in your book. {cost}"
    to_go = f"{attempt.object_count} to go"
    if hole.flags:
        return f"{to_go}. A tick marks a clean hit. {_HOW_TO_TURN[device]}"
    for prize, max_strokes in (("three stars", hole.three_star_strokes), ("par", hole.par)):
        if (spare := max_strokes - attempt.strokes) > 0:
            return f"{to_go}, with {pluralise(spare, 'more shot')} for {prize}."
    return f"{to_go}. Clear the green for a star."


def turning_advice(device: InputDevice) -> str:
    return f"Your book has a hit for this shape. {_HOW_TO_TURN[device]}"


def effect_name(field: BitField, result: HitResult) -> str:
    name = object_name(field, result.final_cells) if result.final_cells else ""
    return {
        Effect.CLEAN: "clean hit",
        Effect.BOUNCES: "bounces",
        Effect.EATEN: "eats the glider",
        Effect.CHANGES: f"leaves one {name}" if name else "leaves debris",
        Effect.EXPLODES: "explodes",
    }[result.effect]


def aim_label(aim: Aim) -> str:
    """Say what the book knows of the aimed hit. That holds for the object alone, so warn of a neighbour."""
    if aim.hit is None:
        return ""
    name = (object_name(aim.field, aim.hit.target) or "debris").capitalize()
    if aim.known_result is None:
        return f"{name}: not in your book"
    text = f"{name}: {effect_name(aim.field, aim.known_result)}"
    if aim.known_result.effect is Effect.EXPLODES and (count := len(neighbours_in_ghost(aim.field, aim.hit))):
        return f"{text} towards {count} more"
    if aim.next_hit:
        result, name = aim.next_known_result, object_name(aim.field, aim.next_hit.target) or "debris"
        return f"{text}. Then {name}: {effect_name(aim.field, result) if result else 'not in your book'}"
    return text if aim.is_result_certain else f"{text}, if alone"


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
        return f"It counts as {score.strokes} shots."
    text = f"{pluralise(score.strokes, 'shot')}, and par is {score.par}."
    if score.strokes < three_star_strokes:
        return f"{text} That beats the best way that the game knew!"
    return f"{text} Three stars take {three_star_strokes}." if score.stars < 3 else text
