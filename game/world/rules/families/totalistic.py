"""Totalistic rules, such as Life, in which only the number of live neighbours matters. Written B3/S23.

An H at the end counts six neighbours, as on hexagons, and a V only the four that share a side.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from ....base.errors import LifeglowError
from ....base.geometry import ORIENTATIONS, Bitmap, Orientation
from ..circuit import ABOVE, BELOW, HERE, Circuit, Netlist
from ..neighbourhood import HEXAGONAL, MOORE, VON_NEUMANN, Neighbourhood
from ..rule import Description, Rule, Switch
from ..truth_table import MIDDLE, TruthTable, entry_of, make_truth_table, step_by_table, symmetries_of
from .wording import (
    LIFE_BIRTH,
    LIFE_SURVIVAL,
    ROW_LABELS,
    count_switch,
    describe_counting_rule,
    explain_counting_rule,
)

SUFFIXES = {MOORE: "", HEXAGONAL: "H", VON_NEUMANN: "V"}
# In these spellings, X stands for the birth part and Y for the survival part.
_FULL_SPELLINGS = "bX[/_]?sY", "sY[/_]?bX", "Y/X", "bX/Y", "X/sY", "sY/X", "Y/bX"
# Golly takes these too. They could be the names of rule files, so they must use only real letters.
_SHORT_SPELLINGS = "bX_Y", "X_sY", "sY_X", "Y_bX", "Y_X", "YbX", "XsY"
_SHORT_SPELLING_LETTERS = re.compile(r"(?=.*[0-9])[-_0-9bsaceijknqrtwyzomp]+")


def split_notation(notation: str, part: str = "[0-9]*") -> tuple[str, str] | None:
    """Return the birth part and the survival part, each of which matches the regular expression `part`."""
    could_be_short = _SHORT_SPELLING_LETTERS.fullmatch(notation)
    for spelling in _FULL_SPELLINGS + (_SHORT_SPELLINGS if could_be_short else ()):
        expression = spelling.replace("X", f"(?P<birth>{part})").replace("Y", f"(?P<survival>{part})")
        if match := re.fullmatch(expression, notation):
            return match["birth"], match["survival"]
    return None


def is_short_spelling(text: str) -> bool:
    """Return whether the text has no slash and lacks a B or an S, as B3, 23b3 and S23History do."""
    notation = re.sub(r"^g[0-9]+|(g[0-9]+)?[hv]?(history|super)?$", "", text.lower())
    return bool(_SHORT_SPELLING_LETTERS.fullmatch(notation)) and not {"b", "s"} <= set(notation)


@dataclass(frozen=True)
class TotalisticRule(Rule):
    """The numbers of live neighbours with which an empty cell is born and a live one survives."""

    birth: frozenset[int]
    survival: frozenset[int]
    counted: Neighbourhood = MOORE

    @classmethod
    def of(
        cls, birth: Iterable[int], survival: Iterable[int], neighbourhood: Neighbourhood = MOORE
    ) -> TotalisticRule:
        return cls(frozenset(birth), frozenset(survival), neighbourhood)

    @classmethod
    def parse(cls, notation: str) -> TotalisticRule | None:
        for neighbourhood, suffix in SUFFIXES.items():
            if parts := split_notation(notation.removesuffix(suffix.lower())):
                birth, survival = (parse_counts(part, neighbourhood) for part in parts)
                return cls(birth, survival, neighbourhood)
        return None

    def __str__(self) -> str:
        birth, survival = ("".join(map(str, sorted(counts))) for counts in (self.birth, self.survival))
        return f"B{birth}/S{survival}{SUFFIXES[self.counted]}"

    @property
    def neighbourhood(self) -> Neighbourhood:
        return self.counted

    @property
    def symmetries(self) -> tuple[Orientation, ...]:
        return symmetries_of(self.truth_table) if self.counted.is_hexagonal else ORIENTATIONS

    @cached_property
    def truth_table(self) -> TruthTable:
        mask = entry_of(self.counted.offsets)
        return make_truth_table(lambda entry: self.lives(bool(entry & MIDDLE), (entry & mask).bit_count()))

    @property
    def fills_empty_space(self) -> bool:
        return 0 in self.birth

    @property
    def prebuilt_circuit(self) -> Circuit | None:
        return counting_circuit(self.birth, self.survival) if self.counted == MOORE else None

    def lives(self, alive: bool, neighbours: int) -> bool:
        return neighbours in (self.survival if alive else self.birth)

    def next(self, padded: Bitmap) -> Bitmap:
        if len(self.counted.offsets) < 8:
            return step_by_table(self.truth_table, padded)
        columns = padded[:-2] + padded[1:-1] + padded[2:]
        cases = columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:] + padded[1:-1, 1:-1] * np.uint8(8)
        return np.frombuffer(cases.tobytes().translate(self._table), np.uint8).reshape(cases.shape)

    def describe(self) -> Description:
        return describe_counting_rule(self.birth, self.survival, self.counted)

    def reason(self, around: Bitmap) -> str:
        neighbours = sum(around.item(1 + dy, 1 + dx) for dx, dy in self.counted.offsets)
        return explain_counting_rule(self.birth, self.survival, bool(around[1, 1]), neighbours)

    def switches(self) -> tuple[Switch, ...]:
        def switch(is_alive: bool, count: int) -> Switch:
            if is_alive:
                flipped = replace(self, survival=self.survival ^ {count})
            else:
                flipped = replace(self, birth=self.birth ^ {count})
            return count_switch(ROW_LABELS[is_alive], count, self.lives(is_alive, count), 1, flipped)

        counts = range(len(self.counted.offsets) + 1)
        return tuple(switch(is_alive, count) for is_alive in (False, True) for count in counts)

    @cached_property
    def _table(self) -> bytes:
        """The outcomes, indexed by the number of live neighbours plus 9 for a live cell."""
        return bytes(self.lives(case >= 9, case % 9) for case in range(18)).ljust(256, b"\0")


CONWAY = TotalisticRule(LIFE_BIRTH, LIFE_SURVIVAL)


def parse_counts(digits: str, neighbourhood: Neighbourhood) -> frozenset[int]:
    if (highest := int(max(digits, default=0))) > (size := len(neighbourhood.offsets)):
        article = "an" if highest == 8 else "a"
        raise LifeglowError(f"it has {article} {highest}, and a square has only {size} neighbours")
    for digit in digits:
        if digits.count(digit) > 1:
            raise LifeglowError(f"it has {digit} twice in one list")
    return frozenset(map(int, digits))


@lru_cache(maxsize=512)
def counting_circuit(birth: frozenset[int], survival: frozenset[int]) -> Circuit:
    """Return the circuit for a totalistic rule with eight neighbours.

    Full adders count the neighbours as ones + 2·pairs, with pairs from 0 to 4. For each number of pairs the
    rule is a function of just `ones` and the cell itself, and exclusive-or chooses among those five
    functions. Constants fold away, so Life takes 19 gates and no rule takes twice that.
    """
    net = Netlist()
    ends_low, ends_high = net.xor(ABOVE, BELOW), net.both(ABOVE, BELOW)
    column_low, column_high = net.xor(ends_low, HERE), net.either(ends_high, net.both(ends_low, HERE))
    ones, carry, _ = net.add_sides(column_low, ends_low)
    twos, fours, mixed = net.add_sides(column_high, ends_high)

    # The number of pairs is carry + twos + 2·fours.
    doubled = net.both(carry, twos)
    is_odd, is_two_or_more = net.xor(carry, twos), net.either(doubled, fours)
    is_four = net.both(doubled, fours)
    outcomes = [_outcomes_with(birth, survival, pairs) for pairs in range(5)]

    def function(table: int) -> int:
        return net.function_of(ones, HERE, table)

    if_odd = function(outcomes[0] ^ outcomes[1])
    if outcomes[2] == outcomes[3]:
        # This holds in Life. An odd number of pairs is 1 when `mixed` and `carry` differ.
        if_odd = net.both(if_odd, net.xor(mixed, carry))
    else:
        if_three = function(outcomes[0] ^ outcomes[1] ^ outcomes[2] ^ outcomes[3])
        if_odd = net.xor(if_odd, net.both(fours, if_three))
    result = net.xor(function(outcomes[0]), net.both(is_odd, if_odd))
    result = net.xor(result, net.both(is_two_or_more, function(outcomes[0] ^ outcomes[2])))
    # Four pairs leave no room for a ninth neighbour, so only the table's cases without `ones` matter.
    if_four = (outcomes[2] ^ outcomes[4]) & 0b0101
    return net.gates_for(net.xor(result, net.both(is_four, function(if_four * 3))))


def _outcomes_with(birth: frozenset[int], survival: frozenset[int], pairs: int) -> int:
    """Return a 4-bit table for that many pairs, in which bit (ones + 2·alive) is set if the cell lives."""
    return sum((2 * pairs + case % 2 in (survival if case >= 2 else birth)) << case for case in range(4))
