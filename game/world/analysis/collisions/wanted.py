"""Turns the name or the apgcode of a wanted object into the code that results list it under."""

from ....base.errors import LifeglowError, quoted
from ....base.grid import PLANE
from ...content.library import find_entry
from ...patterns.formats.bare_apgcode import read_apgcode, starts_like_apgcode
from ...patterns.snapshot import live_cells
from ...rules.rule import Rule
from ..objects.orbits import body_of
from ..objects.tally import tallies
from .forecast import MAX_HELD_CELLS
from .wording import describe_objects


def wanted_apgcode(text: str, rule: Rule) -> str:
    """Return the code under a two-state rule. Raise if no result could ever list it."""
    if entry := find_entry(text):
        pattern = entry.pattern
    elif starts_like_apgcode(text):
        pattern = read_apgcode(text)
    else:
        raise LifeglowError(
            f"{quoted(text)} is neither a library pattern's name nor an apgcode. See lifeglow list patterns."
        )
    cells = live_cells(pattern.cells, pattern.rule)
    body = body_of(cells.points(), rule) if 0 < cells.population <= MAX_HELD_CELLS else None
    if body is None:
        raise LifeglowError(
            f"Results list only still lifes, oscillators and spaceships, and {quoted(text)} is not one that "
            f"they can list under {rule}."
        )
    parts = tallies([body], rule, PLANE, lambda: None)
    if sum(part.count for part in parts) > 1:
        counted = describe_objects(parts, 0, rule)
        raise LifeglowError(f"{quoted(text)} is counted as {counted}. Ask for a single object.")
    return parts[0].apgcode
