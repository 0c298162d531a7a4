"""Generations: a two-state rule whose squares take some steps to die. Written 345/2/4."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ....base.counts import pluralise
from ....base.errors import LifeglowError
from ....base.geometry import Bitmap, Orientation
from ..circuit import Bit, CircuitBit, CodeBit, Layering
from ..neighbourhood import Neighbourhood
from ..rule import MAX_STATES, TWO_STATES, Case, Description, Rule, State, Switch
from .isotropic import IsotropicRule
from .map_rule import MapRule
from .totalistic import TotalisticRule


def parse_two_states(spelling: str) -> Rule | None:
    return MapRule.parse(spelling) or TotalisticRule.parse(spelling) or IsotropicRule.parse(spelling)


FADING = "A square that dies fades first, and until it has gone it is no neighbour and blocks births."

_SPELLINGS = (
    r"(?P<base>.+)/[cg]?(?P<count>[0-9]{1,9})(?P<suffix>[hv]?)",
    r"g(?P<count>[0-9]{1,9})/?(?P<base>[bs].+?)(?P<suffix>[hv]?)",
)


@dataclass(frozen=True)
class GenerationsRule(Rule):
    base: Rule  # it sees state 1 alone
    count: int

    @classmethod
    def of(cls, base: Rule, count: int) -> Rule:
        if not 2 <= count <= MAX_STATES:
            raise LifeglowError(f"it must have from 2 to {MAX_STATES} states")
        return base if count == 2 else cls(base, count)

    @classmethod
    def parse(cls, spelling: str) -> Rule | None:
        for expression in _SPELLINGS:
            match = re.fullmatch(expression, spelling)
            if match and (base := parse_two_states(match["base"] + match["suffix"])):
                return cls.of(base, int(match["count"]))
        return None

    def __str__(self) -> str:
        if match := re.fullmatch(r"B(.*)/S(.*?)([HV]?)", str(self.base)):
            return f"{match[2]}/{match[1]}/{self.count}{match[3]}"
        return f"{self.base}/{self.count}"

    @property
    def neighbourhood(self) -> Neighbourhood:
        return self.base.neighbourhood

    @property
    def symmetries(self) -> tuple[Orientation, ...]:
        return self.base.symmetries

    @property
    def fills_empty_space(self) -> bool:
        return self.base.fills_empty_space

    @cached_property
    def states(self) -> tuple[State, ...]:
        return fading_states(self.count)

    @property
    def layering(self) -> Layering | None:
        """The dying count up in binary, from a start chosen so that the count overflows as they go."""
        if (circuit := self.base.circuit) is None:
            return None
        stages = self.count - 2
        digits = (stages - 1).bit_length()
        start = (1 << digits) - stages
        present, alive = CodeBit(0), CodeBit(1)
        carry = dying = present ^ alive
        lives = CircuitBit(circuit, alive) & ~dying
        died, counter = alive & ~lives, list[Bit]()
        for place in range(digits):
            digit = CodeBit(2 + place)
            counter.append((digit ^ carry) | died if start >> place & 1 else digit ^ carry)
            carry = digit & carry if place else digit  # only the dying have a count
        codes = (0, 0b11, *(start + stage << 2 | 1 for stage in range(stages)))
        return Layering(codes, ((present ^ carry) | lives if digits else alive | lives, lives, *counter))

    def next(self, padded: Bitmap) -> Bitmap:
        reach = self.neighbourhood.reach
        own, lives = padded[reach:-reach, reach:-reach], self.base.next((padded == 1).view(np.uint8))
        return aged(own, lives, self.count)

    def describe(self) -> Description:
        spelling = (
            f"{self} lists the neighbours for survival, then those for birth, then the number of states."
        )
        plain = self.base.describe()
        if str(self).startswith("MAP"):
            spelling = f"{plain.notation_help} The number at the end counts the states."
        elif not str(self).replace("/", "").rstrip("HV").isdecimal():
            spelling += " Letters pick out shapes, and a minus means every shape but those."
        spelling += {"H": " H is for hexagons.", "V": " V counts only the 4 that share a side."}.get(
            str(self)[-1], ""
        )
        return with_fading(plain, self.count)._replace(notation_help=spelling)

    def reason(self, around: Bitmap) -> str:
        if (own := around.item(around.size // 2)) > 1:
            return fading_reason(own, self.count)
        why = self.base.reason((around == 1).view(np.uint8)).replace("will die", "will start dying")
        sees_dying = any(around[1 + dy, 1 + dx] > 1 for dx, dy in self.neighbourhood.offsets)
        return why + " Dying neighbours do not count." * sees_dying

    def switches(self) -> tuple[Switch, ...]:
        return tuple(
            each._replace(flipped=self.of(each.flipped, self.count)) for each in self.base.switches()
        )

    @property
    def title(self) -> str:
        return str(self) if self.base.title == str(self.base) else f"{self.base.title}/{self.count}"


def with_fading(plain: Description, count: int, reach: int = 1) -> Description:
    """A two-state rule's description, once its squares take some steps to die."""
    cases = [case._replace(becomes=2) if case.state and not case.becomes else case for case in plain.cases]
    nothing = bytes((2 * reach + 1) ** 2 // 2)
    if count > 3:
        cases.append(Case("Fading", "Fades on, whatever is near", nothing + b"\2" + nothing, 3))
    gone = f"Empty {pluralise(count - 2, 'step')} after it began dying"
    cases.append(Case("Gone", gone, nothing + bytes([count - 1]) + nothing, 0))
    return plain._replace(
        summary=f"{plain.summary} {FADING}",
        cases=tuple(cases),
        update=f"{plain.update}; a live square that fails goes to state 2, and a dying one goes up by 1, "
        f"or from {count - 1} to 0",
        compared_with_life=f"{plain.compared_with_life.removeprefix('This is Life.')} {FADING}".strip(),
    )


def fading_states(count: int) -> tuple[State, ...]:
    names = ["dying"] if count == 3 else [f"dying {stage}" for stage in range(1, count - 1)]
    return (*TWO_STATES, *(State(name, is_alive=False) for name in names))


def aged(own: Bitmap, lives: Bitmap, count: int) -> Bitmap:
    """The next states, given which squares would live if none were dying."""
    stays = (own < 2).view(np.uint8) & lives
    ages = (own - np.uint8(1) < count - 2).view(np.uint8) > stays  # an empty square wraps round to 255
    after: Bitmap = (own + np.uint8(1)) * ages.view(np.uint8) + stays
    return after


def fading_reason(state: int, count: int) -> str:
    if state == count - 1:
        return "It is dying, so it will be empty, whatever is near it."
    return f"It is dying, so it will fade further, and be gone in {count - state} steps."
