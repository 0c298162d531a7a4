"""What Golf draws on its board besides the squares: the green, lanes, flags and what is known of a hit."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pygame
from pygame import FRect

from ...render.canvas import CENTRE
from ...render.pixels.palette import Colour, Palette, blend
from ...render.surfaces import opaque_surface
from ...render.theme import LABEL
from ...ui.widgets.frame import Frame
from ...world.analysis.gliders import NE, NW, SE, SW, heading_of
from ..arena import Arena
from ..shapes import token
from ..sides import Side
from .aim import Aiming, LaneSign
from .aiming import Effect, HitResult, name_of
from .board import GREEN, VIEW, Shot, objects
from .flight import contact

ARROW_ICONS = {
    SE: "south_east",
    SW: "south_west",
    NW: "north_west",
    NE: "north_east",
}
_SHORT = 3  # rows
_STRIPE = 4  # squares


def draw_green(frame: Frame, arena: Arena) -> None:
    palette, green = frame.theme.palette, arena.rect_of(GREEN)
    whole, rough = arena.rect, blend(palette.background, palette.dead, 0.55)
    rim = green.top - whole.top
    across, down = whole.move_to(h=rim), FRect(whole.x, green.y, rim, green.height)
    for strip in (across, across.move_to(top=green.bottom), down, down.move_to(left=green.right)):
        with frame.clipped(strip):  # filling under the grass too would cost a millisecond
            frame.fill(whole, rough, 14)
    row, corner = _mown_row(round(arena.square * frame.scale), palette), frame.to_pixels(green)
    frame.surface.fblits([(row, (corner.x, corner.y + y * row.height)) for y in range(GREEN.height)])
    frame.outline(green.inflate(4, 4), blend(palette.dead, palette.newborn, 0.35), 8, 1.5)


def draw_flags(frame: Frame, arena: Arena, aim: Aiming, flags: Sequence[Shot]) -> None:
    theme, middle = frame.theme, flags[len(flags) // 2]
    for shot in flags:
        hit = contact(aim.field, aim.board, shot)
        stop = aim.field.middle(hit.ship)[1] if hit else shot.ends[1][1]
        _lane(frame, arena, shot, shot.ends[0][1], stop, theme.highlight, 0.8, 0.22)
    y = middle.ends[0][1] + 0.5 + 2.5 * middle.heading.dy
    (left, top), size = arena.spot_of(middle.x_at(y), y), max(28, 2 * arena.square)
    frame.icon("flag", (left + size / 4, top - size / 3), theme.highlight, size)


def draw_lane(frame: Frame, arena: Arena, aim: Aiming) -> None:
    """Under the squares."""
    field, (start, end), colour = aim.field, aim.shot.ends, frame.theme.palette.newborn
    stop = field.middle(aim.hit.touch.ship)[1] + aim.shot.heading.dy if aim.hit else end[1]
    _lane(frame, arena, aim.shot, start[1], stop, colour, 3.6, 0.13 if aim.hit else 0.07)
    _lane(frame, arena, aim.shot, start[1], stop, colour, 0.25, 0.7 if aim.hit else 0.3)
    if aim.upshot is None:
        return
    if aim.upshot.effect is Effect.TURNS and (heading := heading_of(field, aim.upshot.left)):
        x, y = field.middle(aim.upshot.left)
        onward = Shot.through(heading, x, y)
        _lane(frame, arena, onward, y, onward.ends[1][1], colour, 3.6, 0.1)
        _lane(frame, arena, onward, y, onward.ends[1][1], colour, 0.25, 0.4)
    elif aim.upshot.effect is Effect.EXPLODES:
        arena.mark(frame, field.points(aim.upshot.reach), Side.NOBODY, 1, 0.13, frame.theme.enemy)


def draw_forecast(frame: Frame, arena: Arena, aim: Aiming, moment: int, is_flagged: bool) -> None:
    """Over the squares. `moment` picks from the first generations of the hit."""
    if aim.hit is None:
        return
    field, theme = aim.field, frame.theme
    arena.mark(frame, field.points(aim.glimpse[moment] & ~aim.hit.target), Side.PRIZE, 0.6, 0.9)
    gone = aim.hit.target & ~aim.glimpse[moment]  # dimmed, so that the object can still be told
    arena.mark(frame, field.points(gone), Side.NEUTRAL, 1, 0.45, theme.palette.dead)
    name = name_of(field, aim.hit.target) or "debris"
    words, colour, ink = f"{name.capitalize()}: untried hit", theme.hovered, theme.text
    if is_flagged:
        words, colour, ink = "On the flagged lane", theme.highlight, theme.panel
    if aim.upshot:
        (words, colour), ink = _verdict(frame, aim, aim.upshot), theme.panel
    pill = FRect(0, 0, frame.measure(words, LABEL) + 24, 28)
    x, y = arena.spot_of(*field.middle(aim.hit.target))
    away, others = 4 * arena.square, [field.middle(each) for each in objects(field, aim.board)]
    dx, dy = aim.shot.heading
    places = [
        pill.move_to(center=(x + across * (away + pill.width / 2), y + down * (away + 14))).clamp(arena.rect)
        for across, down in ((dx, 0), (0, dy), (-dx, 0), (0, -dy))
    ]
    pill = min(
        places, key=lambda p: sum(p.inflate(away, away).collidepoint(arena.spot_of(*o)) for o in others)
    )
    frame.fill(pill, colour, 14)
    frame.text(words, pill.center, LABEL, ink, CENTRE)


def draw_notes(frame: Frame, arena: Arena, notes: Sequence[LaneSign]) -> None:
    """A sign on each lane whose hit the player has tried, short of its target. Neighbours are staggered."""
    theme, size = frame.theme, max(14, round(arena.square))
    signs = {Effect.CLEAN: ("check", theme.accent), Effect.EXPLODES: ("close", theme.enemy)}
    for shot, effect, onward, (x, y) in notes:
        icon, colour = (
            (ARROW_ICONS[onward], theme.text) if onward else signs.get(effect, ("remove", theme.highlight))
        )
        abreast = y - shot.heading.slope * (shot.x_at(y) - x) / 2
        row = abreast - (_SHORT + 0.8 * (shot.lane % 2)) * shot.heading.dy
        disc = FRect(0, 0, size, size).move_to(center=arena.spot_of(shot.x_at(row), row))
        is_good = effect in (Effect.CLEAN, Effect.TURNS)
        if is_good:
            frame.fill(disc, colour, size / 2)
        frame.icon(icon, disc.center, theme.panel if is_good else colour, round(size * 0.85))


def _verdict(frame: Frame, aim: Aiming, upshot: HitResult) -> tuple[str, Colour]:
    """It is of the object alone, so it warns when a neighbour may join in."""
    theme, left = frame.theme, name_of(aim.field, upshot.left) if upshot.left else ""
    words, colour = {
        Effect.CLEAN: ("✓ Clean hit", theme.accent),
        Effect.TURNS: ("✓ Bounces", theme.accent),
        Effect.EATEN: ("Eats the glider", theme.highlight),
        Effect.CHANGES: (f"Leaves one {left}" if left else "Leaves debris", theme.highlight),
        Effect.EXPLODES: ("Explodes!", theme.enemy),
    }[upshot.effect]
    if not aim.is_sure:
        return f"{words.strip('✓ !')}, if alone", theme.highlight if colour == theme.accent else colour
    return words, colour


def _lane(
    frame: Frame,
    arena: Arena,
    shot: Shot,
    start: float,
    end: float,
    colour: Colour,
    width: float,
    opacity: float,
) -> None:
    """Between two rows. Its `width` is in squares, along a row."""
    pixels, (top, bottom) = round(arena.square * frame.scale), sorted((int(start), int(end)))
    strip = _strip(pixels, shot.heading.slope, colour, width, opacity)
    with frame.clipped(arena.rect):
        for y in range(max(0, top), min(VIEW.height, bottom + 1)):
            left, above = arena.spot_of(shot.x_at(y + 0.5), y)
            frame.surface.blit(
                strip, (round(left * frame.scale - strip.width / 2 + 0.1), round(above * frame.scale))
            )


@lru_cache(maxsize=4)
def _mown_row(pixels: int, palette: Palette) -> pygame.Surface:
    row = opaque_surface((GREEN.width * pixels, pixels))
    row.fill(blend(palette.background, palette.newborn, 0.04))
    for x in range(GREEN.width):
        grass = blend(palette.dead, palette.newborn, 0.075 if x // _STRIPE % 2 else 0.05)
        row.blit(token(Side.NOBODY, grass, pixels), (x * pixels, 0))
    return row


@lru_cache(maxsize=32)
def _strip(pixels: int, slope: int, colour: Colour, width: float, opacity: float) -> pygame.Surface:
    """One row of a slanting band."""
    across = round((width + 1) * pixels) + 2
    x, y = (np.arange(count) + 0.5 - count / 2 for count in (across, pixels))
    inside = width * pixels / 2 + 0.5 - np.abs(x - slope * y[:, None])
    layers = np.empty((pixels, across, 4), np.uint8)
    layers[..., :3], layers[..., 3] = colour[::-1], inside.clip(0, 1) * 255 * opacity
    return pygame.image.frombytes(layers.tobytes(), (across, pixels), "BGRA")
