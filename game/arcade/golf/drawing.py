"""Draws Golf: the green, the lanes and what is known of their hits, the header, and the scorecard."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial

import numpy as np
import pygame
from pygame import FRect

from ...base.counts import format_signed, star_rating
from ...base.geometry import Bitmap, Box, Position
from ...render.canvas import CENTRE, RIGHT
from ...render.layout import tile_rects
from ...render.pixels.palette import Colour, Palette, blend
from ...render.surfaces import opaque_surface
from ...render.theme import BOLD_FONT, CAPTION, HEADING, LABEL, SMALL, TextStyle
from ...ui.widgets.buttons import Look, blank_button
from ...ui.widgets.frame import Frame
from ...world.analysis.bit_field import BitField
from ...world.analysis.gliders import NE, NW, SE, SW, heading_of
from ...world.rules.life import LIFE
from ..arena import Arena, cell_image, draw_shape
from ..sides import Side
from ..stage import CORNER_BUTTONS_WIDTH
from .aiming import Aim, Effect, HitResult, LaneSign, object_name
from .board import GREEN, VIEW, Shot, first_contact, objects
from .game import Hole
from .levels import HOLES_PER_ROUND, course
from .messages import format_over_par
from .progress import Round

HEADER_HEIGHT = 72
_SCORE_BOX_HEIGHT, _SCORE_BOX_GAP = 62, 4
SCORECARD_HEIGHT = 2 * _SCORE_BOX_HEIGHT + _SCORE_BOX_GAP + 28
ARROW_ICONS = {SE: "south_east", SW: "south_west", NW: "north_west", NE: "north_east"}
_SIGN_ROWS_BEFORE_TARGET = 3
_GRASS_STRIPE_CELLS = 4

_RowSpan = tuple[float, float]


def sides_of(field: BitField, cells: int, unstruck: int, view: Box = VIEW) -> Bitmap:
    """Give different sides to objects at rest, a lone glider, a reaction, and what spills off the green."""
    moving = cells & ~unstruck
    side = Side.FRIEND if heading_of(field, moving) else Side.PRIZE
    sides: Bitmap = field.bitmap(cells & unstruck, view) * np.uint8(Side.NEUTRAL)
    sides += field.bitmap(moving, view) * np.uint8(side)
    if side is Side.PRIZE:
        sides[field.bitmap(moving & ~field.mask_of(GREEN), view) != 0] = Side.FOE
    return sides


def draw_green(frame: Frame, arena: Arena) -> None:
    palette, green, view = frame.theme.palette, arena.rect_of(GREEN), arena.rect
    rough_colour, rough_width = blend(palette.background, palette.dead, 0.55), green.top - view.top
    top, left = view.move_to(h=rough_width), FRect(view.x, green.y, rough_width, green.height)
    for rough in (top, top.move_to(top=green.bottom), left, left.move_to(left=green.right)):
        with frame.clipped(rough):  # Filling under the grass too would cost a millisecond.
            frame.fill(view, rough_colour, 14)
    row, corner = _grass_row(round(arena.cell_size * frame.scale), palette), frame.to_pixels(green)
    frame.surface.fblits([(row, (corner.x, corner.y + y * row.height)) for y in range(GREEN.height)])
    frame.outline(green.inflate(4, 4), blend(palette.dead, palette.newborn, 0.35), 8, 1.5)


def draw_flags(frame: Frame, arena: Arena, aim: Aim, flags: Sequence[Shot]) -> None:
    colour, middle = frame.theme.highlight, flags[len(flags) // 2]
    for shot in flags:
        (_, start_y), (_, end_y) = shot.ends
        contact = first_contact(aim.field, aim.board, shot)
        rows = start_y, aim.field.middle(contact.ship)[1] if contact else end_y
        _draw_band(frame, arena, shot, rows, colour, width=0.8, opacity=0.22)
    row = middle.ends[0][1] + 0.5 + 2.5 * middle.heading.dy
    (x, y), size = arena.to_screen(middle.x_at(row), row), max(28, 2 * arena.cell_size)
    frame.icon("flag", (x + size / 4, y - size / 3), colour, size)


def draw_aimed_lane(frame: Frame, arena: Arena, aim: Aim) -> None:
    """Draw the lane, and a known bounce or explosion. These go under the cells."""
    field, shot, result, colour = aim.field, aim.shot, aim.known_result, frame.theme.palette.newborn
    (_, start_y), (_, end_y) = shot.ends
    rows: _RowSpan = start_y, field.middle(aim.hit.contact.ship)[1] + shot.heading.dy if aim.hit else end_y
    _draw_band(frame, arena, shot, rows, colour, width=3.6, opacity=0.13 if aim.hit else 0.07)
    _draw_band(frame, arena, shot, rows, colour, width=0.25, opacity=0.7 if aim.hit else 0.3)
    if result and result.effect is Effect.BOUNCES and (heading := heading_of(field, result.final_cells)):
        x, y = field.middle(result.final_cells)
        bounce = Shot.through(heading, x, y)
        rows = y, bounce.ends[1][1]
        _draw_band(frame, arena, bounce, rows, colour, width=3.6, opacity=0.1)
        _draw_band(frame, arena, bounce, rows, colour, width=0.25, opacity=0.4)
    elif result and result.effect is Effect.EXPLODES:
        arena.draw_marks(frame, field.points(result.area), Side.NOBODY, 1, 0.13, frame.theme.enemy)


def draw_preview(frame: Frame, arena: Arena, aim: Aim, generation: int, is_flagged: bool) -> None:
    """Draw one of the hit's first generations, and a label. These go over the cells."""
    if aim.hit is None:
        return
    field, theme, target, cells = aim.field, frame.theme, aim.hit.target, aim.preview[generation]
    arena.draw_marks(frame, field.points(cells & ~target), Side.PRIZE, 0.6, 0.9)
    # The target's dead cells are only dimmed, so that the object can still be recognised.
    arena.draw_marks(frame, field.points(target & ~cells), Side.NEUTRAL, 1, 0.45, theme.palette.dead)
    text_colour = theme.panel
    if aim.known_result:
        text, colour = _result_label(frame, aim, aim.known_result)
    elif is_flagged:
        text, colour = "On the flagged lane", theme.highlight
    else:
        name = object_name(field, target) or "debris"
        text, colour, text_colour = f"{name.capitalize()}: untried hit", theme.hovered, theme.text
    label = _place_label(arena, aim, target, FRect(0, 0, frame.measure(text, LABEL) + 24, 28))
    frame.fill(label, colour, 14)
    frame.text(text, label.center, LABEL, text_colour, CENTRE)


def draw_signs(frame: Frame, arena: Arena, signs: Sequence[LaneSign]) -> None:
    """Draw each sign a little before its target. Those of neighbouring lanes are staggered."""
    theme, size = frame.theme, max(14, round(arena.cell_size))
    icons = {Effect.CLEAN: ("check", theme.accent), Effect.EXPLODES: ("close", theme.enemy)}
    for shot, effect, bounce_heading, (x, y) in signs:
        icon, colour = icons.get(effect, ("remove", theme.highlight))
        if bounce_heading:
            icon, colour = ARROW_ICONS[bounce_heading], theme.text
        row_beside_target = y - shot.heading.slope * (shot.x_at(y) - x) / 2
        row = row_beside_target - (_SIGN_ROWS_BEFORE_TARGET + 0.8 * (shot.lane % 2)) * shot.heading.dy
        disc = FRect(0, 0, size, size).move_to(center=arena.to_screen(shot.x_at(row), row))
        is_good = effect in (Effect.CLEAN, Effect.BOUNCES)
        if is_good:
            frame.fill(disc, colour, size / 2)
        frame.icon(icon, disc.center, theme.panel if is_good else colour, round(size * 0.85))


def draw_header(frame: Frame, hole: Hole, hole_number: int, strokes: int, round_: Round | None) -> None:
    """Draw the strokes, the hole's name and the round's score. There is no round during practice."""
    theme, middle, left = frame.theme, frame.rect.centerx, 32 if frame.rect.width >= 1100 else 16
    frame.text("SHOTS", (left, 18), CAPTION, theme.muted)
    strokes_colour = theme.enemy if strokes > hole.par else None
    frame.steady_number(str(strokes), (left, 46), TextStyle(BOLD_FONT, 30), strokes_colour)
    frame.text(f"PAR {hole.par}", (left + 64, 18), CAPTION, theme.muted)
    for stroke in range(hole.par):
        used_colour = (theme.button_border or theme.hovered) if stroke < strokes else None
        draw_shape(frame, Side.FRIEND, (left + 73 + 21 * stroke, 46), 19, used_colour)
    colour = theme.highlight if strokes <= hole.three_star_strokes else theme.disabled
    frame.text(f"★★★ in {hole.three_star_strokes}", (left + 120, 18), CAPTION, colour)

    rule = "" if hole.field.rule == LIFE else " · HIGHLIFE"
    total = f" OF {HOLES_PER_ROUND}" if round_ and not round_.is_endless else ""
    colour = theme.highlight if rule else theme.muted
    frame.text(f"HOLE {hole_number}{total}{rule}", (middle, 18), CAPTION, colour, CENTRE)
    frame.text(hole.title, (middle, 45), TextStyle(BOLD_FONT, 24), align=CENTRE)

    right = frame.rect.right - CORNER_BUTTONS_WIDTH - 6
    caption = f"ROUND   ★ {round_.stars}" if round_ else "NOT ON THE CARD"
    frame.text(caption, (right, 18), CAPTION, theme.muted, RIGHT)
    score = format_over_par(round_.over_par).capitalize() if round_ else "Practice"
    frame.text(score, (right, 45), HEADING, theme.accent if round_ and round_.over_par < 0 else None, RIGHT)


def draw_scorecard(
    frame: Frame, area: FRect, round_: Round, stars: list[int], footer: str, on_choose: Callable[[int], None]
) -> None:
    """Draw the round's latest page of eighteen holes. `stars` has a number for each hole from the first."""
    theme, scores = frame.theme, round_.scores
    first = max(0, len(scores) - 1) // HOLES_PER_ROUND * HOLES_PER_ROUND
    rects = tile_rects(area, HOLES_PER_ROUND // 2, _SCORE_BOX_HEIGHT, _SCORE_BOX_GAP)
    for index, rect in zip(range(first, first + HOLES_PER_ROUND), rects, strict=False):
        number, score = index + 1, scores[index] if index < len(scores) else None
        on_click = partial(on_choose, number) if score or not round_.is_endless else None
        tip = f"Practise hole {number}" if on_click else "Still to come"
        look = Look.CHOSEN if number == round_.hole_number else Look.PLAIN
        blank_button(frame, rect, f"hole {number}", tip, on_click, look)
        frame.text(str(number), (rect.centerx, rect.y + 12), CAPTION, theme.muted, CENTRE)
        if score and score.over_par:
            colour = theme.accent if score.over_par < 0 else theme.enemy
            frame.text(format_signed(score.over_par, plus="+"), rect.center, HEADING, colour, CENTRE)
        elif score:
            frame.text("par", rect.center, HEADING, theme.text, CENTRE)
        elif not round_.is_endless:
            _draw_hole_map(frame, FRect(0, 0, 44, 26).move_to(center=rect.center), course()[index])
        won = stars[index] if index < len(stars) else 0
        colour = theme.highlight if won else theme.disabled
        frame.text(star_rating(won), (rect.centerx, rect.bottom - 12), CAPTION, colour, CENTRE)
    frame.text(footer, (area.centerx, area.bottom - 10), SMALL, theme.muted, CENTRE, area.width)


def _draw_hole_map(frame: Frame, area: FRect, hole: Hole) -> None:
    for x, y in _object_middles(hole):
        centre = area.x + x / VIEW.width * area.width, area.y + y / VIEW.height * area.height
        draw_shape(frame, Side.NEUTRAL, centre, 7)


@cache
def _object_middles(hole: Hole) -> list[Position]:
    return [hole.field.middle(cells) for cells in objects(hole.field, hole.board)]


def _result_label(frame: Frame, aim: Aim, result: HitResult) -> tuple[str, Colour]:
    """Return a label for the result. That holds for the object alone, so warn if a neighbour may join in."""
    theme, name = frame.theme, object_name(aim.field, result.final_cells) if result.final_cells else ""
    text, colour = {
        Effect.CLEAN: ("✓ Clean hit", theme.accent),
        Effect.BOUNCES: ("✓ Bounces", theme.accent),
        Effect.EATEN: ("Eats the glider", theme.highlight),
        Effect.CHANGES: (f"Leaves one {name}" if name else "Leaves debris", theme.highlight),
        Effect.EXPLODES: ("Explodes!", theme.enemy),
    }[result.effect]
    if not aim.is_result_certain:
        return f"{text.strip('✓ !')}, if alone", theme.highlight if colour == theme.accent else colour
    return text, colour


def _place_label(arena: Arena, aim: Aim, target: int, label: FRect) -> FRect:
    """Return the label moved to the side of the target where it hides the fewest objects."""
    (x, y), (dx, dy), gap = arena.to_screen(*aim.field.middle(target)), aim.shot.heading, 4 * arena.cell_size
    middles = [arena.to_screen(*aim.field.middle(cells)) for cells in objects(aim.field, aim.board)]
    centres = [
        (x + across * (gap + label.width / 2), y + down * (gap + label.height / 2))
        for across, down in ((dx, 0), (0, dy), (-dx, 0), (0, -dy))
    ]
    rects = [label.move_to(center=centre).clamp(arena.rect) for centre in centres]
    return min(rects, key=lambda rect: sum(rect.inflate(gap, gap).collidepoint(middle) for middle in middles))


def _draw_band(
    frame: Frame, arena: Arena, shot: Shot, rows: _RowSpan, colour: Colour, width: float, opacity: float
) -> None:
    """Draw a band along a shot's lane between two rows. Its width is in cells, measured along a row."""
    scale, (top, bottom) = frame.scale, sorted(map(int, rows))
    image = _band_row(round(arena.cell_size * scale), shot.heading.slope, colour, width, opacity)
    with frame.clipped(arena.rect):
        for row in range(max(0, top), min(VIEW.height, bottom + 1)):
            x, y = arena.to_screen(shot.x_at(row + 0.5), row)
            frame.surface.blit(image, (round(x * scale - image.width / 2 + 0.1), round(y * scale)))


@lru_cache(maxsize=32)
def _band_row(cell_pixels: int, slope: int, colour: Colour, width: float, opacity: float) -> pygame.Surface:
    image_width = round((width + 1) * cell_pixels) + 2
    x, y = (np.arange(count) + 0.5 - count / 2 for count in (image_width, cell_pixels))
    inside = width * cell_pixels / 2 + 0.5 - np.abs(x - slope * y[:, None])
    bgra = np.empty((cell_pixels, image_width, 4), np.uint8)
    bgra[..., :3], bgra[..., 3] = colour[::-1], inside.clip(0, 1) * 255 * opacity
    return pygame.image.frombytes(bgra.tobytes(), (image_width, cell_pixels), "BGRA")


@lru_cache(maxsize=4)
def _grass_row(cell_pixels: int, palette: Palette) -> pygame.Surface:
    row = opaque_surface((GREEN.width * cell_pixels, cell_pixels))
    row.fill(blend(palette.background, palette.newborn, 0.04))
    for x in range(GREEN.width):
        grass = blend(palette.dead, palette.newborn, 0.075 if x // _GRASS_STRIPE_CELLS % 2 else 0.05)
        row.blit(cell_image(Side.NOBODY, grass, cell_pixels), (x * cell_pixels, 0))
    return row
