"""History rules, such as LifeHistory or B36/S23History: a two-state rule with a trail, marks and walls."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from ....base.geometry import Bitmap, Orientation
from ..circuit import Bit, CircuitBit, CodeBit, Layering, any_of
from ..rule import TWO_STATES, WALL, Case, Description, Rule, State, Switch
from ..with_base import RuleWithBase
from .generations import parse_two_states
from .totalistic import CONWAY

_TRAIL = 2
_CODES = 0, 0b00011, 0b00001, 0b00111, 0b00101, 0b01111, 0b10001
_WHOLE_MAP_LENGTHS = (9, 25, 89)  # A plain MAP rule may happen to end in the letters of a suffix.

# The first row is what each state becomes if the cell will not live, and the second if it will.
_NEXT_STATES = np.array([[0, 2, 2, 4, 4, 4, WALL], [1, 1, 1, 3, 3, 5, WALL]], np.uint8)


@dataclass(frozen=True)
class HistoryRule(RuleWithBase):
    """Its base rule treats the odd states as alive."""

    suffix: ClassVar[str] = "History"
    states: ClassVar[tuple[State, ...]] = (
        *TWO_STATES,
        State("trail", is_alive=False),
        State("marked, alive"),
        State("marked, empty", is_alive=False),
        State("start, alive"),
        State("wall", is_alive=False),
    )

    @classmethod
    def parse(cls, notation: str) -> HistoryRule | None:
        is_plain_map = notation[:3].lower() == "map" and len(notation) in _WHOLE_MAP_LENGTHS
        if is_plain_map or not notation.lower().endswith(cls.suffix.lower()):
            return None
        stem = notation[: -len(cls.suffix)]
        base = CONWAY if stem == "life" else parse_two_states(stem)
        return cls(base) if base else None

    def __str__(self) -> str:
        return f"{'Life' if self.base == CONWAY else self.base}{self.suffix}"

    @property
    def symmetries(self) -> tuple[Orientation, ...]:
        return tuple(each for each in self.base.symmetries if each in self.neighbourhood.symmetries)

    @property
    def fills_empty_space(self) -> bool:
        return self.base.fills_empty_space

    def unmarked(self, highest_state: int) -> Rule | None:
        return self.base if highest_state < WALL else None

    @property
    def has_prebuilt_layering(self) -> bool:
        return self.base.prebuilt_circuit is not None

    @property
    def layering(self) -> Layering | None:
        return self.layering_for(range(len(self.states)))

    def layering_for(self, states: Collection[int]) -> Layering | None:
        """Leave out the last layers if they are unused. Marks and walls never appear by themselves."""
        if (circuit := self.base.circuit) is None:
            return None
        count = max(_CODES[state] for state in (1, *states)).bit_length()
        visited, alive, marked, start, wall = map(CodeBit, range(5))
        lives: Bit = CircuitBit(circuit, alive)
        if WALL in states:
            lives &= ~(alive & CircuitBit(any_of(self.neighbourhood.offsets), wall) | wall)
        codes = tuple(code for code in _CODES if code < 1 << count)
        formulas = visited | lives, lives, marked, start & lives, wall
        return Layering(codes, formulas[:count], (2, -1, 2, 2, 4)[:count])

    def next(self, padded: Bitmap) -> Bitmap:
        state, alive = padded[1:-1, 1:-1], padded & np.uint8(1)
        lives = self.base.next(alive)
        if (walled := self._beside_walls(padded)) is not None:
            lives = lives & ~(walled & alive[1:-1, 1:-1])
        return _NEXT_STATES.take(lives * np.uint8(WALL + 1) + state)

    def _beside_walls(self, padded: Bitmap) -> NDArray[np.bool_] | None:
        """Return which of the inner cells touch a wall, or None if there are no walls."""
        if not (walls := padded == WALL).any():
            return None
        height, width = padded[1:-1, 1:-1].shape
        walled = np.zeros((height, width), np.bool_)
        for dx, dy in self.neighbourhood.offsets:
            walled |= walls[1 + dy :, 1 + dx :][:height, :width]
        return walled

    def describe(self) -> Description:
        two_state = self.base.describe()
        more = (
            "Live squares leave a trail, marks stay where they are, and walls kill live squares beside them."
        )
        cases = [
            case._replace(becomes=_TRAIL) if case.state and not case.becomes else case
            for case in two_state.cases
        ]
        wall = Case("Wall", "Dies beside a wall", bytes([0, WALL, 0, 1, 1, 1, 0, 0, 0]), _TRAIL)
        return two_state._replace(
            summary=f"{two_state.summary} {more}",
            cases=(*cases, wall),
            update=f"{two_state.update}, where the odd states are alive; beside a wall, none survives",
            compared_with_life=f"{two_state.compared_with_life} {more}",
            notation_help=f"{two_state.notation_help} "
            "History at the end adds the trail, the marks and the walls.",
        )

    def reason(self, around: Bitmap) -> str:
        state, after = int(around[1, 1]), self.next(around).item()
        if state == WALL:
            return "It is a wall, which never changes."
        if state & 1 and any(around[1 + dy, 1 + dx] == WALL for dx, dy in self.neighbourhood.offsets):
            why = "It touches a wall, so it will die."
        else:
            why = self.base.reason(around & np.uint8(1))
        if state == 1 and after == _TRAIL:
            return f"{why} It leaves a trail."
        return f"{why} It stays marked." if state > _TRAIL and after != state else why

    def switches(self) -> tuple[Switch, ...]:
        return tuple(each._replace(flipped=replace(self, base=each.flipped)) for each in self.base.switches())

    @property
    def title(self) -> str:
        return str(self) if self.base.title == str(self.base) else f"{self.base.title} {self.suffix}"
