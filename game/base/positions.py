"""Formatting and parsing of a cell's coordinates, in the forms that people write."""

import re
from contextlib import suppress

from .counts import MAX_DIGITS, format_signed, parse_signed
from .errors import LifeglowError, quoted
from .geometry import Point

_MAX_POSITION_LENGTH = 4 * MAX_DIGITS
_NAMED_AXES = re.compile(r"([xy])\s*[=:]?([^xy]+?)[\s,;]*([xy])\s*[=:]?([^xy]+)")
# The least ambiguous separator is tried first. A bare comma or space may also be grouping thousands.
_SEPARATORS = (r"\s*;\s*|\s*,\s+|\s+,", r"\s+", r",(?!0[0-9])")


def format_position(cell: Point, max_digits: int = MAX_DIGITS) -> str:
    return f"x {format_signed(cell[0], max_digits)}, y {format_signed(cell[1], max_digits)}"


def parse_position(text: str) -> Point:
    """Read 10,-20 or (10, -20) or x=10 y=-20. Each number may be in any form that `parse_signed` reads."""
    cleaned = " ".join(text.lower().split()).strip("()[]{} ")
    if len(cleaned) > _MAX_POSITION_LENGTH or re.search(f"[0-9]{{{MAX_DIGITS + 1}}}", cleaned):
        raise LifeglowError(f"{quoted(text)} is too far out: x and y may have {MAX_DIGITS} digits each.")
    if (named := _NAMED_AXES.fullmatch(cleaned)) and named[1] != named[3]:
        numbers = {named[1]: parse_signed(named[2].strip()), named[3]: parse_signed(named[4].strip())}
        return numbers["x"], numbers["y"]
    for separator in _SEPARATORS:
        readings = []
        for gap in re.finditer(separator, cleaned):
            with suppress(LifeglowError):
                readings.append((parse_signed(cleaned[: gap.start()]), parse_signed(cleaned[gap.end() :])))
        if len(readings) > 1:
            raise LifeglowError(f"{quoted(text)} can be read in more than one way. Write x=… y=…")
        if readings:
            return readings[0]
    raise LifeglowError(f"{quoted(text)} is not a position. Write two whole numbers, such as 10, -20.")
