"""Draws small pictures of a rule: its states, its neighbourhood, and what it does to one cell."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import FRect

from ..base.geometry import Bitmap, Point
from ..world.rules.cases import cases_of
from ..world.rules.neighbourhood import Mask, Neighbourhood
from ..world.rules.rule import ARROWS, Case, Rule
from .canvas import CENTRE, Canvas, ScreenPoint
from .layout import tile_rects
from .pixels.palette import Colour, palette_for
from .theme import CAPTION, LABEL, SMALL

CELL_SIZE, SWATCH_SIZE, _ICON_SIZE = 22, 26, 21
_WIDE_ICON_SIZE = 28
_PITCH = CELL_SIZE + 2
_BLOCK_SIZE = 3 * _PITCH - 2
_CLOCKWISE = [(-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)]
_ARROW_ICON_NAMES = "arrow_forward", "arrow_upward", "arrow_back", "arrow_downward"
_ARROW_ICONS = dict(zip(ARROWS, _ARROW_ICON_NAMES, strict=True))
_MAX_LEGEND_STATES = 32


def draw_square(
    canvas: Canvas, corner: ScreenPoint, alive: bool, outlined: bool = False, size: float = CELL_SIZE
) -> None:
    """Draw a two-state cell. It is outlined if it is the one whose fate the picture shows."""
    rect, palette = FRect(corner, (size, size)), canvas.theme.palette
    if outlined:
        canvas.fill(rect, palette.background, size / 4)
        canvas.outline(rect, canvas.theme.highlight, size / 4, 2)
        rect = rect.inflate(-7, -7)
    canvas.fill(rect, palette.newborn if alive else palette.background, rect.width / 4.5)


def draw_state(
    canvas: Canvas,
    centre: ScreenPoint,
    rule: Rule,
    state: int,
    outlined: bool = False,
    size: float = CELL_SIZE,
) -> None:
    """Draw a cell as the board shows its state: in its colour, and as a hexagon if the rule has those."""
    colour, background = state_colour(canvas, rule, state), canvas.theme.palette.background
    layers = [(size, colour)]
    if outlined:
        layers = [(size, canvas.theme.highlight), (size - 4, background), (size - 7, colour)]
    if state and len(rule.states) > 2 and palette_for(rule, canvas.theme.palette).states[state - 1].is_hollow:
        layers.append((layers[-1][0] * 0.4, background))
    for diameter, colour in layers:
        _draw_cell(canvas, centre, diameter, colour, rule.neighbourhood.is_hexagonal)
    if arrow := rule.states[state].arrow:
        canvas.icon(_ARROW_ICONS[arrow], centre, canvas.theme.palette.background, diameter * 0.9)


def draw_swatch(canvas: Canvas, centre: ScreenPoint, rule: Rule, state: int) -> None:
    """Draw a state on a patch of the board's background, for a button."""
    rect = FRect(0, 0, SWATCH_SIZE, SWATCH_SIZE).move_to(center=centre)
    canvas.fill(rect, canvas.theme.palette.background, 6)
    if state:
        draw_state(canvas, centre, rule, state, size=SWATCH_SIZE - 6)
    else:
        canvas.outline(rect, canvas.theme.border, 6)


def state_colour(canvas: Canvas, rule: Rule, state: int) -> Colour:
    palette = palette_for(rule, canvas.theme.palette)
    if not state:
        return palette.background
    return palette.states[state - 1].colour if palette.states else palette.newborn


def draw_state_legend(canvas: Canvas, area: FRect, rule: Rule) -> float:
    """Draw each state with its name. Return the y below them."""
    shown = list(enumerate(rule.states))
    is_fading = len(shown) > 6 and not any(state.is_alive for state in rule.states[2:])
    shown = [*shown[:3], shown[len(shown) // 2 + 1], shown[-1]] if is_fading else shown[:_MAX_LEGEND_STATES]
    labels = [state.name for _, state in shown]
    width = min(area.width, 44 + max(canvas.measure(label, SMALL) for label in labels))
    places = tile_rects(area, int((area.width + 4) // (width + 4)), 30, 4)
    for (number, state), place in zip(shown, places, strict=False):
        canvas.fill(place, canvas.theme.raised, 8)
        draw_state(canvas, (place.x + 16, place.centery), rule, number, size=20)
        canvas.text(state.name, (place.x + 34, place.centery), SMALL, max_width=place.width - 36)
    if more := 0 if is_fading else len(rule.states) - len(shown):
        return canvas.paragraph(f"And {more} more.", (area.x, place.bottom + 4), area.width, SMALL)
    return place.bottom


def draw_neighbourhood(canvas: Canvas, corner: ScreenPoint, rule: Rule) -> None:
    """Draw a cell and its neighbours, which are numbered if there are few."""
    neighbourhood, middle = rule.neighbourhood, (corner[0] + _BLOCK_SIZE / 2, corner[1] + _BLOCK_SIZE / 2)
    if neighbourhood.mask is not None:
        _draw_wide_neighbourhood(canvas, middle, rule, neighbourhood.mask, None)
        return
    draw_state(canvas, middle, rule, 1, outlined=True)
    for number, offset in enumerate((offset for offset in _CLOCKWISE if offset in neighbourhood.offsets), 1):
        centre = _centre_of(offset, neighbourhood, middle, _PITCH)
        draw_state(canvas, centre, rule, 0)
        canvas.text(str(number), centre, CAPTION, align=CENTRE)


def draw_neighbourhood_icon(
    canvas: Canvas, middle: ScreenPoint, neighbourhood: Neighbourhood, colour: Colour
) -> None:
    if (mask := neighbourhood.mask) is not None:
        shades = _shades_of(mask.view(np.uint8), round(_WIDE_ICON_SIZE * canvas.scale), neighbourhood)
        pixels = np.array([(*colour, 0), (*colour, 255)], np.uint8)[shades]
        canvas.image(pygame.image.frombytes(pixels.tobytes(), shades.shape[::-1], "RGBA"), middle)
        return
    pitch = _ICON_SIZE / (2 * neighbourhood.reach + 1)
    for offset in neighbourhood.offsets:
        centre = _centre_of(offset, neighbourhood, middle, pitch)
        _draw_cell(canvas, centre, pitch - 0.8, colour, neighbourhood.is_hexagonal)


def draw_case_icon(
    canvas: Canvas,
    middle: ScreenPoint,
    neighbourhood: Neighbourhood,
    case: Case,
    colours: tuple[Colour, Colour],
) -> None:
    """Draw a case small enough for a button. `colours` are for empty and live cells."""
    for dx, dy in (*neighbourhood.offsets, (0, 0)):
        colour = colours[case.bitmap.item(1 + dy, 1 + dx)]
        centre = _centre_of((dx, dy), neighbourhood, middle, 9)
        _draw_cell(canvas, centre, 8 if dx or dy else 4, colour, neighbourhood.is_hexagonal)


def draw_wrapping_glider(canvas: Canvas, corner: ScreenPoint) -> None:
    """Draw a glider that is half out on the right and half in on the left."""
    glider = {(5, 1), (0, 2), (4, 3), (5, 3), (0, 3)}
    for y in range(5):
        for x in range(6):
            draw_square(canvas, (corner[0] + x * 14, corner[1] + y * 14), (x, y) in glider, size=13)


def draw_row_case(canvas: Canvas, card: FRect, case: Case) -> None:
    """Draw three cells of a one-dimensional rule, and below them what the middle one becomes."""
    size = min(CELL_SIZE, (card.width - 12) // 3)
    x, y = card.centerx - size / 2, card.centery
    for dx in (-1, 0, 1):
        draw_square(canvas, (x + dx * (size + 1), y - size - 9), bool(case.bitmap[1, 1 + dx]), size=size)
    canvas.icon("arrow_drop_down", card.center, canvas.theme.muted, 18)
    draw_square(canvas, (card.centerx - CELL_SIZE / 2, y + 8), bool(case.becomes), outlined=True)


def draw_cases(canvas: Canvas, area: FRect, rule: Rule) -> float:
    """Draw a card for each of the rule's cases, from the area's top left. Return the y below them."""
    if not (cases := cases_of(rule)):
        return area.y
    if rule.is_one_dimensional:
        for case, card in zip(cases, tile_rects(area, 8, 82, 6), strict=False):
            canvas.fill(card, canvas.theme.raised, 12)
            draw_row_case(canvas, card, case)
        return area.y + 82
    max_columns = max(1, int((area.width + 10) // 160))
    columns = max(min(max_columns, 4), len(cases))
    if len(cases) > max_columns:
        columns = min(max_columns, -(-len(cases) // 2))
    width = (area.width + 10) / columns - 34
    lines = max(len(canvas.wrap(case.caption, width, SMALL)) for case in cases)
    cards = list(zip(cases, tile_rects(area, columns, 122 + lines * SMALL.line_height, 10), strict=False))
    for case, card in cards:
        _draw_case(canvas, card, rule, case)
    return cards[-1][1].bottom


def _draw_case(canvas: Canvas, card: FRect, rule: Rule, case: Case) -> None:
    if not canvas.is_visible(card):
        return
    canvas.fill(card, canvas.theme.raised, 12)
    x, y, neighbourhood = card.x + 12, card.y + 12, rule.neighbourhood
    middle = x + _BLOCK_SIZE / 2, y + _BLOCK_SIZE / 2
    if neighbourhood.mask is not None:
        _draw_wide_neighbourhood(canvas, middle, rule, neighbourhood.mask, case)
    else:
        for dx, dy in (offset for offset in _CLOCKWISE if offset in neighbourhood.offsets):
            centre = _centre_of((dx, dy), neighbourhood, middle, _PITCH)
            draw_state(canvas, centre, rule, case.bitmap.item(1 + dy, 1 + dx))
        draw_state(canvas, middle, rule, case.state, outlined=True)
    canvas.icon("arrow_forward", (x + 87, middle[1]), canvas.theme.muted, 18)
    draw_state(canvas, (x + 104 + CELL_SIZE / 2, middle[1]), rule, case.becomes, outlined=True)
    canvas.text(case.name, (x, y + 89), LABEL, max_width=card.width - 20)
    canvas.paragraph(case.caption, (x, y + 100), card.width - 24, SMALL, canvas.theme.muted)


def _draw_wide_neighbourhood(
    canvas: Canvas, middle: ScreenPoint, rule: Rule, mask: Mask, case: Case | None
) -> None:
    """Draw a long-range neighbourhood at a few pixels a cell. The middle cell is enlarged, to be seen."""
    cells = mask * (np.uint8(1) + (case.bitmap == 1 if case else False))
    shades = _shades_of(cells, round(_BLOCK_SIZE * canvas.scale), rule.neighbourhood)
    colours = np.array([canvas.theme.raised, *(state_colour(canvas, rule, n) for n in (0, 1))], np.uint8)
    canvas.image(pygame.image.frombytes(colours[shades].tobytes(), shades.shape[::-1], "RGB"), middle)
    state = case.state if case else 1
    draw_state(canvas, middle, rule, state, outlined=True, size=max(12, _BLOCK_SIZE / len(mask)))


def _shades_of(cells: Bitmap, size: int, neighbourhood: Neighbourhood) -> Bitmap:
    """Scale the cells to at most `size` pixels across, with gaps if there is room. Hexagons' rows slant."""
    side, is_slanted = len(cells), neighbourhood.is_hexagonal
    across = side
    if is_slanted and (mask := neighbourhood.mask) is not None:  # A custom mask may stick out sideways.
        ends = np.argwhere(mask) - side // 2
        across = max(side, int(np.abs(2 * ends[:, 1] - ends[:, 0]).max()) + 1)
    has_gaps = size >= 3 * across
    size -= size % across if has_gaps else 0
    pitch = size / across
    down = np.arange(round(side * pitch))[:, None] / pitch
    rows = down.astype(int)
    along = (np.arange(size) + 0.25) / pitch + (side - across + is_slanted * (rows - side // 2)) / 2
    columns = np.floor(along).astype(int)
    is_shown = (columns >= 0) & (columns < side)
    if has_gaps:
        is_shown &= ((along - columns) * pitch >= 1) & ((down - rows) * pitch > 0.5)
    shades: Bitmap = cells[rows, columns.clip(0, side - 1)] * is_shown
    return shades


def _centre_of(offset: Point, neighbourhood: Neighbourhood, middle: ScreenPoint, pitch: float) -> ScreenPoint:
    dx, dy = (offset[0] - offset[1] / 2, offset[1] * 0.87) if neighbourhood.is_hexagonal else offset
    return middle[0] + dx * pitch, middle[1] + dy * pitch


def _draw_cell(
    canvas: Canvas, centre: ScreenPoint, diameter: float, colour: Colour, is_hexagon: bool
) -> None:
    if is_hexagon:
        canvas.image(_hexagon(round(diameter * canvas.scale / 2) * 2, colour), centre)
    else:
        square = FRect(centre[0] - diameter / 2, centre[1] - diameter / 2, diameter, diameter)
        canvas.fill(square, colour, diameter / 4.5)


@lru_cache(maxsize=64)
def _hexagon(diameter: int, colour: Colour) -> pygame.Surface:
    large = pygame.Surface((104, 120), pygame.SRCALPHA)
    large.fill((*colour, 0))
    pygame.draw.polygon(large, colour, [(52, 0), (103, 30), (103, 89), (52, 119), (0, 89), (0, 30)])
    return pygame.transform.smoothscale(large, (diameter, round(diameter * 15 / 26) * 2))
