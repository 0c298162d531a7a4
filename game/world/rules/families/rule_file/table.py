"""The reader of @TABLE: transitions with variables, of which the first that fits counts."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import product
from math import prod
from typing import NamedTuple

from .....base.errors import quoted
from .....base.geometry import Point
from ...neighbourhood import HEXAGONAL, MOORE, ROW, VON_NEUMANN, Neighbourhood
from ...rule import MAX_STATES
from .sections import MOST_TRANSITIONS, FileSection, Line, bad_line, number_in, too_many_transitions

StateSet = int  # a bit for each state
PERMUTE = "permute"


class _Shape(NamedTuple):
    name: str
    neighbourhood: Neighbourhood
    ring: tuple[Point, ...]  # the neighbours, in the order of a transition
    symmetries: tuple[str, ...]  # besides none and permute


_CLOCKWISE = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_SQUARE = ("rotate4", "rotate4reflect", "reflect_horizontal")
_SHAPES = (
    _Shape("Moore", MOORE, _CLOCKWISE, (*_SQUARE, "rotate8", "rotate8reflect")),
    _Shape("vonNeumann", VON_NEUMANN, _CLOCKWISE[::2], _SQUARE),
    _Shape(
        "hexagonal",
        HEXAGONAL,
        tuple(square for square in _CLOCKWISE if square in HEXAGONAL.offsets),
        ("rotate2", "rotate3", "rotate6", "rotate6reflect"),
    ),
    _Shape("oneDimensional", ROW, tuple(ROW.offsets), ("reflect",)),
)
_SETTINGS = ("n_states", "neighborhood", "symmetries")


class Transition(NamedTuple):
    own: StateSet
    rings: set[tuple[StateSet, ...]]  # each way round that the neighbours may lie
    in_any_order: bool
    becomes: int


class Table(NamedTuple):
    line: int
    state_count: int
    neighbourhood: Neighbourhood
    ring: tuple[Point, ...]
    symmetries: set[str]
    transitions: list[Transition]


def read_table(section: FileSection) -> Table:
    reader = _Reader()
    for line in section.statements():
        reader.read(line)
    shape = reader.settled(section.number)
    return Table(
        section.number, reader.count, shape.neighbourhood, shape.ring, reader.used, reader.transitions
    )


def rearrangements(symmetry: str, size: int) -> list[list[int]]:
    """The orders of a ring that a symmetry, other than permute, counts as one."""
    if symmetry == "reflect":
        return [[0, 1], [1, 0]]
    turns = int(symmetry[6]) if symmetry.startswith("rotate") else 1
    ways = (1, -1) if "reflect" in symmetry else (1,)
    starts = range(0, size, size // turns)
    return [[(start + way * n) % size for n in range(size)] for way in ways for start in starts]


class _Reader:
    def __init__(self) -> None:
        self.count, self.symmetry = 0, ""
        self.shape: _Shape | None = None
        self.used: set[str] = set()
        self.transitions: list[Transition] = []
        self._variables: dict[str, tuple[tuple[int, ...], StateSet]] = {}
        self._written_out = 0

    def read(self, line: Line) -> None:
        key, colon, value = line[1].partition(":")
        if colon:
            self._set(line, key.strip().lower().replace("bour", "bor"), value.strip())
        elif re.match(r"var\s", line[1], re.IGNORECASE):
            self._define(line)
        else:
            self._add(line)

    def settled(self, number: int) -> _Shape:
        for key, value in zip(_SETTINGS, (self.count, self.shape, self.symmetry), strict=True):
            if not value:
                raise bad_line(number, f"the table must give {key} before its variables and transitions")
        assert self.shape
        return self.shape

    def _set(self, line: Line, key: str, value: str) -> None:
        if key not in _SETTINGS:
            raise bad_line(line[0], f"{quoted(key)} is not one of {', '.join(_SETTINGS)}")
        if key != "symmetries" and (self.transitions or self._variables):
            raise bad_line(line[0], f"{key} must come before the variables and transitions")
        if key == "n_states":
            self.count = number_in(line, value, key, 2, MAX_STATES)
        elif key == "symmetries":
            self.symmetry = value.lower() or "?"
        else:
            self.shape = next((shape for shape in _SHAPES if shape.name.lower() == value.lower()), None)
            if not self.shape:
                names = ", ".join(shape.name for shape in _SHAPES)
                raise bad_line(line[0], f"the neighborhood {quoted(value)} is not one of {names}")
        if self.shape and self.symmetry not in ("", *(allowed := ("none", *self.shape.symmetries, PERMUTE))):
            cause = f"{self.shape.name} has the symmetries {', '.join(allowed)}, not {quoted(self.symmetry)}"
            raise bad_line(line[0], cause)

    def _define(self, line: Line) -> None:
        self.settled(line[0])
        words = re.findall(r"[^\s={,}]+", line[1])[1:]
        if len(words) < 2:
            raise bad_line(line[0], "a variable is written as var a={0,1,2}")
        self._variables[words[0]] = self._union(line, words[1:])

    def _union(self, line: Line, words: list[str]) -> tuple[tuple[int, ...], StateSet]:
        states: dict[int, None] = {}
        for word in dict.fromkeys(words):
            values = self._variables[word][0] if word in self._variables else (self._state(line, word),)
            self._count(line, len(values) // 16)
            states |= dict.fromkeys(values)
        return tuple(states), sum(1 << state for state in states)

    def _state(self, line: Line, word: str) -> int:
        if not word.isdigit():
            raise bad_line(line[0], f"{quoted(word)} is neither a state nor a variable given above")
        return number_in(line, word, "a state", 0, self.count - 1)

    def _add(self, line: Line) -> None:
        size = len(self.settled(line[0]).ring)
        words = re.findall(r"\{[^{}]*\}|[^\s,]+", line[1])
        if self.count <= 10 and "," not in line[1] and len(words[0]) >= size + 2 and words[0].isdigit():
            words = list(words[0])
        if len(words) < size + 2:
            raise bad_line(line[0], f"a transition needs {size + 2} entries here, and this has {len(words)}")
        words = words[: size + 2]  # Golly takes the rest for a remark
        in_any_order = self.symmetry == PERMUTE
        orders = rearrangements(self.symmetry, size)
        self.used.add(self.symmetry)
        for (own, *ring), becomes in self._bindings(line, words, len(orders)):
            rings = {tuple(sorted(ring) if in_any_order else [ring[n] for n in order]) for order in orders}
            self.transitions.append(Transition(own, rings, in_any_order, becomes))

    def _bindings(self, line: Line, words: list[str], ways: int) -> Iterator[tuple[list[StateSet], int]]:
        """A variable that is repeated holds one value. Golly's order of those decides between ties."""
        repeated = (word for word, times in Counter(words).items() if times > 1 and word in self._variables)
        bound = sorted(repeated, reverse=True)
        *inputs, output = words
        if output in self._variables and output not in bound and len(self._variables[output][0]) > 1:
            raise bad_line(line[0], f"the result {quoted(output)} must also be one of the inputs")
        sets = {word: self._set_of(line, word) for word in inputs}
        becomes = self._variables[output][0][0] if output in self._variables else self._state(line, output)
        choices = [self._variables[word][0] for word in bound]
        self._count(line, ways * prod(map(len, choices)))
        for values in product(*choices):
            held = dict(zip(bound, values, strict=True))
            yield (
                [1 << held[word] if word in held else sets[word] for word in inputs],
                held.get(output, becomes),
            )

    def _set_of(self, line: Line, word: str) -> StateSet:
        if word in self._variables:
            return self._variables[word][1]
        if word.startswith("{") and (members := re.findall(r"[^\s{,}]+", word)):
            return self._union(line, members)[1]
        return 1 << self._state(line, word)

    def _count(self, line: Line, more: int) -> None:
        self._written_out += more
        if self._written_out > MOST_TRANSITIONS:
            raise too_many_transitions(line[0])
