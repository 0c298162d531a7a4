"""A small walled board as one integer, which steps in microseconds and is copied for nothing."""

import operator
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...base.geometry import Bitmap, Box, Point
from ..rules.abilities import plane_circuit
from ..rules.circuit import Op
from ..rules.rule import Rule


class BitField:
    """The geometry and the rule. The cells are plain integers, so `|`, `&` and `==` work on them."""

    def __init__(self, box: Box, rule: Rule) -> None:
        self.box, self.rule = box, rule
        self._stride = box.width + 1  # an empty column keeps the rows apart
        self.everything = self.area(box)
        ones = (1 << self._stride * (box.height + 2)) - 1
        operations: dict[Op, Callable[[int, int], int]] = {
            Op.AND: operator.and_,
            Op.OR: operator.or_,
            Op.XOR: operator.xor,
            Op.NOT: lambda a, _: a ^ ones,
            Op.LEFT: lambda a, _: a << 1,
            Op.RIGHT: lambda a, _: a >> 1,
        }
        self._gates = [(operations[gate.op], gate.a, gate.b) for gate in plane_circuit(rule)]

    def step(self, cells: int) -> int:
        wires = [cells << self._stride, cells, cells >> self._stride]
        for operation, a, b in self._gates:
            wires.append(operation(wires[a], wires[b]))
        return wires[-1] & self.everything

    def after(self, cells: int, generations: int) -> int:
        for _ in range(generations):
            cells = cells and self.step(cells)
        return cells

    def frames(self, cells: int) -> Iterator[int]:
        """This generation and every later one."""
        while True:
            yield cells
            cells = self.step(cells)

    def apply_to_bitmap(self, bitmap: Bitmap, box: Box) -> int:
        """The bitmap shows `box`. What is off the board is left out."""
        rows = np.zeros((self.box.height, self._stride), np.uint8)
        if part := box.overlap(self.box):
            rows[part.slices_in(self.box)] = bitmap[part.slices_in(box)]
        return int.from_bytes(np.packbits(rows, bitorder="little").tobytes(), "little")

    def of(self, points: Iterable[Point]) -> int:
        """Those off the board are left out."""
        return sum({1 << self._place(x, y) for x, y in points if self.box.contains(x, y)})

    def area(self, box: Box) -> int:
        if (part := box.overlap(self.box)) is None:
            return 0
        rows, count = (1 << part.width) - 1, 1
        while count < part.height:
            more = min(count, part.height - count)
            rows, count = rows | rows << more * self._stride, count + more
        return rows << self._place(part.x, part.y)

    def moved(self, cells: int, dx: int, dy: int) -> int:
        """They must stay between the side walls."""
        distance = dy * self._stride + dx
        return cells << distance if distance >= 0 else cells >> -distance

    def grown(self, cells: int, reach: int = 1) -> int:
        for _ in range(reach):
            cells |= cells << 1 | cells >> 1
            cells = (cells | cells << self._stride | cells >> self._stride) & self.everything
        return cells

    def flooded(self, seeds: int, cells: int, reach: int = 2) -> int:
        """Those of the cells that a chain of steps of at most `reach` joins to the seeds."""
        found = self.grown(seeds, reach) & cells
        while (more := self.grown(found, reach) & cells) != found:
            found = more
        return found

    def groups(self, cells: int, reach: int = 2) -> Iterator[int]:
        while cells:
            yield (group := self.flooded(cells & -cells, cells, reach))
            cells ^= group

    def points(self, cells: int) -> list[Point]:
        found = []
        while cells:
            y, x = divmod((lowest := cells & -cells).bit_length() - 1, self._stride)
            found.append((x + self.box.x, y + self.box.y))
            cells ^= lowest
        return found

    def middle(self, cells: int) -> tuple[float, float]:
        """In a picture, where square (x, y) covers x to x + 1."""
        xs, ys = zip(*self.points(cells), strict=True)
        return (min(xs) + max(xs) + 1) / 2, (min(ys) + max(ys) + 1) / 2

    def bitmap(self, cells: int, view: Box) -> Bitmap:
        count = self._stride * self.box.height
        octets = np.frombuffer(cells.to_bytes(-(-count // 8), "little"), np.uint8)
        rows = np.unpackbits(octets, count=count, bitorder="little").reshape(-1, self._stride)
        return rows[view.slices_in(self.box)]

    def _place(self, x: int, y: int) -> int:
        return (y - self.box.y) * self._stride + x - self.box.x


class WrappedField(BitField):
    """A torus. It only steps: nothing else knows of the wrap."""

    def __init__(self, room: Box, rule: Rule) -> None:
        super().__init__(room.grown(1), rule)
        self._room = self.area(room)
        x, y, width, height = self.box
        columns = [self.area(Box(edge, y, 1, height)) for edge in (room.x, room.right - 1)]
        rows = [self.area(Box(x, edge, width, 1)) for edge in (room.y, room.bottom - 1)]
        self._seams = (columns, room.width), (rows, room.height * self._stride)

    def step(self, cells: int) -> int:
        for (first, last), distance in self._seams:
            cells |= (cells & first) << distance | (cells & last) >> distance
        return super().step(cells) & self._room


class Contact(NamedTuple):
    """The last generation at which a ship and the board have not yet changed each other."""

    generation: int
    ship: int
    board: int


def first_touch(field: BitField, ship: Iterable[int], board: Iterable[int], since: int = 0) -> Contact | None:
    """Given the frames of each alone, from generation `since`. None if either runs out first."""
    for generation, (now, then) in enumerate(pairwise(zip(ship, board, strict=False)), since):
        if field.step(now[0] | now[1]) != then[0] | then[1]:
            return Contact(generation, *now)
    return None
