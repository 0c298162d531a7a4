"""Isotropic rules, in which the arrangement of neighbours matters but not its orientation. Written B2-a/S12.

In Alan Hensel's notation, a digit and a letter name one arrangement with its rotations and reflections.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Set
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain, zip_longest

from ....base.counts import pluralise
from ....base.errors import LifeglowError
from ....base.geometry import ORIENTATIONS, Bitmap, Point
from ..neighbourhood import MOORE
from ..rule import Case, Description, Rule, Switch
from ..truth_table import MIDDLE, TruthTable, entry_of, entry_of_bitmap, make_truth_table, step_by_table
from .totalistic import NOTATIONS, TotalisticRule
from .wording import ROW_LABELS, births_and_survivals, count_switch, describe_fate, neighbours_in_words

_COMPASS = dict(zip(("NW", "N", "NE", "W", "E", "SW", "S", "SE"), MOORE.offsets, strict=True))
# With five to eight neighbours, an arrangement takes the letter of its empty cells.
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
    """Return the live neighbours of each named arrangement, from "0" to "8", in the notation's order."""
    few = {name: frozenset(map(_COMPASS.__getitem__, ways.split())) for name, ways in _UP_TO_FOUR.items()}
    many = {f"{8 - len(a)}{name[1:]}": frozenset(MOORE.offsets) - a for name, a in few.items() if len(a) < 4}
    return dict(sorted((few | many).items()))


@cache
def names_by_entry() -> dict[int, str]:
    """Return the arrangement's name for each entry of a truth table whose middle cell is empty."""
    pictures = arrangements().items()
    return {entry_of(turn.apply_to_points(alive)): name for name, alive in pictures for turn in ORIENTATIONS}


@cache
def hensel_names(count: int) -> tuple[str, ...]:
    return tuple(name for name in arrangements() if name[0] == str(count))


def parse_arrangements(text: str) -> frozenset[str]:
    """Read the birth part or the survival part of a rule, such as 2-a3."""
    chosen: set[str] = set()
    for digit, minus, letters in re.findall(r"([0-9])(-?)([a-z]*)", text):
        if not (whole := hensel_names(int(digit))):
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
    """Write a birth or survival part as Golly does, with a minus only where that is shorter."""
    text = ""
    for count in range(9):
        whole = hensel_names(count)
        if chosen.isdisjoint(whole):
            continue
        included = "".join(name[1:] for name in whole if name in chosen)
        missing = "".join(name[1:] for name in whole if name not in chosen)
        text += str(count) + (min(included, f"-{missing}", key=len) if missing else "")
    return text


_PART_PATTERN = "(?:[0-9](?:-?[ac-gi-rtuw-z]+)?)*"
_MAX_TITLE_LENGTH = 20
_OUTCOMES = (("No birth", "Stays empty"), ("Birth", "Born")), (("Death", "Dies"), ("Survival", "Lives on"))


@dataclass(frozen=True)
class IsotropicRule(Rule):
    """The arrangements, such as "2a", with which an empty cell is born and a live one survives."""

    birth: frozenset[str]
    survival: frozenset[str]

    neighbourhood = MOORE
    symmetries = ORIENTATIONS

    @classmethod
    def of(cls, birth: Iterable[str], survival: Iterable[str]) -> Rule:
        """Build the rule, or a `TotalisticRule` if only the counts matter, so that it has one notation."""
        parts = frozenset(birth), frozenset(survival)
        if any(_counts(part, whole=False) for part in parts):
            return cls(*parts)
        return TotalisticRule.of(_counts(parts[0], whole=True), _counts(parts[1], whole=True))

    @classmethod
    def parse(cls, notation: str) -> Rule | None:
        for expression in NOTATIONS if notation[-1:] not in "hv" else ():
            if match := re.fullmatch(expression.replace("[0-9]*", _PART_PATTERN), notation):
                return cls.of(parse_arrangements(match["birth"]), parse_arrangements(match["survival"]))
        return None

    def __str__(self) -> str:
        return f"B{format_arrangements(self.birth)}/S{format_arrangements(self.survival)}"

    @property
    def title(self) -> str:
        notation = str(self)
        return notation if len(notation) <= _MAX_TITLE_LENGTH else f"{notation[: _MAX_TITLE_LENGTH - 1]}…"

    @property
    def fills_empty_space(self) -> bool:
        return "0" in self.birth

    @cached_property
    def truth_table(self) -> TruthTable:
        names, parts = names_by_entry(), (self.birth, self.survival)
        return make_truth_table(lambda at: names[at & ~MIDDLE] in parts[bool(at & MIDDLE)])

    def next(self, padded: Bitmap) -> Bitmap:
        return step_by_table(self.truth_table, padded)

    def describe(self) -> Description:
        return self._description

    def switches(self) -> tuple[Switch, ...]:
        def switch(is_alive: bool, count: int) -> Switch:
            names, chosen = set(hensel_names(count)), self.survival if is_alive else self.birth
            after = chosen - names if names <= chosen else chosen | names
            flipped = self.of(self.birth, after) if is_alive else self.of(after, self.survival)
            return count_switch(ROW_LABELS[is_alive], count, len(names & chosen), len(names), flipped)

        return tuple(switch(is_alive, count) for is_alive in (False, True) for count in range(9))

    @cached_property
    def _description(self) -> Description:
        parts = ("empty", format_arrangements(self.birth)), ("alive", format_arrangements(self.survival))
        pairs = zip_longest(_cases(self.birth, is_alive=False), _cases(self.survival, is_alive=True))
        return Description(
            summary=births_and_survivals(_condition(self.birth), _condition(self.survival)),
            cases=tuple(chain.from_iterable(filter(None, chain.from_iterable(pairs))))[:8],
            looks_at="Itself and the 8 squares round it. A letter after their number names how they lie.",
            update="next = " + " or ".join(f"({state} and in {part})" for state, part in parts if part),
            compared_with_life="Life only counts a square’s neighbours. Here it also matters where they are.",
            notation_help="After B come the neighbours for Birth, and after S those for Survival. "
            "Letters after a number pick out shapes, and a minus means every shape but those.",
        )

    def reason(self, around: Bitmap) -> str:
        entry = entry_of_bitmap(around)
        name, is_alive = names_by_entry()[entry & ~MIDDLE], bool(entry & MIDDLE)
        opening = f"It has {pluralise(int(name[0]), 'live neighbour')}"
        if int(name[0]) in _counts(self.survival if is_alive else self.birth, whole=False):
            opening += f" in the shape called {name}"
        fate = describe_fate(is_alive, bool(self.truth_table[entry]))
        other = " With that many, the shape decides." if "shape" in opening else ""
        return f"{opening}, so it {fate}.{other}"


def _counts(chosen: Set[str], whole: bool) -> list[int]:
    """Return the counts whose arrangements are all chosen, or if `whole` is false, only partly chosen."""
    some = {int(name[0]) for name in chosen}
    return sorted(count for count in some if (set(hensel_names(count)) <= chosen) == whole)


def _condition(chosen: Set[str]) -> str | bool:
    whole, partly = _counts(chosen, whole=True), _counts(chosen, whole=False)
    ways = [neighbours_in_words(whole)] if whole else []
    ways += [f"{neighbours_in_words(partly)} in certain shapes"] if partly else []
    return len(whole) == 9 or (bool(ways) and f"it has {', or '.join(ways)}")


def _cases(chosen: Set[str], is_alive: bool) -> list[list[Case]]:
    """Return, for each count that lives, a shape that does and a shape that does not, if there is one."""

    def case(name: str) -> Case:
        title, verb = _OUTCOMES[is_alive][name in chosen]
        shape = f" in shape {name}" if int(name[0]) in partly else ""
        caption = f"{verb} with {pluralise(int(name[0]), 'neighbour')}{shape}"
        return Case.of(title, caption, arrangements()[name], name in chosen, own=is_alive)

    partly = _counts(chosen, whole=False)
    return [
        [case(pick(hensel_names(count), key=chosen.__contains__)) for pick in (max, min)] for count in partly
    ] + [[case(hensel_names(count)[0])] for count in _counts(chosen, whole=True)]
