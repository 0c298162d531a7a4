"""Small pictures of what a rule does to one square."""

from pygame import FRect

from ...rules.neighbourhood import MOORE
from ...rules.rule import Case, Rule
from ..widgets.canvas import CENTRE, Canvas, Spot
from ..widgets.layout import tiles
from ..widgets.theme import CAPTION, LABEL, SMALL

SQUARE = 22
_PITCH = SQUARE + 2
_CLOCKWISE = [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1)]


def draw_square(
    canvas: Canvas, corner: Spot, alive: bool, decided: bool = False, size: float = SQUARE
) -> None:
    """One square, outlined if it is the one being decided."""
    rect, palette = FRect(corner, (size, size)), canvas.theme.palette
    if decided:
        canvas.fill(rect, palette.background, size / 4)
        canvas.outline(rect, canvas.theme.marker, size / 4, 2)
        rect = rect.inflate(-7, -7)
    canvas.fill(rect, palette.newborn if alive else palette.background, rect.width / 4.5)


def draw_neighbourhood(canvas: Canvas, corner: Spot) -> None:
    x, y = corner
    draw_square(canvas, (x + _PITCH, y + _PITCH), True, decided=True)
    for number, (dx, dy) in enumerate(_CLOCKWISE, 1):
        draw_square(canvas, (x + dx * _PITCH, y + dy * _PITCH), False)
        centre = x + dx * _PITCH + SQUARE / 2, y + dy * _PITCH + SQUARE / 2
        canvas.text(str(number), centre, CAPTION, align=CENTRE)


def draw_wrap(canvas: Canvas, corner: Spot) -> None:
    """A glider that is half out on the right and half in on the left."""
    glider = {(5, 1), (0, 2), (4, 3), (5, 3), (0, 3)}
    for y in range(5):
        for x in range(6):
            draw_square(canvas, (corner[0] + x * 14, corner[1] + y * 14), (x, y) in glider, size=13)


def draw_row_case(canvas: Canvas, card: FRect, case: Case) -> None:
    """Three squares, and below them what the middle one becomes."""
    size = min(SQUARE, (card.width - 12) // 3)
    x, y = card.centerx - size / 2, card.centery
    for dx in (-1, 0, 1):
        draw_square(canvas, (x + dx * (size + 1), y - size - 9), (dx, 0) in case.alive, size=size)
    canvas.icon("arrow_drop_down", card.center, canvas.theme.quiet, 18)
    draw_square(canvas, (card.centerx - SQUARE / 2, y + 8), case.lives, decided=True)


def draw_cases(canvas: Canvas, area: FRect, rule: Rule) -> float:
    """A card for each case, from the area's top left. Gives the y below them."""
    found = rule.describe().cases
    if not found:
        return area.y
    if rule.is_one_dimensional:
        for case, card in zip(found, tiles(area, 8, 82, 6), strict=False):
            canvas.fill(card, canvas.theme.raised, 12)
            draw_row_case(canvas, card, case)
        return area.y + 82
    fit = max(1, int((area.width + 10) // 160))
    columns = max(min(fit, 4), len(found)) if len(found) <= fit else min(fit, -(-len(found) // 2))
    width = (area.width + 10) / columns - 34
    lines = max(len(canvas.lines(case.caption, width, SMALL)) for case in found)
    cards = list(zip(found, tiles(area, columns, 122 + lines * SMALL.line, 10), strict=False))
    for case, card in cards:
        _draw_case(canvas, card, case)
    return cards[-1][1].bottom


def _draw_case(canvas: Canvas, card: FRect, case: Case) -> None:
    canvas.fill(card, canvas.theme.raised, 12)
    x, y = card.x + 12, card.y + 12
    for dx, dy in MOORE.offsets:
        draw_square(canvas, (x + (dx + 1) * _PITCH, y + (dy + 1) * _PITCH), (dx, dy) in case.alive)
    draw_square(canvas, (x + _PITCH, y + _PITCH), (0, 0) in case.alive, decided=True)
    canvas.icon("arrow_forward", (x + 87, y + _PITCH + SQUARE / 2), canvas.theme.quiet, 18)
    draw_square(canvas, (x + 104, y + _PITCH), case.lives, decided=True)
    canvas.text(case.name, (x, y + 89), LABEL)
    canvas.paragraph(case.caption, (x, y + 100), card.width - 24, SMALL, canvas.theme.quiet)
