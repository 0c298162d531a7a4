"""Draws what lies over Guard's cells: the lanes, the warnings, the aim and the ghost of a hit."""

import math
from collections.abc import Iterable

import numpy as np
from pygame import FRect

from ...base.geometry import Bitmap, Box, Point, Position
from ...render.canvas import CENTRE
from ...render.pixels.palette import Colour
from ...render.theme import ICON_FONT, LABEL, TextStyle
from ...ui.widgets.frame import Frame
from ..arena import Arena
from ..sides import Side
from .aiming import Action, ActionKind, Forecast, IntruderFate
from .board import FIELD, PERIOD, VIEW, Lane
from .collisions import EventKind
from .game import GUN_WARNING_SHOTS, MAX_GUN_SHOTS, SHIELDED_GUN_SHOTS, Guard
from .levels import Intruder

LAST_LABELLED_WAVE = 3
_GHOST_GENERATIONS_PER_SECOND, _GHOST_REST_GENERATIONS = 45, 16
_ACTION_LABELS = {
    ActionKind.TAKE_BACK: "Take it back",
    ActionKind.NO_STOCK: "Not enough stock",
    ActionKind.NO_LANE: "It needs a glider’s lane",
    ActionKind.SHIELDED: "Shielded",
}


def sides_of(game: Guard, view: Box = VIEW) -> Bitmap:
    sides: Bitmap = FIELD.bitmap(game.cells, view) * np.uint8(Side.FOE)
    own = game.defence_cells | game.turned_gliders
    for side, cells in ((Side.NEUTRAL, game.debris), (Side.FRIEND, own), (Side.PRIZE, game.hive_cells)):
        sides[FIELD.bitmap(cells & game.cells, view) != 0] = side
    return sides


def draw_lanes(
    frame: Frame, arena: Arena, game: Guard, fates: dict[int, IntruderFate], aim: Forecast | None, time: float
) -> None:
    """Tint the cells where a block would hit cleanly. A lane that threatens a hive ripples towards it.

    A lane changes colour while the aim would stop the last of its ships.
    """
    stopped = aim.stopped if aim else frozenset()
    tints: dict[Point, tuple[float, bool]] = {}
    if game.gun and not game.gun_shots:  # Its lane shows before the first shot, so an eater can be ready.
        tints = {cell: (0.15, True) for cell, _ in game.gun.lane.target_cells(0, game.gun.lane.impact_age)}
    for intruder in game.intruders:
        fate, lane = fates.get(intruder.id), intruder.lane
        if fate is None:
            continue
        first_age = max(0, intruder.age(game.generation))
        last_age = min(intruder.age(fate.end_generation), lane.impact_age)
        direction, slope = 1 if lane.ship.dx > 0 else -1, lane.ship.dy // abs(lane.ship.dx)
        for (x, y), clean_corners in lane.target_cells(first_age, last_age):
            distance = (x * direction + y * slope) / (1 + abs(slope))
            ripple = 0.5 if frame.theme.reduced_motion else (1 + math.sin(distance * 0.7 - time * 7)) / 2
            opacity = 0.2 + 0.025 * round(6 * ripple) if fate.reaches_hive else 0.1
            tint = (
                opacity if clean_corners == 4 else opacity / 2,
                fate.reaches_hive and intruder.id not in stopped,
            )
            tints[x, y] = max(tints.get((x, y), (0, False)), tint, key=lambda each: each[::-1])
    for opacity, is_threat in set(tints.values()):
        cells = [cell for cell, tint in tints.items() if tint == (opacity, is_threat)]
        colour = frame.theme.enemy if is_threat else frame.theme.palette.newborn
        arena.draw_marks(frame, cells, Side.NOBODY, opacity=opacity, colour=colour)


def draw_warnings(frame: Frame, arena: Arena, game: Guard, burnt_hives: Iterable[Point]) -> None:
    """Mark each intruder that has yet to enter and each hive that will burn, and label the gun."""
    theme = frame.theme
    for intruder in filter(lambda each: _is_waiting(each, game), game.intruders):
        _draw_icon(frame, arena, "warning", _marker_position(intruder, game), theme.enemy)
    _draw_flames(frame, arena, set(burnt_hives) & set(game.hives))
    if game.gun:
        rect, is_shielded = arena.rect_of(game.gun.box), game.is_gun_shielded
        shots_left = MAX_GUN_SHOTS - game.gun_shots
        colour = (
            theme.enemy
            if is_shielded
            else theme.highlight
            if shots_left <= GUN_WARNING_SHOTS
            else theme.accent
        )
        frame.outline(rect, colour, 14, 3 if is_shielded else 1.5)
        text = f"Shield down! It leaves in {shots_left} shot{'s' * (shots_left > 1)}"
        text = f"Shield: {SHIELDED_GUN_SHOTS - game.gun_shots}" if is_shielded else text
        _draw_label(frame, _label_rect(frame, text).move_to(center=rect.midtop).move(0, -6), text, colour)


def draw_ghost(frame: Frame, arena: Arena, game: Guard, forecast: Forecast, seconds: float) -> None:
    """Loop the hit faintly, tick the ships that it stops, and mark any hive that it burns."""
    ghost, theme = forecast.ghost, frame.theme
    if game.schedule.number > LAST_LABELLED_WAVE and ghost:
        step = int(seconds * _GHOST_GENERATIONS_PER_SECOND) % (len(ghost) + _GHOST_REST_GENERATIONS)
        cells = ghost[-1 if theme.reduced_motion else min(step, len(ghost) - 1)]
        arena.draw_marks(frame, FIELD.points(cells), Side.NEUTRAL, 0.8, 0.55, theme.text)
    for intruder in game.intruders:
        if intruder.id in forecast.stopped:
            _draw_icon(frame, arena, "check_circle", _marker_position(intruder, game), theme.accent)
    _draw_flames(frame, arena, forecast.burnt_hives)


def draw_aim(frame: Frame, arena: Arena, game: Guard, action: Action, forecast: Forecast | None) -> None:
    """Outline the cells that a click would change, and label them with what would come of it."""
    cells = FIELD.points(action.cells)
    xs, ys = zip(*cells, strict=True)
    rect = arena.rect_of(Box.spanning((min(xs), min(ys)), (max(xs), max(ys)))).inflate(4, 4)
    text, colour = _aim_label(frame, game, action, forecast)
    if action.kind is ActionKind.DROP:
        arena.draw_marks(frame, cells, Side.FRIEND, opacity=0.45, colour=colour)
    frame.outline(rect, colour, 6, 2)
    if text:
        # The label goes above, where a finger does not hide it, and on the side away from the ship.
        label = _label_rect(frame, text).move_to(bottomleft=(rect.right + 8, rect.top + 6))
        stopped = [each for each in game.intruders if forecast and each.id in forecast.stopped]
        is_from_right = any(each.lane.ship.dx < 0 for each in stopped)
        if label.right > frame.rect.right - 8 or (is_from_right and rect.left > label.width + 16):
            label.right = rect.left - 8
        _draw_label(frame, label, text, colour)


def _is_waiting(intruder: Intruder, game: Guard) -> bool:
    return intruder.age(game.generation) < 2 * PERIOD and intruder.id >= 0


def _marker_position(intruder: Intruder, game: Guard) -> Position:
    """Return a place beside a flying ship. Those that wait at one entrance queue up along their lane."""
    lane = intruder.lane
    if not _is_waiting(intruder, game):
        x, y = lane.middle(intruder.age(game.generation))
        y += 3 if lane.ship.dx * lane.ship.dy < 0 else -3
        return max(1, min(VIEW.width - 1, x + 3)), max(1, min(VIEW.height - 1, y))
    behind = sum(each.lane is lane and each.id > intruder.id for each in game.intruders)
    return lane.middle(_entrance_age(lane) + 7 * behind)


def _entrance_age(lane: Lane) -> int:
    inner = VIEW.grown(-1)
    return next(age for age in range(lane.impact_age) if inner.contains(*map(math.floor, lane.middle(age))))


def _draw_icon(frame: Frame, arena: Arena, name: str, position: Position, colour: Colour) -> None:
    style = TextStyle(ICON_FONT, max(22, 1.6 * arena.cell_size))
    frame.text_with_halo(name, arena.to_screen(*position), style, colour)


def _draw_flames(frame: Frame, arena: Arena, hives: Iterable[Point]) -> None:
    for x, y in hives:
        _draw_icon(frame, arena, "local_fire_department", (x + 2, y - 1.3), frame.theme.enemy)


def _aim_label(frame: Frame, game: Guard, action: Action, forecast: Forecast | None) -> tuple[str, Colour]:
    theme = frame.theme
    if forecast and forecast.kind is EventKind.GUN_BROKEN:
        return "✓ Knocks it out!", theme.accent
    if forecast and game.schedule.number > LAST_LABELLED_WAVE:
        return "", theme.text
    if forecast:
        return {
            EventKind.CLEAN: ("✓ Clean hit", theme.accent),
            EventKind.ASH: ("Leaves ash", theme.highlight),
        }.get(forecast.kind, ("Explodes!", theme.enemy))
    is_in_lane = any(intruder.lane.swept & FIELD.grown(action.cells) for intruder in game.intruders)
    if (action.kind is ActionKind.TAKE_BACK and is_in_lane) or not (
        game.intruders or action.kind is ActionKind.TAKE_BACK
    ):
        return "", theme.muted  # A label would only hide the hit, or nag while there is nothing to do.
    return _ACTION_LABELS.get(action.kind, ""), theme.muted


def _label_rect(frame: Frame, text: str) -> FRect:
    return FRect(0, 0, frame.measure(text, LABEL) + 24, 28)


def _draw_label(frame: Frame, rect: FRect, text: str, colour: Colour) -> None:
    frame.fill(rect, colour, 14)
    frame.text(text, rect.center, LABEL, frame.theme.panel, CENTRE)
