"""From a caller's arguments to the game's values. A wrong one raises LifeglowError."""

import os
from contextlib import AbstractContextManager
from numbers import Integral
from pathlib import Path
from typing import TypeVar

from ..base.counts import MAX_DIGITS
from ..base.errors import LifeglowError
from ..base.grid import Grid, parse_grid
from ..world.cells.cell_set import CellSet
from ..world.patterns.paste_mode import PasteMode
from ..world.patterns.placing import folded_onto
from ..world.rules.folders import searching_in
from ..world.rules.parse import parse_rule
from ..world.rules.rule import Rule

T = TypeVar("T")


def of_type(value: object, kind: type[T], what: str) -> T:
    if not isinstance(value, kind):
        raise LifeglowError(f"The {what} must be a {kind.__name__}, not {type(value).__name__}.")
    return value


def whole_number(value: object, what: str, digits: int = MAX_DIGITS) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise LifeglowError(f"The {what} must be an int, not {type(value).__name__}.")
    if abs(int(value)) >= 10**digits:
        raise LifeglowError(f"The {what} may have at most {digits} digits.")
    return int(value)


def whole_numbers(values: object, what: str, names: tuple[str, ...], digits: int) -> list[int]:
    if not isinstance(values, tuple | list) or len(values) != len(names):
        raise LifeglowError(f"The {what} must be a tuple: ({', '.join(names)}).")
    return [whole_number(each, f"{what}'s {name}", digits) for each, name in zip(values, names, strict=True)]


def rule_from(value: object, rules: object = None) -> Rule:
    with looking_in_rules(rules):
        return parse_rule(of_type(value, str, "rule"))


def looking_in_rules(folder: object) -> AbstractContextManager[None]:
    return searching_in(None if folder is None else path_from(folder))


def grid_from(value: object) -> Grid:
    return parse_grid(of_type(value, str, "grid"))


def paste_mode_from(value: object) -> PasteMode:
    if (name := of_type(value, str, "mode").upper()) not in PasteMode.__members__:
        raise LifeglowError(f"The mode must be one of {', '.join(PasteMode.__members__).lower()}.")
    return PasteMode[name]


def path_from(value: object) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise LifeglowError(f"The path must be a str or a Path, not {type(value).__name__}.")
    text = os.fsdecode(value)
    if not text or "\0" in text:
        raise LifeglowError("The path must not be empty or hold a null character.")
    return Path(text)


def whole_on(grid: Grid, cells: CellSet) -> CellSet:
    """Carried across the grid's joined edges, where that loses none."""
    bounds = cells.bounds
    is_too_large = bounds and not grid.has_room_for(bounds)
    if is_too_large or (folded := folded_onto(grid, cells)).population != cells.population:
        raise LifeglowError(f"The squares would not all fit on the grid {grid}.")
    return folded
