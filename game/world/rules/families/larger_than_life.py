"""Kellie Evans's Larger than Life: counts within a wide range. Written R5,C0,M1,S34..58,B34..45,NM."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from ....base.arrays import aligned_array
from ....base.counts import pluralise
from ....base.errors import LifeglowError
from ....base.geometry import ORIENTATIONS, Bitmap
from ..neighbourhood import CentredRows, Neighbourhood, WideNeighbourhood
from ..rule import MAX_STATES, Case, Description, Dial, Rule, State
from .generations import aged, fading_reason, fading_states, with_fading
from .range_sums import Outline, Sums, half_widths, mask_of, sums_within
from .wording import births_and_survivals

WIDEST_RANGE = 500
_WIDEST_SLID = 100  # a wider range is typed

_N = "([0-9]{1,9})"
_GOLLY = rf"r{_N},c{_N},(?:m([01]),)?s{_N}(?:\.\.|-){_N},b{_N}(?:\.\.|-){_N}(?:,n([mnc]))?"


@dataclass(frozen=True)
class LargerThanLifeRule(Rule):
    reach: int
    count: int  # of states
    counts_itself: bool
    survival: Span
    birth: Span
    outline: Outline = Outline.SQUARE

    symmetries = ORIENTATIONS

    def __post_init__(self) -> None:
        if not 1 <= self.reach <= WIDEST_RANGE:
            raise LifeglowError(f"its range must be from 1 to {WIDEST_RANGE}")
        if self.count > MAX_STATES:
            raise LifeglowError(f"it may have at most {MAX_STATES} states")
        if (highest := max(*self.survival, *self.birth)) > self._most:
            raise LifeglowError(f"it counts to {highest:,}, and only {self._most:,} squares are in range")

    @classmethod
    def parse(cls, spelling: str) -> LargerThanLifeRule | None:
        if match := re.fullmatch(_GOLLY, spelling):
            reach, count, middle, s1, s2, b1, b2 = (int(each or 0) for each in match.groups()[:7])
            return cls(
                reach, max(2, count), bool(middle), (s1, s2), (b1, b2), Outline((match[8] or "m").upper())
            )
        if match := re.fullmatch(",".join([_N] * 5), spelling):
            reach, b1, b2, s1, s2 = map(int, match.groups())
            return cls(reach, 2, True, (s1, s2), (b1, b2))
        if re.match("r[0-9]+,", spelling):
            raise LifeglowError("Larger than Life is written like R5,C0,M1,S34..58,B34..45,NM (or NN, or NC)")
        return None

    def __str__(self) -> str:
        spans = "S{}..{},B{}..{}".format(*self.survival, *self.birth)
        states = self.count if self.count > 2 else 0
        return f"R{self.reach},C{states},M{self.counts_itself:d},{spans},N{self.outline.value}"

    @cached_property
    def neighbourhood(self) -> Neighbourhood:
        return WideNeighbourhood(CentredRows(half_widths(self.outline, self.reach)))

    @property
    def suits_every_grid(self) -> bool:
        return False  # Golly allows none of this family on them, even at range 1

    @property
    def fills_empty_space(self) -> bool:
        return self.birth[0] == 0

    @cached_property
    def states(self) -> tuple[State, ...]:
        return fading_states(self.count)

    def next(self, padded: Bitmap) -> Bitmap:
        (height, width), reach, squares = padded.shape, self.reach, padded.ravel()
        alive = squares if self.count == 2 else (squares == 1).view(np.uint8)
        sums = sums_within(alive, width, reach, self.outline)
        middle = slice(reach * (width + 1), reach * (width + 1) + len(sums))
        lives = _within(sums, alive[middle], *self._spans)
        after = lives if self.count == 2 else aged(squares[middle], lives, self.count)
        return np.ndarray((height - 2 * reach, width - 2 * reach), np.uint8, after, strides=(width, 1))

    @property
    def title(self) -> str:
        return f"Range {self.reach} {self.outline.name.lower()}"

    @property
    def soup_density(self) -> float:
        """At the edge of crowding, or else of birth: there a soup's chance differences decide."""
        crowded = (self.survival[1] + 0.5) / self._most
        return min(0.9, crowded if crowded < 0.7 else max(0.5, self.birth[0] - 0.5) / self._most)

    @cached_property
    def _spans(self) -> tuple[Span, Span]:
        """Of birth and survival, in sums that count the square itself. An empty one is put past every sum."""
        past, own = self.outline.area(self.reach) + 1, not self.counts_itself
        survival = self.survival[0] + own, self.survival[1] + own
        birth, survival = (span if span[0] <= span[1] else (past, past) for span in (self.birth, survival))
        return birth, survival

    def describe(self) -> Description:
        return self._description

    def reason(self, around: Bitmap) -> str:
        if (own := around.item(around.size // 2)) > 1:
            return fading_reason(own, self.count)
        alive = int(np.count_nonzero((around == 1) & mask_of(self.outline, self.reach)))
        alive -= own and not self.counts_itself
        why = _explain(bool(own), alive, self.survival if own else self.birth, self.counts_itself)
        return why if self.count == 2 else why.replace("will die", "will start dying")

    def dials(self) -> tuple[Dial, ...]:
        def end(name: str, is_alive: bool, index: int) -> Dial:
            tip = (
                f"The {('fewest', 'most')[index]} live squares in range for {('birth', 'survival')[is_alive]}"
            )
            value = (self.survival if is_alive else self.birth)[index]
            return Dial(name, tip, value, (0, self._most), partial(self._with_end, is_alive, index))

        widest = WIDEST_RANGE if self.reach > _WIDEST_SLID else _WIDEST_SLID
        tip = "How far a square looks. The numbers below keep their share of what it sees"
        return (
            Dial("Range", tip, self.reach, (1, widest), partial(self.resized, self.outline), 2.5),
            end("Born from", False, 0),
            end("Born up to", False, 1),
            end("Survives from", True, 0),
            end("Survives up to", True, 1),
        )

    def resized(self, outline: Outline, reach: int) -> LargerThanLifeRule:
        """With spans that are the same share of the squares in range."""
        most = outline.area(reach) - (not self.counts_itself)

        def scaled(span: Span) -> Span:
            least, highest = (max(min(end, 1), round(end * most / self._most)) for end in span)
            return least, highest

        return replace(
            self, reach=reach, outline=outline, birth=scaled(self.birth), survival=scaled(self.survival)
        )

    def counting_itself(self, counts_itself: bool) -> LargerThanLifeRule:
        most = self.outline.area(self.reach) - (not counts_itself)
        birth, survival = ((min(least, most), min(top, most)) for least, top in (self.birth, self.survival))
        return replace(self, counts_itself=counts_itself, birth=birth, survival=survival)

    def _with_end(self, is_alive: bool, index: int, value: int) -> LargerThanLifeRule:
        """One end of a span pushes the other before it."""
        least, most = self.survival if is_alive else self.birth
        span = (min(least, value), value) if index else (value, max(most, value))
        return replace(self, survival=span) if is_alive else replace(self, birth=span)

    @cached_property
    def _most(self) -> int:
        return self.outline.area(self.reach) - (not self.counts_itself)

    @cached_property
    def _description(self) -> Description:
        plain = _describe(self.reach, self.outline, self.counts_itself, self.birth, self.survival)
        return plain if self.count == 2 else with_fading(plain, self.count, self.reach)


def _within(sums: Sums, alive: Bitmap, birth: Span, survival: Span) -> Bitmap:
    """Whether each sum is in its square's span. It spoils the sums, and those below the span wrap round."""
    wrap, own = 1 << 8 * sums.itemsize, alive.astype(sums.dtype, copy=False)
    spare = aligned_array(len(sums), sums.dtype)
    sums -= birth[0]
    if survival[0] != birth[0]:
        sums -= np.multiply(own, (survival[0] - birth[0]) % wrap, spare)
    room = birth[1] - birth[0]
    np.multiply(own, (survival[1] - survival[0] - room) % wrap, spare)
    spare += room
    lives = aligned_array(len(sums), np.uint8)
    np.less_equal(sums, spare, lives.view(bool))
    return lives


Span = tuple[int, int]  # the least and the most


def _describe(reach: int, outline: Outline, counts_itself: bool, birth: Span, survival: Span) -> Description:
    shape = outline.name.lower()
    area = f"a {shape}{' patch' * (outline is Outline.SQUARE)} that reaches {pluralise(reach, 'square')} each way"
    itself = "itself included" if counts_itself else "not counting itself"
    conditions = (span[0] <= span[1] and f"it counts {_span(span)} alive" for span in (birth, survival))
    return Description(
        summary=f"Each square looks at {area}, {itself}. {births_and_survivals(*conditions)}",
        cases=_cases(reach, outline, counts_itself, birth, survival),
        looks_at=f"All of {area}. n is how many there are alive, {itself}.",
        update="next = (empty and {} ≤ n ≤ {}) or (alive and {} ≤ n ≤ {})".format(*birth, *survival),
        compared_with_life=f"A square has {outline.area(reach) - 1:,} neighbours, where Life has 8.",
        notation_help="R is the range and C the number of states, with 0 for two. M1 counts the square itself. "
        f"S and B are the counts for Survival and Birth, and N{outline.value} is a {shape}.",
    )


def _explain(is_alive: bool, alive: int, span: Span, counts_itself: bool) -> str:
    fate = (("stays empty", "will be born"), ("will die", "survives"))[is_alive][span[0] <= alive <= span[1]]
    has = f"It counts {pluralise(alive, 'live square')} in range" + ", with itself" * (
        is_alive and counts_itself
    )
    if span[0] > span[1]:
        return f"{has}, and it {fate}. Nothing {'ever survives' if is_alive else 'is ever born'}."
    return f"{has}, so it {fate}. {'Survival' if is_alive else 'Birth'} needs {_span(span)}."


def _span(span: Span) -> str:
    return f"exactly {span[0]:,}" if span[0] == span[1] else f"{span[0]:,} to {span[1]:,}"


def _cases(
    reach: int, outline: Outline, counts_itself: bool, birth: Span, survival: Span
) -> tuple[Case, ...]:
    size = (2 * reach + 1) ** 2
    places = np.flatnonzero(mask_of(outline, reach))
    scattered = np.random.default_rng(0).permutation(places[places != size // 2])
    fewest, most = int(counts_itself), len(scattered) + counts_itself  # that a live square can count

    def case(name: str, verb: str, span: Span, shown: int) -> Case:
        squares, own = np.zeros(size, np.uint8), name != "Birth"
        squares[scattered[: shown - (own and counts_itself)]] = 1
        squares[size // 2] = own
        return Case(name, f"{verb} with {_span(span)} in range", squares.tobytes(), int(verb != "Dies"))

    kinds = [
        ("Survival", "Lives on", (max(fewest, survival[0]), survival[1])),
        ("Loneliness", "Dies", (fewest, survival[0] - 1)),
        ("Crowding", "Dies", (max(fewest, survival[1] + 1), most)),
        ("Birth", "Born", (birth[0], min(birth[1], len(scattered)))),
    ]
    return tuple(case(name, verb, span, sum(span) // 2) for name, verb, span in kinds if span[0] <= span[1])
