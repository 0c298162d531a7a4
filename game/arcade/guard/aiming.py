"""What a click would do, found by playing a copy of the game on."""

import math
from copy import copy
from enum import Enum, auto
from functools import reduce
from operator import or_
from typing import NamedTuple

from ...base.geometry import Point
from .board import BLOCK, FIELD, PERIOD, VIEW, placed
from .game import EventKind, Guard
from .lanes import Lane

_EATER_PULL, _EATER_SLIDE = 3.5, 7  # squares from its lane; squares along it
_AFTERMATH = 50  # generations
_NEARBY = ((0, 0), (0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))


class ActionKind(Enum):
    BLOCK = auto()
    EATER = auto()
    TAKE_BACK = auto()
    NO_BLOCKS = auto()
    NO_ROOM = auto()
    SHIELDED = auto()


class Intent(NamedTuple):
    deed: ActionKind
    cells: int
    corner: Point


class PlacementForecast(NamedTuple):
    news: EventKind  # CLEAN, ASH, EXPLOSION or GUN_BROKEN
    is_early: bool = False


class IntruderForecast(NamedTuple):
    ends: int  # the generation in which an intruder is stopped, or gone
    reaches_hive: bool


def action_at(game: Guard, x: float, y: float) -> Intent:
    """For a pointer at that place in the picture."""
    corner = max(0, min(VIEW.width - 2, round(x) - 1)), max(0, min(VIEW.height - 2, round(y) - 1))
    for lane in (each.lane for each in game.intruders if not each.lane.craft.is_glider):
        # A ship flips over with each square that it travels, so every other column would have other lanes.
        if (corner[0] - lane.x) % 2 and lane.swept & FIELD.grown(placed(BLOCK, *corner)):
            corner = corner[0] + (1 if corner[0] < VIEW.centre[0] else -1), corner[1]
            break
    block, pointed = placed(BLOCK, *corner), FIELD.pack([(math.floor(x), math.floor(y))])
    if game.has_eater and (eater := _eater_near(game, x, y)):
        return Intent(ActionKind.EATER, eater, corner)
    if own := next((each for each in game.blocks if each & pointed), None):
        return Intent(ActionKind.TAKE_BACK, own, corner)
    if not game.blocks_in_hand:
        return Intent(ActionKind.NO_BLOCKS, block, corner)
    is_at_gun = game.gun is not None and game.gun.box.contains(*corner)
    for dx, dy in _NEARBY if is_at_gun else _NEARBY[:1]:
        if game.is_free(moved := FIELD.moved(block, dx, dy)):
            return Intent(ActionKind.BLOCK, moved, (corner[0] + dx, corner[1] + dy))
    return Intent(
        ActionKind.SHIELDED if is_at_gun and game.is_gun_shielded else ActionKind.NO_ROOM, block, corner
    )


def perform(game: Guard, aim: Intent) -> bool:
    """False if nothing can be done there."""
    if aim.deed is ActionKind.EATER:
        game.drop_eater(aim.cells)
    elif aim.deed is ActionKind.TAKE_BACK:
        game.take_back(aim.cells)
    else:
        return aim.deed is ActionKind.BLOCK and game.drop_block(aim.corner)
    return True


def forecast(game: Guard, aim: Intent) -> PlacementForecast | None:
    """What comes of it, if the player does nothing more. None if it stops nothing that is in sight."""
    near, ahead = FIELD.grown(aim.cells, 2), copy(game)
    coming = {each: each.born + each.lane.hits for each in game.intruders if each.lane.swept & near}
    is_at_gun = game.gun is not None and bool(FIELD.mask_of(game.gun.box) & near)
    if (
        aim.deed not in (ActionKind.BLOCK, ActionKind.EATER)
        or not (coming or is_at_gun)
        or not perform(ahead, aim)
    ):
        return None
    last = max([game.generation, *coming.values()]) + _AFTERMATH
    while ahead.generation < last and not ahead.is_over and ahead.director.number == game.director.number:
        ahead.step()
        for happening in ahead.events:
            if happening.news is EventKind.GUN_BROKEN and is_at_gun:
                return PlacementForecast(EventKind.GUN_BROKEN)
            if happening.defences & aim.cells:
                return PlacementForecast(happening.news, happening.is_early)
    return None


def fates(game: Guard) -> dict[int, IntruderForecast]:
    """For each intruder in sight, by its number, if the player does nothing more."""
    ahead, waiting, found = copy(game), list(game.intruders), {}
    while waiting:
        hives = ahead.hives
        ahead.step()
        flying = {each.number for each in ahead.intruders}
        for gone in [each for each in waiting if each.number not in flying]:
            waiting.remove(gone)
            age = ahead.generation - gone.born
            found[gone.number] = IntruderForecast(
                ahead.generation, age >= gone.lane.hits - 4 and gone.lane.hive in hives
            )
    return found


def _eater_near(game: Guard, x: float, y: float) -> int:
    """Lined up on the nearest glider's lane, ahead of the glider, and where no other lane crosses it."""
    ages: dict[Lane, int] = {game.gun.lane: 0} if game.gun else {}
    for each in reversed(game.intruders):
        if each.lane.craft.is_glider:
            ages[each.lane] = game.generation - each.born
    places = []
    for lane, age in ages.items():
        (start_x, start_y), dx, dy = lane.middle(0), lane.craft.dx, lane.craft.dy
        along = round(((x - start_x) * dx + (y - start_y) * dy) / 2)
        if math.dist((x, y), lane.middle(along * PERIOD)) <= _EATER_PULL:
            others = FIELD.grown(
                reduce(or_, (each.swept for each in game.director.lanes if each != lane), 0), 2
            )
            for slide in range(-_EATER_SLIDE, _EATER_SLIDE + 1):
                if max(0, age // PERIOD) + 5 <= along + slide <= lane.hits // PERIOD - 4:
                    eater = lane.eater(along + slide - 7)
                    if not eater & others:
                        places.append((math.dist((x, y), lane.middle((along + slide) * PERIOD)), eater))
    return next((eater for _, eater in sorted(places) if game.is_free(FIELD.grown(eater))), 0)
