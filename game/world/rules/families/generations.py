"""Generations rules: two-state rules whose cells take some steps to die. Written 345/2/4."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ....base.counts import pluralise
from ....base.errors import LifeglowError
from ....base.geometry import Bitmap
from ..circuit import Bit, CircuitBit, CodeBit, Layering
from ..rule import MAX_STATES, TWO_STATES, Case, Description, Rule, State, Switch
from ..with_base import RuleWithBase
from .isotropic import IsotropicRule
from .map_rule import MapRule
from .totalistic import TotalisticRule


def parse_two_states(notation: str) -> Rule | None:
    """Read any two-state rule of range 1. Generations and History rules are built on these."""
    return MapRule.parse(notation) or TotalisticRule.parse(notation) or IsotropicRule.parse(notation)


_FADING = "A square that dies fades first, and until it has gone it is no neighbour and blocks births."

_NOTATIONS = (
    r"(?P<base>.+)/[cg]?(?P<count>[0-9]{1,9})(?P<suffix>[hv]?)",
    r"g(?P<count>[0-9]{1,9})/?(?P<base>[bs].+?)(?P<suffix>[hv]?)",
    r"(?P<base>[bs].+)g(?P<count>[0-9]{1,9})(?P<suffix>)",
)


@dataclass(frozen=True)
class GenerationsRule(RuleWithBase):
    """Its base rule treats only state 1 as alive."""

    state_count: int

    @classmethod
    def of(cls, base: Rule, state_count: int) -> Rule:
        if not 2 <= state_count <= MAX_STATES:
            raise LifeglowError(f"it must have from 2 to {MAX_STATES} states")
        return base if state_count == 2 else cls(base, state_count)

    @classmethod
    def parse(cls, notation: str) -> Rule | None:
        for expression in _NOTATIONS:
            match = re.fullmatch(expression, notation)
            if match and (base := parse_two_states(match["base"] + match["suffix"])):
                return cls.of(base, int(match["count"]))
        return None

    def __str__(self) -> str:
        if match := re.fullmatch(r"B(.*)/S(.*?)([HV]?)", str(self.base)):
            return f"{match[2]}/{match[1]}/{self.state_count}{match[3]}"
        return f"{self.base}/{self.state_count}"

    @property
    def fills_empty_space(self) -> bool:
        return self.base.fills_empty_space

    @cached_property
    def states(self) -> tuple[State, ...]:
        return fading_states(self.state_count)

    @property
    def has_prebuilt_layering(self) -> bool:
        return self.base.prebuilt_circuit is not None

    @property
    def layering(self) -> Layering | None:
        """A dying cell counts up in binary, from a start that makes the count overflow as it vanishes."""
        if (circuit := self.base.circuit) is None:
            return None
        stages = self.state_count - 2
        digits = (stages - 1).bit_length()
        start = (1 << digits) - stages
        occupied, alive = CodeBit(0), CodeBit(1)
        carry = dying = occupied ^ alive
        lives = CircuitBit(circuit, alive) & ~dying
        died, counter = alive & ~lives, list[Bit]()
        for index in range(digits):
            digit = CodeBit(2 + index)
            counter.append((digit ^ carry) | died if start >> index & 1 else digit ^ carry)
            carry = digit & carry if index else digit  # Only dying cells have a count.
        codes = (0, 0b11, *(start + stage << 2 | 1 for stage in range(stages)))
        remains = (occupied ^ carry) | lives if digits else alive | lives
        weights = (2 - start, start - 1, *(1 << index for index in range(digits)))
        return Layering(codes, (remains, lives, *counter), weights)

    def next(self, padded: Bitmap) -> Bitmap:
        reach = self.neighbourhood.reach
        state, lives = padded[reach:-reach, reach:-reach], self.base.next((padded == 1).view(np.uint8))
        return apply_fading(state, lives, self.state_count)

    def describe(self) -> Description:
        help_text = (
            f"{self} lists the neighbours for survival, then those for birth, then the number of states."
        )
        two_state = self.base.describe()
        if str(self).startswith("MAP"):
            help_text = f"{two_state.notation_help} The number at the end counts the states."
        elif not str(self).replace("/", "").rstrip("HV").isdecimal():
            help_text += " Letters pick out shapes, and a minus means every shape but those."
        suffix_help = {"H": " H is for hexagons.", "V": " V counts only the 4 that share a side."}
        help_text += suffix_help.get(str(self)[-1], "")
        return with_fading(two_state, self.state_count)._replace(notation_help=help_text)

    def reason(self, around: Bitmap) -> str:
        if (state := around.item(around.size // 2)) > 1:
            return fading_reason(state, self.state_count)
        why = self.base.reason((around == 1).view(np.uint8)).replace("will die", "will start dying")
        sees_dying = any(around[1 + dy, 1 + dx] > 1 for dx, dy in self.neighbourhood.offsets)
        return why + " Dying neighbours do not count." * sees_dying

    def switches(self) -> tuple[Switch, ...]:
        switches = self.base.switches()
        return tuple(each._replace(flipped=self.of(each.flipped, self.state_count)) for each in switches)

    @property
    def title(self) -> str:
        return str(self) if self.base.title == str(self.base) else f"{self.base.title}/{self.state_count}"


def with_fading(two_state: Description, state_count: int, reach: int = 1) -> Description:
    """Return a two-state rule's description, adapted to cells that take some steps to die."""
    cases = [
        each._replace(becomes=2) if each.state and not each.becomes else each for each in two_state.cases
    ]
    nothing = bytes((2 * reach + 1) ** 2 // 2)
    if state_count > 3:
        cases.append(Case("Fading", "Fades on, whatever is near", nothing + b"\2" + nothing, 3))
    gone = f"Empty {pluralise(state_count - 2, 'step')} after it began dying"
    cases.append(Case("Gone", gone, nothing + bytes([state_count - 1]) + nothing, 0))
    return two_state._replace(
        summary=f"{two_state.summary} {_FADING}",
        cases=tuple(cases),
        update=f"{two_state.update}; a live square that fails goes to state 2, and a dying one goes up by 1, "
        f"or from {state_count - 1} to 0",
        compared_with_life=f"{two_state.compared_with_life.removeprefix('This is Life.')} {_FADING}".strip(),
    )


def fading_states(state_count: int) -> tuple[State, ...]:
    names = ["dying"] if state_count == 3 else [f"dying {stage}" for stage in range(1, state_count - 1)]
    return (*TWO_STATES, *(State(name, is_alive=False) for name in names))


def apply_fading(state: Bitmap, lives: Bitmap, state_count: int) -> Bitmap:
    """Return the next states, given which cells would live if none were dying."""
    stays = (state < 2).view(np.uint8) & lives
    ages = (state - np.uint8(1) < state_count - 2).view(np.uint8) > stays  # State 0 wraps round to 255.
    after: Bitmap = (state + np.uint8(1)) * ages.view(np.uint8) + stays
    return after


def fading_reason(state: int, state_count: int) -> str:
    if state == state_count - 1:
        return "It is dying, so it will be empty, whatever is near it."
    return f"It is dying, so it will fade further, and be gone in {state_count - state} steps."
