"""The reader of @TABLE: a list of transitions with variables, of which the first that matches applies."""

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
from .sections import MAX_TRANSITIONS, FileSection, Line, line_error, read_number, too_many_transitions

StateSet = int  # It has a bit for each state.
PERMUTE = "permute"


class _TableNeighbourhood(NamedTuple):
    name: str
    neighbourhood: Neighbourhood
    ring: tuple[Point, ...]  # These are the neighbours, in the order in which a transition lists them.
    symmetries: tuple[str, ...]  # Every neighbourhood also has none and permute.


_CLOCKWISE = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_SQUARE = ("rotate4", "rotate4reflect", "reflect_horizontal")
_NEIGHBOURHOODS = (
    _TableNeighbourhood("Moore", MOORE, _CLOCKWISE, (*_SQUARE, "rotate8", "rotate8reflect")),
    _TableNeighbourhood("vonNeumann", VON_NEUMANN, _CLOCKWISE[::2], _SQUARE),
    _TableNeighbourhood(
        "hexagonal",
        HEXAGONAL,
        tuple(offset for offset in _CLOCKWISE if offset in HEXAGONAL.offsets),
        ("rotate2", "rotate3", "rotate6", "rotate6reflect"),
    ),
    _TableNeighbourhood("oneDimensional", ROW, tuple(ROW.offsets), ("reflect",)),
)
_SETTINGS = ("n_states", "neighborhood", "symmetries")


class Transition(NamedTuple):
    own: StateSet
    rings: set[tuple[StateSet, ...]]  # There is one for each rotation or reflection of the neighbours.
    in_any_order: bool
    becomes: int


class Table(NamedTuple):
    line: int
    state_count: int
    neighbourhood: Neighbourhood
    ring: tuple[Point, ...]
    symmetry: str
    transitions: list[Transition]


def read_table(section: FileSection) -> Table:
    statements = section.statements()
    settings = filter(None, (_as_setting(text) for _, text in statements))
    reader = _Reader(last_symmetry=dict(settings).get("symmetries", "").lower())
    for line in statements:
        reader.read(line)
    _, neighbourhood, ring, _ = reader.require_settings(section.number)
    return Table(section.number, reader.state_count, neighbourhood, ring, reader.symmetry, reader.transitions)


def rearrangements(symmetry: str, size: int) -> list[list[int]]:
    """Return the orders of a ring of neighbours that a symmetry, other than permute, treats as equal."""
    if symmetry == "reflect":
        return [[0, 1], [1, 0]]
    turns = int(symmetry[6]) if symmetry.startswith("rotate") else 1
    ways = (1, -1) if "reflect" in symmetry else (1,)
    starts = range(0, size, size // turns)
    return [[(start + way * n) % size for n in range(size)] for way in ways for start in starts]


def _as_setting(text: str) -> tuple[str, str] | None:
    """Return a setting's key and value. A colon may also be in the words after a transition."""
    key, colon, value = text.partition(":")
    key = key.strip().lower().replace("bour", "bor")
    return (key, value.strip()) if colon and re.fullmatch(r"(?!var\s)[^\W\d][\w\s]*", key) else None


class _Reader:
    def __init__(self, last_symmetry: str) -> None:
        self._last_symmetry = last_symmetry  # As in Golly, it also applies to the transitions above it.
        self.state_count, self.symmetry = 0, ""
        self.shape: _TableNeighbourhood | None = None
        self.transitions: list[Transition] = []
        self._variables: dict[str, tuple[tuple[int, ...], StateSet]] = {}
        self._transition_count = 0

    def read(self, line: Line) -> None:
        if setting := _as_setting(line[1]):
            self._read_setting(line, *setting)
        elif re.match(r"var\s", line[1], re.IGNORECASE):
            self._read_variable(line)
        else:
            self._read_transition(line)

    def require_settings(self, number: int) -> _TableNeighbourhood:
        """Return the neighbourhood, or raise an error for that line if a setting is still missing."""
        for key, value in zip(_SETTINGS, (self.state_count, self.shape, self.symmetry), strict=True):
            if not value:
                raise line_error(number, f"the table must give {key} before its variables and transitions")
        assert self.shape
        return self.shape

    def _read_setting(self, line: Line, key: str, value: str) -> None:
        if key not in _SETTINGS:
            raise line_error(line[0], f"{quoted(key)} is not one of {', '.join(_SETTINGS)}")
        old_count, old_shape = self.state_count, self.shape
        if key == "n_states":
            self.state_count = read_number(line, value, key, 2, MAX_STATES)
        elif key == "symmetries":
            self.symmetry = value.lower() or "?"
        else:
            self.shape = next((each for each in _NEIGHBOURHOODS if each.name.lower() == value.lower()), None)
            if not self.shape:
                names = ", ".join(shape.name for shape in _NEIGHBOURHOODS)
                raise line_error(line[0], f"the neighborhood {quoted(value)} is not one of {names}")
        if (self.transitions or self._variables) and (
            self.state_count < old_count or self.shape != old_shape
        ):
            raise line_error(line[0], f"{key} must come before the variables and transitions")
        if self.shape and self.symmetry not in ("", *(allowed := ("none", *self.shape.symmetries, PERMUTE))):
            cause = f"{self.shape.name} has the symmetries {', '.join(allowed)}, not {quoted(self.symmetry)}"
            raise line_error(line[0], cause)

    def _read_variable(self, line: Line) -> None:
        self.require_settings(line[0])
        tokens = re.findall(r"[^\s={,}]+", line[1])[1:]
        if len(tokens) < 2:
            raise line_error(line[0], "a variable is written as var a={0,1,2}")
        self._variables[tokens[0]] = self._union(line, tokens[1:])

    def _union(self, line: Line, tokens: list[str]) -> tuple[tuple[int, ...], StateSet]:
        states: dict[int, None] = {}
        for token in dict.fromkeys(tokens):
            values = self._values(line, token)
            self._count_transitions(line, len(values) // 16)
            states |= dict.fromkeys(values)
        return tuple(states), sum(1 << state for state in states)

    def _values(self, line: Line, token: str) -> tuple[int, ...]:
        return self._variables[token][0] if token in self._variables else (self._read_state(line, token),)

    def _read_state(self, line: Line, token: str) -> int:
        if not token.removeprefix("+")[:1].isdigit():
            raise line_error(line[0], f"{quoted(token)} is neither a state nor a variable given above")
        return read_number(line, token, "a state", 0, self.state_count - 1)

    def _read_transition(self, line: Line) -> None:
        shape = self.require_settings(line[0])
        size = len(shape.ring)
        tokens = re.findall(r"\{[^{}]*\}|[^\s,]+", line[1])
        may_be_run_together = self.state_count <= 10 and "," not in line[1]
        if may_be_run_together and len(tokens[0]) >= size + 2 and tokens[0][: size + 2].isdigit():
            tokens = list(tokens[0])
        if len(tokens) < size + 2:
            cause = f"a transition needs {size + 2} entries here, and this has {len(tokens)}"
            raise line_error(line[0], cause)
        tokens = tokens[: size + 2]  # Golly treats the rest as a comment.
        in_any_order = self._last_symmetry == PERMUTE
        # A symmetry that this neighbourhood lacks is refused when its own line is read.
        orders = rearrangements(
            self._last_symmetry if self._last_symmetry in shape.symmetries else "none", size
        )
        for (own, *ring), becomes in self._bindings(line, tokens, len(orders)):
            rings = {tuple(sorted(ring) if in_any_order else [ring[n] for n in order]) for order in orders}
            self.transitions.append(Transition(own, rings, in_any_order, becomes))

    def _bindings(self, line: Line, tokens: list[str], ways: int) -> Iterator[tuple[list[StateSet], int]]:
        """Yield the inputs and the result for each choice of values for the repeated variables.

        A repeated variable has one value throughout a transition. The choices come in Golly's order, which
        decides between ties.
        """
        repeated = (name for name, times in Counter(tokens).items() if times > 1 and name in self._variables)
        bound = sorted(repeated, reverse=True)
        *inputs, output = tokens
        if output in self._variables and output not in bound and len(self._variables[output][0]) > 1:
            raise line_error(line[0], f"the result {quoted(output)} must also be one of the inputs")
        sets = {token: self._read_state_set(line, token) for token in inputs}
        becomes = self._values(line, output)[0]
        choices = [self._variables[token][0] for token in bound]
        self._count_transitions(line, ways * prod(map(len, choices)))
        for values in product(*choices):
            chosen = dict(zip(bound, values, strict=True))
            states = [1 << chosen[token] if token in chosen else sets[token] for token in inputs]
            yield states, chosen.get(output, becomes)

    def _read_state_set(self, line: Line, token: str) -> StateSet:
        if token in self._variables:
            return self._variables[token][1]
        if token.startswith("{") and (members := re.findall(r"[^\s{,}]+", token)):
            return self._union(line, members)[1]
        return 1 << self._read_state(line, token)

    def _count_transitions(self, line: Line, more: int) -> None:
        self._transition_count += more
        if self._transition_count > MAX_TRANSITIONS:
            raise too_many_transitions(line[0])
