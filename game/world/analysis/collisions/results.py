"""What the finder searches, and what it reports."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ....base.grid import Grid
from ...rules.rule import Rule
from ..objects.orbits import Shape

Objects = tuple[tuple[str, int], ...]  # Each apgcode comes with its count, commonest first and then by code.


class Source(NamedTuple):
    """The world that a piece is tried against, without the marks of a History or Super rule."""

    points: Shape
    rule: Rule  # It has two states.
    grid: Grid
    walls: Shape = frozenset()


class Result(NamedTuple):
    """One placing of the piece, and how the world ends. Generations count from the source."""

    cells: Shape  # These are the piece's cells, in the source's coordinates.
    objects: Objects  # This is everything that is left in the whole world.
    survives: bool  # It is true if a still life or an oscillator took part, and is whole at the end.
    contact_generation: int  # This is the first generation that the piece changes.
    settled_generation: int  # From here on the world only repeats. It may have settled somewhat earlier.

    @property
    def rank(self) -> tuple[int, int, int]:
        """The cleanest has the lowest rank: it leaves the fewest objects, and then it settles soonest."""
        duration = self.settled_generation - self.contact_generation
        return sum(count for _, count in self.objects), duration, self.contact_generation

    def makes(self, apgcode: str) -> bool:
        return any(code == apgcode for code, _ in self.objects)


class Coverage(NamedTuple):
    """What a search has covered so far."""

    scope: str = ""  # These sentences say which placings the search tries.
    tried: int = 0
    gaps: tuple[str, ...] = ()  # Each sentence names something that was left out, or that gave no answer.


class Update(NamedTuple):
    """A step of a search. The last one has a share of 1, and no other does."""

    found: tuple[Result, ...]  # These are new since the last update.
    share: float
    coverage: Coverage


def distinct_results(results: Iterable[Result], want: str | None = None) -> list[Result]:
    """Return the best placing for each distinct result, cleanest first. `want` is an apgcode to be left."""
    best: dict[tuple[Objects, bool], Result] = {}
    wanted = (result for result in results if want is None or result.makes(want))
    for result in sorted(wanted, key=lambda result: result.rank):
        best.setdefault((result.objects, result.survives), result)
    return list(best.values())
