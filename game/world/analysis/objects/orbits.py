"""What a few cells do with the plane to themselves, run as one big integer and remembered by shape."""

from __future__ import annotations

import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Set
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import gcd
from typing import NamedTuple

import numpy as np

from ....base.geometry import Box, Point
from ....base.grid import Edge, Grid
from ...cells.blocks import Blocks
from ...cells.cell_set import CellSet
from ...rules.abilities import plane_circuit
from ...rules.circuit import Op
from ...rules.rule import Rule

MAX_PERIOD = 1024
_WIDEST = 600
_MARGIN = 24  # a shape that strays further than this within its period is given up on,
_SWELLING = 16  # unless it has moved as a whole, and grown by no more than this

Shape = frozenset[Point]


def box_of(points: Set[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box.spanning((min(xs), min(ys)), (max(xs), max(ys)))


@dataclass(frozen=True, eq=False)
class Orbit:
    """The phases of a shape that comes back, moved by (dx, dy)."""

    phases: tuple[Shape, ...]
    dx: int
    dy: int

    @cached_property
    def period(self) -> int:
        return len(self.phases)

    @cached_property
    def moves(self) -> bool:
        return bool(self.dx or self.dy)

    @cached_property
    def velocity(self) -> tuple[int, int, int]:
        """Squares across, squares down and generations, in lowest terms."""
        common = gcd(self.dx, self.dy, self.period)
        return self.dx // common, self.dy // common, self.period // common

    @cached_property
    def envelope(self) -> Shape:
        return frozenset().union(*self.phases)

    @cached_property
    def box(self) -> Box:
        """Round all its phases."""
        return box_of(self.envelope)


class Body(NamedTuple):
    """An orbit at a place."""

    orbit: Orbit
    x: int
    y: int

    def at(self, generations: int = 0) -> set[Point]:
        """Its cells so many generations later, or earlier."""
        laps, phase = divmod(generations, self.orbit.period)
        left, top = self.x + laps * self.orbit.dx, self.y + laps * self.orbit.dy
        return {(left + x, top + y) for x, y in self.orbit.phases[phase]}

    def moved(self, dx: int, dy: int) -> Body:
        return Body(self.orbit, self.x + dx, self.y + dy)


class BodyGroup:
    """Many bodies on a grid, gathered by orbit so that all their cells are quick to give."""

    def __init__(self, bodies: Iterable[Body], grid: Grid) -> None:
        places = defaultdict(list)
        for orbit, x, y in bodies:
            places[orbit].append((x, y))
        self._places = {orbit: np.array(each, np.int64)[:, None] for orbit, each in places.items()}
        self._grid = grid

    def at(self, generations: int = 0) -> CellSet:
        """Their cells so many generations later, or earlier."""
        cells = [np.zeros((0, 2), np.int64)]
        for orbit, places in self._places.items():
            shape = Body(orbit, 0, 0).at(generations)
            if self._grid.edge is Edge.WRAPS:  # a period round a torus can outgrow numpy's integers
                shape = set(map(self._grid.wrapped, shape))
            cells.append((places + np.array(list(shape))).reshape(-1, 2))
        xs, ys = np.concatenate(cells).T
        if self._grid.edge is Edge.WRAPS:
            xs, ys = self._grid.wrap_coordinates(xs, ys)
        return CellSet(Blocks.from_coordinates(xs, ys))


def body_of(points: Set[Point], rule: Rule, longest: int = MAX_PERIOD) -> Body | None:
    """None unless the cells are seen to come back exactly. The rule must be without B0."""
    left, top, width, height = box_of(points)
    if max(width, height) > _WIDEST:
        return None
    shape = frozenset((x - left, y - top) for x, y in points)
    orbit = (_remembered_orbit if len(shape) <= 100 else _orbit)(shape, rule, longest)
    return Body(orbit, left, top) if orbit else None


def _orbit(shape: Shape, rule: Rule, longest: int) -> Orbit | None:
    _, _, width, height = box_of(shape).grown(_MARGIN)
    row = (1 << width) - 1
    sides = ((1 << width * height) - 1) // row * (1 | 1 << width - 1)
    rim = sides | row | row << width * (height - 1)
    step = _stepper(rule, width)
    digits = bytearray(b"0" * (width * height))
    for x, y in shape:
        digits[~((y + _MARGIN) * width + x + _MARGIN)] = ord("1")
    bits = int(digits, 2)
    history: dict[int, tuple[int, int, int]] = {}  # from a phase without its position to it and its frame's
    left = top = 0
    while bits and len(history) <= longest:
        if bits & rim:  # a ship that goes far in one period, as at the speed of light, is followed
            box = box_of(_shape(bits, width))
            if box.width > width - 2 * _MARGIN + _SWELLING or box.height > height - 2 * _MARGIN + _SWELLING:
                return None
            dx, dy = box.x + _MARGIN - (width - box.width) // 2, box.y + _MARGIN - (height - box.height) // 2
            distance = dy * width + dx
            bits, left, top = bits >> distance if distance > 0 else bits << -distance, left + dx, top + dy
        key = bits >> (bits & -bits).bit_length() - 1
        if key in history:
            if key != next(iter(history)):
                return None
            now = _shape(bits, width, left, top)
            dx, dy, _, _ = box_of(now)
            if {(x - dx, y - dy) for x, y in now} != shape:
                return None
            return Orbit(tuple(_shape(phase, width, x, y) for phase, x, y in history.values()), dx, dy)
        history[key] = bits, left, top
        bits = step(bits)
    return None


_remembered_orbit = lru_cache(maxsize=8192)(_orbit)


def _shape(bits: int, width: int, left: int = 0, top: int = 0) -> Shape:
    digits, points = f"{bits:b}"[::-1], []
    index = -1
    while (index := digits.find("1", index + 1)) >= 0:
        points.append((left + index % width - _MARGIN, top + index // width - _MARGIN))
    return frozenset(points)


@lru_cache(maxsize=256)
def _stepper(rule: Rule, width: int) -> Callable[[int], int]:
    operations: dict[Op, Callable[[int, int], int]] = {
        Op.AND: operator.and_,
        Op.OR: operator.or_,
        Op.XOR: operator.xor,
        Op.NOT: lambda a, _: ~a,
        Op.LEFT: lambda a, _: a << 1,
        Op.RIGHT: lambda a, _: a >> 1,
    }
    gates = [(operations[gate.op], gate.a, gate.b) for gate in plane_circuit(rule)]

    def step(bits: int) -> int:
        wires = [bits << width, bits, bits >> width]
        for operation, a, b in gates:
            wires.append(operation(wires[a], wires[b]))
        return wires[-1]

    return step
