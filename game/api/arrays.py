"""Between numpy arrays and the game's patterns."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from ..base.errors import LifeglowError
from ..base.geometry import Bitmap, Box
from ..base.grid import MAX_SIDE
from ..world.cells.cell_set import NO_CELLS, CellSet
from ..world.patterns.pattern import Pattern
from ..world.rules.rule import Rule
from .checks import whole_numbers
from .results import Region

LARGEST_ARRAY = MAX_SIDE**2  # squares
POSITION_DIGITS = 18  # as in a file
_BOX_DIGITS = 200  # past the edge of the deepest tree


def pattern_from(array: ArrayLike, position: object, rule: Rule) -> Pattern:
    """With no position the array's box is loose, so a bounded grid centres it."""
    x, y = (0, 0) if position is None else whole_numbers(position, "position", ("x", "y"), POSITION_DIGITS)
    bitmap = _bitmap(array, rule)
    box = Box(x, y, bitmap.shape[1], bitmap.shape[0])
    cells = CellSet.from_states(bitmap, x, y) if box.area else NO_CELLS
    return Pattern(
        cells,
        rule,
        loose_box=box if position is None else None,
        empty_rows_below=box.bottom - cells.bounds.bottom if cells.bounds else 0,
    )


def region_of(read: Callable[[Box], Bitmap], asked: object, whole: Box | None) -> Region:
    box = whole or Box(0, 0, 0, 0)
    if asked is not None:
        box = Box(*whole_numbers(asked, "box", Box._fields, _BOX_DIGITS))
        if min(box.width, box.height) < 0:
            raise LifeglowError("The box's width and height must be 0 or more.")
    _check_size(box.width, box.height, " Ask for a smaller box.")
    return Region(read(box) if box.area else np.zeros((box.height, box.width), np.uint8), box.x, box.y)


def _bitmap(array: ArrayLike, rule: Rule) -> Bitmap:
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
    if len(rule.states) == 2:
        raise LifeglowError(f"The array must hold only 0 and 1, or False and True: {rule} has two states.")
    raise LifeglowError(f"The array must hold only the states of {rule}, from 0 to {len(rule.states) - 1}.")


def _check_size(width: int, height: int, advice: str = "") -> None:
    if max(width, height, width * height) > LARGEST_ARRAY:
        raise LifeglowError(
            f"An array of {width}x{height} is too large: the limit is {LARGEST_ARRAY:,} squares.{advice}"
        )
