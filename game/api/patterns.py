"""Patterns as values, and where they come from."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import replace
from os import PathLike
from typing import Any

from numpy.typing import ArrayLike

from ..base.errors import LifeglowError, quoted
from ..base.geometry import Box as GameBox
from ..base.grid import Grid
from ..session.storage.document import Document
from ..world.cells.cell_set import CellSet
from ..world.content.library import find_entry, pattern_from_text
from ..world.patterns import files, turning
from ..world.patterns.converting import convert_states
from ..world.patterns.formats.registry import writable_extensions
from ..world.patterns.formats.rle import write_rle
from ..world.patterns.pattern import Pattern as GamePattern
from ..world.patterns.placing import wrap_onto_grid
from ..world.rules.rule import Rule
from .arguments import (
    POSITION_DIGITS,
    looking_in_rules,
    of_type,
    path_from,
    pattern_from,
    region_of,
    rule_from,
    whole_number,
    whole_on,
)
from .results import Box, Region


class Pattern:
    """Live squares with their rule, grid and generation. It never changes, and is equal by value."""

    __slots__ = ("_placed", "_source")

    def __init__(
        self,
        array: ArrayLike,
        *,
        position: tuple[int, int] | None = None,
        rule: str = "Life",
        name: str = "",
        rules: str | PathLike[str] | None = None,
    ) -> None:
        """From rows of states, such as 0 and 1, whose top left is at `position`."""
        source = pattern_from(array, position, rule_from(rule, rules))
        self._hold(replace(source, name=of_type(name, str, "name")))

    @classmethod
    def _of(cls, source: GamePattern) -> Pattern:
        pattern = cls.__new__(cls)
        pattern._hold(source)
        return pattern

    def _hold(self, source: GamePattern) -> None:
        # The source is kept as it came, because another grid would place it differently.
        self._source, self._placed = source, source.snapshot()

    @property
    def rule(self) -> str:
        return str(self._placed.rule)

    @property
    def states(self) -> tuple[str, ...]:
        """The name of each of the rule's states, from 0."""
        return tuple(state.name for state in self._placed.rule.states)

    @property
    def grid(self) -> str:
        return str(self._placed.grid)

    @property
    def generation(self) -> int:
        return self._placed.generation

    @property
    def population(self) -> int:
        return self._placed.population

    @property
    def bounds(self) -> Box | None:
        """The smallest box round the live squares; None when there are none."""
        box = self._placed.cells.bounds
        return Box(*box) if box else None

    @property
    def name(self) -> str:
        return self._source.name

    @property
    def comments(self) -> tuple[str, ...]:
        return self._source.comments

    @property
    def warnings(self) -> tuple[str, ...]:
        """Doubts about how the source was read."""
        return self._source.warnings

    def to_array(self, box: tuple[int, int, int, int] | None = None) -> Region:
        """A copy of the squares in the box: by default the whole grid, or on the plane the bounds."""
        cells, grid = self._placed.cells, self._placed.grid
        return region_of(cells.read, box, grid.extent(cells.bounds))

    def to_rle(self) -> str:
        return write_rle(self._as_written)

    def write(self, path: str | PathLike[str]) -> tuple[str, ...]:
        """Write in the format that the name asks for. The sentences are warnings about the file."""
        target, extensions = path_from(path), writable_extensions()
        if not target.name.lower().removesuffix(".gz").endswith(extensions):
            raise LifeglowError(
                f"{target} could not be written: the name must end in one of {', '.join(extensions)}."
            )
        files.check_overwrite_is_lossless(target, self._source)
        return files.write_pattern(target, self._as_written)

    def moved(self, dx: int, dy: int) -> Pattern:
        """To the right and down."""
        steps = (whole_number(each, "distance", POSITION_DIGITS) for each in (dx, dy))
        return self._with(self._placed.cells.moved(*steps))

    def turned(self, degrees: int = 90) -> Pattern:
        """Clockwise about the square (0, 0), or on a bounded grid about its centre."""
        step = 60 if self._placed.rule.neighbourhood.is_hexagonal else 90
        turns, rest = divmod(whole_number(degrees, "angle") % 360, step)
        if rest:
            raise LifeglowError(f"Under {self.rule} the angle must be a multiple of {step} degrees.")
        return self._reoriented([turning.turned] * turns)

    def flipped(self) -> Pattern:
        """Left for right, about the same place."""
        return self._reoriented([turning.mirrored])

    def __or__(self, other: Pattern) -> Pattern:
        return self._combined(other, operator.or_)

    def __and__(self, other: Pattern) -> Pattern:
        return self._combined(other, operator.and_)

    def __xor__(self, other: Pattern) -> Pattern:
        return self._combined(other, operator.xor)

    def __sub__(self, other: Pattern) -> Pattern:
        return self._combined(other, operator.sub)

    def __eq__(self, other: object) -> bool:
        """The generation and the words do not count, so an oscillator equals itself a period on."""
        return self._value == other._value if isinstance(other, Pattern) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._value)

    @property
    def _value(self) -> tuple[CellSet, Rule, Grid, int]:
        placed = self._placed
        return placed.cells, placed.rule, placed.grid, placed.empty_rows_below

    def _reoriented(self, changes: list[Callable[[CellSet, bool], CellSet]]) -> Pattern:
        grid, is_hexagonal = self._placed.grid, self._placed.rule.neighbourhood.is_hexagonal
        cells, room = self._placed.cells, grid.area_around(GameBox(0, 0, 1, 1))
        corners = CellSet.from_points([(room.x, room.y), (room.right - 1, room.bottom - 1)])
        for change in changes:
            cells, corners = change(cells, is_hexagonal), change(corners, is_hexagonal)
        x, y = (corners.bounds or room).centre  # a side of even length has no middle square
        return self._with(cells.moved(-x, -y))

    def _combined(self, other: object, operation: Callable[[CellSet, CellSet], CellSet]) -> Pattern:
        if not isinstance(other, Pattern):
            return NotImplemented  # type: ignore[no-any-return]
        ours, theirs = self._placed, other._placed
        lay = whole_on if operation in (operator.or_, operator.xor) else wrap_onto_grid
        laid = lay(ours.grid, convert_states(theirs.cells, theirs.rule, ours.rule))
        return Pattern._of(GamePattern.of(replace(ours, cells=operation(ours.cells, laid))))

    def _with(self, cells: CellSet) -> Pattern:
        placed = replace(self._placed, cells=whole_on(self._placed.grid, cells))
        return Pattern._of(GamePattern.of(placed, self.name, self.comments))

    def _repr_png_(self) -> bytes:
        """How a notebook shows it."""
        from ..render.export.pictures import small_png

        return small_png(self._placed)

    @property
    def _as_written(self) -> GamePattern:
        return Document.of(self._source, start=self._placed).pattern(self._placed)

    def __getstate__(self) -> tuple[Any, ...]:
        return self._source, getattr(self, "__dict__", {})

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        source, of_subclass = state
        self._hold(source)
        getattr(self, "__dict__", {}).update(of_subclass)

    def __repr__(self) -> str:
        return f"<Pattern {self.name!r}: {self.rule}, {self.grid}, population {self.population}>"


def parse_rule(text: str, *, rules: str | PathLike[str] | None = None) -> str:
    """The standard spelling, such as B36/S23 or W110, of a rule in any spelling or by name."""
    return str(rule_from(text, rules))


def read_pattern(path: str | PathLike[str], *, rules: str | PathLike[str] | None = None) -> Pattern:
    """From a file in any format that the game reads."""
    with looking_in_rules(rules):
        return Pattern._of(files.read_pattern(path_from(path)))


def parse_pattern(text: str, *, rules: str | PathLike[str] | None = None) -> Pattern:
    """From the text of such a file, an apgcode, or a library pattern's name."""
    data = of_type(text, str, "text").encode(errors="replace")
    with looking_in_rules(rules):
        return Pattern._of(pattern_from_text(data, "The text"))


def library_pattern(name: str) -> Pattern:
    """One of the game's own patterns, by its name in any letter case."""
    entry = find_entry(of_type(name, str, "name"))
    if entry is None:
        raise LifeglowError(f"There is no library pattern called {quoted(name)}. See lifeglow list patterns.")
    return Pattern._of(entry.pattern)
