"""The daily puzzle's sheets: all the puzzles, the question before a hint costs a star, and the result."""

from collections.abc import Callable
from functools import partial

from ..controls import Button
from ..saves import Saved
from ..sheet import Sheet
from . import drawing, messages, progress
from .game import Attempt
from .levels import Level, Puzzle

_Action = Callable[[], None]


def all_puzzles(
    today: Puzzle,
    saved: Saved,
    on_today: _Action,
    on_practise: Callable[[Level], None],
    other_button: Button,
    on_back: _Action,
) -> Sheet:
    attempt = progress.load_attempt(saved, today)
    if attempt.best_answer:
        label = "Back to today’s" if attempt.is_at_par else "Try for par"
    else:
        label = "Go on with today’s puzzle" if attempt.board else "Play today’s puzzle"
    description = "Find what grew into the picture in one step. The fewer squares, the more stars."
    buttons = [Button(label, on_today, "play_arrow"), other_button]
    sheet = Sheet("All puzzles", description, buttons, on_back, width=640)
    sheet.draw_body = partial(drawing.draw_all_puzzles, puzzle=today, saved=saved, on_practise=on_practise)
    sheet.body_height = drawing.ALL_PUZZLES_HEIGHT
    return sheet


def hint_question(on_hint: _Action, on_back: _Action) -> Sheet:
    text = "The third star is for par with no hints. After a hint, this puzzle can still earn two."
    buttons = [Button("Keep thinking", on_back, "edit"), Button("Take the hint", on_hint, "lightbulb")]
    return Sheet("A hint costs the third star", text, buttons, on_back)


def result(attempt: Attempt, buttons: list[Button], on_back: _Action) -> Sheet:
    title, description = messages.describe_result(attempt)
    sheet = Sheet(title, description, buttons, on_back, stars=attempt.stars, is_beside=True)
    sheet.input_delay_seconds = 0.4
    sheet.draw_body = partial(drawing.draw_result_body, attempt=attempt)
    sheet.body_height = drawing.RESULT_BOARD_SIZE
    return sheet
