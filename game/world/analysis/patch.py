"""A small pattern on the endless plane, one generation at a time, under any grid rule."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from ...base.geometry import Bitmap, Box, Point
from ..cells.cell_set import CellSet
from ..rules.rule import Rule


class Fingerprint(NamedTuple):
    shape: tuple[int, ...]
    squares: bytes
    is_packed: bool  # eight to a byte, as two states allow
    lit: int


class Patch(NamedTuple):
    """The squares that differ from the background, cut to their box.

    Only B0 makes the background any state but 0. That state is `lit`, and the bitmap is xor-ed with it.
    """

    x: int
    y: int
    bitmap: Bitmap
    lit: int = 0

    @classmethod
    def of(cls, cells: CellSet) -> Patch:
        box = cells.bounds
        return cls(box.x, box.y, cells.read(box)) if box else cls(0, 0, np.zeros((0, 0), np.uint8))

    @classmethod
    def from_fingerprint(cls, x: int, y: int, fingerprint: Fingerprint) -> Patch:
        (height, width), squares = fingerprint.shape, np.frombuffer(fingerprint.squares, np.uint8)
        squares = np.unpackbits(squares, count=height * width) if fingerprint.is_packed else squares
        return cls(x, y, squares.reshape(height, width), fingerprint.lit)

    @property
    def box(self) -> Box:
        return Box(self.x, self.y, self.bitmap.shape[1], self.bitmap.shape[0])

    @property
    def fingerprint(self) -> Fingerprint:
        """Equal for patches that differ only in place."""
        is_packed = bool(self.bitmap.max(initial=0) < 2)
        squares = np.packbits(self.bitmap) if is_packed else self.bitmap
        return Fingerprint(self.bitmap.shape, squares.tobytes(), is_packed, self.lit)

    @property
    def population(self) -> int:
        return int(np.count_nonzero(self.bitmap))

    def inside(self, box: Box) -> Patch:
        part = self.box.overlap(box) or self.box._replace(width=0, height=0)
        return Patch(part.x, part.y, self.bitmap[part.slices_in(self.box)], self.lit).trimmed()

    def state_at(self, x: int, y: int) -> int:
        """For a square in the box."""
        return self.bitmap.item(y - self.y, x - self.x)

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

    def stepped(self, rule: Rule) -> Patch:
        (height, width), reach = self.bitmap.shape, rule.neighbourhood.reach
        padded = np.zeros((height + 4 * reach, width + 4 * reach), np.uint8)
        padded[2 * reach : -2 * reach, 2 * reach : -2 * reach] = self.bitmap
        bitmap, lit = (
            rule.next(padded ^ np.uint8(self.lit) if self.lit else padded),
            _background_after(rule, self.lit),
        )
        return Patch(self.x - reach, self.y - reach, bitmap ^ np.uint8(lit) if lit else bitmap, lit).trimmed()


def evolution(patch: Patch, rule: Rule) -> Iterator[Patch]:
    """This generation and every later one."""
    while True:
        yield patch
        patch = patch.stepped(rule)


@cache
def _background_after(rule: Rule, lit: int) -> int:
    side = 2 * rule.neighbourhood.reach + 1
    return int(rule.next(np.full((side, side), lit, np.uint8)).item())
