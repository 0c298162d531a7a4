"""A small pattern on the endless plane, held as a plain array and stepped by `Rule.next`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from ...base.geometry import Bitmap, Box, Point, reframed
from ..cells.cell_set import CellSet
from ..rules.rule import Rule


class Fingerprint(NamedTuple):
    """A patch's contents without its position, in a form that can be hashed and compared."""

    shape: tuple[int, ...]
    data: bytes
    is_packed: bool  # Two states are packed eight cells to a byte.
    background: int


class Patch(NamedTuple):
    """The cells that differ from the background, cut to their bounding box.

    The background is the state of empty space. Only a rule with B0 makes it other than 0, and the bitmap is
    then XORed with it.
    """

    x: int
    y: int
    bitmap: Bitmap
    background: int = 0

    @classmethod
    def of(cls, cells: CellSet) -> Patch:
        box = cells.bounds
        return cls(box.x, box.y, cells.read(box)) if box else cls(0, 0, np.zeros((0, 0), np.uint8))

    @classmethod
    def from_points(cls, points: Iterable[Point]) -> Patch:
        return cls.of(CellSet.from_points(points))

    @classmethod
    def from_fingerprint(cls, x: int, y: int, fingerprint: Fingerprint) -> Patch:
        (height, width), data = fingerprint.shape, np.frombuffer(fingerprint.data, np.uint8)
        data = np.unpackbits(data, count=height * width) if fingerprint.is_packed else data
        return cls(x, y, data.reshape(height, width), fingerprint.background)

    @property
    def box(self) -> Box:
        return Box(self.x, self.y, self.bitmap.shape[1], self.bitmap.shape[0])

    @property
    def fingerprint(self) -> Fingerprint:
        is_packed = bool(self.bitmap.max(initial=0) < 2)
        data = np.packbits(self.bitmap) if is_packed else self.bitmap
        return Fingerprint(self.bitmap.shape, data.tobytes(), is_packed, self.background)

    @property
    def population(self) -> int:
        return int(np.count_nonzero(self.bitmap))

    def read(self, box: Box) -> Bitmap:
        return reframed(self.bitmap, self.box, box)

    def inside(self, box: Box) -> Patch:
        part = self.box.overlap(box) or self.box._replace(width=0, height=0)
        return Patch(part.x, part.y, self.bitmap[part.slices_in(self.box)], self.background).trimmed()

    def state_at(self, x: int, y: int) -> int:
        """Return the state of a cell that lies in the box."""
        return self.bitmap.item(y - self.y, x - self.x)

    def points(self) -> set[Point]:
        ys, xs = np.nonzero(self.bitmap)
        return {(self.x + x, self.y + y) for x, y in zip(xs.tolist(), ys.tolist(), strict=True)}

    def trimmed(self) -> Patch:
        rows, columns = np.flatnonzero(self.bitmap.any(axis=1)), np.flatnonzero(self.bitmap.any(axis=0))
        if not len(rows):
            return Patch(0, 0, self.bitmap[:0, :0], self.background)
        top, left = int(rows[0]), int(columns[0])
        bitmap = self.bitmap[top : rows[-1] + 1, left : columns[-1] + 1]
        return Patch(self.x + left, self.y + top, bitmap, self.background)

    def stepped(self, rule: Rule) -> Patch:
        (height, width), reach = self.bitmap.shape, rule.neighbourhood.reach
        padded = np.zeros((height + 4 * reach, width + 4 * reach), np.uint8)
        padded[2 * reach : -2 * reach, 2 * reach : -2 * reach] = self.bitmap
        bitmap = rule.next(padded ^ np.uint8(self.background) if self.background else padded)
        background = _background_after(rule, self.background)
        bitmap = bitmap ^ np.uint8(background) if background else bitmap
        return Patch(self.x - reach, self.y - reach, bitmap, background).trimmed()


def evolution(patch: Patch, rule: Rule) -> Iterator[Patch]:
    """Yield this generation and every later one."""
    while True:
        yield patch
        patch = patch.stepped(rule)


@cache
def _background_after(rule: Rule, background: int) -> int:
    side = 2 * rule.neighbourhood.reach + 1
    return int(rule.next(np.full((side, side), background, np.uint8)).item())
