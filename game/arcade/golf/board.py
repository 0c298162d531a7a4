"""The green, the lanes that cross it, and the objects that lie on it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from ...base.geometry import ORIENTATIONS, Box, Point
from ...world.analysis.bit_field import BitField
from ...world.analysis.gliders import HEADINGS, Glider, Heading
from ...world.rules.rule import Rule

VIEW = Box(0, 0, 52, 32)
GREEN = VIEW.grown(-4)  # the glider waits in the rough round it

_OUT_OF_SIGHT = 10  # squares that are run beyond the view


@cache
def field_for(rule: Rule) -> BitField:
    return BitField(VIEW.grown(_OUT_OF_SIGHT), rule)


@cache
def lanes_across_green(heading: Heading) -> range:
    ends = [x - heading.slope * y for x in (GREEN.x, GREEN.right - 1) for y in (GREEN.y, GREEN.bottom - 1)]
    return range(min(ends), max(ends) + 1)


class Shot(NamedTuple):
    heading: Heading
    lane: int  # the column in which the middle of the glider would cross row 0

    @classmethod
    def through(cls, heading: Heading, x: float, y: float) -> Shot:
        """The nearest to a place in a picture, where square (x, y) covers x to x + 1."""
        lane, lanes = round(x - cls(heading, 0).x_at(y)), lanes_across_green(heading)
        return cls(heading, max(lanes[0], min(lanes[-1], lane)))

    @classmethod
    def parsed(cls, text: object) -> Shot | None:
        """From words such as "SE 12"."""
        return _shots_by_name().get(text) if isinstance(text, str) else None

    def __str__(self) -> str:
        return f"{self.heading.name.upper()} {self.lane}"

    def x_at(self, y: float) -> float:
        """The line about which the glider wobbles, in a picture."""
        return self.lane + self.heading.slope * (y - 0.5) + 0.5 - self.heading.dx / 2

    @property
    def ends(self) -> tuple[Point, Point]:
        """The middle of the glider on its tee, and where it leaves the view."""
        inner, slope = VIEW.grown(-1), self.heading.slope
        sides = sorted((x - self.lane) * slope for x in (inner.x, inner.right - 1))
        rows = max(inner.y, sides[0]), min(inner.bottom - 1, sides[1])
        first, last = ((self.lane + slope * y, y) for y in rows[:: self.heading.dy])
        return first, last

    @property
    def glider(self) -> list[Point]:
        return Glider(self.heading, *self.ends[0]).cells


ALL_SHOTS = tuple(
    Shot(heading, lane) for heading in HEADINGS.values() for lane in lanes_across_green(heading)
)


@cache
def _shots_by_name() -> dict[str, Shot]:
    return {str(shot): shot for shot in ALL_SHOTS}


@lru_cache(maxsize=256)
def objects(field: BitField, board: int) -> tuple[int, ...]:
    """Squares with at most one between them count as one object."""
    return tuple(field.groups(board))


def form_of(points: Iterable[Point]) -> str:
    """The same text for the same shape, wherever it lies and whichever way round."""
    listed, forms = list(points), []
    for orientation in ORIENTATIONS:
        xs, ys = zip(*orientation.apply_to_points(listed), strict=True)
        left, top, rows = min(xs), min(ys), [0] * (max(ys) - min(ys) + 1)
        for x, y in zip(xs, ys, strict=True):
            rows[y - top] |= 1 << x - left
        forms.append(rows)
    return ".".join(f"{row:x}" for row in min(forms))
