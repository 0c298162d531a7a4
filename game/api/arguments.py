"""Checks a caller's arguments and converts them to the game's values. A wrong one raises `LifeglowError`."""

import os
from collections.abc import Callable, Iterable, Iterator, Set
from contextlib import AbstractContextManager
from numbers import Integral
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ..base.counts import MAX_DIGITS
from ..base.errors import LifeglowError
from ..base.geometry import Bitmap, Box, Point
from ..base.grid import MAX_SIDE, Grid, parse_grid
from ..world.cells.cell_set import NO_CELLS, CellSet
from ..world.patterns.pattern import Pattern
from ..world.patterns.placing import PasteMode, wrap_onto_grid
from ..world.rules.folders import searching_in
from ..world.rules.parse import parse_rule
from ..world.rules.rule import Rule
from .results import Region

T = TypeVar("T")


def check_type(value: object, kind: type[T], argument_name: str) -> T:
    if not isinstance(value, kind):
        raise LifeglowError(f"The {argument_name} must be a {kind.__name__}, not {type(value).__name__}.")
    return value


def check_int(value: object, argument_name: str, max_digits: int = MAX_DIGITS) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise LifeglowError(f"The {argument_name} must be an int, not {type(value).__name__}.")
    if abs(int(value)) >= 10**max_digits:
        raise LifeglowError(f"The {argument_name} may have at most {max_digits} digits.")
    return int(value)


def check_ints(values: object, argument_name: str, names: tuple[str, ...], max_digits: int) -> list[int]:
    if not isinstance(values, tuple | list) or len(values) != len(names):
        raise LifeglowError(f"The {argument_name} must be a tuple: ({', '.join(names)}).")
    labels = (f"{argument_name}'s {name}" for name in names)
    return [check_int(each, label, max_digits) for each, label in zip(values, labels, strict=True)]


def generations_from(value: object) -> int:
    if (count := check_int(value, "number of generations")) < 0:
        raise LifeglowError("The number of generations must be 0 or more: a world cannot run backwards.")
    return count


def rule_from(value: object, rules: object = None) -> Rule:
    with searching_rules_folder(rules):
        return parse_rule(check_type(value, str, "rule"))


def searching_rules_folder(folder: object) -> AbstractContextManager[None]:
    return searching_in(None if folder is None else path_from(folder))


def grid_from(value: object) -> Grid:
    return parse_grid(check_type(value, str, "grid"))


def paste_mode_from(value: object) -> PasteMode:
    if (name := check_type(value, str, "mode").upper()) not in PasteMode.__members__:
        raise LifeglowError(f"The mode must be one of {', '.join(PasteMode.__members__).lower()}.")
    return PasteMode[name]


def path_from(value: object) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise LifeglowError(f"The path must be a str or a Path, not {type(value).__name__}.")
    text = os.fsdecode(value)
    if not text or "\0" in text:
        raise LifeglowError("The path must not be empty or hold a null character.")
    return Path(text)


def wrap_without_loss(grid: Grid, cells: CellSet) -> CellSet:
    """Wrap the cells round the grid's joined edges. Refuse them if any would be lost."""
    bounds = cells.bounds
    is_too_large = bounds and not grid.has_room_for(bounds)
    if is_too_large or (folded := wrap_onto_grid(grid, cells)).population != cells.population:
        raise LifeglowError(f"The squares would not all fit on the grid {grid}.")
    return folded


MAX_ARRAY_CELLS = MAX_SIDE**2
MAX_POSITION_DIGITS = 18  # A file has the same limit.
_MAX_BOX_DIGITS = 200  # This reaches past the edge of the deepest quadtree.
_POINTS_ADVICE = "For (x, y) points, use Pattern.from_cells(points)."


def cells_from(points: object) -> CellSet:
    if isinstance(points, np.ndarray):
        points = points.tolist()
    if isinstance(points, str | bytes) or not isinstance(points, Iterable):
        raise LifeglowError(f"The points must be (x, y) pairs, not a {type(points).__name__}.")
    return CellSet.from_points({_point_from(point) for point in points})


def _point_from(value: object) -> Point:
    pair = value.tolist() if isinstance(value, np.ndarray) else value
    x, y = check_ints(pair, "point", ("x", "y"), MAX_POSITION_DIGITS)
    return x, y


def pattern_from(array: ArrayLike, position: object, rule: Rule) -> Pattern:
    """Return the array as a pattern. With no position, a bounded grid will centre it."""
    x, y = (0, 0) if position is None else check_ints(position, "position", ("x", "y"), MAX_POSITION_DIGITS)
    bitmap = _states_from(array, rule)
    box = Box(x, y, bitmap.shape[1], bitmap.shape[0])
    cells = CellSet.from_states(bitmap, x, y) if box.area else NO_CELLS
    return Pattern(
        cells,
        rule,
        box_to_centre=box if position is None else None,
        empty_rows_below=box.bottom - cells.bounds.bottom if cells.bounds else 0,
        warnings=_points_warnings(array),
    )


def _points_warnings(array: object) -> tuple[str, ...]:
    """Warn of valid rows that could be meant as points. They are rows all the same, as the manual says."""
    if not isinstance(array, list | tuple):
        return ()
    if all(isinstance(row, tuple) and len(row) == 2 for row in array) and 0 < len(set(array)) == len(array):
        return (f"The pairs were read as rows of two squares. {_POINTS_ADVICE}",)
    return ()


def read_region(read: Callable[[Box], Bitmap], requested_box: object, default_box: Box | None) -> Region:
    box = default_box or Box(0, 0, 0, 0)
    if requested_box is not None:
        box = Box(*check_ints(requested_box, "box", Box._fields, _MAX_BOX_DIGITS))
        if min(box.width, box.height) < 0:
            raise LifeglowError("The box's width and height must be 0 or more.")
    _check_size(box.width, box.height, " Ask for a smaller box.")
    return Region(read(box) if box.area else np.zeros((box.height, box.width), np.uint8), box.x, box.y)


def _states_from(array: ArrayLike, rule: Rule) -> Bitmap:
    if isinstance(array, Set | Iterator):
        raise LifeglowError(f"The array must be rows, not a {type(array).__name__}. {_POINTS_ADVICE}")
    try:
        values = np.asarray(array)
    except (TypeError, ValueError):
        raise LifeglowError("The array must be rows of numbers, all of one length.") from None
    if values.ndim != 2:
        found = f"has {values.ndim}" if values.ndim else f"is a {type(array).__name__}"
        raise LifeglowError(f"The array must have 2 dimensions, rows and columns, but it {found}.")
    _check_size(values.shape[1], values.shape[0])
    if values.dtype.kind in "biuf":
        with np.errstate(invalid="ignore"):
            bitmap: Bitmap = values.astype(np.uint8)
        if bitmap.max(initial=0) < len(rule.states) and np.array_equal(bitmap, values):
            return bitmap
    allowed = f"the states of {rule}, from 0 to {len(rule.states) - 1}"
    if len(rule.states) == 2:
        allowed = f"0 and 1, or False and True: {rule} has two states"
    advice = f" {_POINTS_ADVICE}" if values.shape[1] == 2 else ""
    raise LifeglowError(f"The array must hold only {allowed}.{advice}")


def _check_size(width: int, height: int, advice: str = "") -> None:
    if max(width, height, width * height) > MAX_ARRAY_CELLS:
        raise LifeglowError(
            f"An array of {width}x{height} is too large: the limit is {MAX_ARRAY_CELLS:,} squares.{advice}"
        )
