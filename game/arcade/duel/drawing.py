"""Draws Duel: the marks on the board, the header, each side's panel, and the two steps ahead."""

import math
from collections.abc import Iterable

import numpy as np
from pygame import FRect

from ...base.counts import format_signed
from ...base.geometry import Bitmap, Point
from ...render.canvas import CENTRE, ScreenPoint
from ...render.pixels.palette import Colour
from ...render.theme import BODY, BOLD_FONT, CAPTION, HEADING, LABEL, SMALL, TITLE, TextStyle
from ...ui.widgets.frame import Frame
from ..arena import Arena, colour_of, draw_shape
from ..sides import Side
from ..stage import HINT_LINE_HEIGHT
from .birds import Mood, draw_bird
from .board import SIZE, count_cells, other, stepped
from .game import TURNS, Duel, MoveResult
from .playback import DuelPlayback

_HEADER_HEIGHT = 84
_MIN_PANEL_WIDTH, _MAX_PANEL_WIDTH, _PANEL_HEIGHT = 140, 250, 300
_SMALL_BOARD_LABELS_HEIGHT = 48


def cells_where(mask: Bitmap) -> list[Point]:
    return [(x, y) for y, x in np.argwhere(mask).tolist()]


def board_area(window: FRect) -> FRect:
    margin, height = _MIN_PANEL_WIDTH + 24, window.height - _HEADER_HEIGHT - HINT_LINE_HEIGHT - 4
    return FRect(margin, _HEADER_HEIGHT, window.width - 2 * margin, height)


def panel_rect(side: Side, game: Duel, window: FRect, board: FRect, sees_two_steps: bool) -> FRect:
    """Return where a side's panel goes. The first mover's is on the left."""
    gap = 12 if board.left < 230 else 36
    panel = FRect(0, 0, min(_MAX_PANEL_WIDTH, board.left - window.left - 2 * gap), _PANEL_HEIGHT)
    y = board.centery - sees_two_steps * (_small_board_size(window, panel) + _SMALL_BOARD_LABELS_HEIGHT) / 2
    if side is game.first_mover:
        return panel.move_to(midright=(board.left - gap, y))
    return panel.move_to(midleft=(board.right + gap, y))


def draw_header(frame: Frame, game: Duel, board: FRect, left_share: float) -> None:
    """Draw the turn, and a bar that shows the left side's share of the live cells."""
    theme, bar = frame.theme, FRect(board.x, board.y - 28, board.width, 12)
    colour = theme.highlight if game.turn > TURNS - 3 else theme.text
    frame.text(f"Turn {game.turn} of {TURNS}", (bar.centerx, bar.y - 24), HEADING, colour, CENTRE)
    split, first = bar.x + bar.width * left_share, game.first_mover
    for side, left, right in ((first, bar.x, split - 2), (other(first), split + 2, bar.right)):
        if right - left > 4:
            frame.fill(bar.move_to(x=left, w=right - left), colour_of(side, theme), 6)
    frame.fill(FRect(bar.centerx - 1, bar.y - 7, 2, 5), theme.muted)


def draw_panel(
    frame: Frame, panel: FRect, playback: DuelPlayback, side: Side, forecast: str, footer: str, mood: Mood
) -> None:
    theme, game, x = frame.theme, playback.game, panel.centerx
    colour, text_width = colour_of(side, theme), panel.width - 12
    is_lit = side is (game.winner if game.is_over else game.mover)
    frame.panel(panel, 16, border=colour if is_lit else theme.border, thickness=2 if is_lit else 1)
    is_moving = playback.current_move and playback.current_move.side is side
    if playback.is_bird(side) and is_moving and not theme.reduced_motion:
        draw_shape(frame, side, (x, panel.y + 58), 56, theme.raised)  # The bird has flown to the board.
    elif playback.bird and side is Side.FOE:
        draw_bird(frame, playback.bird, perch(panel), 76, mood)
    else:
        draw_shape(frame, side, (x, panel.y + 58), 56)
    frame.text(playback.name_of(side), (x, panel.y + 114), TITLE, align=CENTRE)
    frame.text(str(game.count(side)), (x, panel.y + 170), TextStyle(BOLD_FONT, 64), colour, CENTRE)
    style = BODY if text_width > 170 else SMALL
    frame.text(forecast, (x, panel.y + 222), style, align=CENTRE, max_width=text_width)
    lines = frame.wrap(footer, text_width, LABEL)
    for number, line in enumerate(lines):
        y = panel.y + 264 + (number - (len(lines) - 1) / 2) * LABEL.line_height
        frame.text(line, (x, y), LABEL, colour if is_lit else theme.muted, CENTRE)


def perch(panel: FRect) -> ScreenPoint:
    """Return where the bird sits on its panel."""
    return panel.centerx, panel.y + 54


def draw_moves(frame: Frame, arena: Arena, playback: DuelPlayback, preview: MoveResult | None) -> None:
    """Draw the next generation as the previewed or shown move would make it, and mark the latest move."""
    game, shown = playback.game, playback.shown_move
    if preview:
        _draw_preview(frame, arena, preview)
    elif shown:
        draw_landed_move(frame, arena, shown)
    elif playback.awaits_player and game.moves:  # The first sight of a board is kept plain.
        _draw_next_generation(frame, arena, game.board, game.board_without_move)
    if latest := shown if playback.current_move else playback.last_move:
        draw_move_badge(frame, arena, latest)
        if playback.is_bird(latest.side) and latest.gain > 0 and not (shown or preview):
            _draw_pill(frame, arena, latest.cell, [(format_signed(latest.gain, plus="+"), False)])


def draw_flying_bird(frame: Frame, arena: Arena, playback: DuelPlayback, start: ScreenPoint) -> None:
    move = playback.current_move or playback.reviewed_move
    if playback.bird and move and playback.is_bird(move.side):
        x, y = arena.to_screen(move.cell[0] + 0.5, move.cell[1] - 0.45)
        to_go = 0 if frame.theme.reduced_motion else (1 - playback.flight_progress) ** 2
        centre = x + (start[0] - x) * to_go, y + (start[1] - y) * to_go - 40 * math.sin(math.pi * to_go)
        draw_bird(frame, playback.bird, centre, arena.cell_size)


def draw_hint(frame: Frame, arena: Arena, cell: Point, seconds: float) -> None:
    x, y = draw_cursor(frame, arena, cell, frame.theme.highlight).center
    bob = 0 if frame.theme.reduced_motion else 4 * math.sin(4 * seconds)
    disc = FRect(0, 0, 38, 38).move_to(center=(x, y + arena.cell_size / 2 + 12 + bob))
    frame.panel(disc, 19, frame.theme.palette.background, frame.theme.highlight, 2)
    frame.icon("touch_app", disc.center, frame.theme.highlight, 28)


def draw_cursor(frame: Frame, arena: Arena, cell: Point, colour: Colour) -> FRect:
    rect = arena.cell_rect(cell)
    frame.outline(rect.inflate(2, 2), colour, arena.cell_size * 0.26, 2.5)
    return rect


def draw_gain(frame: Frame, arena: Arena, move: MoveResult, sees_two_steps: bool = False) -> None:
    gains = [move.gain, move.later_gain][: 1 + sees_two_steps]
    parts = [(format_signed(gain, plus="+"), gain > 0) for gain in gains]
    if move.after.is_over:
        is_good = move.after.winner is move.side
        parts = [("Wins!" if is_good else "Loses" if move.after.winner else "Draws", is_good)]
    _draw_pill(frame, arena, move.cell, parts)


def draw_two_steps(frame: Frame, panels: Iterable[FRect], game: Duel, preview: MoveResult | None) -> None:
    """Under the panels, draw the board one step on and two steps on, with the previewed move if any."""
    first = preview.after.board if preview else game.board_without_move
    steps = [(first, "One step", "with this move" if preview else "if left alone")]
    if not (preview and preview.after.is_over) and game.moves_left > 1:
        steps.append((stepped(first), "Two steps", "if there is no reply" if preview else "if left alone"))
    for panel, (board, title, note) in zip(sorted(panels, key=lambda each: each.x), steps, strict=False):
        size, arena = _small_board_size(frame.rect, panel), Arena(SIZE, SIZE)
        left, right = (count_cells(board, side) for side in (game.first_mover, other(game.first_mover)))
        frame.text(f"{title}: {left}–{right}", (panel.centerx, panel.bottom + 17), LABEL, align=CENTRE)
        arena.show(board, animate=False)
        arena.lay_out(frame, FRect(panel.x, panel.bottom + 30, panel.width, size))
        arena.draw_grid(frame)
        for side in (Side.FRIEND, Side.FOE):
            arena.draw_marks(frame, cells_where(board == side), side)
        frame.text(note, (panel.centerx, arena.rect.bottom + 11), CAPTION, frame.theme.muted, CENTRE)


def draw_landed_move(frame: Frame, arena: Arena, move: MoveResult) -> None:
    _draw_next_generation(frame, arena, move.board_before_step, move.after.board, move.changes)


def _small_board_size(window: FRect, panel: FRect) -> float:
    return min(panel.width, board_area(window).height - _PANEL_HEIGHT - _SMALL_BOARD_LABELS_HEIGHT)


def _draw_pill(frame: Frame, arena: Arena, cell: Point, parts: list[tuple[str, bool]]) -> None:
    """Draw texts on a cell's corner, where they hide no mark and no finger hides them. Good ones are gold."""
    theme, (x, y) = frame.theme, arena.cell_rect(cell).topright
    widths = [max(26, frame.measure(text, HEADING) + 12) for text, _ in parts]
    x -= widths[0] / 2
    for (text, is_good), width in zip(parts, widths, strict=True):
        pill = FRect(x, y - 11, width, 22)
        frame.fill(pill.inflate(3, 3), theme.palette.background if is_good else theme.muted, 12)
        frame.fill(pill, theme.highlight if is_good else theme.raised, 11)
        frame.text(text, pill.center, HEADING, theme.palette.background if is_good else theme.text, CENTRE)
        x += width + 2


def _draw_preview(frame: Frame, arena: Arena, move: MoveResult) -> None:
    if move.adds_cell:
        arena.draw_marks(frame, [move.cell], move.side, opacity=0.5)
    else:
        arena.draw_marks(frame, [move.cell], move.old_owner, 1.05, 0.7, frame.theme.palette.dead)
    draw_landed_move(frame, arena, move)
    if not move.adds_cell and not move.is_reborn:
        frame.icon("close", arena.cell_rect(move.cell).center, frame.theme.text, arena.cell_size * 0.7)


def _draw_next_generation(
    frame: Frame, arena: Arena, board: Bitmap, next_board: Bitmap, changes: Bitmap | None = None
) -> None:
    """Draw a dot for each birth and a hole for each death. Those among a move's `changes` are larger."""
    is_changed = np.zeros(board.shape, bool) if changes is None else changes
    for mask, size in ((~is_changed, 0.25), (is_changed, 0.5)):
        for side in (Side.FRIEND, Side.FOE):
            arena.draw_marks(frame, cells_where(mask & (board == 0) & (next_board == side)), side, size)
        dying = cells_where(mask & (board != 0) & (next_board == 0))
        arena.draw_marks(frame, dying, Side.FOE, size * 1.2, colour=frame.theme.palette.background)


def draw_move_badge(frame: Frame, arena: Arena, move: MoveResult) -> None:
    colour = colour_of(move.side, frame.theme)
    badge = FRect(0, 0, 18, 18).move_to(center=draw_cursor(frame, arena, move.cell, colour).topleft)
    frame.fill(badge.inflate(3, 3), colour, 11)
    frame.fill(badge, frame.theme.palette.background, 9)
    icon = "add" if move.adds_cell else "refresh" if move.is_reborn else "close"
    frame.icon(icon, badge.center, frame.theme.text, 15)
