"""What today's puzzle says."""

from datetime import date

from ...base.counts import pluralise
from ...base.geometry import Point
from ..controls import InputDevice
from .board import FIELD, count_neighbours
from .controls import Pen
from .game import Attempt
from .levels import WARM_UP, ParentPuzzle

TITLE = "Today’s puzzle"
_PRESS = {InputDevice.MOUSE: "Click", InputDevice.FINGER: "Tap", InputDevice.KEYS: "Press Space on"}


def running(days: int) -> str:
    return f"{days} days running" if days > 1 else "Make it 2 days running"


def short_date(day: date) -> str:
    return f"{day:%a} {day.day} {day:%B}"


def heading(puzzle: ParentPuzzle, today: date) -> tuple[str, str]:
    if puzzle.day:
        return (
            TITLE if puzzle.day == today else "Daily puzzle",
            f"{short_date(puzzle.day)} · {puzzle.level.name}",
        )
    if puzzle is WARM_UP:
        return puzzle.level.name, "Three squares, with help"
    return "Practice", f"{puzzle.level.name} · seed {puzzle.seed}"


def why(sketch: Attempt, place: Point) -> str:
    """What the rule does to one square, and whether the picture agrees."""
    square, count, is_alive = FIELD.pack([place]), count_neighbours(sketch.board, place), sketch.has(place)
    start = f"{'Alive' if is_alive else 'Empty'}, with {pluralise(count, 'neighbour')}"
    if square & sketch.missing:
        return f"{start}. It needs {'2 or 3 to live on' if is_alive else 'exactly 3 to be born'}."
    if square & sketch.grown:
        fate = f"{start}, so it {'lives on' if is_alive else 'is born'}"
        return (
            f"{fate}. But it is not in the picture." if square & sketch.extra else f"{fate}. That is right."
        )
    return f"{start}, so it {'dies' if is_alive else 'stays empty'}. That is right."


def coach_line(sketch: Attempt, pen: Pen, is_new: bool) -> str:
    used, par = sketch.board.bit_count(), sketch.puzzle.par
    if pen.asks and pen.place:
        return why(sketch, pen.place)
    if not sketch.wrong:
        if used == par:
            return "That grows into the picture, and nothing smaller does."
        return f"That grows into the picture. Can you do it with {par} squares?"
    if sketch.hint and sketch.has(sketch.hint):
        return "Take the marked square away."
    if sketch.puzzle is WARM_UP and sketch.hint:
        return (
            f"The outlines are the picture to grow. {_PRESS[pen.hand]} the marked square.",
            "Each number counts your squares that touch that one. Add another.",
            "A square with exactly 3 neighbours is born. One more!",
        )[min(2, used)]
    if sketch.hint:
        return "Try a square at the mark."
    if used == 0:
        return f"What grew into the outlined picture? {_PRESS[pen.hand]} a square on the left board."
    if is_new and used < 3:
        return (
            "Each number counts your squares that touch that one.",
            "An empty square with exactly 3 neighbours is born. Make a number reach 3.",
        )[used - 1]
    if is_new and sketch.extra:
        cure = "Take away" if pen.hand is InputDevice.KEYS else f"Drag, or {_PRESS[pen.hand].lower()} away,"
        return f"A cross marks what grew outside the picture. {cure} a square that causes it."
    if sketch.best and sketch.stars < 3 and used < sketch.best.bit_count():
        return f"Your answer of {sketch.best.bit_count()} squares is kept. Look for one of {par}."
    if used > par + 2 and sketch.wrong > 2:
        return f"It can be done with only {par} squares. Try taking some away."
    if used >= par and pen.hand is not InputDevice.KEYS:
        return f"Drag a square to move it. {_PRESS[pen.hand]} one on the right board to see why it is wrong."
    if used >= par:
        return "Press W, and the arrows, to see why a square is wrong."
    return "Exactly 3 neighbours: born. 2 or 3: lives on. Any other number: empty."


def verdict(sketch: Attempt) -> tuple[str, str]:
    used, par = sketch.best.bit_count(), sketch.puzzle.par
    hints = f" You took {pluralise(sketch.hints, 'hint')}." if sketch.hints else " No hints!"
    if sketch.puzzle is WARM_UP and used == par:
        return "That’s it", "The middle one had 2 neighbours and lived on. Two had 3, and were born."
    if used == par:
        return "Par!", f"{used} squares, and it cannot be done in fewer.{hints}"
    return "Solved", f"You used {used} squares. It can be done with {par}, for three stars.{hints}"
