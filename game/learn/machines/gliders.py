"""A glider as a lane and a time."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from ...base.geometry import Box, Point
from ...world.analysis.bit_field import BitField
from ...world.rules.life import LIFE

BEAT = 30  # steps from one glider of a stream to the next
HEADINGS = {"se": (1, 1), "sw": (-1, 1), "nw": (-1, -1), "ne": (1, -1)}  # clockwise
BENCH = BitField(Box.centred(88, 88), LIFE)  # where parts are measured

_SOUTH_EAST = ((0, -1), (1, 0), (-1, 1), (0, 1), (1, 1))


class Glide(NamedTuple):
    """At `time` the glider is round (x, y), in the phase that `cells` gives."""

    heading: Point
    x: int
    y: int
    time: int = 0

    @property
    def place(self) -> Point:
        return self.x, self.y

    @property
    def cells(self) -> list[Point]:
        return [(self.x + x * self.heading[0], self.y + y * self.heading[1]) for x, y in _SOUTH_EAST]

    def on(self, squares: int) -> Glide:
        dx, dy = self.heading
        return Glide(self.heading, self.x + squares * dx, self.y + squares * dy, self.time + 4 * squares)

    def moved(self, dx: int, dy: int, later: int = 0) -> Glide:
        return Glide(self.heading, self.x + dx, self.y + dy, self.time + later)

    def aside(self, x: int, y: int) -> int:
        """How many lanes away a square is."""
        return (x - self.x) * self.heading[1] - (y - self.y) * self.heading[0]

    def ahead(self, x: int, y: int) -> int:
        """How many squares the glider must fly to draw level with a square."""
        return ((x - self.x) * self.heading[0] + (y - self.y) * self.heading[1]) // 2


def glide_of(cells: Collection[Point], time: int = 0) -> Glide | None:
    """None unless the cells, which lie on the bench, are one glider."""
    bits = BENCH.of(cells)
    for later in range(4):
        if bits.bit_count() != len(_SOUTH_EAST):
            break
        x, y = (int(each // 1) for each in BENCH.middle(bits))
        for heading in HEADINGS.values():
            if BENCH.of((glide := Glide(heading, x, y, time + later)).cells) == bits:
                return glide
        bits = BENCH.step(bits)
    return None
