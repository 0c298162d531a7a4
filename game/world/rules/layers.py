"""A rule with more states as bitwise gates. Each state is a few bits, and each bit lies in its own layer."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from .circuit import Circuit, Op


class Bit:
    """One bit of every square at once. The operators build up a formula for an engine to run."""

    def __and__(self, other: Bit) -> Bit:
        return Combined(Op.AND, (self, other))

    def __or__(self, other: Bit) -> Bit:
        return Combined(Op.OR, (self, other))

    def __xor__(self, other: Bit) -> Bit:
        return Combined(Op.XOR, (self, other))

    def __invert__(self) -> Bit:
        return Combined(Op.NOT, (self,))


@dataclass(frozen=True)
class CodeBit(Bit):
    """That bit of the square's code."""

    index: int


@dataclass(frozen=True, eq=False)
class Decided(Bit):
    """What a two-state rule makes of one layer. Only this sees a square's neighbours."""

    circuit: Circuit
    layer: CodeBit


@dataclass(frozen=True, eq=False)
class Combined(Bit):
    op: Op
    operands: tuple[Bit, ...]


class Layering(NamedTuple):
    """State 0 has the code 0, and layer 0 is set in every other state."""

    codes: tuple[int, ...]  # by state
    after: tuple[Bit, ...]  # each layer, one generation on
