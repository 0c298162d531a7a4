"""What a click would do, and what would come of it. Forecasts are made by playing a copy of the game on."""

import math
from copy import copy
from enum import Enum, auto
from functools import reduce
from operator import or_
from typing import NamedTuple

from ...base.geometry import Point
from .board import BLOCK, FIELD, PERIOD, VIEW, Lane, placed
from .game import EventKind, Guard

# An eater snaps to a lane from this far away, and slides this far along it to find room.
_EATER_SNAP_CELLS = 3.5
_EATER_SLIDE_CELLS = 7
_GENERATIONS_AFTER_IMPACT = 50
_NEARBY_OFFSETS = ((0, 0), (0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))


class ActionKind(Enum):
    """What a click does. The last three are reasons why it does nothing."""

    BLOCK = auto()
    EATER = auto()
    TAKE_BACK = auto()
    NO_BLOCKS = auto()
    NO_ROOM = auto()
    SHIELDED = auto()


class Action(NamedTuple):
    kind: ActionKind
    cells: int
    block_top_left: Point


class Forecast(NamedTuple):
    kind: EventKind  # It is CLEAN, ASH, EXPLOSION or GUN_BROKEN.
    is_early: bool = False


class IntruderFate(NamedTuple):
    end_generation: int
    reaches_hive: bool


def action_at(game: Guard, x: float, y: float) -> Action:
    """Return what a click at this position on the board would do."""
    left, top = _block_top_left(game, x, y)
    block, clicked_cell = placed(BLOCK, left, top), FIELD.pack([(math.floor(x), math.floor(y))])
    if game.has_eater and (eater := _eater_near(game, x, y)):
        return Action(ActionKind.EATER, eater, (left, top))
    if clicked_block := next((each for each in game.blocks if each & clicked_cell), None):
        return Action(ActionKind.TAKE_BACK, clicked_block, (left, top))
    if not game.blocks_in_hand:
        return Action(ActionKind.NO_BLOCKS, block, (left, top))
    is_at_gun = game.gun is not None and game.gun.box.contains(left, top)
    for dx, dy in _NEARBY_OFFSETS if is_at_gun else _NEARBY_OFFSETS[:1]:
        if game.has_room_for(moved := FIELD.moved(block, dx, dy)):
            return Action(ActionKind.BLOCK, moved, (left + dx, top + dy))
    refusal = ActionKind.SHIELDED if is_at_gun and game.is_gun_shielded else ActionKind.NO_ROOM
    return Action(refusal, block, (left, top))


def perform(game: Guard, action: Action) -> bool:
    """Carry the action out. Return False if it does nothing."""
    if action.kind is ActionKind.EATER:
        game.drop_eater(action.cells)
    elif action.kind is ActionKind.TAKE_BACK:
        game.take_back(action.cells)
    else:
        return action.kind is ActionKind.BLOCK and game.drop_block(action.block_top_left)
    return True


def forecast(game: Guard, action: Action) -> Forecast | None:
    """Return the action's result if the player does nothing more, or None if it stops nothing in sight."""
    nearby, future = FIELD.grown(action.cells, 2), copy(game)
    impacts = [intruder.impact_generation for intruder in game.intruders if intruder.lane.swept & nearby]
    is_at_gun = game.gun is not None and bool(FIELD.mask_of(game.gun.box) & nearby)
    adds_cells = action.kind in (ActionKind.BLOCK, ActionKind.EATER)
    if not (adds_cells and (impacts or is_at_gun) and perform(future, action)):
        return None
    last = max([game.generation, *impacts]) + _GENERATIONS_AFTER_IMPACT
    while future.generation < last and not future.is_over and future.schedule.number == game.schedule.number:
        future.step()
        for event in future.events:
            if event.kind is EventKind.GUN_BROKEN and is_at_gun:
                return Forecast(EventKind.GUN_BROKEN)
            if event.defences & action.cells:
                return Forecast(event.kind, event.is_early)
    return None


def intruder_fates(game: Guard) -> dict[int, IntruderFate]:
    """Return the fate of each intruder, by its id, if the player does nothing more."""
    future, undecided, fates = copy(game), list(game.intruders), {}
    while undecided:
        hives = future.hives
        future.step()
        flying = {intruder.id for intruder in future.intruders}
        for gone in [intruder for intruder in undecided if intruder.id not in flying]:
            undecided.remove(gone)
            has_arrived = future.generation >= gone.impact_generation - PERIOD
            fates[gone.id] = IntruderFate(future.generation, has_arrived and gone.lane.hive in hives)
    return fates


def _block_top_left(game: Guard, x: float, y: float) -> Point:
    left, top = max(0, min(VIEW.width - 2, round(x) - 1)), max(0, min(VIEW.height - 2, round(y) - 1))
    for lane in (intruder.lane for intruder in game.intruders if not intruder.lane.ship.is_glider):
        # A spaceship flips over with each cell that it travels, so its clean rows differ in odd and even
        # columns. In its lane the block snaps to the columns whose clean rows are shown.
        if (left - lane.x) % 2 and lane.swept & FIELD.grown(placed(BLOCK, left, top)):
            return left + (1 if left < VIEW.centre[0] else -1), top
    return left, top


def _eater_near(game: Guard, x: float, y: float) -> int:
    """Return an eater on the nearest glider's lane, ahead of it and clear of other lanes, or else 0."""
    glider_ages: dict[Lane, int] = {game.gun.lane: 0} if game.gun else {}
    for intruder in reversed(game.intruders):
        if intruder.lane.ship.is_glider:
            glider_ages[intruder.lane] = intruder.age(game.generation)
    candidates = []
    for lane, age in glider_ages.items():
        start_x, start_y = lane.middle(0)
        nearest = round(((x - start_x) * lane.ship.dx + (y - start_y) * lane.ship.dy) / 2)
        if math.dist((x, y), lane.middle(nearest * PERIOD)) > _EATER_SNAP_CELLS:
            continue
        other_lanes = reduce(or_, (other.swept for other in game.schedule.lanes if other != lane), 0)
        taken = FIELD.grown(other_lanes, 2)
        first = max(nearest - _EATER_SLIDE_CELLS, max(0, age // PERIOD) + 5)
        last = min(nearest + _EATER_SLIDE_CELLS, lane.impact_age // PERIOD - 4)
        for periods in range(first, last + 1):
            if not (eater := lane.eater(periods)) & taken:
                candidates.append((math.dist((x, y), lane.middle(periods * PERIOD)), eater))
    return next((eater for _, eater in sorted(candidates) if game.has_room_for(FIELD.grown(eater))), 0)
