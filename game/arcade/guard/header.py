"""Draws the bar above Guard's board, and the table of scores."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from ...render.canvas import CENTRE, RIGHT
from ...render.theme import BOLD_FONT, CAPTION, HEADING, LABEL, SMALL, TextStyle
from ...ui.widgets.frame import Control, Frame
from ..arena import draw_shape
from ..sheet import steady_number_width
from ..sides import Side
from ..stage import CORNER_BUTTONS_WIDTH
from .board import FIELD
from .game import HITS_PER_MULTIPLIER, MAX_LIVES, MAX_MULTIPLIER, Guard
from .pieces import SHAPES, Piece
from .progress import Result

HEADER_HEIGHT = 120
SCORE_ROW_HEIGHT = 26
_SHOWN_RESULTS = 5
_PIECE_BUTTON_WIDTH, _PIECE_ROW_TOP, _PIECE_ROW_HEIGHT = 118, 74, 38
_LIFE_WIDTH, _TOKEN_WIDTH = 28, 20


def draw_header(frame: Frame, game: Guard, score: int, best_score: int) -> None:
    theme, schedule, x = frame.theme, game.schedule, frame.rect.centerx
    _draw_score(frame, game, score, best_score)
    frame.text(f"Wave {schedule.number}", (x, 26), TextStyle(BOLD_FONT, 23), align=CENTRE)
    frame.text(schedule.wave.title, (x, 52), SMALL, theme.muted, CENTRE)
    left = frame.rect.width - CORNER_BUTTONS_WIDTH - MAX_LIVES * _LIFE_WIDTH
    for life in range(MAX_LIVES):
        icon, colour = (
            ("favorite", theme.highlight) if life < game.lives else ("favorite_border", theme.muted)
        )
        frame.icon(icon, (left + (life + 0.4) * _LIFE_WIDTH, 35), colour, 24)


def draw_pieces(
    frame: Frame, game: Guard, chosen: Piece, choose: Callable[[Piece], None], threats: int
) -> None:
    """Draw a button for each kind of piece, and the stock beside the number of ships that it must stop."""
    theme, full_stock = frame.theme, game.schedule.wave.stock
    width = len(game.pieces) * (_PIECE_BUTTON_WIDTH + 6) + full_stock * _TOKEN_WIDTH + 220
    x, y = frame.rect.centerx - width / 2, _PIECE_ROW_TOP + _PIECE_ROW_HEIGHT / 2
    for piece in game.pieces:
        rect = FRect(x, _PIECE_ROW_TOP, _PIECE_BUTTON_WIDTH, _PIECE_ROW_HEIGHT)
        frame.add(Control(piece.value, rect, on_click=partial(choose, piece), focusable=False))
        frame.fill(rect, theme.raised, 10)
        if piece is chosen:
            frame.outline(rect, theme.accent, 10, 2.5)
        middle_x, middle_y = FIELD.middle(SHAPES[piece])
        for cell_x, cell_y in FIELD.points(SHAPES[piece]):
            centre = x + 22 + 6 * (cell_x + 0.5 - middle_x), y + 6 * (cell_y + 0.5 - middle_y)
            draw_shape(frame, Side.FRIEND, centre, 6)
        frame.text(piece.value, (x + 42, y), LABEL, theme.text if piece.cost <= game.stock else theme.muted)
        for token in range(piece.cost):
            draw_shape(frame, Side.FRIEND, (rect.right - 14, y + 11 * (token - (piece.cost - 1) / 2)), 9)
        x += _PIECE_BUTTON_WIDTH + 6
    frame.text("STOCK", (x + 12, y), CAPTION, theme.muted)
    x += 62
    for token in range(full_stock):
        centre = x + (token + 0.5) * _TOKEN_WIDTH, y
        draw_shape(frame, Side.FRIEND, centre, *((17, None) if token < game.stock else (8, theme.disabled)))
    if (ships := threats + game.schedule.ships_to_come) and not game.gun:
        text = f"for {ships} more ship{'s' * (ships > 1)}"
        colour = theme.highlight if ships > game.stock else theme.muted
        frame.text(text, (x + full_stock * _TOKEN_WIDTH + 10, y), LABEL, colour)


def score_rows(results: Sequence[Result], latest: Result | None) -> list[tuple[int, Result]]:
    """Return the best few results with their ranks. The latest takes the last row if it ranks lower."""
    rows = list(enumerate(results, 1))
    lower = [row for row in rows[_SHOWN_RESULTS:] if row[1] == latest][:1]
    return rows[: _SHOWN_RESULTS - len(lower)] + lower


def draw_score_table(
    frame: Frame, area: FRect, rows: Sequence[tuple[int, Result]], latest: Result | None
) -> None:
    theme, latest_rank = frame.theme, max((rank for rank, result in rows if result == latest), default=None)
    for line, (rank, result) in enumerate(rows):
        row = FRect(area.x, area.y + SCORE_ROW_HEIGHT * line, area.width, 24)
        frame.fill(row, theme.accent if rank == latest_rank else theme.raised, 7)
        colour, muted = (theme.on_accent,) * 2 if rank == latest_rank else (theme.text, theme.muted)
        frame.text(str(rank), (row.x + 24, row.centery), SMALL, muted, RIGHT)
        frame.text(f"{result.score:,}", (row.x + 128, row.centery), LABEL, colour, RIGHT)
        frame.text(f"wave {result.wave}", (row.right - 10, row.centery), SMALL, muted, RIGHT)


def _draw_score(frame: Frame, game: Guard, score: int, best_score: int) -> None:
    theme, left, style = frame.theme, 20, TextStyle(BOLD_FONT, 30)
    caption = f"SCORE   BEST {max(best_score, score):,}" if best_score else "SCORE"
    frame.text(caption, (left, 18), CAPTION, theme.muted)
    frame.steady_number(f"{score:,}", (left, 47), style)
    if game.streak:
        x = left + steady_number_width(frame, f"{score:,}", style) + 14
        pill = FRect(x, 31, 52, 26)
        frame.fill(pill, theme.highlight if game.multiplier > 1 else theme.raised, 13)
        colour = theme.palette.background if game.multiplier > 1 else theme.text
        frame.text(f"×{game.multiplier}", pill.center, HEADING, colour, CENTRE)
        for hit in range(HITS_PER_MULTIPLIER):
            is_lit = hit < game.streak % HITS_PER_MULTIPLIER or game.multiplier == MAX_MULTIPLIER
            frame.fill(FRect(x + 4 + 16 * hit, 61, 12, 4), theme.highlight if is_lit else theme.disabled, 2)
