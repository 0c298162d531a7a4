"""Draws the daily puzzle: the marks on its two boards, the text round them, and the bodies of the sheets."""

import math
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial

from pygame import FRect

from ...base.counts import star_rating
from ...base.geometry import Box, Point
from ...render.canvas import CENTRE, RIGHT
from ...render.layout import RowLayout, tile_rects
from ...render.pixels.palette import blend
from ...render.theme import BODY, BOLD_FONT, CAPTION, HEADING, LABEL, SMALL, TITLE, TextStyle
from ...ui.widgets.buttons import blank_button
from ...ui.widgets.frame import Control, Frame
from ..arena import Arena, colour_of, draw_shape
from ..controls import InputDevice
from ..saves import Saved
from ..sides import Side
from ..stage import HINT_LINE_HEIGHT
from . import levels, messages, progress
from .board import FIELD, SIZE, count_neighbours, sides_of
from .controls import DrawingCursor
from .game import Attempt
from .levels import LEVELS, Level, Puzzle

_HEIGHT_ABOVE_BOARDS, _HEIGHT_BELOW_BOARDS, _GAP_BETWEEN_BOARDS, _MAX_BOARD_WIDTH = 112, 104, 84, 540
_PICTURE_SIZE, RESULT_BOARD_SIZE, _WEEK_HEIGHT, _LEVEL_BUTTON_HEIGHT = 132, 96, 84, 56
ALL_PUZZLES_HEIGHT = _PICTURE_SIZE + 40 + _LEVEL_BUTTON_HEIGHT


def ending_area(window: FRect, puzzle: Puzzle) -> FRect:
    """Return where the replay goes. A day's puzzle leaves room under it for the week."""
    area = FRect(24, 64, window.width - 48, window.height - 88 - (_WEEK_HEIGHT + 16 if puzzle.day else 0))
    return area.inflate(0, min(0, _MAX_BOARD_WIDTH - area.height))


def board_areas(window: FRect) -> tuple[FRect, FRect]:
    height = window.height - _HEIGHT_ABOVE_BOARDS - _HEIGHT_BELOW_BOARDS - HINT_LINE_HEIGHT
    area = FRect(24, _HEIGHT_ABOVE_BOARDS, window.width - 48, height)
    size = min(_MAX_BOARD_WIDTH, area.height, (area.width - _GAP_BETWEEN_BOARDS) / 2)
    left = FRect(0, 0, size, size).move_to(midright=(area.centerx - _GAP_BETWEEN_BOARDS / 2, area.centery))
    return left, left.move(size + _GAP_BETWEEN_BOARDS, 0)


def draw_boards(
    frame: Frame, own: Arena, grown: Arena, attempt: Attempt, cursor: DrawingCursor, is_paused: bool
) -> None:
    shows_cursor = not is_paused and (cursor.is_asking_why or cursor.device is not InputDevice.FINGER)
    for name, arena, draw_marks in ("own", own, _draw_target_dots), ("grown", grown, _draw_mistakes):
        press, hover = partial(cursor.start_drag, arena), partial(cursor.hover, arena)
        frame.add(Control(name, arena.rect, on_press=press, on_hover=hover, focusable=False))
        arena.draw_grid(frame)
        arena.draw_cells(frame)
        draw_marks(frame, arena, attempt)
        if cursor.cell and shows_cursor:
            _draw_cursor(frame, arena, cursor.cell)


def _draw_target_dots(frame: Frame, arena: Arena, attempt: Attempt) -> None:
    """Mark where the picture is on the left board."""
    for cell in FIELD.points(attempt.puzzle.target):
        colour = frame.theme.palette.background if attempt.is_alive(cell) else None
        arena.draw_marks(frame, [cell], Side.PRIZE, 0.25, 0.75, colour)


def _draw_mistakes(frame: Frame, arena: Arena, attempt: Attempt) -> None:
    """On the right board, cross out the extra cells, and outline the missing ones with their counts."""
    theme, missing = frame.theme, FIELD.points(attempt.missing)
    arena.draw_marks(frame, missing, Side.PRIZE)
    hollow_colour = blend(theme.palette.dead, colour_of(Side.PRIZE, theme), 0.1)
    arena.draw_marks(frame, missing, Side.PRIZE, 0.85, colour=hollow_colour)
    for cell in FIELD.points(attempt.extra):
        frame.icon("close", arena.cell_rect(cell).center, theme.palette.background, arena.cell_size * 0.7)
    style = TextStyle(BOLD_FONT, round(arena.cell_size * 0.36))
    for cell in missing if attempt.board else ():
        count = count_neighbours(attempt.board, cell)
        frame.text(str(count), arena.cell_rect(cell).center, style, align=CENTRE)


def _draw_cursor(frame: Frame, arena: Arena, cell: Point) -> None:
    """Outline the cell, and more faintly its neighbourhood."""
    neighbourhood = Box(*cell, 1, 1).grown(1).overlap(arena.box)
    assert neighbourhood
    frame.outline(arena.rect_of(neighbourhood), frame.theme.disabled, arena.cell_size * 0.24, 1)
    frame.outline(arena.cell_rect(cell), frame.theme.text, arena.cell_size * 0.24, 2.5)


def draw_hint(frame: Frame, arena: Arena, cell: Point, is_removal: bool, seconds: float) -> None:
    theme, rect = frame.theme, arena.cell_rect(cell)
    pulse = 0 if theme.reduced_motion else 2 + 2 * math.sin(4 * seconds)
    frame.outline(rect.inflate(pulse, pulse), theme.highlight, arena.cell_size * 0.26, 4)
    disc = rect.scale_by(0.56)
    frame.fill(disc, theme.palette.background, disc.width / 2)
    frame.icon("remove" if is_removal else "add", rect.center, theme.highlight, arena.cell_size * 0.5)


def draw_header(frame: Frame, attempt: Attempt, title: str, subtitle: str) -> None:
    theme, middle = frame.theme, frame.rect.centerx
    frame.text(title, (24, 26), TITLE, max_width=middle - 80)
    frame.text(subtitle, (24, 51), BODY, theme.muted, max_width=middle - 80)
    for star, symbol in enumerate(star_rating(attempt.stars)):
        colour = theme.highlight if star < attempt.stars else theme.disabled
        frame.text(symbol, (middle + 32 * (star - 1), 30), TextStyle(BOLD_FONT, 28), colour, CENTRE)
    if attempt.has_lost_star and attempt.stars < 3:
        frame.icon("lightbulb", (middle + 60, 30), theme.muted, 18)
        frame.text(str(attempt.hints_taken), (middle + 70, 31), SMALL, theme.muted)
        frame.curve([(middle + 20, 42), (middle + 44, 18)], theme.muted)
    if attempt.best_answer:
        frame.text(f"Best {attempt.best_answer.bit_count()}", (middle, 56), SMALL, theme.muted, CENTRE)


def draw_board_labels(frame: Frame, attempt: Attempt, left: FRect, right: FRect) -> None:
    theme, y, middle, wrong = frame.theme, left.y - 24, (left.right + right.left) / 2, attempt.wrong_count
    frame.outline(left.inflate(12, 12), theme.border, 18, 2)
    frame.outline(right.inflate(12, 12), theme.border if wrong else theme.accent, 18, 2 if wrong else 3)
    frame.text("Your squares", (left.x, y), HEADING)
    used = f"{attempt.board.bit_count()} used · par {attempt.puzzle.par}"
    frame.text(used, (left.right, y), HEADING, theme.muted, RIGHT)
    frame.text("They grow into", (right.x, y), HEADING)
    status, colour = (f"{wrong} wrong", theme.highlight) if wrong else ("The picture!", theme.accent)
    frame.text(status, (right.right, y), HEADING, colour, RIGHT)
    frame.icon("arrow_forward", (middle, left.centery - 8), theme.muted, 36)
    frame.text("one step", (middle, left.centery + 22), CAPTION, theme.muted, CENTRE)
    _draw_legend(frame, *(RowLayout(board.move_to(y=board.bottom + 16, h=22)) for board in (left, right)))


def draw_all_puzzles(
    frame: Frame, area: FRect, puzzle: Puzzle, saved: Saved, on_practise: Callable[[Level], None]
) -> None:
    """Draw today's picture, the last seven days, and a button for each level of practice."""
    assert puzzle.day
    theme, picture = frame.theme, FRect(area.topleft, (_PICTURE_SIZE, _PICTURE_SIZE))
    _draw_small_board(frame, picture, puzzle.target, Side.PRIZE)
    beside = FRect(picture.right + 20, area.y, area.width - _PICTURE_SIZE - 20, _PICTURE_SIZE)
    text = f"{messages.format_date(puzzle.day)} · {puzzle.level.name} · par {puzzle.par}"
    frame.text(text, (beside.centerx, beside.y + 16), HEADING, align=CENTRE, max_width=beside.width)
    _draw_week(frame, beside.move_to(y=beside.bottom - _WEEK_HEIGHT), saved, puzzle.day)
    frame.text("Endless practice", (area.x, picture.bottom + 24), LABEL, theme.muted)
    row = area.move_to(y=area.bottom - _LEVEL_BUTTON_HEIGHT)
    for level, rect in zip(LEVELS, tile_rects(row, len(LEVELS), _LEVEL_BUTTON_HEIGHT, 8), strict=False):
        solved = progress.solved_count(saved, level)
        text_colour = blank_button(frame, rect, level.name, "", partial(on_practise, level))
        frame.text(level.name, (rect.centerx, rect.y + 19), HEADING, text_colour, CENTRE)
        status = f"Par {level.par} · {solved:,} solved" if solved else f"Par {level.par}"
        colour = theme.highlight if solved else theme.muted
        frame.text(status, (rect.centerx, rect.y + 40), SMALL, colour, CENTRE, max_width=rect.width)


def draw_week_under(frame: Frame, board: FRect, saved: Saved, day: date) -> None:
    _draw_week(frame, board.move_to(y=board.bottom + 16, h=_WEEK_HEIGHT), saved, day)


def draw_result_body(frame: Frame, area: FRect, attempt: Attempt) -> None:
    board = FRect(0, area.y, RESULT_BOARD_SIZE, RESULT_BOARD_SIZE)
    _draw_small_board(frame, board.move_to(right=area.centerx - 28), attempt.best_answer, Side.FRIEND)
    frame.icon("arrow_forward", (area.centerx, board.centery), frame.theme.muted, 28)
    _draw_small_board(frame, board.move_to(left=area.centerx + 28), attempt.puzzle.target, Side.PRIZE)


def _draw_legend(frame: Frame, left: RowLayout, right: RowLayout) -> None:
    theme = frame.theme

    def add_entry(row: RowLayout, text: str) -> FRect:
        """Draw an entry's text, and return where its symbol goes."""
        symbol = row.left(row.rest.height, 5)
        frame.text(text, row.left(frame.measure(text, SMALL), 14).midleft, SMALL, theme.muted)
        return symbol

    draw_shape(frame, Side.PRIZE, add_entry(left, "Where the picture is").center, 12)
    correct = add_entry(right, "Right")
    draw_shape(frame, Side.PRIZE, correct.center, correct.width)
    missing = add_entry(right, "Missing")
    pixels = round(missing.width * frame.scale)
    hollow_width = (pixels - 2 * max(2, round(pixels * 0.06))) / frame.scale
    draw_shape(frame, Side.PRIZE, missing.center, missing.width)
    draw_shape(frame, Side.PRIZE, missing.center, hollow_width, theme.palette.dead)
    extra = add_entry(right, "Extra")
    draw_shape(frame, Side.FOE, extra.center, extra.width)
    frame.icon("close", extra.center, theme.palette.background, extra.width * 0.7)
    frame.text("2", add_entry(right, "Neighbours").move(4, 0).center, HEADING, align=CENTRE)


def _draw_small_board(frame: Frame, rect: FRect, cells: int, side: Side) -> None:
    arena = Arena(SIZE, SIZE)
    arena.show(sides_of(cells, side), animate=False)
    arena.lay_out(frame, rect.inflate(-12, -12))
    frame.fill(rect, frame.theme.palette.background, 10)
    with frame.clipped(rect):
        arena.draw_grid(frame)
        arena.draw_cells(frame)


def _draw_week(frame: Frame, area: FRect, saved: Saved, last_day: date) -> None:
    theme, is_today = frame.theme, last_day == levels.today()
    for days_ago, rect in zip(range(6, -1, -1), tile_rects(area, 7, 52, 4), strict=False):
        day = last_day - timedelta(days_ago)
        frame.fill(rect, theme.raised, 8)
        name = "Today" if is_today and not days_ago else f"{day:%a}"
        colour = theme.muted if days_ago else theme.accent
        frame.text(name, (rect.centerx, rect.y + 15), CAPTION, colour, CENTRE)
        stars = progress.stars_on(saved, day)
        symbols, colour = ("★" * stars, theme.highlight) if stars else ("–", theme.disabled)
        frame.text(symbols, (rect.centerx, rect.y + 35), SMALL, colour, CENTRE)
    streak = progress.streak(saved, last_day)
    if streak == 1 and progress.stars_on(saved, last_day):
        text = "Come back tomorrow for a streak" if is_today else "A new picture is waiting"
    else:
        text = messages.format_streak(streak) if streak else "A new picture every day, the same for everyone"
    frame.text(text, (area.centerx, area.y + 72), LABEL, theme.highlight if streak else theme.muted, CENTRE)
