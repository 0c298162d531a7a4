"""What every rule can say of itself. Code outside this package asks these questions, never a rule's class."""

from __future__ import annotations

from typing import NamedTuple, Protocol

from ..base.geometry import Bitmap, Point
from ..base.orientation import Orientation
from .circuit import Circuit
from .neighbourhood import Neighbourhood


class Case(NamedTuple):
    """One thing that can happen to a square, to be shown as a picture."""

    name: str
    caption: str
    alive: frozenset[Point]  # the square itself is (0, 0)
    lives: bool


class Description(NamedTuple):
    words: str  # one or two plain sentences, with no notation
    cases: tuple[Case, ...]
    looks_at: str
    update: str
    against_life: str
    spelling: str = ""  # how to read the rule's notation


class Switch(NamedTuple):
    """One thing that the editor turns on or off. It is shown as its `case`, or else its label."""

    name: str
    tip: str
    is_on: bool
    flipped: Rule
    row: str = ""
    label: str = ""
    case: Case | None = None


class Rule(Protocol):
    """A frozen value that can be hashed and pickled. A family is one class that derives from this."""

    @classmethod
    def parse(cls, spelling: str) -> Rule | None:
        """From text in lower case with no spaces. None if it is in another family's notation, or in none.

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

    @property
    def title(self) -> str:
        """What to call it if it has no name."""
        return str(self)

    @property
    def states(self) -> tuple[str, ...]:
        """What each state is called. State 0 is empty space."""
        return "empty", "alive"

    @property
    def circuit(self) -> Circuit | None:
        """The rule as gates, for the quick engines. Without one it runs by `next`, on bounded grids only."""
        return None

    @property
    def is_one_dimensional(self) -> bool:
        """Whether a world is one row, with its history above it."""
        return self.neighbourhood.is_row
