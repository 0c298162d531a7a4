"""The API's `Pattern`, and the functions that read one."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from dataclasses import replace
from os import PathLike
from typing import Any

from numpy.typing import ArrayLike

from ..base.errors import LifeglowError, quoted
from ..base.geometry import Box as GameBox
from ..base.grid import Grid
from ..session.storage.document import Document
from ..world.analysis.pieces import offsets_of, pieces, states_by_point, without_dead_marks
from ..world.cells.cell_set import CellSet
from ..world.content.library import find_entry, pattern_from_text
from ..world.engines.factory import make_world, snapshot
from ..world.patterns import files, turning
from ..world.patterns.converting import convert_states
from ..world.patterns.formats.registry import writable_extensions
from ..world.patterns.formats.rle import write_rle
from ..world.patterns.marks import prepare_for_rule
from ..world.patterns.pattern import Pattern as GamePattern
from ..world.patterns.placing import wrap_onto_grid
from ..world.patterns.snapshot import Snapshot, history_base_rule, live_cells
from ..world.rules.folders import offering_rule
from ..world.rules.rule import Rule
from .arguments import (
    MAX_POSITION_DIGITS,
    cells_from,
    check_int,
    check_type,
    generations_from,
    path_from,
    pattern_from,
    read_region,
    rule_from,
    searching_rules_folder,
    wrap_without_loss,
)
from .results import Box, Region

_MAX_REACH = 32


class Pattern:
    """Live squares with their rule, grid and generation. It never changes, and is equal by value."""

    __slots__ = ("_snapshot", "_source")

    def __init__(
        self,
        array: ArrayLike,
        *,
        position: tuple[int, int] | None = None,
        rule: str = "Life",
        name: str = "",
        rules: str | PathLike[str] | None = None,
    ) -> None:
        """Make a pattern from rows of states, such as 0 and 1, whose top left is at `position`."""
        source = pattern_from(array, position, rule_from(rule, rules))
        self._set_source(replace(source, name=check_type(name, str, "name")))

    @classmethod
    def from_cells(
        cls,
        points: Iterable[tuple[int, int]] | ArrayLike,
        *,
        rule: str = "Life",
        name: str = "",
        rules: str | PathLike[str] | None = None,
    ) -> Pattern:
        """Make a pattern on the plane whose live squares are these (x, y) pairs."""
        title = check_type(name, str, "name")
        return cls._of(GamePattern(cells_from(points), rule_from(rule, rules), name=title))

    @classmethod
    def _of(cls, source: GamePattern) -> Pattern:
        pattern = cls.__new__(cls)
        pattern._set_source(source)
        return pattern

    def _set_source(self, source: GamePattern) -> None:
        # The source is kept as it came, because another grid would place it differently.
        self._source, self._snapshot = source, source.snapshot()

    @property
    def rule(self) -> str:
        return str(self._snapshot.rule)

    @property
    def states(self) -> tuple[str, ...]:
        """The names of the rule's states, starting with state 0."""
        return tuple(state.name for state in self._snapshot.rule.states)

    @property
    def grid(self) -> str:
        return str(self._snapshot.grid)

    @property
    def generation(self) -> int:
        return self._snapshot.generation

    @property
    def population(self) -> int:
        return self._snapshot.population

    @property
    def bounds(self) -> Box | None:
        """The smallest box round the live squares, or None if there are none."""
        box = self._snapshot.cells.bounds
        return Box(*box) if box else None

    @property
    def cells(self) -> frozenset[tuple[int, int]]:
        """The (x, y) of each square that is not empty. Under a History or Super rule, of each live one."""
        return frozenset(states_by_point(without_dead_marks(self._snapshot)))

    @property
    def name(self) -> str:
        return self._source.name

    @property
    def comments(self) -> tuple[str, ...]:
        return self._source.comments

    @property
    def warnings(self) -> tuple[str, ...]:
        """Sentences about any doubts in reading the source."""
        return self._source.warnings

    def to_array(self, box: tuple[int, int, int, int] | None = None) -> Region:
        """Return a copy of the squares in the box: by default the whole grid, or on the plane the bounds."""
        cells, grid = self._snapshot.cells, self._snapshot.grid
        return read_region(cells.read, box, grid.extent(cells.bounds))

    def to_rle(self) -> str:
        return write_rle(self._for_writing)

    def write(self, path: str | PathLike[str]) -> tuple[str, ...]:
        """Write in the format that the name asks for, and return any warnings about the file."""
        target, extensions = path_from(path), writable_extensions()
        if not target.name.lower().removesuffix(".gz").endswith(extensions):
            raise LifeglowError(
                f"{target} could not be written: the name must end in one of {', '.join(extensions)}."
            )
        files.check_overwrite_is_lossless(target, self._source)
        return files.write_pattern(target, self._for_writing)

    def moved(self, dx: int, dy: int) -> Pattern:
        """Return the pattern moved to the right and down."""
        steps = (check_int(each, "distance", MAX_POSITION_DIGITS) for each in (dx, dy))
        return self._with_cells(self._snapshot.cells.moved(*steps))

    def turned(self, degrees: int = 90) -> Pattern:
        """Return the pattern turned clockwise about the square (0, 0), or about a bounded grid's centre."""
        step = 60 if self._snapshot.rule.neighbourhood.is_hexagonal else 90
        turns, rest = divmod(check_int(degrees, "angle") % 360, step)
        if rest:
            raise LifeglowError(f"Under {self.rule} the angle must be a multiple of {step} degrees.")
        return self._reoriented([turning.turned] * turns)

    def flipped(self) -> Pattern:
        """Return the pattern with left and right swapped, about the same point as in `turned`."""
        return self._reoriented([turning.mirrored])

    def after(self, generations: int) -> Pattern:
        """Return the pattern so many generations on, under its own rule and on its own grid."""
        count, world = generations_from(generations), make_world(self._snapshot)
        world.step(count)
        later = GamePattern.of(snapshot(world), self.name, self.comments)
        return Pattern._of(replace(later, script_box=self._script_box_at(self._snapshot.cells)))

    def components(self, reach: int = 2) -> list[Pattern]:
        """Return the separate pieces, each in its place. Squares at most `reach` apart are in one piece."""
        if not 1 <= (reach := check_int(reach, "reach")) <= _MAX_REACH:
            raise LifeglowError(f"The reach must be from 1 to {_MAX_REACH}.")
        whole = self._snapshot
        parts = pieces(without_dead_marks(whole), whole.grid, reach)
        return [Pattern._of(GamePattern.of(_part_of(whole, part))) for part in parts]

    def find(self, other: Pattern) -> list[tuple[int, int]]:
        """Return each (dx, dy) for which `other.moved(dx, dy)` lies here, with empty squares round it."""
        own, theirs = self._snapshot, check_type(other, Pattern, "pattern to find")._snapshot
        sought = replace(own, cells=convert_states(theirs.cells, theirs.rule, own.rule))
        if not (shape := _for_matching(sought)).population:
            raise LifeglowError("The pattern to find has no live squares.")
        return offsets_of(shape, replace(own, cells=_for_matching(own)))

    def __bool__(self) -> bool:
        return bool(self.population and without_dead_marks(self._snapshot).population)

    def __or__(self, other: Pattern) -> Pattern:
        return self._combined(other, operator.or_)

    def __and__(self, other: Pattern) -> Pattern:
        return self._combined(other, operator.and_)

    def __xor__(self, other: Pattern) -> Pattern:
        return self._combined(other, operator.xor)

    def __sub__(self, other: Pattern) -> Pattern:
        return self._combined(other, operator.sub)

    def __eq__(self, other: object) -> bool:
        """Ignore the generation, name and comments, so that an oscillator equals itself a period later."""
        return self._key == other._key if isinstance(other, Pattern) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key)

    @property
    def _key(self) -> tuple[CellSet, Rule, Grid, int]:
        placed = self._snapshot
        return placed.cells, placed.rule, placed.grid, placed.empty_rows_below

    def _reoriented(self, changes: list[Callable[[CellSet, bool], CellSet]]) -> Pattern:
        grid, is_hexagonal = self._snapshot.grid, self._snapshot.rule.neighbourhood.is_hexagonal
        cells, grid_box = self._snapshot.cells, grid.area_around(GameBox(0, 0, 1, 1))
        corners = CellSet.from_points([(grid_box.x, grid_box.y), (grid_box.right - 1, grid_box.bottom - 1)])
        for change in changes:
            cells, corners = change(cells, is_hexagonal), change(corners, is_hexagonal)
        x, y = (corners.bounds or grid_box).centre  # A side of even length has no middle cell.
        return self._with_cells(cells.moved(-x, -y))

    def _combined(self, other: object, operation: Callable[[CellSet, CellSet], CellSet]) -> Pattern:
        if not isinstance(other, Pattern):
            return NotImplemented  # type: ignore[no-any-return]
        own, theirs = self._snapshot, other._snapshot
        wrap = wrap_without_loss if operation in (operator.or_, operator.xor) else wrap_onto_grid
        wrapped = wrap(own.grid, convert_states(theirs.cells, theirs.rule, own.rule))
        return Pattern._of(GamePattern.of(replace(own, cells=operation(own.cells, wrapped))))

    def _with_cells(self, cells: CellSet) -> Pattern:
        placed = replace(self._snapshot, cells=wrap_without_loss(self._snapshot.grid, cells))
        changed = GamePattern.of(placed, self.name, self.comments)
        return Pattern._of(replace(changed, script_box=self._script_box_at(placed.cells)))

    def _script_box_at(self, cells: CellSet) -> GameBox | None:
        """Return where a script's labels count from, once these cells have taken the pattern's place."""
        if not self.comments:
            return None
        return GameBox(*Document.of(self._source, start=replace(self._snapshot, cells=cells)).origin, 0, 0)

    def _repr_png_(self) -> bytes:
        """Return the picture that a notebook shows."""
        from ..render.export.pictures import small_png

        return small_png(self._snapshot)

    @property
    def _for_writing(self) -> GamePattern:
        return Document.of(self._source, start=self._snapshot).pattern(self._snapshot)

    def __getstate__(self) -> tuple[Any, ...]:
        return self._source, getattr(self, "__dict__", {})

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        source, subclass_attributes = state
        self._set_source(source)
        getattr(self, "__dict__", {}).update(subclass_attributes)

    def __repr__(self) -> str:
        return f"<Pattern {self.name!r}: {self.rule}, {self.grid}, population {self.population}>"


def _part_of(whole: Snapshot, cells: CellSet) -> Snapshot:
    """Return some of a world's cells. A one-dimensional rule's newest row stays where it is."""
    has_own_bottom = whole.rule.is_one_dimensional and not whole.grid.box
    below = whole.newest_row + 1 - cells.bounds.bottom if has_own_bottom and cells.bounds else 0
    return replace(whole, cells=cells, empty_rows_below=below)


def _for_matching(world: Snapshot) -> CellSet:
    return live_cells(world.cells, world.rule) if history_base_rule(world.rule) else world.cells


def parse_rule(text: str, *, rules: str | PathLike[str] | None = None) -> str:
    """Return the standard notation, such as B36/S23 or W110, of a rule in any notation or by name."""
    return str(rule_from(text, rules))


def read_pattern(path: str | PathLike[str], *, rules: str | PathLike[str] | None = None) -> Pattern:
    """Read a file in any format that the game reads."""
    with searching_rules_folder(rules):
        return Pattern._of(files.read_pattern(path_from(path)))


def parse_pattern(text: str, *, rule: str | None = None, rules: str | PathLike[str] | None = None) -> Pattern:
    """Read a pattern file's text, an apgcode or a library name. `rule` is for text that names none."""
    data = check_type(text, str, "text").encode(errors="replace")
    default_rule = None if rule is None else rule_from(rule, rules)
    with searching_rules_folder(rules), offering_rule(default_rule):
        source = pattern_from_text(data, "The text")
    is_library_name = not source.checksum  # Only a pattern that was read from the text has one.
    if default_rule and (source.rule is None or is_library_name):
        source = replace(prepare_for_rule(default_rule, source), rule=default_rule)
    return Pattern._of(source)


def library_pattern(name: str) -> Pattern:
    """Return one of the game's own patterns, by its name in any letter case."""
    entry = find_entry(check_type(name, str, "name"))
    if entry is None:
        raise LifeglowError(f"There is no library pattern called {quoted(name)}. See lifeglow list patterns.")
    return Pattern._of(entry.pattern)
