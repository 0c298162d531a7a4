"""What a click would do, and what would come of it. Forecasts are made by playing a copy of the game on."""

import math
from collections.abc import Iterator
from copy import copy
from enum import Enum, auto
from typing import NamedTuple

from ...base.geometry import Point, Position
from .board import BLOCK, FIELD, PERIOD, VIEW, Lane, placed
from .collisions import EventKind
from .game import Guard
from .pieces import Piece, boat_on, eater_on, periods_to_crossing

# A boat or an eater snaps to a lane from this far away, and slides this far along it to find room.
_SNAP_CELLS = 4.5
_SLIDE_PERIODS = 4
_CROSSING_PERIODS = 5  # This near a crossing, a boat turns the first glider towards the second.
_MAX_GENERATIONS_AFTER_IMPACT = 60
_GHOST_LEAD_GENERATIONS, _MAX_GHOST_GENERATIONS = 10, 100
_NEARBY_OFFSETS = ((0, 0), (0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))


class ActionKind(Enum):
    """What a click does. All but the first two are reasons why it does nothing."""

    DROP = auto()
    TAKE_BACK = auto()
    NO_STOCK = auto()
    NO_ROOM = auto()
    NO_LANE = auto()
    SHIELDED = auto()


class Action(NamedTuple):
    kind: ActionKind
    piece: Piece
    cells: int


class IntruderFate(NamedTuple):
    end_generation: int
    reaches_hive: bool


class Outlook(NamedTuple):
    """What happens if the player does nothing more."""

    fates: dict[int, IntruderFate]  # The keys are the intruders' ids.
    burnt_hives: frozenset[Point] = frozenset()  # Debris destroys these before any intruder arrives.
    result: EventKind | None = None  # This and the ghost are about one piece.
    ghost: tuple[int, ...] = ()  # These are the generations of the piece's reaction.

    @property
    def threats(self) -> set[int]:
        return {id_ for id_, fate in self.fates.items() if fate.reaches_hive}


class Forecast(NamedTuple):
    """The difference that one piece makes."""

    kind: EventKind  # It is CLEAN, TURNED, ASH, EXPLOSION or GUN_BROKEN.
    stopped: frozenset[int]
    burnt_hives: frozenset[Point]
    ghost: tuple[int, ...]


def action_at(game: Guard, piece: Piece, x: float, y: float) -> Action:
    """Return what a click with this piece at this position on the board would do."""
    block, clicked_cell = placed(BLOCK, *_block_top_left(game, x, y)), FIELD.pack([(int(x), int(y))])
    for defence in filter(game.can_take_back, game.defences):
        if FIELD.grown(defence.cells) & clicked_cell:
            return Action(ActionKind.TAKE_BACK, defence.piece, defence.cells)
    is_at_gun = game.gun is not None and game.gun.box.contains(int(x), int(y))
    if piece is Piece.BLOCK:
        places = [FIELD.moved(block, *offset) for offset in _NEARBY_OFFSETS[: None if is_at_gun else 1]]
    elif not (places := list(_places_on_lane(game, piece, (x, y)))):
        return Action(ActionKind.NO_LANE, piece, block)
    if piece.cost > game.stock:
        return Action(ActionKind.NO_STOCK, piece, places[0])
    if cells := next(filter(game.has_room_for, places), 0):
        return Action(ActionKind.DROP, piece, cells)
    return Action(
        ActionKind.SHIELDED if is_at_gun and game.is_gun_shielded else ActionKind.NO_ROOM, piece, places[0]
    )


def perform(game: Guard, action: Action) -> bool:
    """Carry the action out. Return False if it does nothing."""
    if action.kind is ActionKind.TAKE_BACK:
        game.take_back(action.cells)
        return True
    return action.kind is ActionKind.DROP and game.drop(action.piece, action.cells)


def forecast(game: Guard, action: Action, outlook: Outlook) -> Forecast | None:
    """Return how the action would change the game's outlook, or None if it would meet nothing in sight."""
    nearby, changed = FIELD.grown(action.cells, 2), copy(game)
    is_in_lane = any(intruder.lane.swept & nearby for intruder in game.intruders)
    is_at_gun = game.gun is not None and bool((FIELD.mask_of(game.gun.box) | game.gun.lane.swept) & nearby)
    if not (action.kind is ActionKind.DROP and (is_in_lane or is_at_gun) and perform(changed, action)):
        return None
    after = look_ahead(changed, action.cells)
    stopped, burnt = frozenset(outlook.threats - after.threats), after.burnt_hives - outlook.burnt_hives
    return after.result and Forecast(after.result, stopped, burnt, after.ghost)


def look_ahead(game: Guard, piece_cells: int = 0) -> Outlook:
    """Play a copy of the game on, until the intruders in sight are gone and their reactions have ended."""
    future, undecided, fates = copy(game), list(game.intruders), {}
    last = max([game.generation, *(each.impact_generation for each in undecided)])
    attacked: set[Point] = set()
    burnt: set[Point] = set()
    result: EventKind | None = None
    ghost = _Ghost(piece_cells)
    while (
        future.generation < last + _MAX_GENERATIONS_AFTER_IMPACT and not future.schedule.next_wave_generation
    ):
        if not undecided and future.is_calm and (result or not piece_cells):
            break
        hives, future.lives = future.hives, len(future.hives) + 1  # Every fate is wanted, even after the end.
        attacked |= {each.lane.hive for each in future.intruders if each.has_arrived(future.generation + 1)}
        future.step()
        burnt |= set(hives) - set(future.hives) - attacked
        flying = {intruder.id for intruder in future.intruders}
        for gone in [
            each for each in undecided if each.id not in flying or each.has_arrived(future.generation)
        ]:
            undecided.remove(gone)
            is_threat = gone.has_arrived(future.generation) and gone.lane.hive in game.hives
            fates[gone.id] = IntruderFate(future.generation, is_threat)
        if piece_cells:
            ghost.record(future)
            for event in future.events:
                if event.kind is EventKind.GUN_BROKEN and ghost.has_begun:
                    result = event.kind
                elif event.defences & piece_cells:
                    result = result or event.kind
    return Outlook(fates, frozenset(burnt), result, ghost.frames)


class _Ghost:
    """Records the cells round a piece, from just before it is hit, and follows the reaction as it spreads."""

    def __init__(self, piece_cells: int) -> None:
        self.has_begun = False
        self._piece, self._surroundings, self._reaction = (
            piece_cells,
            FIELD.grown(piece_cells, 3),
            piece_cells,
        )
        self._frames: list[int] = []

    @property
    def frames(self) -> tuple[int, ...]:
        return tuple(self._frames)

    def record(self, game: Guard) -> None:
        if len(self._frames) >= _MAX_GHOST_GENERATIONS or not self._reaction:
            return
        cells = game.cells & ~game.hive_cells
        self.has_begun = self.has_begun or cells & self._piece != self._piece
        if not self.has_begun:
            self._frames = self._frames[-_GHOST_LEAD_GENERATIONS:]
        self._reaction = FIELD.connected_to(
            self._reaction if self.has_begun else self._surroundings, cells, 3
        )
        self._frames.append(self._reaction)


def _block_top_left(game: Guard, x: float, y: float) -> Point:
    left, top = max(0, min(VIEW.width - 2, round(x) - 1)), max(0, min(VIEW.height - 2, round(y) - 1))
    for lane in (intruder.lane for intruder in game.intruders if not intruder.lane.ship.dy):
        # A spaceship flips over with each cell that it travels, so its clean rows differ in odd and even
        # columns. In its lane the block snaps to the columns whose clean rows are shown.
        if (left - lane.x) % 2 and lane.swept & FIELD.grown(placed(BLOCK, left, top)):
            return left + (1 if left < VIEW.centre[0] else -1), top
    return left, top


def _places_on_lane(game: Guard, piece: Piece, pointer: Position) -> Iterator[int]:
    """Yield the places for a boat or an eater on the lane by the pointer, with the nearest first."""
    starts: dict[Lane, int] = {game.gun.lane: game.generation} if game.gun else {}
    for intruder in game.intruders:
        if intruder.lane.ship.is_glider:
            starts[intruder.lane] = max(intruder.start_generation, starts.get(intruder.lane, 0))
    nearby = []
    for lane, start in starts.items():
        x, y = lane.middle(0)
        periods = round(((pointer[0] - x) * lane.ship.dx + (pointer[1] - y) * lane.ship.dy) / 2)
        distance, arrival = math.dist(pointer, lane.middle(periods * PERIOD)), start + periods * PERIOD
        if distance <= _SNAP_CELLS and arrival > game.generation and periods * PERIOD < lane.impact_age:
            nearby.append((arrival if piece is Piece.BOAT else distance, periods, lane))
    if not nearby:
        return
    _, periods, lane = min(nearby, key=lambda each: each[0])
    heading = _boat_heading(lane, periods, pointer, list(starts))
    for slide in sorted(range(-_SLIDE_PERIODS, _SLIDE_PERIODS + 1), key=abs):
        if 2 < (place := periods + slide) < lane.impact_age // PERIOD - 1:
            yield boat_on(lane, place, heading) if piece is Piece.BOAT else eater_on(lane, place)


def _boat_heading(lane: Lane, periods: int, pointer: Position, lanes: list[Lane]) -> Point:
    """Return the way to turn a glider: up a lane that crosses nearby, or else to the pointer's side."""
    for other in lanes:
        crossing = periods_to_crossing(lane, other)
        if crossing is not None and abs(crossing - periods) <= _CROSSING_PERIODS:
            return -other.ship.dx, -other.ship.dy
    (x, y), dx, dy = lane.middle(periods * PERIOD), lane.ship.dy, -lane.ship.dx
    return (dx, dy) if (pointer[0] - x) * dx + (pointer[1] - y) * dy >= 0 else (-dx, -dy)
