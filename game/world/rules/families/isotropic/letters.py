"""Alan Hensel's letters: each names one arrangement of live neighbours, with its turns and mirror images."""

import re
from collections.abc import Set
from functools import cache

from .....base.errors import LifeglowError
from .....base.geometry import ORIENTATIONS, Point
from ...neighbourhood import MOORE
from ...truth_table import entry_of

_COMPASS = dict(zip(("NW", "N", "NE", "W", "E", "SW", "S", "SE"), MOORE.offsets, strict=True))
# Five to seven neighbours take the letter of the gaps between them.
_UP_TO_FOUR = {
    "0": "",
    "1c": "NE",
    "1e": "N",
    "2a": "N NE",
    "2c": "NE SE",
    "2e": "N E",
    "2i": "N S",
    "2k": "N SE",
    "2n": "NE SW",
    "3a": "N NE E",
    "3c": "NE SE SW",
    "3e": "N E S",
    "3i": "NE E SE",
    "3j": "N E SE",
    "3k": "N E SW",
    "3n": "N NE SE",
    "3q": "N NE SW",
    "3r": "N NE S",
    "3y": "N SE SW",
    "4a": "N NE E SE",
    "4c": "NE SE SW NW",
    "4e": "N E S W",
    "4i": "N NE SE S",
    "4j": "N E S SW",
    "4k": "N E SE SW",
    "4n": "NE E SE SW",
    "4q": "N NE E SW",
    "4r": "N NE E S",
    "4t": "N SE S SW",
    "4w": "NE E S SW",
    "4y": "N NE SE SW",
    "4z": "N NE S SW",
}


@cache
def arrangements() -> dict[str, frozenset[Point]]:
    """One picture for each name, from "0" to "8", in the order of spelling."""
    few = {name: frozenset(map(_COMPASS.__getitem__, ways.split())) for name, ways in _UP_TO_FOUR.items()}
    many = {f"{8 - len(a)}{name[1:]}": frozenset(MOORE.offsets) - a for name, a in few.items() if len(a) < 4}
    return dict(sorted((few | many).items()))


@cache
def names_by_entry() -> dict[int, str]:
    """For the entries of a truth table whose middle square is empty."""
    pictures = arrangements().items()
    return {entry_of(way.apply_to_points(alive)): name for name, alive in pictures for way in ORIENTATIONS}


@cache
def names_with(count: int) -> tuple[str, ...]:
    return tuple(name for name in arrangements() if name[0] == str(count))


def parse_arrangements(text: str) -> frozenset[str]:
    chosen: set[str] = set()
    for digit, minus, letters in re.findall(r"([0-9])(-?)([a-z]*)", text):
        if not (whole := names_with(int(digit))):
            raise LifeglowError("it has a 9, and a square has only 8 neighbours")
        if text.count(digit) > 1:
            raise LifeglowError(f"it has {digit} twice in one list")
        named = {digit + letter for letter in letters}
        if stray := named.difference(whole):
            offered = "".join(name[1:] for name in whole)
            takes = f"only the letters {offered}" if offered else "no letters"
            raise LifeglowError(f"there is no {min(stray)}, since {digit} takes {takes}")
        chosen |= named if named and not minus else set(whole) - named
    return frozenset(chosen)


def format_arrangements(chosen: Set[str]) -> str:
    """As Golly spells it: with a minus only where that is shorter."""
    text = ""
    for count in range(9):
        whole = names_with(count)
        if chosen.isdisjoint(whole):
            continue
        there, missing = (
            "".join(n[1:] for n in whole if (n in chosen) == wanted) for wanted in (True, False)
        )
        text += str(count) + (min(there, f"-{missing}", key=len) if missing else "")
    return text
