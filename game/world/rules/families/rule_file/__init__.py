"""Golly's .rule files: any rule of range 1 with up to 256 states, written as a table or a tree.

A table is converted to a decision tree if that is small enough, and is otherwise matched directly.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache
from math import prod
from pathlib import Path
from textwrap import shorten

import numpy as np

from .....base.counts import join_words
from .....base.errors import LifeglowError
from .....base.geometry import ORIENTATIONS, UPRIGHT, Bitmap, Orientation, Point
from .....base.resources import ASSETS
from ...neighbourhood import HEXAGONAL, MOORE, ROW, VON_NEUMANN, Neighbourhood
from ...rule import Description, Rule, State
from ...truth_table import TruthTable
from .matching import TableMatcher
from .sections import line_error, normalise_text, read_name, read_notes, read_states, split_sections
from .table import PERMUTE, Table, read_table, rearrangements
from .table_to_tree import build_tree
from .tree import TreeRunner, read_tree

_MAX_CASES_TO_COMPARE = 20_000


class FileRule(Rule):
    """A rule from a file. Two are equal if their texts are. Make one with `rule_from_text`."""

    def __init__(self, text: str) -> None:
        sections = self._sections = split_sections(text)
        self.text, self._name, self._notes = text, read_name(sections["RULE"]), read_notes(sections["RULE"])
        self.name_line = sections["RULE"].number

    @cached_property
    def _compiled(self) -> tuple[TreeRunner | TableMatcher, str, tuple[State, ...]]:
        """The runner, the declared symmetry and the states.

        They are compiled lazily, because the catalogue lists the game's own rules without running them.
        """
        text, sections = self.text, self._sections
        kind = next((heading for heading in sections if heading in ("TABLE", "TREE")), None)
        if kind is None:
            raise line_error(text.count("\n"), "the file ends with no @TABLE or @TREE, so it gives no rule")
        table = read_table(sections[kind]) if kind == "TABLE" else None
        runner = _runner_for(table) if table else TreeRunner(read_tree(sections[kind]))
        return runner, table.symmetry if table else "none", read_states(sections, runner.state_count)

    def checked(self) -> FileRule:
        """Compile the rule now, so that any mistake in it is raised now, and return it."""
        _ = self._compiled
        self._sections = {}  # A large file's lines would waste memory.
        return self

    @property
    def _runner(self) -> TreeRunner | TableMatcher:
        return self._compiled[0]

    @classmethod
    def parse(cls, notation: str) -> FileRule | None:
        """Find a rule file that comes with the game. `rules/folders.py` finds the others."""
        path = _built_in_files().get(notation)
        return _built_in_rule(path) if path else None

    def __str__(self) -> str:
        return self._name

    def __repr__(self) -> str:
        return f"FileRule({self._name!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FileRule) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __reduce__(self) -> tuple[Callable[[str], FileRule], tuple[str]]:
        return rule_from_text, (self.text,)

    @property
    def file_text(self) -> str | None:
        return None if self._is_built_in else self.text

    @property
    def neighbourhood(self) -> Neighbourhood:
        return self._runner.neighbourhood

    @property
    def is_one_dimensional(self) -> bool:
        return False  # As in Golly, a one-dimensional table runs in every row at once.

    @property
    def states(self) -> tuple[State, ...]:
        return self._compiled[2]

    @cached_property
    def symmetries(self) -> tuple[Orientation, ...]:
        return tuple(each for each in ORIENTATIONS if each == UPRIGHT or self._is_symmetric(each))

    @cached_property
    def fills_empty_space(self) -> bool:
        return bool(self.next(np.zeros((3, 3), np.uint8)).item())

    @cached_property
    def truth_table(self) -> TruthTable | None:
        if len(self.states) > 2:
            return None
        cases = (np.arange(512)[:, None] >> np.arange(8, -1, -1) & 1).astype(np.uint8)
        return self.next(cases.reshape(-1, 3))[::3].tobytes()

    @property
    def is_literal(self) -> bool:
        return True

    def next(self, padded: Bitmap) -> Bitmap:
        return self._runner.next(padded)

    def describe(self) -> Description:
        return _describe(self._name, self._notes, self._is_built_in, len(self.states), self.neighbourhood)

    def reason(self, around: Bitmap) -> str:
        ignores_neighbours = self._runner.ignores_neighbours(int(around[1, 1]))
        return _explain(self.states, self.neighbourhood, around, self.next(around).item(), ignores_neighbours)

    @cached_property
    def _is_built_in(self) -> bool:
        return self == self.parse(self._name.lower())

    @cached_property
    def _every_case(self) -> Bitmap:
        """The next state for every neighbourhood, with an axis for each cell."""
        shape = (len(self.states),) * len(self._runner.offsets)
        cases = np.zeros((prod(shape), 3, 3), np.uint8)
        for (dx, dy), states in zip(self._runner.offsets, np.indices(shape, np.uint8), strict=True):
            cases[:, 1 + dy, 1 + dx] = states.ravel()
        return self.next(cases.reshape(-1, 3))[::3].reshape(shape)

    def _is_symmetric(self, orientation: Orientation) -> bool:
        """Test a small rule case by case. For a large one, trust the symmetries that its table declares."""
        if orientation not in self.neighbourhood.symmetries:
            return False
        offsets: list[Point] = list(self._runner.offsets)
        order = [offsets.index(offset) for offset in orientation.apply_to_points(offsets)]
        if len(self.states) ** len(offsets) <= _MAX_CASES_TO_COMPARE:
            return np.array_equal(self._every_case, self._every_case.transpose(order))
        ring = [index - 1 for index in order[1:]]
        symmetry = self._compiled[1]
        return symmetry == PERMUTE or ring in rearrangements(symmetry, len(ring))


def _runner_for(table: Table) -> TreeRunner | TableMatcher:
    return TreeRunner(tree) if (tree := build_tree(table)) else TableMatcher(table)


def rule_from_text(text: str) -> FileRule:
    """Compile a rule file. A mistake raises LifeglowError, with its line and cause."""
    if isinstance(found := _rule_or_cause(normalise_text(text)), str):
        raise LifeglowError(found)
    return found


@lru_cache(maxsize=8)
def _rule_or_cause(text: str) -> FileRule | str:
    """Return the rule or the error's message, so that both are cached: finding an error can take seconds."""
    try:
        return FileRule(text).checked()
    except LifeglowError as error:
        return str(error)


@cache
def _built_in_files() -> dict[str, Path]:
    return {path.stem.lower(): path for path in (ASSETS / "rule-files").glob("*.rule")}


@cache
def _built_in_rule(path: Path) -> FileRule:
    return FileRule(normalise_text(path.read_text(encoding="utf-8")))


_LOOKS_AT = {
    MOORE: "Itself and the 8 squares round it.",
    VON_NEUMANN: "Itself and the 4 squares that share a side with it.",
    HEXAGONAL: "Itself and the 6 hexagons round it.",
    ROW: "Itself and the squares to its left and right. Each row runs by itself.",
}
_SIDES = {(0, -1): "above", (-1, 0): "to its left", (1, 0): "to its right", (0, 1): "below"}


def _describe(
    name: str, notes: str, is_built_in: bool, count: int, neighbourhood: Neighbourhood
) -> Description:
    summary = f"A square has one of {count} states. A rule file says what it becomes, given its neighbours."
    if notes := shorten(notes, 300 if is_built_in else 200, placeholder="…"):
        summary = notes if is_built_in else f"{summary} The file says: “{notes}”"
    return Description(
        summary=summary,
        cases=(),
        looks_at=_LOOKS_AT[neighbourhood],
        update="next = what the rule's table gives for these states",
        compared_with_life="Life only counts its live neighbours. This rule looks each case up in a table"
        + (f", and has {count} states where Life has two." if count > 2 else "."),
        notation_help=f"It is written as the name of its file, {name}.rule.",
    )


def _explain(
    states: Sequence[State],
    neighbourhood: Neighbourhood,
    around: Bitmap,
    after: int,
    ignores_neighbours: bool,
) -> str:
    current = int(around[1, 1])
    fate = "stays so" if current == after else f"will be “{states[after].name}”"
    if ignores_neighbours:
        return f"It is “{states[current].name}”, so it {fate}, whatever is next to it."
    seen = {(dx, dy): state for dx, dy in neighbourhood.offsets if (state := int(around[1 + dy, 1 + dx]))}
    if not seen:
        surroundings = "nothing next to it"
    elif len(neighbourhood.offsets) <= len(_SIDES):
        surroundings = join_words([f"“{states[state].name}” {_SIDES[side]}" for side, state in seen.items()])
    else:
        counts = sorted(Counter(seen.values()).items())
        surroundings = join_words([f"{n} “{states[state].name}”" for state, n in counts]) + " next to it"
    return f"It is “{states[current].name}”, with {surroundings}, so it {fate}."
