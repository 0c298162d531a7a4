"""What every rule can say of itself. Code outside this package asks these questions, never a rule's class."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from math import isqrt
from typing import NamedTuple, Protocol

import numpy as np

from ...base.geometry import Bitmap, Orientation, Point
from .circuit import Circuit, Layering
from .neighbourhood import Neighbourhood
from .synthesis import synthesise_circuit
from .truth_table import TruthTable


class State(NamedTuple):
    name: str
    is_alive: bool = True  # else it is empty, dying or a mere mark
    colour: tuple[int, int, int] | None = None  # if the rule asks for one; else the palette chooses
    arrow: Point | None = None  # the way that it points, if it does


MAX_STATES = 256
ARROWS = ((1, 0), (0, -1), (-1, 0), (0, 1))  # east, north, west and south
TWO_STATES = (State("empty", is_alive=False), State("alive"))


class Case(NamedTuple):
    """One thing that can happen to a square, to be shown as a picture."""

    name: str
    caption: str
    squares: bytes  # the states of a square block in reading order, with the square itself in the middle
    becomes: int

    @classmethod
    def of(cls, name: str, caption: str, alive: Iterable[Point], becomes: int, own: int = 0) -> Case:
        """Within a range of 1. The square itself is (0, 0), and is in state `own` unless it is alive."""
        around = np.zeros((3, 3), np.uint8)
        around[1, 1] = own
        for dx, dy in alive:
            around[1 + dy, 1 + dx] = 1
        return cls(name, caption, around.tobytes(), int(becomes))

    @property
    def bitmap(self) -> Bitmap:
        return np.frombuffer(self.squares, np.uint8).reshape(isqrt(len(self.squares)), -1)

    @property
    def state(self) -> int:
        return self.squares[len(self.squares) // 2]


class Description(NamedTuple):
    summary: str  # one or two plain sentences, with no notation
    cases: tuple[Case, ...]
    looks_at: str
    update: str
    compared_with_life: str
    notation_help: str = ""  # how to read the rule's notation


class Switch(NamedTuple):
    """One thing that the editor turns on or off. It is shown as its `case`, or else its label."""

    name: str
    tip: str
    is_on: bool
    flipped: Rule
    row: str = ""
    label: str = ""
    case: Case | None = None
    is_partly_on: bool = False  # for some of the shapes in which that many neighbours can lie
    neighbourhood: Neighbourhood | None = None  # a picture to put beside the label


class Dial(NamedTuple):
    """A number that the editor sets with a slider."""

    name: str
    tip: str
    value: int
    limits: tuple[int, int]
    rule_with: Callable[[int], Rule]
    curve: float = 1  # above 1, the low values get more of the slider


class Rule(Protocol):
    """A frozen value that can be hashed and pickled. A family is one class that derives from this."""

    @classmethod
    def parse(cls, spelling: str) -> Rule | None:
        """From text with no spaces, in lower case unless it starts with MAP. None if it is not this family's.

        A mistake in this family's own notation raises LifeglowError, with only the cause.
        """

    def __hash__(self) -> int:
        return hash(str(self))

    def __str__(self) -> str:
        """The standard spelling. Once released, it never changes."""

    @property
    def neighbourhood(self) -> Neighbourhood: ...

    @property
    def symmetries(self) -> tuple[Orientation, ...]:
        """The ways in which any pattern can be turned and still run the same."""

    @property
    def fills_empty_space(self) -> bool:
        """Whether a square is born with nothing alive near it, as under B0."""

    def next(self, padded: Bitmap) -> Bitmap:
        """The squares one generation on, less a border as deep as the neighbourhood's reach."""

    def describe(self) -> Description: ...

    def reason(self, around: Bitmap) -> str:
        """Why the middle square of one whole neighbourhood becomes what it does."""

    def switches(self) -> tuple[Switch, ...]:
        return ()

    def dials(self) -> tuple[Dial, ...]:
        """Those that stay within the family. `editing.dials` adds the rest."""
        return ()

    @property
    def soup_density(self) -> float | None:
        """The share of live squares that gets a soup going, if the usual share would not."""
        return None

    @property
    def title(self) -> str:
        """What to call it if it has no name."""
        return str(self)

    @property
    def states(self) -> tuple[State, ...]:
        """State 0 is empty space."""
        return TWO_STATES

    def unmarked(self, highest_state: int) -> Rule | None:
        """If the states up to that one only mark up a two-state rule, and have no say in it: that rule."""
        return None

    @property
    def file_text(self) -> str | None:
        """The rule file that a saved world must carry, if the game does not come with the rule."""
        return None

    @property
    def truth_table(self) -> TruthTable | None:
        """Every two-state rule of range 1 on a grid has one."""
        return None

    @property
    def prebuilt_circuit(self) -> Circuit | None:
        """Its circuit, if the family can write that down with no search."""
        return None

    @property
    def circuit(self) -> Circuit | None:
        """The rule as gates, for the quick engines. Without one it runs by `next`, a byte to a cell.

        Finding one can take a tenth of a second, so ask only in order to run it.
        """
        return self.prebuilt_circuit or (synthesise_circuit(self.truth_table) if self.truth_table else None)

    @property
    def layering(self) -> Layering | None:
        """As `circuit`, for a rule of range 1 with more states."""
        return None

    @property
    def suits_every_grid(self) -> bool:
        """Whether it runs on twisted and shifted grids and on strips, as Golly's rules of range 1 do."""
        return self.neighbourhood.reach == 1

    @property
    def is_one_dimensional(self) -> bool:
        """Whether a world is one row, with its history above it."""
        return self.neighbourhood.is_row
