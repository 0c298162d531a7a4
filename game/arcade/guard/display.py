"""What Guard shows round its board, and its table of the best."""

from collections.abc import Sequence

from pygame import FRect

from ...render.canvas import CENTRE, RIGHT, ScreenPoint
from ...render.theme import BOLD_FONT, CAPTION, HEADING, LABEL, SMALL, TextStyle
from ...ui.widgets.frame import Frame
from ..shapes import draw_token
from ..sides import Side
from ..stage import CORNER_WIDTH
from .game import HIVES, MOST_BLOCKS, Guard
from .progress import KEPT, Result

HEIGHT = 76
TABLE_HEIGHT = 26 * KEPT // 2
_HIVE = ((1, 0), (2, 0), (0, 1), (3, 1), (1, 2), (2, 2))


def draw_display(frame: Frame, game: Guard, score: int, best: int) -> None:
    theme, width = frame.theme, frame.rect.width
    is_roomy = width >= 1100
    left, big = (32, TextStyle(BOLD_FONT, 34)) if is_roomy else (16, TextStyle(BOLD_FONT, 28))
    frame.text(f"SCORE   BEST {max(best, score):,}" if best else "SCORE", (left, 18), CAPTION, theme.muted)
    frame.steady_number(f"{score:,}", (left, 47), big)
    x = left + frame.measure("".join("5" if c.isdigit() else c for c in f"{score:,}"), big) + 14
    if game.streak:
        pill = FRect(x, 31, 52, 26)
        frame.fill(pill, theme.highlight if game.multiplier > 1 else theme.raised, 13)
        ink = theme.palette.background if game.multiplier > 1 else theme.text
        frame.text(f"×{game.multiplier}", pill.center, HEADING, ink, CENTRE)
        for pip in range(3):
            is_lit = pip < game.streak % 3 or game.multiplier == 8
            frame.fill(FRect(x + 4 + 16 * pip, 61, 12, 4), theme.highlight if is_lit else theme.disabled, 2)

    director, middle = game.director, width / 2 - (0 if is_roomy else 60)
    frame.text(f"Wave {director.number}", (middle, 28), TextStyle(BOLD_FONT, 23), align=CENTRE)
    attacks = len(director.wave.attacks)
    for attack in range(attacks):
        dot = FRect(0, 0, 9, 9).move_to(center=(middle + 15 * (attack - (attacks - 1) / 2), 56))
        frame.fill(dot, theme.accent if attack < director.sent else theme.disabled, 5)

    pitch, square = (42, 8.0) if is_roomy else (33, 6.5)
    x = width - CORNER_WIDTH - HIVES * pitch
    frame.text("HIVES", (x, 18), CAPTION, theme.muted)
    for hive in range(HIVES):
        _draw_hive(frame, (x + hive * pitch, 46), square, hive < len(game.hives))
    size = 28 if is_roomy else 23
    x -= MOST_BLOCKS * (size + 4) + 22
    frame.text("BLOCKS + EATER" if game.has_eater else "BLOCKS", (x, 18), CAPTION, theme.muted)
    for block in range(MOST_BLOCKS):
        place = FRect(x + block * (size + 4), 46 - size / 2, size, size)
        frame.fill(place, theme.palette.newborn if block < game.blocks_in_hand else theme.raised, 7)
        if 0 <= block - game.blocks_in_hand < len(game.blocks):  # out on the board, and it may come back
            frame.outline(place, theme.palette.newborn, 7, 1.5)
        elif block >= game.blocks_in_hand:
            frame.outline(place, theme.border, 7)


def draw_table(frame: Frame, area: FRect, results: Sequence[Result], latest: Result | None) -> None:
    theme, width = frame.theme, area.width / 2 - 6
    shown = max((place for place, result in enumerate(results) if result == latest), default=None)
    for place in range(KEPT):
        column, line = divmod(place, KEPT // 2)
        row = FRect(area.x + column * (width + 12), area.y + 26 * line, width, 24)
        frame.fill(row, theme.accent if place == shown else theme.raised, 7)
        ink, quiet = (theme.on_accent,) * 2 if place == shown else (theme.text, theme.muted)
        frame.text(str(place + 1), (row.x + 24, row.centery), SMALL, quiet, RIGHT)
        if place < len(results):
            frame.text(f"{results[place].score:,}", (row.x + 108, row.centery), LABEL, ink, RIGHT)
            frame.text(f"wave {results[place].wave}", (row.right - 10, row.centery), SMALL, quiet, RIGHT)


def _draw_hive(frame: Frame, left: ScreenPoint, square: float, is_alive: bool) -> None:
    for x, y in _HIVE:
        spot = left[0] + (x + 0.5) * square, left[1] + (y - 1) * square
        draw_token(frame, Side.PRIZE, spot, square + 1, None if is_alive else frame.theme.disabled)
