"""Small pictures of what a rule does to one square."""

from pygame import FRect

from game.rules.cases import Case, cases, neighbours_in_words
from game.rules.rule import ElementaryRule, Rule
from game.ui.widgets.canvas import CENTRE, Canvas, Spot
from game.ui.widgets.layout import tiles
from game.ui.widgets.theme import CAPTION, LABEL, SMALL

SQUARE = 22
_PITCH = SQUARE + 2
# The order in which neighbours light up: scattered, so that no shape seems to matter.
_AROUND = [(1, 0), (0, 2), (2, 1), (0, 0), (2, 2), (2, 0), (0, 1), (1, 2)]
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


def draw_line_case(canvas: Canvas, card: FRect, rule: ElementaryRule, case: int) -> None:
    """Three squares, and below them what the middle one becomes."""
    left, centre, right = (bool(case & bit) for bit in (4, 2, 1))
    size = min(SQUARE, (card.width - 12) // 3)
    x, y = card.centerx - size / 2, card.centery
    for dx, alive in ((-1, left), (0, centre), (1, right)):
        draw_square(canvas, (x + dx * (size + 1), y - size - 9), alive, size=size)
    canvas.icon("arrow_drop_down", card.center, canvas.theme.quiet, 18)
    draw_square(canvas, (card.centerx - SQUARE / 2, y + 8), rule.lives(left, centre, right), decided=True)


def draw_cases(canvas: Canvas, area: FRect, rule: Rule) -> float:
    """A card for each case, from the area's top left. Gives the y below them."""
    if isinstance(rule, ElementaryRule):
        for number, card in zip(range(7, -1, -1), tiles(area, 8, 82, 6), strict=False):
            canvas.fill(card, canvas.theme.raised, 12)
            draw_line_case(canvas, card, rule, number)
        return area.y + 82
    found = cases(rule)
    fit = max(1, int((area.width + 10) // 160))
    columns = max(min(fit, 4), len(found)) if len(found) <= fit else min(fit, -(-len(found) // 2))
    width = (area.width + 10) / columns - 34
    lines = max(len(canvas.lines(_caption(case), width, SMALL)) for case in found)
    cards = list(zip(found, tiles(area, columns, 122 + lines * SMALL.line, 10), strict=False))
    for case, card in cards:
        _draw_case(canvas, card, case)
    return cards[-1][1].bottom


def _caption(case: Case) -> str:
    verb = {(True, True): "Lives on", (True, False): "Dies", (False, True): "Born"}[case.alive, case.lives]
    return f"{verb} with {neighbours_in_words(case.counts)}"


def _draw_case(canvas: Canvas, card: FRect, case: Case) -> None:
    canvas.fill(card, canvas.theme.raised, 12)
    x, y = card.x + 12, card.y + 12
    # Birth shows its last count, which is what sets HighLife apart from Life.
    shown = case.counts[-1] if case.name in ("Birth", "Loneliness") else case.counts[0]
    for index, (dx, dy) in enumerate(_AROUND):
        draw_square(canvas, (x + dx * _PITCH, y + dy * _PITCH), index < shown)
    draw_square(canvas, (x + _PITCH, y + _PITCH), case.alive, decided=True)
    canvas.icon("arrow_forward", (x + 87, y + _PITCH + SQUARE / 2), canvas.theme.quiet, 18)
    draw_square(canvas, (x + 104, y + _PITCH), case.lives, decided=True)
    canvas.text(case.name, (x, y + 89), LABEL)
    canvas.paragraph(_caption(case), (x, y + 100), card.width - 24, SMALL, canvas.theme.quiet)
