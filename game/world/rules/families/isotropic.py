"""Isotropic rules, in which the arrangement of neighbours matters but not its orientation. Written B2-a/S12.

In Alan Hensel's notation, a digit and a letter name one arrangement with its rotations and reflections.
On hexagons the letters are o, m and p, for ortho, meta and para, as in B2o/S2m34H.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Set
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain, zip_longest

from ....base.counts import pluralise
from ....base.errors import LifeglowError
from ....base.geometry import ORIENTATIONS, Bitmap, Orientation, Point
from ..neighbourhood import HEXAGONAL, MOORE, Neighbourhood
from ..rule import Case, Description, Rule, Switch
from ..transforms import HEXAGONAL_TRANSFORMS
from ..truth_table import MIDDLE, TruthTable, entry_of, entry_of_bitmap, make_truth_table, step_by_table
from .totalistic import SUFFIXES, TotalisticRule, parse_counts, split_notation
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
# The same holds on hexagons with four to six.
_UP_TO_THREE_HEXAGONS = {
    "0": "",
    "1": "N",
    "2o": "NW N",
    "2m": "NW E",
    "2p": "W E",
    "3o": "NW N E",
    "3m": "NW N SE",
    "3p": "NW E S",
}


@cache
def arrangements(neighbourhood: Neighbourhood = MOORE) -> dict[str, frozenset[Point]]:
    """Return the live neighbours of each named arrangement, from "0" up, in the notation's order."""
    listed = _UP_TO_THREE_HEXAGONS if neighbourhood.is_hexagonal else _UP_TO_FOUR
    full = frozenset(neighbourhood.offsets)
    few = {name: frozenset(map(_COMPASS.__getitem__, ways.split())) for name, ways in listed.items()}
    many = {f"{len(full - a)}{name[1:]}": full - a for name, a in few.items() if 2 * len(a) < len(full)}
    return dict(sorted((few | many).items(), key=lambda item: len(item[1])))


@cache
def names_by_entry(neighbourhood: Neighbourhood = MOORE) -> dict[int, str]:
    """Return the arrangement's name for each entry of a truth table that has only neighbours alive."""
    pictures = arrangements(neighbourhood).items()
    turns = HEXAGONAL_TRANSFORMS if neighbourhood.is_hexagonal else ORIENTATIONS
    return {entry_of(turn.apply_to_points(alive)): name for name, alive in pictures for turn in turns}


@cache
def arrangement_names(count: int, neighbourhood: Neighbourhood = MOORE) -> tuple[str, ...]:
    return tuple(name for name in arrangements(neighbourhood) if name[0] == str(count))


def parse_arrangements(text: str, neighbourhood: Neighbourhood = MOORE) -> frozenset[str]:
    """Read the birth part or the survival part of a rule, such as 2-a3."""
    parse_counts(re.sub("[^0-9]", "", text), neighbourhood)  # This refuses a count too high, or repeated.
    chosen: set[str] = set()
    for digit, minus, letters in re.findall(r"([0-9])(-?)([a-z]*)", text):
        whole = arrangement_names(int(digit), neighbourhood)
        named = {digit + letter for letter in letters}
        if stray := named.difference(whole):
            offered = "".join(name[1:] for name in whole)
            takes = f"only the letters {offered}" if offered else "no letters"
            cause = f"there is no {min(stray)}, since {digit} takes {takes}"
            if neighbourhood.is_hexagonal:
                cause += " on hexagons"
            elif min(stray) in arrangements(HEXAGONAL):
                cause += ". For hexagons, end the rule with H"
            raise LifeglowError(cause)
        chosen |= named if named and not minus else set(whole) - named
    return frozenset(chosen)


def format_arrangements(chosen: Set[str], neighbourhood: Neighbourhood = MOORE) -> str:
    """Write a birth or survival part, with a minus where that is shorter.

    In a tie Golly writes no minus on squares, and LifeViewer writes one on hexagons.
    """
    text = ""
    for count in range(len(neighbourhood.offsets) + 1):
        whole = arrangement_names(count, neighbourhood)
        if chosen.isdisjoint(whole):
            continue
        included = "".join(name[1:] for name in whole if name in chosen)
        missing = "-" + "".join(name[1:] for name in whole if name not in chosen)
        spellings = (missing, included) if neighbourhood.is_hexagonal else (included, missing)
        text += str(count) + ("" if chosen >= set(whole) else min(spellings, key=len))
    return text


_PART_PATTERN = "(?:[0-9](?:-?[ac-fi-rtuw-z]+)?)*"
_MAX_TITLE_LENGTH = 20
_HEXAGONS_HELP = (
    " H is for hexagons, where o is side by side, p is in opposite pairs or evenly spread, and m is the rest."
)
_OUTCOMES = (("No birth", "Stays empty"), ("Birth", "Born")), (("Death", "Dies"), ("Survival", "Lives on"))


@dataclass(frozen=True)
class IsotropicRule(Rule):
    """The arrangements, such as "2a", with which an empty cell is born and a live one survives."""

    birth: frozenset[str]
    survival: frozenset[str]
    counted: Neighbourhood = MOORE

    @classmethod
    def of(cls, birth: Iterable[str], survival: Iterable[str], neighbourhood: Neighbourhood = MOORE) -> Rule:
        """Build the rule, or a `TotalisticRule` if only the counts matter, so that it has one notation."""
        rule = cls(frozenset(birth), frozenset(survival), neighbourhood)
        parts = rule.birth, rule.survival
        if any(rule._counts(part, whole=False) for part in parts):
            return rule
        births, survivals = (rule._counts(part, whole=True) for part in parts)
        return TotalisticRule.of(births, survivals, neighbourhood)

    @classmethod
    def parse(cls, notation: str) -> Rule | None:
        neighbourhood = HEXAGONAL if notation.endswith("h") else MOORE
        if parts := split_notation(notation.removesuffix("h"), _PART_PATTERN):
            birth, survival = (parse_arrangements(part, neighbourhood) for part in parts)
            return cls.of(birth, survival, neighbourhood)
        return None

    def __str__(self) -> str:
        birth, survival = (format_arrangements(part, self.counted) for part in (self.birth, self.survival))
        return f"B{birth}/S{survival}{SUFFIXES[self.counted]}"

    @property
    def neighbourhood(self) -> Neighbourhood:
        return self.counted

    @property
    def symmetries(self) -> tuple[Orientation, ...]:
        return self.counted.symmetries

    @property
    def title(self) -> str:
        notation = str(self)
        return notation if len(notation) <= _MAX_TITLE_LENGTH else f"{notation[: _MAX_TITLE_LENGTH - 1]}…"

    @property
    def fills_empty_space(self) -> bool:
        return "0" in self.birth

    @cached_property
    def truth_table(self) -> TruthTable:
        names, parts = names_by_entry(self.counted), (self.birth, self.survival)
        mask = entry_of(self.counted.offsets)
        return make_truth_table(lambda at: names[at & mask] in parts[bool(at & MIDDLE)])

    def next(self, padded: Bitmap) -> Bitmap:
        return step_by_table(self.truth_table, padded)

    def describe(self) -> Description:
        return self._description

    def switches(self) -> tuple[Switch, ...]:
        def switch(is_alive: bool, count: int) -> Switch:
            names, chosen = (
                set(arrangement_names(count, self.counted)),
                self.survival if is_alive else self.birth,
            )
            after = chosen - names if names <= chosen else chosen | names
            parts = (self.birth, after) if is_alive else (after, self.survival)
            flipped = self.of(*parts, self.counted)
            return count_switch(ROW_LABELS[is_alive], count, len(names & chosen), len(names), flipped)

        counts = range(len(self.counted.offsets) + 1)
        return tuple(switch(is_alive, count) for is_alive in (False, True) for count in counts)

    @cached_property
    def _description(self) -> Description:
        birth, survival = (format_arrangements(part, self.counted) for part in (self.birth, self.survival))
        parts = ("empty", birth), ("alive", survival)
        around = "6 hexagons" if self.counted.is_hexagonal else "8 squares"
        pairs = zip_longest(
            self._cases(self.birth, is_alive=False), self._cases(self.survival, is_alive=True)
        )
        return Description(
            summary=births_and_survivals(self._condition(self.birth), self._condition(self.survival)),
            cases=tuple(chain.from_iterable(filter(None, chain.from_iterable(pairs))))[:8],
            looks_at=f"Itself and the {around} round it. A letter after their number names how they lie.",
            update="next = " + " or ".join(f"({state} and in {part})" for state, part in parts if part),
            compared_with_life="Life only counts a square’s neighbours. Here it also matters where they are.",
            notation_help="After B come the neighbours for Birth, and after S those for Survival. "
            "Letters after a number pick out shapes, and a minus means every shape but those."
            + _HEXAGONS_HELP
            * self.counted.is_hexagonal,
        )

    def reason(self, around: Bitmap) -> str:
        entry = entry_of_bitmap(around)
        name = names_by_entry(self.counted)[entry & entry_of(self.counted.offsets)]
        is_alive = bool(entry & MIDDLE)
        opening = f"It has {pluralise(int(name[0]), 'live neighbour')}"
        if int(name[0]) in self._counts(self.survival if is_alive else self.birth, whole=False):
            opening += f" in the shape called {name}"
        fate = describe_fate(is_alive, bool(self.truth_table[entry]))
        other = " With that many, the shape decides." if "shape" in opening else ""
        return f"{opening}, so it {fate}.{other}"

    def _counts(self, chosen: Set[str], whole: bool) -> list[int]:
        """Return the counts whose arrangements are all chosen, or if `whole` is false, only partly chosen."""
        some = {int(name[0]) for name in chosen}
        return sorted(
            count for count in some if (set(arrangement_names(count, self.counted)) <= chosen) == whole
        )

    def _condition(self, chosen: Set[str]) -> str | bool:
        whole, partly = self._counts(chosen, whole=True), self._counts(chosen, whole=False)
        ways = [neighbours_in_words(whole)] if whole else []
        ways += [f"{neighbours_in_words(partly)} in certain shapes"] if partly else []
        return len(whole) > len(self.counted.offsets) or (bool(ways) and f"it has {', or '.join(ways)}")

    def _cases(self, chosen: Set[str], is_alive: bool) -> list[list[Case]]:
        """Return, for each count that lives, a shape that does and a shape that does not, if there is one."""

        def case(name: str) -> Case:
            title, verb = _OUTCOMES[is_alive][name in chosen]
            shape = f" in shape {name}" if int(name[0]) in partly else ""
            caption = f"{verb} with {pluralise(int(name[0]), 'neighbour')}{shape}"
            return Case.of(title, caption, arrangements(self.counted)[name], name in chosen, own=is_alive)

        partly = self._counts(chosen, whole=False)
        return [
            [
                case(pick(arrangement_names(count, self.counted), key=chosen.__contains__))
                for pick in (max, min)
            ]
            for count in partly
        ] + [[case(arrangement_names(count, self.counted)[0])] for count in self._counts(chosen, whole=True)]
