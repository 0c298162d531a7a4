"""What Guard draws on its board besides the squares: lanes, warnings, the gun's shield and the aim."""

import math
from collections.abc import Mapping

from pygame import FRect

from ...base.geometry import Box
from ...render.canvas import CENTRE
from ...render.pixels.palette import Colour
from ...render.theme import ICON_FONT, LABEL, TextStyle
from ...ui.widgets.frame import Frame
from ..arena import Arena
from ..sides import Side
from .aiming import ActionKind, Intent, IntruderForecast, PlacementForecast
from .board import FIELD, PERIOD, VIEW
from .game import SHIELDED_SHOTS, EventKind, Guard
from .lanes import Intruder

_REFUSALS = {
    ActionKind.TAKE_BACK: "Take it back",
    ActionKind.NO_BLOCKS: "No blocks left",
    ActionKind.SHIELDED: "Shielded",
}


def draw_lanes(
    frame: Frame, arena: Arena, game: Guard, fates: Mapping[int, IntruderForecast], time: float
) -> None:
    """Where a block would hit cleanly. A lane flows towards the hive that it threatens, or else is faint."""
    lit: dict[tuple[int, int], tuple[float, bool]] = {}
    for intruder in game.intruders:
        fate, lane = fates.get(intruder.number), intruder.lane
        if fate is None:
            continue
        age, way = max(0, game.generation - intruder.born), 1 if lane.craft.dx > 0 else -1
        for cell, corners in lane.target_squares(age, min(fate.ends - intruder.born, lane.hits)):
            flow = (cell[0] * way + cell[1] * lane.craft.dy) / (1 + lane.craft.is_glider)
            wave = 0.5 if frame.theme.reduced_motion else (1 + math.sin(flow * 0.7 - time * 7)) / 2
            strength = (0.2 + 0.025 * round(6 * wave) if fate.reaches_hive else 0.1) * (
                1 if corners == 4 else 0.5
            )
            lit[cell] = max(lit.get(cell, (0, False)), (strength, fate.reaches_hive))
    for look in set(lit.values()):
        colour = frame.theme.enemy if look[1] else frame.theme.palette.newborn
        arena.mark(frame, [cell for cell in lit if lit[cell] == look], Side.NOBODY, 1, look[0], colour)


def draw_warnings(frame: Frame, arena: Arena, game: Guard) -> None:
    for intruder in game.intruders:
        if game.generation < intruder.born + 2 * PERIOD and intruder.number >= 0:
            style = TextStyle(ICON_FONT, max(20, 1.5 * arena.square))
            frame.text_with_halo("warning", arena.spot_of(*_entrance(intruder)), style, frame.theme.enemy)
    if gun := game.gun:
        rect, is_shielded = arena.rect_of(gun.box), game.is_gun_shielded
        colour = frame.theme.enemy if is_shielded else frame.theme.accent
        frame.outline(rect, colour, 14, 3 if is_shielded else 1.5)
        words = f"Shield: {SHIELDED_SHOTS - game.gun_shots}" if is_shielded else "Shield down!"
        _pill(frame, FRect(rect.centerx, rect.top, 0, 0), words, colour, beside=False)


def draw_aim(
    frame: Frame, arena: Arena, game: Guard, aim: Intent, forecast: PlacementForecast | None
) -> None:
    theme, points = frame.theme, FIELD.points(aim.cells)
    xs, ys = zip(*points, strict=True)
    rect = arena.rect_of(Box.spanning((min(xs), min(ys)), (max(xs), max(ys)))).inflate(4, 4)
    words, colour = _REFUSALS.get(aim.deed, ""), theme.muted
    if aim.deed is ActionKind.TAKE_BACK and any(
        i.lane.swept & FIELD.grown(aim.cells) for i in game.intruders
    ):
        words = ""  # it is doing its job, and the words would hide the hit
    if forecast:
        words, colour = {
            EventKind.CLEAN: ("✓ Clean hit, double" if forecast.is_early else "✓ Clean hit", theme.accent),
            EventKind.ASH: ("Leaves ash", theme.highlight),
            EventKind.EXPLOSION: ("Explodes!", theme.enemy),
            EventKind.GUN_BROKEN: ("✓ Knocks it out!", theme.accent),
        }[forecast.news]
    if aim.deed is ActionKind.EATER and (forecast is None or forecast.news is EventKind.CLEAN):
        words, colour = "✓ Eater" if forecast else "Eater", theme.accent
    if aim.deed in (ActionKind.BLOCK, ActionKind.EATER):
        arena.mark(frame, points, Side.FRIEND, 1, 0.45, colour)
    frame.outline(rect, colour, 6, 2)
    if words:
        _pill(frame, rect, words, colour)


def _entrance(intruder: Intruder) -> tuple[float, float]:
    inner = VIEW.grown(-1)
    places = (intruder.lane.middle(age) for age in range(intruder.lane.hits))
    return next((x, y) for x, y in places if inner.contains(math.floor(x), math.floor(y)))


def _pill(frame: Frame, anchor: FRect, words: str, colour: Colour, beside: bool = True) -> None:
    """Above its anchor and to the right, where a finger does not hide it."""
    pill = FRect(0, 0, frame.measure(words, LABEL) + 24, 28).move_to(center=anchor.center)
    if beside:
        pill.bottomleft = anchor.right + 8, anchor.top + 6
        if pill.right > frame.rect.right - 8:
            pill.right = anchor.left - 8
    frame.fill(pill, colour, 14)
    frame.text(words, pill.center, LABEL, frame.theme.panel, CENTRE)
