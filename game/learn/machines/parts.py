"""A part in its place, and an answer as a line of text."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ...base.errors import LifeglowError
from ...base.geometry import Box, Point
from .gliders import BEAT, HEADINGS, Glide
from .shapes import TRAY_KINDS, PartShape, shape_of

LAMP = "lamp"
_COMPASS = {heading: name for name, heading in HEADINGS.items()}


class Part(NamedTuple):
    kind: str
    x: int
    y: int
    heading: Point = (1, 1)
    is_flipped: bool = False
    phase: int = 0  # at step 0
    name: str = ""  # of an input, or the lamp
    is_own: bool = False

    @property
    def place(self) -> Point:
        return self.x, self.y

    @property
    def shape(self) -> PartShape:
        return shape_of(self.kind, self.heading, self.is_flipped)

    @property
    def period(self) -> int:
        return len(self.shape.phases)

    @property
    def box(self) -> Box:
        return self.shape.box.moved(self.x, self.y)

    @property
    def title(self) -> str:
        """As it is called in the middle of a sentence."""
        if self.name:
            return "the lamp" if self.name == LAMP else f"gun {self.name}"
        return f"{'your' if self.is_own else 'the'} {'Snark' if self.kind == 'snark' else self.kind}"

    @property
    def intake(self) -> Glide | None:
        return self.shape.intake and self.shape.intake.moved(self.x, self.y, -self.phase)

    @property
    def outlet(self) -> Glide | None:
        return self.shape.outlet and self.shape.outlet.moved(self.x, self.y, -self.phase)

    def cells(self, step: int = 0) -> list[Point]:
        """With no glider at it."""
        return [(self.x + x, self.y + y) for x, y in self.shape.phases[(self.phase + step) % self.period]]

    def at(self, place: Point) -> Part:
        return self._replace(x=place[0], y=place[1])

    def turned(self) -> Part:
        return self._replace(heading=(-self.heading[1], self.heading[0]))

    def flipped(self) -> Part:
        return self._replace(is_flipped=not self.is_flipped)

    def touches(self, other: Part) -> bool:
        if not self.box.grown(2).overlap(other.box):
            return False
        dx, dy, taken = self.x - other.x, self.y - other.y, other.shape.surroundings
        # A lone glider may start in the way out of a part, as it is gone before that is used.
        cells = self.shape.phases[0] if other.kind == "glider" and self.period == 1 else self.shape.room
        return any((x + dx, y + dy) in taken for x, y in cells)


Parts = tuple[Part, ...]


def parts_text(parts: Iterable[Part]) -> str:
    return " ".join(f"{p.kind},{p.x},{p.y},{_COMPASS[p.heading]},{p.is_flipped:d},{p.phase}" for p in parts)


def parts_from(text: str) -> Parts:
    try:
        parts = tuple(
            Part(kind, int(x), int(y), HEADINGS[heading], flip == "1", int(phase) % BEAT, is_own=True)
            for kind, x, y, heading, flip, phase in (each.split(",") for each in text.split())
        )
    except (ValueError, KeyError):
        raise LifeglowError("The answer is not a list of parts.") from None
    if any(part.kind not in TRAY_KINDS for part in parts):
        raise LifeglowError("The answer has a part that no tray holds.")
    return parts
