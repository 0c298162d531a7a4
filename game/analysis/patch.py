"""A small pattern on the endless plane, one generation at a time, under any grid rule."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from game.base.geometry import Bitmap, Box, Point
from game.cells.cell_set import CellSet
from game.rules.rule import TotalisticRule

Fingerprint = tuple[tuple[int, ...], bytes, bool]


class Patch(NamedTuple):
    """The squares that differ from the background, cut to their box. Only B0 makes a `lit` background."""

    x: int
    y: int
    bitmap: Bitmap
    lit: bool = False

    @classmethod
    def of(cls, cells: CellSet) -> Patch:
        box = cells.bounds
        return cls(box.x, box.y, cells.read(box)) if box else cls(0, 0, np.zeros((0, 0), np.uint8))

    @property
    def box(self) -> Box:
        return Box(self.x, self.y, self.bitmap.shape[1], self.bitmap.shape[0])

    @property
    def fingerprint(self) -> Fingerprint:
        """Equal for patches that differ only in place."""
        return self.bitmap.shape, np.packbits(self.bitmap).tobytes(), self.lit

    @property
    def population(self) -> int:
        return int(np.count_nonzero(self.bitmap))

    def inside(self, box: Box) -> Patch:
        part = self.box.overlap(box) or self.box._replace(width=0, height=0)
        return Patch(part.x, part.y, self.bitmap[part.within(self.box)], self.lit).trimmed()

    def points(self) -> set[Point]:
        ys, xs = np.nonzero(self.bitmap)
        return {(self.x + x, self.y + y) for x, y in zip(xs.tolist(), ys.tolist(), strict=True)}

    def trimmed(self) -> Patch:
        rows, columns = np.flatnonzero(self.bitmap.any(axis=1)), np.flatnonzero(self.bitmap.any(axis=0))
        if not len(rows):
            return Patch(0, 0, self.bitmap[:0, :0], self.lit)
        top, left = int(rows[0]), int(columns[0])
        return Patch(
            self.x + left, self.y + top, self.bitmap[top : rows[-1] + 1, left : columns[-1] + 1], self.lit
        )

    def stepped(self, rule: TotalisticRule) -> Patch:
        table, lit = _table(rule, self.lit)
        height, width = self.bitmap.shape
        padded = np.zeros((height + 4, width + 4), np.uint8)
        padded[2:-2, 2:-2] = self.bitmap
        columns = padded[:-2] + padded[1:-1] + padded[2:]
        cases = columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:] + padded[1:-1, 1:-1] * np.uint8(8)
        bitmap = np.frombuffer(cases.tobytes().translate(table), np.uint8).reshape(cases.shape)
        return Patch(self.x - 1, self.y - 1, bitmap, lit).trimmed()


def evolution(patch: Patch, rule: TotalisticRule) -> Iterator[Patch]:
    """This generation and every later one."""
    while True:
        yield patch
        patch = patch.stepped(rule)


@cache
def _table(rule: TotalisticRule, lit: bool) -> tuple[bytes, bool]:
    """For each case, whether a square will differ from the background; and the next background."""
    lit_next = rule.lives(lit, 8 * lit)
    cases = (
        rule.lives(differs != lit, 8 - count if lit else count) != lit_next
        for differs in (False, True)
        for count in range(9)
    )
    return bytes(cases).ljust(256, b"\0"), lit_next
