"""Draws Golf: the green, the lanes, the header, and the scorecard."""

import math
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
from .aiming import Aim, Effect, ghost_of, neighbours_in_ghost
from .board import GREEN, VIEW, Shot, first_contact, objects
from .game import Hole
from .levels import HOLES_PER_ROUND, course
from .messages import aim_label, format_over_par
from .progress import Round

HEADER_HEIGHT = 72
_SCORE_BOX_HEIGHT, _SCORE_BOX_GAP = 62, 4
_BOXES_PER_ROW = HOLES_PER_ROUND // 2
ARROW_ICONS = {SE: "south_east", SW: "south_west", NW: "north_west", NE: "north_east"}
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
    colour, middle = frame.theme.text, flags[len(flags) // 2]
    for shot in flags:
        (_, start_y), (_, end_y) = shot.ends
        contact = first_contact(aim.field, aim.board, shot)
        rows = start_y, aim.field.middle(contact.ship)[1] if contact else end_y
        _draw_band(frame, arena, shot, rows, colour, width=0.8, opacity=0.18)
    row = middle.ends[0][1] + 0.5 + 5 * middle.heading.dy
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
        next_hit = aim.next_hit
        rows = y, field.middle(next_hit.contact.ship)[1] + heading.dy if next_hit else bounce.ends[1][1]
        _draw_band(frame, arena, bounce, rows, colour, width=3.6, opacity=0.1)
        _draw_band(frame, arena, bounce, rows, colour, width=0.25, opacity=0.4)
    elif aim.hit and result and result.effect is Effect.EXPLODES:
        arena.draw_marks(frame, field.points(ghost_of(field, aim.hit)), Side.FOE, 0.8, 0.3)
        size = 6 * arena.cell_size
        for cells in neighbours_in_ghost(field, aim.hit):
            ring = FRect(0, 0, size, size).move_to(center=arena.to_screen(*field.middle(cells)))
            frame.outline(ring, frame.theme.enemy, size / 2, 2)


def draw_preview(frame: Frame, arena: Arena, aim: Aim, generation: int, is_flagged: bool) -> None:
    """Draw one of the hit's first generations, and a label. These go over the cells."""
    if aim.hit is None:
        return
    field, theme, target, cells = aim.field, frame.theme, aim.hit.target, aim.preview[generation]
    arena.draw_marks(frame, field.points(cells & ~target), Side.PRIZE, 0.6, 0.9)
    # The target's dead cells are only dimmed, so that the object can still be recognised.
    arena.draw_marks(frame, field.points(target & ~cells), Side.NEUTRAL, 1, 0.45, theme.palette.dead)
    text = "On the flagged lane" if is_flagged and not aim.known_result else aim_label(aim)
    label = label_rect(arena, aim.shot, frame.measure(text, LABEL) + 24)
    frame.fill(label, theme.hovered, label.height / 2)
    frame.text(text, label.center, LABEL, theme.text, CENTRE)


def label_rect(arena: Arena, shot: Shot, width: float) -> FRect:
    """Return a place at the top of the rough, where there are no marks, and clear of the tee."""
    label = FRect(0, 0, width, 24).move_to(midtop=arena.rect.midtop)
    tee = arena.rect_of(Box(*shot.ends[0], 1, 1).grown(5))
    if not label.colliderect(tee):
        return label
    return label.move_to(left=tee.right) if tee.centerx < label.centerx else label.move_to(right=tee.left)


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


def scorecard_height(round_: Round) -> float:
    rows = math.ceil(len(_holes_on_card(round_)) / _BOXES_PER_ROW)
    return rows * (_SCORE_BOX_HEIGHT + _SCORE_BOX_GAP) + 24


def _holes_on_card(round_: Round) -> range:
    """Return the holes' indices. An endless round shows its latest holes, as far as the one in play."""
    end = round_.hole_number if round_.is_endless else HOLES_PER_ROUND
    return range(max(0, end - HOLES_PER_ROUND), end)


def draw_scorecard(
    frame: Frame, area: FRect, round_: Round, stars: list[int], footer: str, on_choose: Callable[[int], None]
) -> None:
    """Draw a box for each hole. `stars` has a number for each hole from the first."""
    theme, scores = frame.theme, round_.scores
    rects = tile_rects(area, _BOXES_PER_ROW, _SCORE_BOX_HEIGHT, _SCORE_BOX_GAP)
    for index, rect in zip(_holes_on_card(round_), rects, strict=False):
        number, score = index + 1, scores[index] if index < len(scores) else None
        look = Look.CHOSEN if number == round_.hole_number else Look.PLAIN
        blank_button(frame, rect, f"hole {number}", "", partial(on_choose, number), look)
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
