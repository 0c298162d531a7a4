"""LifeHistory and its like: a two-state rule with a trail and marks. Written B36/S23History."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ....base.geometry import Bitmap, Orientation
from ..circuit import CircuitBit, CodeBit, Layering, any_of
from ..neighbourhood import Neighbourhood
from ..rule import TWO_STATES, Case, Description, Rule, State, Switch
from .generations import parse_two_states
from .totalistic import TotalisticRule

WALL = 6
_TRAIL = 2

_LIFE = TotalisticRule.of([3], [2, 3])
# What each state becomes if the square will not live, and if it will.
_FATES = np.array([[0, 2, 2, 4, 4, 4, WALL], [1, 1, 1, 3, 3, 5, WALL]], np.uint8)


@dataclass(frozen=True)
class HistoryRule(Rule):
    base: Rule  # it sees the odd states

    states = (
        *TWO_STATES,
        State("trail", is_alive=False),
        State("marked, alive"),
        State("marked, empty", is_alive=False),
        State("start, alive"),
        State("wall", is_alive=False),
    )

    @classmethod
    def parse(cls, spelling: str) -> HistoryRule | None:
        if not spelling.lower().endswith("history"):
            return None
        base = _LIFE if spelling[:-7] == "life" else parse_two_states(spelling[:-7])
        return cls(base) if base else None

    def __str__(self) -> str:
        return f"{'Life' if self.base == _LIFE else self.base}History"

    @property
    def neighbourhood(self) -> Neighbourhood:
        return self.base.neighbourhood

    @property
    def symmetries(self) -> tuple[Orientation, ...]:
        return tuple(way for way in self.base.symmetries if way in self.neighbourhood.symmetries)

    @property
    def fills_empty_space(self) -> bool:
        return self.base.fills_empty_space

    def unmarked(self, highest_state: int) -> Rule | None:
        return self.base if highest_state < WALL else None

    @property
    def layering(self) -> Layering | None:
        if (circuit := self.base.circuit) is None:
            return None
        visited, alive, marked, start, wall = map(CodeBit, range(5))
        stopped = alive & CircuitBit(any_of(self.neighbourhood.offsets), wall) | wall
        lives = CircuitBit(circuit, alive) & ~stopped
        codes = 0, 0b00011, 0b00001, 0b00111, 0b00101, 0b01111, 0b10001
        return Layering(codes, (visited | lives, lives, marked, start & lives, wall))

    def next(self, padded: Bitmap) -> Bitmap:
        own, alive = padded[1:-1, 1:-1], padded & np.uint8(1)
        lives, walls = self.base.next(alive), padded == WALL
        if walls.any():
            height, width = own.shape
            for dx, dy in self.neighbourhood.offsets:
                lives = lives & ~(walls[1 + dy :, 1 + dx :][:height, :width] & alive[1:-1, 1:-1])
        return _FATES.take(lives * np.uint8(len(self.states)) + own)

    def describe(self) -> Description:
        plain = self.base.describe()
        more = (
            "Live squares leave a trail, marks stay where they are, and walls kill live squares beside them."
        )
        cases = [
            case._replace(becomes=_TRAIL) if case.state and not case.becomes else case for case in plain.cases
        ]
        wall = Case("Wall", "Dies beside a wall", bytes([0, WALL, 0, 1, 1, 1, 0, 0, 0]), _TRAIL)
        return plain._replace(
            summary=f"{plain.summary} {more}",
            cases=(*cases, wall),
            update=f"{plain.update}, where the odd states are alive; beside a wall, none survives",
            compared_with_life=f"{plain.compared_with_life} {more}",
            notation_help=f"{plain.notation_help} History at the end adds the trail, the marks and the walls.",
        )

    def reason(self, around: Bitmap) -> str:
        own, after = int(around[1, 1]), self.next(around).item()
        if own == WALL:
            return "It is a wall, which never changes."
        if own & 1 and any(around[1 + dy, 1 + dx] == WALL for dx, dy in self.neighbourhood.offsets):
            why = "It touches a wall, so it will die."
        else:
            why = self.base.reason(around & np.uint8(1))
        if own == 1 and after == _TRAIL:
            return f"{why} It leaves a trail."
        return f"{why} It stays marked." if own > _TRAIL and after != own else why

    def switches(self) -> tuple[Switch, ...]:
        return tuple(each._replace(flipped=HistoryRule(each.flipped)) for each in self.base.switches())

    @property
    def title(self) -> str:
        return str(self) if self.base.title == str(self.base) else f"{self.base.title} History"
