"""Draws Guard: the lanes, warnings and aim on the board, the header above it, and the table of scores."""

import math
from collections.abc import Sequence

import numpy as np
from pygame import FRect

from ...base.geometry import Bitmap, Box, Point, Position
from ...render.canvas import CENTRE, RIGHT
from ...render.pixels.palette import Colour
from ...render.theme import BOLD_FONT, CAPTION, HEADING, ICON_FONT, LABEL, SMALL, TextStyle
from ...ui.widgets.frame import Frame
from ..arena import Arena, draw_shape
from ..sheet import steady_number_width
from ..sides import Side
from ..stage import CORNER_BUTTONS_WIDTH
from .aiming import Action, ActionKind, Forecast, IntruderFate
from .board import FIELD, PERIOD, VIEW, Lane
from .game import (
    HITS_PER_MULTIPLIER,
    MAX_BLOCKS,
    MAX_HIVES,
    MAX_MULTIPLIER,
    SHIELDED_GUN_SHOTS,
    EventKind,
    Guard,
)
from .progress import MAX_RESULTS, Result

HEADER_HEIGHT = 76
_SCORE_ROW_HEIGHT = 26
SCORE_TABLE_HEIGHT = _SCORE_ROW_HEIGHT * MAX_RESULTS // 2
_HIVE_CELLS = ((1, 0), (2, 0), (0, 1), (3, 1), (1, 2), (2, 2))
_ACTION_LABELS = {
    ActionKind.TAKE_BACK: "Take it back",
    ActionKind.NO_BLOCKS: "No blocks left",
    ActionKind.SHIELDED: "Shielded",
}


def sides_of(game: Guard) -> Bitmap:
    sides: Bitmap = FIELD.bitmap(game.cells, VIEW) * np.uint8(Side.FOE)
    defences = sum(game.blocks) | game.eater
    for side, cells in ((Side.NEUTRAL, game.debris), (Side.FRIEND, defences), (Side.PRIZE, game.hive_cells)):
        sides[FIELD.bitmap(cells & game.cells, VIEW) != 0] = side
    return sides


def draw_lanes(frame: Frame, arena: Arena, game: Guard, fates: dict[int, IntruderFate], time: float) -> None:
    """Tint the cells where a block would hit cleanly. A lane that threatens a hive ripples towards it."""
    tints: dict[Point, tuple[float, bool]] = {}
    for intruder in game.intruders:
        fate, lane = fates.get(intruder.id), intruder.lane
        if fate is None:
            continue
        first_age = max(0, intruder.age(game.generation))
        last_age = min(intruder.age(fate.end_generation), lane.impact_age)
        direction = 1 if lane.ship.dx > 0 else -1
        for (x, y), clean_corners in lane.target_cells(first_age, last_age):
            distance = (x * direction + y * lane.ship.dy) / (1 + lane.ship.is_glider)
            ripple = 0.5 if frame.theme.reduced_motion else (1 + math.sin(distance * 0.7 - time * 7)) / 2
            opacity = 0.2 + 0.025 * round(6 * ripple) if fate.reaches_hive else 0.1
            tint = opacity if clean_corners == 4 else opacity / 2, fate.reaches_hive
            tints[x, y] = max(tints.get((x, y), (0, False)), tint)
    for opacity, is_threat in set(tints.values()):
        cells = [cell for cell, tint in tints.items() if tint == (opacity, is_threat)]
        colour = frame.theme.enemy if is_threat else frame.theme.palette.newborn
        arena.draw_marks(frame, cells, Side.NOBODY, opacity=opacity, colour=colour)


def draw_warnings(frame: Frame, arena: Arena, game: Guard) -> None:
    """Draw a sign where each intruder is about to enter, and the gun's shield."""
    theme = frame.theme
    for intruder in game.intruders:
        if intruder.age(game.generation) < 2 * PERIOD and intruder.id >= 0:
            style = TextStyle(ICON_FONT, max(20, 1.5 * arena.cell_size))
            frame.text_with_halo("warning", arena.to_screen(*_entrance(intruder.lane)), style, theme.enemy)
    if game.gun:
        rect, is_shielded = arena.rect_of(game.gun.box), game.is_gun_shielded
        colour = theme.enemy if is_shielded else theme.accent
        frame.outline(rect, colour, 14, 3 if is_shielded else 1.5)
        text = f"Shield: {SHIELDED_GUN_SHOTS - game.gun_shots}" if is_shielded else "Shield down!"
        _draw_label(frame, _label_rect(frame, text).move_to(center=rect.midtop), text, colour)


def draw_aim(frame: Frame, arena: Arena, game: Guard, action: Action, forecast: Forecast | None) -> None:
    """Outline the cells that a click would change, and label them with what would come of it."""
    cells = FIELD.points(action.cells)
    xs, ys = zip(*cells, strict=True)
    rect = arena.rect_of(Box.spanning((min(xs), min(ys)), (max(xs), max(ys)))).inflate(4, 4)
    text, colour = _aim_label(frame, game, action, forecast)
    if action.kind in (ActionKind.BLOCK, ActionKind.EATER):
        arena.draw_marks(frame, cells, Side.FRIEND, opacity=0.45, colour=colour)
    frame.outline(rect, colour, 6, 2)
    if text:
        # The label goes above and to the right, where a finger does not hide it.
        label = _label_rect(frame, text).move_to(bottomleft=(rect.right + 8, rect.top + 6))
        if label.right > frame.rect.right - 8:
            label.right = rect.left - 8
        _draw_label(frame, label, text, colour)


def draw_header(frame: Frame, game: Guard, score: int, best_score: int) -> None:
    is_wide = frame.rect.width >= 1100
    _draw_score(frame, game, score, best_score, is_wide)
    _draw_wave(frame, game, frame.rect.width / 2 - (0 if is_wide else 60))
    _draw_hives_and_blocks(frame, game, is_wide)


def draw_score_table(frame: Frame, area: FRect, results: Sequence[Result], latest: Result | None) -> None:
    theme, width = frame.theme, area.width / 2 - 6
    latest_rank = max((rank for rank, result in enumerate(results) if result == latest), default=None)
    for rank in range(MAX_RESULTS):
        column, line = divmod(rank, MAX_RESULTS // 2)
        row = FRect(area.x + column * (width + 12), area.y + _SCORE_ROW_HEIGHT * line, width, 24)
        frame.fill(row, theme.accent if rank == latest_rank else theme.raised, 7)
        colour, muted = (theme.on_accent,) * 2 if rank == latest_rank else (theme.text, theme.muted)
        frame.text(str(rank + 1), (row.x + 24, row.centery), SMALL, muted, RIGHT)
        if rank < len(results):
            frame.text(f"{results[rank].score:,}", (row.x + 108, row.centery), LABEL, colour, RIGHT)
            frame.text(f"wave {results[rank].wave}", (row.right - 10, row.centery), SMALL, muted, RIGHT)


def _entrance(lane: Lane) -> Position:
    inner, positions = VIEW.grown(-1), map(lane.middle, range(lane.impact_age))
    return next((x, y) for x, y in positions if inner.contains(math.floor(x), math.floor(y)))


def _aim_label(frame: Frame, game: Guard, action: Action, forecast: Forecast | None) -> tuple[str, Colour]:
    theme = frame.theme
    if action.kind is ActionKind.EATER and (forecast is None or forecast.kind is EventKind.CLEAN):
        return "✓ Eater" if forecast else "Eater", theme.accent
    if forecast:
        return {
            EventKind.CLEAN: ("✓ Clean hit, double" if forecast.is_early else "✓ Clean hit", theme.accent),
            EventKind.ASH: ("Leaves ash", theme.highlight),
            EventKind.EXPLOSION: ("Explodes!", theme.enemy),
            EventKind.GUN_BROKEN: ("✓ Knocks it out!", theme.accent),
        }[forecast.kind]
    is_in_lane = any(intruder.lane.swept & FIELD.grown(action.cells) for intruder in game.intruders)
    if action.kind is ActionKind.TAKE_BACK and is_in_lane:
        return "", theme.muted  # The block is doing its job, and a label would hide the hit.
    return _ACTION_LABELS.get(action.kind, ""), theme.muted


def _label_rect(frame: Frame, text: str) -> FRect:
    return FRect(0, 0, frame.measure(text, LABEL) + 24, 28)


def _draw_label(frame: Frame, rect: FRect, text: str, colour: Colour) -> None:
    frame.fill(rect, colour, 14)
    frame.text(text, rect.center, LABEL, frame.theme.panel, CENTRE)


def _draw_score(frame: Frame, game: Guard, score: int, best_score: int, is_wide: bool) -> None:
    theme, left, style = frame.theme, 32 if is_wide else 16, TextStyle(BOLD_FONT, 34 if is_wide else 28)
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


def _draw_wave(frame: Frame, game: Guard, x: float) -> None:
    theme, schedule = frame.theme, game.schedule
    frame.text(f"Wave {schedule.number}", (x, 28), TextStyle(BOLD_FONT, 23), align=CENTRE)
    attack_count = len(schedule.wave.attacks)
    for attack in range(attack_count):
        dot = FRect(0, 0, 9, 9).move_to(center=(x + 15 * (attack - (attack_count - 1) / 2), 56))
        frame.fill(dot, theme.accent if attack < schedule.attacks_sent else theme.disabled, 5)


def _draw_hives_and_blocks(frame: Frame, game: Guard, is_wide: bool) -> None:
    theme = frame.theme
    hive_spacing, cell_size, block_size = (42, 8.0, 28) if is_wide else (33, 6.5, 23)
    left = frame.rect.width - CORNER_BUTTONS_WIDTH - MAX_HIVES * hive_spacing
    frame.text("HIVES", (left, 18), CAPTION, theme.muted)
    for hive in range(MAX_HIVES):
        colour = None if hive < len(game.hives) else theme.disabled
        for x, y in _HIVE_CELLS:
            centre = left + hive * hive_spacing + (x + 0.5) * cell_size, 46 + (y - 1) * cell_size
            draw_shape(frame, Side.PRIZE, centre, cell_size + 1, colour)

    left -= MAX_BLOCKS * (block_size + 4) + 22
    frame.text("BLOCKS + EATER" if game.has_eater else "BLOCKS", (left, 18), CAPTION, theme.muted)
    for block in range(MAX_BLOCKS):
        rect = FRect(left + block * (block_size + 4), 46 - block_size / 2, block_size, block_size)
        frame.fill(rect, theme.palette.newborn if block < game.blocks_in_hand else theme.raised, 7)
        if 0 <= block - game.blocks_in_hand < len(game.blocks):  # It is on the board, and may come back.
            frame.outline(rect, theme.palette.newborn, 7, 1.5)
        elif block >= game.blocks_in_hand:
            frame.outline(rect, theme.border, 7)
