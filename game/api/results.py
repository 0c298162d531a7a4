"""The types that the API returns. They are separate from the game's own, so that those are free to change."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Box(NamedTuple):
    """A rectangle of squares, given by its top left corner. x runs to the right, and y down."""

    x: int
    y: int
    width: int
    height: int


class Region(NamedTuple):
    """`array[row, column]` is the state of the square (x + column, y + row): in Life, 1 if it is alive."""

    array: NDArray[np.uint8]
    x: int
    y: int


@dataclass(frozen=True, kw_only=True)
class Identity:
    """What a pattern is. Whatever does not apply to its kind is None."""

    kind: str
    period: int | None
    dx: int | None
    dy: int | None
    generation: int | None
    apgcode: str | None
    name: str | None
    usual_name: str | None
    detail: str | None
    emits: tuple[str, ...]
    heat: float | None
    volatility: float | None
    strict_volatility: float | None
    mod: int | None
    min_population: int | None
    max_population: int | None
    box: tuple[int, int] | None
    min_rule: str | None
    max_rule: str | None


@dataclass(frozen=True, kw_only=True)
class Tally:
    """How many there are of one object."""

    apgcode: str
    name: str | None
    count: int
    # Printing and comparing leave this out, so that scripts from before it was added give the same.
    speed: str | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True, kw_only=True)
class Place:
    """One object of a census: the box round its squares, and how far it moves in each period."""

    apgcode: str
    name: str | None
    x: int
    y: int
    width: int
    height: int
    period: int
    dx: int
    dy: int
    heading: str | None


@dataclass(frozen=True, kw_only=True)
class Census:
    """What a pattern leaves, commonest object first. `unlisted` counts the live squares in no object."""

    generation: int
    population: int
    settled: bool
    unlisted: int
    objects: tuple[Tally, ...]
    places: tuple[Place, ...] = field(default=(), repr=False, compare=False)


@dataclass(frozen=True, kw_only=True)
class Find(Tally):
    """An object that a search found, and the lowest seed of a soup that leaves it."""

    soup: int
