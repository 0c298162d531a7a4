"""Finds what a few cells do with the plane to themselves.

An orbit is the phases of a shape that comes back, and a body is an orbit at a position. A shape is run as one
big integer, and its orbit is cached.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Set
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import gcd
from typing import NamedTuple

import numpy as np

from ....base.geometry import Box, Point
from ....base.grid import Edge, Grid
from ...cells.blocks import Blocks
from ...cells.cell_set import CellSet
from ...engines.integer import integer_stepper
from ...rules.rule import Rule

MAX_PERIOD = 1024
_MAX_SIDE = 600
# A shape is given up if it strays past the margin, unless it moved as a whole and grew only this much.
_MARGIN, _MAX_GROWTH = 24, 16

Shape = frozenset[Point]


def box_of(points: Set[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box.spanning((min(xs), min(ys)), (max(xs), max(ys)))


def at_origin(points: Set[Point]) -> Shape:
    left, top, _, _ = box_of(points)
    return frozenset((x - left, y - top) for x, y in points)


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
        """The cells across, the cells down and the generations, in lowest terms."""
        common = gcd(self.dx, self.dy, self.period)
        return self.dx // common, self.dy // common, self.period // common

    @cached_property
    def envelope(self) -> Shape:
        """Every cell that is alive in some phase."""
        return frozenset().union(*self.phases)

    @cached_property
    def box(self) -> Box:
        """The box round all its phases."""
        return box_of(self.envelope)


class Body(NamedTuple):
    """An orbit at a position."""

    orbit: Orbit
    x: int
    y: int

    def at(self, generations: int = 0) -> set[Point]:
        """Return its cells so many generations later, or earlier if the number is negative."""
        periods, phase = divmod(generations, self.orbit.period)
        left, top = self.x + periods * self.orbit.dx, self.y + periods * self.orbit.dy
        return {(left + x, top + y) for x, y in self.orbit.phases[phase]}

    def moved(self, dx: int, dy: int) -> Body:
        return Body(self.orbit, self.x + dx, self.y + dy)


class BodyGroup:
    """Many bodies on a grid, grouped by orbit so that all their cells are quick to compute."""

    def __init__(self, bodies: Iterable[Body], grid: Grid) -> None:
        positions = defaultdict(list)
        for orbit, x, y in bodies:
            positions[orbit].append((x, y))
        self._positions = {orbit: np.array(each, np.int64)[:, None] for orbit, each in positions.items()}
        self._grid = grid

    def at(self, generations: int = 0) -> CellSet:
        """Return their cells so many generations later, or earlier if the number is negative."""
        cells = [np.zeros((0, 2), np.int64)]
        for orbit, positions in self._positions.items():
            shape = Body(orbit, 0, 0).at(generations)
            # A period round a torus can overflow numpy's integers.
            if self._grid.edge is Edge.WRAPS:
                shape = set(map(self._grid.wrapped, shape))
            cells.append((positions + np.array(list(shape))).reshape(-1, 2))
        xs, ys = np.concatenate(cells).T
        if self._grid.edge is Edge.WRAPS:
            xs, ys = self._grid.wrap_coordinates(xs, ys)
        return CellSet(Blocks.from_coordinates(xs, ys))


def body_of(points: Set[Point], rule: Rule, max_period: int = MAX_PERIOD) -> Body | None:
    """Return the cells as a body, or None unless they come back exactly. The rule must not have B0."""
    left, top, width, height = box_of(points)
    if max(width, height) > _MAX_SIDE:
        return None
    shape = frozenset((x - left, y - top) for x, y in points)
    orbit = (_cached_orbit if len(shape) <= 100 else _orbit)(shape, rule, max_period)
    return Body(orbit, left, top) if orbit else None


def _orbit(shape: Shape, rule: Rule, max_period: int) -> Orbit | None:
    margin = min(_MARGIN, max_period + 2)  # A short run cannot reach the rim, and a small board is quicker.
    _, _, width, height = box_of(shape).grown(margin)
    row = (1 << width) - 1
    sides = ((1 << width * height) - 1) // row * (1 | 1 << width - 1)
    rim = sides | row | row << width * (height - 1)
    step = integer_stepper(rule, width)
    digits = bytearray(b"0" * (width * height))
    for x, y in shape:
        digits[~((y + margin) * width + x + margin)] = ord("1")
    bits = int(digits, 2)
    # This maps each phase, without its position, to its bits and the position of its frame.
    history: dict[int, tuple[int, int, int]] = {}
    left = top = -margin
    while bits and len(history) <= max_period:
        # Follow a ship that goes far in one period, as it does at the speed of light.
        if bits & rim:
            box = box_of(_unpack(bits, width, 0, 0))
            if max(box.width - width, box.height - height) + 2 * margin > _MAX_GROWTH:
                return None
            dx, dy = box.x - (width - box.width) // 2, box.y - (height - box.height) // 2
            distance = dy * width + dx
            bits, left, top = bits >> distance if distance > 0 else bits << -distance, left + dx, top + dy
        key = bits >> (bits & -bits).bit_length() - 1
        if key in history:
            if key != next(iter(history)):
                return None
            now = _unpack(bits, width, left, top)
            dx, dy, _, _ = box_of(now)
            if {(x - dx, y - dy) for x, y in now} != shape:
                return None
            return Orbit(tuple(_unpack(phase, width, x, y) for phase, x, y in history.values()), dx, dy)
        history[key] = bits, left, top
        bits = step(bits)
    return None


_cached_orbit = lru_cache(maxsize=8192)(_orbit)


def _unpack(bits: int, width: int, left: int, top: int) -> Shape:
    digits, points = f"{bits:b}"[::-1], []
    index = -1
    while (index := digits.find("1", index + 1)) >= 0:
        points.append((left + index % width, top + index // width))
    return frozenset(points)
