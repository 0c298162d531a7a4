"""The bee, the inputs that steer it, and the events that a season reports to the screen."""

import math
from enum import Enum, auto
from typing import NamedTuple

from ...base.geometry import Point, Position
from .field import VIEW, Piece

TICKS_PER_SECOND = 60
BEE_SPEED = 32  # It is in cells a second.
FLYING_AREA = VIEW.grown(-2)  # The bee stays this far inside the view, so that fire is seen as it comes in.
NOTHING, DASH = -1, -2  # These are the actions that are not the index of a seed to sow.
_STEPS_PER_CELL = 16
_DASH_TICKS, _DASH_RECHARGE_TICKS, _SAFE_AFTER_DASH_TICKS = 9, 120, 12


def ticks(seconds: float) -> int:
    return round(seconds * TICKS_PER_SECOND)


class Input(NamedTuple):
    """What the player does in one tick. It is all whole numbers, so that a stored run replays exactly."""

    x: int  # The bee flies towards this position, which is in sixteenths of a cell.
    y: int
    action: int = NOTHING

    @classmethod
    def towards(cls, target: Position, action: int = NOTHING) -> "Input":
        return cls(round(target[0] * _STEPS_PER_CELL), round(target[1] * _STEPS_PER_CELL), action)

    @property
    def target(self) -> Position:
        return self.x / _STEPS_PER_CELL, self.y / _STEPS_PER_CELL


class EventKind(Enum):
    SOWN = auto()
    WARNED = auto()  # Something wild is about to land.
    LIT = auto()
    PICKED = auto()
    GRAZED = auto()
    DASHED = auto()
    STUNG = auto()
    SHIELDED = auto()  # A sting cost nothing.
    ORDER_FILLED = auto()
    BOSS_HIT = auto()
    BOSS_MISSED = auto()
    BOSS_BEATEN = auto()


class Event(NamedTuple):
    kind: EventKind
    at: Position
    points: int = 0
    text: str = ""
    piece: Piece | None = None


def distance(a: Position, b: Position) -> float:
    """Unlike `math.dist`, this uses only operations that give the same bits on every system."""
    dx, dy = a[0] - b[0], a[1] - b[1]
    return math.sqrt(dx * dx + dy * dy)


def step_towards(start: Position, target: Position, length: float) -> Position:
    share = min(1, length / (distance(start, target) or 1))
    return start[0] + (target[0] - start[0]) * share, start[1] + (target[1] - start[1]) * share


def within_flying_area(position: Position) -> Position:
    area = FLYING_AREA
    return max(area.x, min(area.right, position[0])), max(area.y, min(area.bottom, position[1]))


class Bee:
    def __init__(self) -> None:
        self.position: Position = VIEW.width / 2, VIEW.height / 2
        self.heading: Position = 1, 0  # It has length 1, and points the way that the bee last flew.
        self.safe_ticks = self.dash_ticks = self.recharge_ticks = 0
        self._dash_step = 0.0

    @property
    def cell(self) -> Point:
        return int(self.position[0]), int(self.position[1])

    @property
    def dash_charge(self) -> float:
        """How far the dash has recharged, from 0 to 1."""
        return 1 - self.recharge_ticks / _DASH_RECHARGE_TICKS

    def dash(self, cells: float) -> bool:
        """Start a dash of that length along the heading. Return False if the bee cannot dash just now."""
        if not cells or self.recharge_ticks:
            return False
        self.dash_ticks, self.recharge_ticks = _DASH_TICKS, _DASH_RECHARGE_TICKS
        self._dash_step = cells / _DASH_TICKS
        self.safe_ticks = max(self.safe_ticks, _DASH_TICKS + _SAFE_AFTER_DASH_TICKS)
        return True

    def fly(self, target: Position) -> None:
        """Let one tick pass."""
        x, y = self.position
        if distance(target, self.position) < 1 / _STEPS_PER_CELL:
            target = self.position  # Rounding in the input must not make a resting bee drift.
        if self.dash_ticks:
            moved = x + self.heading[0] * self._dash_step, y + self.heading[1] * self._dash_step
        else:
            moved = step_towards(self.position, target, BEE_SPEED / TICKS_PER_SECOND)
            if (length := distance(moved, self.position)) > 0.1:
                self.heading = (moved[0] - x) / length, (moved[1] - y) / length
        self.position = within_flying_area(moved)
        self.safe_ticks, self.dash_ticks, self.recharge_ticks = (
            max(0, count - 1) for count in (self.safe_ticks, self.dash_ticks, self.recharge_ticks)
        )
