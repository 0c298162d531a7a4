"""The daily puzzle's hint line, headings and results."""

from datetime import date

from ...base.counts import pluralise
from ...base.geometry import Point
from ..controls import InputDevice
from .board import FIELD, count_neighbours
from .controls import DrawingCursor
from .game import Attempt
from .levels import WARM_UP, Puzzle

TITLE = "Today’s puzzle"
_PRESS_VERBS = {
    InputDevice.MOUSE: "Click",
    InputDevice.FINGER: "Tap",
    InputDevice.KEYS: "Press Space on",
    InputDevice.GAMEPAD: "Press A on",
}


def format_streak(days: int) -> str:
    return f"{days} days running" if days > 1 else "Make it 2 days running"


def format_date(day: date) -> str:
    return f"{day:%a} {day.day} {day:%B}"


def heading(puzzle: Puzzle, today: date) -> tuple[str, str]:
    """Return a title and a subtitle."""
    if puzzle.day:
        title = TITLE if puzzle.day == today else "Daily puzzle"
        return title, f"{format_date(puzzle.day)} · {puzzle.level.name}"
    if puzzle is WARM_UP:
        return puzzle.level.name, "Three squares, with help"
    return "Practice", f"{puzzle.level.name} · seed {puzzle.seed}"


def hint_line(attempt: Attempt, cursor: DrawingCursor, is_new_player: bool) -> str:
    used, par, best = attempt.board.bit_count(), attempt.puzzle.par, attempt.best_answer.bit_count()
    press, by_keys = _PRESS_VERBS[cursor.device], cursor.device in (InputDevice.KEYS, InputDevice.GAMEPAD)
    if cursor.is_asking_why and cursor.cell:
        return _explain_cell(attempt, cursor.cell)
    if not attempt.wrong_count:
        if used == par and not attempt.past and attempt.puzzle.day:
            return "You have solved this one at par. Result leads to more practice."
        if used == par:
            return "That grows into the picture, and nothing smaller does."
        return f"That grows into the picture. Can you do it with {par} squares?"
    if attempt.hint and attempt.is_alive(attempt.hint):
        return "Take the marked square away."
    if attempt.puzzle is WARM_UP and attempt.hint:
        return (
            f"The outlines are the picture to grow. {press} the marked square.",
            "Each number counts your squares that touch that one. Add another.",
            "A square with exactly 3 neighbours is born. One more!",
        )[min(2, used)]
    if attempt.hint:
        return "Try a square at the mark."
    if used == 0:
        return f"What grew into the outlined picture? {press} a square on the left board."
    if is_new_player and used == 1:
        return "Each number counts your squares that touch that one."
    if is_new_player and used == 2:
        return "An empty square with exactly 3 neighbours is born. Make a number reach 3."
    if is_new_player and attempt.extra:
        remove = "Take away" if by_keys else f"Drag, or {press.lower()} away,"
        return f"A cross marks what grew outside the picture. {remove} a square that causes it."
    if not attempt.is_at_par and used < best:
        return f"Your answer of {best} squares is kept. Look for one of {par}."
    if used > par + 2 and attempt.wrong_count > 2:
        return f"It can be done with only {par} squares. Try taking some away."
    if used >= par and cursor.device is InputDevice.GAMEPAD:
        return "Right shoulder: why is a square wrong? Left shoulder: undo. X: hint. Y: the buttons."
    if used >= par and by_keys:
        return "Press W, and the arrows, to see why a square is wrong."
    if used >= par:
        return f"Drag a square to move it. {press} one on the right board to see why it is wrong."
    return "Exactly 3 neighbours: born. 2 or 3: lives on. Any other number: empty."


def describe_result(attempt: Attempt) -> tuple[str, str]:
    """Return a title and a description."""
    used, par = attempt.best_answer.bit_count(), attempt.puzzle.par
    hints = f" You took {pluralise(attempt.hints_taken, 'hint')}." if attempt.hints_taken else " No hints!"
    if attempt.puzzle is WARM_UP and used == par:
        return "That’s it", "The middle one had 2 neighbours and lived on. Two had 3, and were born."
    if used == par:
        rule = " The third star is for no hints." if attempt.stars < 3 else ""
        return "Par!", f"{used} squares, and it cannot be done in fewer.{hints}{rule}"
    reward = "" if attempt.has_lost_star else ", for three stars"
    return "Solved", f"You used {used} squares. It can be done with {par}{reward}.{hints}"


def _explain_cell(attempt: Attempt, cell: Point) -> str:
    """Say what the rule does to one cell, and whether the picture agrees."""
    bit, is_alive = FIELD.pack([cell]), attempt.is_alive(cell)
    neighbours = pluralise(count_neighbours(attempt.board, cell), "neighbour")
    state = f"{'Alive' if is_alive else 'Empty'}, with {neighbours}"
    if bit & attempt.missing:
        return f"{state}. It needs {'2 or 3 to live on' if is_alive else 'exactly 3 to be born'}."
    if bit & attempt.next_step:
        verdict = "But it is not in the picture." if bit & attempt.extra else "That is right."
        return f"{state}, so it {'lives on' if is_alive else 'is born'}. {verdict}"
    return f"{state}, so it {'dies' if is_alive else 'stays empty'}. That is right."
