"""The `Rule` protocol. Code outside this package asks a rule these questions, and never tests its class."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from math import isqrt
from typing import NamedTuple, Protocol

import numpy as np

from ...base.geometry import Bitmap, Orientation, Point
from .circuit import Circuit, Layering
from .neighbourhood import Neighbourhood
from .truth_table import TruthTable


class State(NamedTuple):
    name: str
    is_alive: bool = True  # Otherwise it is empty, dying or only a mark.
    colour: tuple[int, int, int] | None = None  # Without one, the palette chooses.
    arrow: Point | None = None  # This is the direction in which it points, if it has one.


MAX_STATES = 256
WALL = 6  # This state of a History or Super rule kills its live neighbours. Files write it as F.
LITERAL_SUFFIX = "Literal"  # It may follow any notation. `literal.py` says what it means.
MAX_RULE_LENGTH = 2000  # As in Golly. Lists of counts and custom masks are long.
ARROWS = ((1, 0), (0, -1), (-1, 0), (0, 1))  # These are east, north, west and south.
TWO_STATES = (State("empty", is_alive=False), State("alive"))


class Case(NamedTuple):
    """One thing that can happen to a cell, to be shown as a picture."""

    name: str
    caption: str
    cells: bytes  # These are the states of a square block in reading order, with the cell in the middle.
    becomes: int

    @classmethod
    def of(cls, name: str, caption: str, alive: Iterable[Point], becomes: int, own: int = 0) -> Case:
        """Build a 3×3 case. The cell itself is (0, 0), and is in state `own` unless `alive` lists it."""
        around = np.zeros((3, 3), np.uint8)
        around[1, 1] = own
        for dx, dy in alive:
            around[1 + dy, 1 + dx] = 1
        return cls(name, caption, around.tobytes(), int(becomes))

    @property
    def bitmap(self) -> Bitmap:
        return np.frombuffer(self.cells, np.uint8).reshape(isqrt(len(self.cells)), -1)

    @property
    def state(self) -> int:
        return self.cells[len(self.cells) // 2]


class Description(NamedTuple):
    """A rule explained for the player."""

    summary: str  # This is one or two plain sentences, with no notation.
    cases: tuple[Case, ...]
    looks_at: str  # This says which cells are its neighbours.
    update: str  # This is the rule as a formula, starting "next =".
    compared_with_life: str
    notation_help: str = ""


class Switch(NamedTuple):
    """One thing that the rule editor turns on or off. It is shown as its `case`, or else as its label."""

    name: str
    tip: str
    is_on: bool
    flipped: Rule  # This is the rule that pressing the switch gives.
    row: str = ""
    label: str = ""
    case: Case | None = None
    is_partly_on: bool = False  # It is on for only some of the shapes that so many neighbours can make.
    neighbourhood: Neighbourhood | None = None  # This is drawn beside the label.


class Dial(NamedTuple):
    """A number that the rule editor sets with a slider."""

    name: str
    tip: str
    value: int
    limits: tuple[int, int]
    rule_with: Callable[[int], Rule]
    curve: float = 1  # Above 1, the low values get more of the slider.
    is_unset: bool = False  # The rule has no such number until the slider is moved.


class Counting(NamedTuple):
    """A two-state rule that depends only on a sum of cells, in which the cell itself is included."""

    rows: tuple[tuple[int, ...], ...]  # These are the columns that are summed, in each row of a square.
    birth: tuple[bool, ...]  # This says for each sum whether an empty cell comes alive.
    survival: tuple[bool, ...]


class Rule(Protocol):
    """An immutable value that can be hashed and pickled. Each kind of rule is a class that derives from this.

    Any rule runs on grids and on the plane. A range of 1 adds HashLife, a `truth_table` adds the bitwise
    engines and the census, and with more states a `layering` adds the bitwise engines.
    """

    @classmethod
    def parse(cls, notation: str) -> Rule | None:
        """Return the rule that the text spells, or None if it is not in this class's notation.

        The text has no spaces, and is in lower case unless it starts with MAP. A mistake within this class's
        notation raises LifeglowError, whose message is only the cause.
        """

    def __hash__(self) -> int:
        return hash(str(self))

    def __str__(self) -> str:
        """Return the standard notation. Once released, it never changes."""

    @property
    def neighbourhood(self) -> Neighbourhood: ...

    @property
    def symmetries(self) -> tuple[Orientation, ...]:
        """The orientations in which any pattern still runs the same."""

    @property
    def fills_empty_space(self) -> bool:
        """Whether a cell is born with nothing alive near it, as under B0."""

    def next(self, padded: Bitmap) -> Bitmap:
        """Return the next generation, without a border as deep as the neighbourhood's reach."""

    def describe(self) -> Description: ...

    def reason(self, around: Bitmap) -> str:
        """Explain why the middle cell of one whole neighbourhood becomes what it does."""

    def switches(self) -> tuple[Switch, ...]:
        return ()

    @property
    def soup_density(self) -> float | None:
        """The density that gets a soup going, if the usual one would not."""
        return None

    @property
    def title(self) -> str:
        """What to call it if it has no name."""
        return str(self)

    @property
    def states(self) -> tuple[State, ...]:
        """Its states in order. State 0 is empty space."""
        return TWO_STATES

    def unmarked(self, highest_state: int) -> Rule | None:
        """Return the two-state rule that this one adds marks to, as LifeHistory does to Life.

        Return None if there is none, or if any state up to `highest_state` affects which cells live.
        """
        return None

    @property
    def file_text(self) -> str | None:
        """The rule file that a saved world must embed, if the game does not come with the rule."""
        return None

    @property
    def equivalent_table(self) -> str | None:
        """A rule file that does the same, if the game comes with the rule and Golly does not."""
        return None

    @property
    def truth_table(self) -> TruthTable | None:
        """Its truth table. Every two-dimensional, two-state rule of range 1 has one."""
        return None

    @property
    def prebuilt_circuit(self) -> Circuit | None:
        """Its circuit, if that can be written down without a search."""
        return None

    @property
    def circuit(self) -> Circuit | None:
        """The rule as gates, for the bitwise engines. Without one it runs by `next`, a byte to a cell.

        Finding one can take a tenth of a second, so ask only in order to run it.
        """
        from .synthesis import synthesise_circuit

        return self.prebuilt_circuit or (synthesise_circuit(self.truth_table) if self.truth_table else None)

    @property
    def layering(self) -> Layering | None:
        """The equivalent of `circuit` for a rule of range 1 with more than two states."""
        return None

    @property
    def has_prebuilt_layering(self) -> bool:
        """Whether it has a `layering` whose circuits need no search."""
        return False

    def layering_for(self, states: Collection[int]) -> Layering | None:
        """Return a layering that may leave out the states which cannot arise from these."""
        return self.layering

    @property
    def counting(self) -> Counting | None:
        """The rule as a sum, if its range is so short that gates add faster than `next` does."""
        return None

    @property
    def suits_every_grid(self) -> bool:
        """Whether it runs on twisted and shifted grids and on strips, as Golly's rules of range 1 do."""
        return self.neighbourhood.reach == 1

    @property
    def is_literal(self) -> bool:
        """Whether its B0 fills the board, as a rule file's does in Golly. See `background.py`."""
        return False

    @property
    def is_one_dimensional(self) -> bool:
        """Whether a world is one row, with its history above it."""
        return self.neighbourhood.is_row
