"""What the sheets hold: the last seven days, the levels of practice, and an answer beside its picture."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial

from pygame import FRect

from ...base.geometry import Bitmap
from ...render.canvas import CENTRE
from ...render.layout import tile_rects
from ...render.theme import CAPTION, HEADING, LABEL, SMALL
from ...ui.widgets.buttons import blank_button
from ...ui.widgets.frame import Frame
from ..arena import Arena
from ..saves import Saved
from ..sides import Side
from . import messages as words
from . import progress as diary
from .board import FIELD, SIZE
from .game import Attempt
from .levels import LEVELS, Level, ParentPuzzle

_PICTURE, _WEEK, _LEVEL = 132, 84, 56
LOBBY_HEIGHT = _PICTURE + 40 + _LEVEL


def picture_of(cells: int, side: Side) -> Bitmap:
    return FIELD.bitmap(cells, FIELD.box) * side.value


def draw_lobby(
    frame: Frame, area: FRect, puzzle: ParentPuzzle, saved: Saved, practise: Callable[[Level], None]
) -> None:
    assert puzzle.day
    theme, picture = frame.theme, FRect(area.topleft, (_PICTURE, _PICTURE))
    _draw_board(frame, picture, puzzle.target, Side.PRIZE)
    rest = FRect(picture.right + 20, area.y, area.width - _PICTURE - 20, _PICTURE)
    about = f"{words.short_date(puzzle.day)} · {puzzle.level.name} · par {puzzle.par}"
    frame.text(about, (rest.centerx, rest.y + 16), HEADING, align=CENTRE, max_width=rest.width)
    _draw_week(frame, rest.move_to(y=rest.bottom - _WEEK), saved, puzzle.day)
    frame.text("Endless practice", (area.x, picture.bottom + 24), LABEL, theme.muted)
    places = tile_rects(area.move_to(y=area.bottom - _LEVEL), len(LEVELS), _LEVEL, 8)
    for level, place in zip(LEVELS, places, strict=False):
        tip, solved = f"Practise with a par of {level.par}", diary.solved_at(saved, level)
        ink = blank_button(frame, place, level.name, tip, partial(practise, level))
        frame.text(level.name, (place.centerx, place.y + 19), HEADING, ink, CENTRE)
        status, colour = (
            (f"{solved:,} solved", theme.highlight) if solved else (f"Par {level.par}", theme.muted)
        )
        frame.text(status, (place.centerx, place.y + 40), SMALL, colour, CENTRE, max_width=place.width)


def result_height(sketch: Attempt) -> float:
    return _PICTURE - 24 + (_WEEK + 12 if sketch.puzzle.day else 0)


def draw_result(frame: Frame, area: FRect, sketch: Attempt, saved: Saved) -> None:
    board = FRect(0, area.y, _PICTURE - 24, _PICTURE - 24)
    _draw_board(frame, board.move_to(right=area.centerx - 28), sketch.best, Side.FRIEND)
    frame.icon("arrow_forward", (area.centerx, board.centery), frame.theme.muted, 28)
    _draw_board(frame, board.move_to(left=area.centerx + 28), sketch.puzzle.target, Side.PRIZE)
    if sketch.puzzle.day:
        _draw_week(frame, area.move_to(y=area.bottom - _WEEK).inflate(-80, 0), saved, sketch.puzzle.day)


def _draw_board(frame: Frame, place: FRect, cells: int, side: Side) -> None:
    arena = Arena(SIZE, SIZE)
    arena.show(picture_of(cells, side), at_once=True)
    arena.place(frame, place.inflate(-12, -12))
    frame.fill(place, frame.theme.palette.background, 10)
    with frame.clipped(place):
        arena.draw_floor(frame)
        arena.draw_cells(frame)


def _draw_week(frame: Frame, area: FRect, saved: Saved, last: date) -> None:
    theme = frame.theme
    for back, place in zip(range(6, -1, -1), tile_rects(area, 7, 52, 4), strict=False):
        day = last - timedelta(back)
        stars = diary.stars_on(saved, day)
        frame.fill(place, theme.palette.background, 8)
        frame.text(
            f"{day:%a}" if back or last != diary.today() else "Today",
            (place.centerx, place.y + 15),
            CAPTION,
            theme.muted if back else theme.accent,
            CENTRE,
        )
        mark, colour = ("★" * stars, theme.highlight) if stars else ("–", theme.disabled)
        frame.text(mark, (place.centerx, place.y + 35), SMALL, colour, CENTRE)
    days = diary.streak(saved, last)
    if days == 1 and diary.stars_on(saved, last):
        line = "Come back tomorrow for a streak" if last == diary.today() else "A new picture is waiting"
    else:
        line = words.running(days) if days else "A new picture every day, the same for everyone"
    frame.text(line, (area.centerx, area.y + 72), LABEL, theme.highlight if days else theme.muted, CENTRE)
