"""Kellie Evans's Larger than Life, which counts within a wide range. Written R5,C0,M1,S34..58,B34..45,NM."""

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
from .generations import apply_fading, fading_reason, fading_states, with_fading
from .range_sums import Outline, Sums, half_widths, mask_of, sums_within
from .wording import births_and_survivals, describe_fate

Span = tuple[int, int]  # This is a minimum and a maximum count, both inclusive.

_MAX_RANGE = 500
_MAX_SLIDER_RANGE = 100  # A wider range has to be typed.

_NUMBER = "([0-9]{1,9})"
_SPAN = rf"{_NUMBER}(?:\.\.|-){_NUMBER}"
_GOLLY_NOTATION = rf"r{_NUMBER},c{_NUMBER},(?:m([01]),)?s{_SPAN},b{_SPAN}(?:,n([mnc]))?"


@dataclass(frozen=True)
class LargerThanLifeRule(Rule):
    reach: int
    state_count: int
    counts_itself: bool
    survival: Span
    birth: Span
    outline: Outline = Outline.SQUARE

    symmetries = ORIENTATIONS

    def __post_init__(self) -> None:
        if not 1 <= self.reach <= _MAX_RANGE:
            raise LifeglowError(f"its range must be from 1 to {_MAX_RANGE}")
        if self.state_count > MAX_STATES:
            raise LifeglowError(f"it may have at most {MAX_STATES} states")
        if (highest := max(*self.survival, *self.birth)) > self._max_count:
            raise LifeglowError(
                f"it counts to {highest:,}, and only {self._max_count:,} squares are in range"
            )

    @classmethod
    def parse(cls, notation: str) -> LargerThanLifeRule | None:
        if match := re.fullmatch(_GOLLY_NOTATION, notation):
            reach, state_count, middle, s1, s2, b1, b2 = (int(each or 0) for each in match.groups()[:7])
            outline = Outline((match[8] or "m").upper())
            return cls(reach, max(2, state_count), bool(middle), (s1, s2), (b1, b2), outline)
        if match := re.fullmatch(",".join([_NUMBER] * 5), notation):
            reach, b1, b2, s1, s2 = map(int, match.groups())
            return cls(reach, 2, True, (s1, s2), (b1, b2))
        if re.match("r[0-9]+,", notation):
            raise LifeglowError("Larger than Life is written like R5,C0,M1,S34..58,B34..45,NM (or NN, or NC)")
        return None

    def __str__(self) -> str:
        spans = "S{}..{},B{}..{}".format(*self.survival, *self.birth)
        states = self.state_count if self.state_count > 2 else 0
        return f"R{self.reach},C{states},M{self.counts_itself:d},{spans},N{self.outline.value}"

    @cached_property
    def neighbourhood(self) -> Neighbourhood:
        return WideNeighbourhood(CentredRows(half_widths(self.outline, self.reach)))

    @property
    def suits_every_grid(self) -> bool:
        return False  # Golly allows this family only on the usual grids, even at range 1.

    @property
    def fills_empty_space(self) -> bool:
        return self.birth[0] == 0

    @cached_property
    def states(self) -> tuple[State, ...]:
        return fading_states(self.state_count)

    def next(self, padded: Bitmap) -> Bitmap:
        (height, width), reach, cells = padded.shape, self.reach, padded.ravel()
        alive = cells if self.state_count == 2 else (cells == 1).view(np.uint8)
        sums = sums_within(alive, width, reach, self.outline)
        middle = slice(reach * (width + 1), reach * (width + 1) + len(sums))
        lives = _is_in_span(sums, alive[middle], *self._spans)
        after = lives if self.state_count == 2 else apply_fading(cells[middle], lives, self.state_count)
        return np.ndarray((height - 2 * reach, width - 2 * reach), np.uint8, after, strides=(width, 1))

    @property
    def title(self) -> str:
        return f"Range {self.reach} {self.outline.name.lower()}"

    @property
    def soup_density(self) -> float:
        """The density at the edge of crowding, or else of birth, where a soup's random differences matter."""
        crowded = (self.survival[1] + 0.5) / self._max_count
        return min(0.9, crowded if crowded < 0.7 else max(0.5, self.birth[0] - 0.5) / self._max_count)

    @cached_property
    def _spans(self) -> tuple[Span, Span]:
        """The birth and survival spans, for sums that count the cell itself. An empty one is past any sum."""
        past, own = self.outline.area(self.reach) + 1, not self.counts_itself
        survival = self.survival[0] + own, self.survival[1] + own
        birth, survival = (span if span[0] <= span[1] else (past, past) for span in (self.birth, survival))
        return birth, survival

    def describe(self) -> Description:
        return self._description

    def reason(self, around: Bitmap) -> str:
        if (own := around.item(around.size // 2)) > 1:
            return fading_reason(own, self.state_count)
        alive = int(np.count_nonzero((around == 1) & mask_of(self.outline, self.reach)))
        alive -= own and not self.counts_itself
        why = _explain(bool(own), alive, self.survival if own else self.birth, self.counts_itself)
        return why if self.state_count == 2 else why.replace("will die", "will start dying")

    def dials(self) -> tuple[Dial, ...]:
        def end(name: str, is_alive: bool, index: int) -> Dial:
            extreme, outcome = ("fewest", "most")[index], ("birth", "survival")[is_alive]
            tip = f"The {extreme} live squares in range for {outcome}"
            value = (self.survival if is_alive else self.birth)[index]
            return Dial(name, tip, value, (0, self._max_count), partial(self._with_end, is_alive, index))

        widest = _MAX_RANGE if self.reach > _MAX_SLIDER_RANGE else _MAX_SLIDER_RANGE
        tip = "How far a square looks. The numbers below keep their share of what it sees"
        return (
            Dial("Range", tip, self.reach, (1, widest), partial(self.resized, self.outline), 2.5),
            end("Born from", False, 0),
            end("Born up to", False, 1),
            end("Survives from", True, 0),
            end("Survives up to", True, 1),
        )

    def resized(self, outline: Outline, reach: int) -> LargerThanLifeRule:
        """Return the rule with another neighbourhood, and with its spans scaled in proportion."""
        max_count = outline.area(reach) - (not self.counts_itself)

        def scaled(span: Span) -> Span:
            low, highest = (max(min(end, 1), round(end * max_count / self._max_count)) for end in span)
            return low, highest

        birth, survival = scaled(self.birth), scaled(self.survival)
        return replace(self, reach=reach, outline=outline, birth=birth, survival=survival)

    def counting_itself(self, counts_itself: bool) -> LargerThanLifeRule:
        max_count = self.outline.area(self.reach) - (not counts_itself)
        spans = self.birth, self.survival
        birth, survival = ((min(low, max_count), min(high, max_count)) for low, high in spans)
        return replace(self, counts_itself=counts_itself, birth=birth, survival=survival)

    def _with_end(self, is_alive: bool, index: int, value: int) -> LargerThanLifeRule:
        """Set one end of a span (0 is the minimum), pushing the other end along if they would cross."""
        low, max_count = self.survival if is_alive else self.birth
        span = (min(low, value), value) if index else (value, max(max_count, value))
        return replace(self, survival=span) if is_alive else replace(self, birth=span)

    @cached_property
    def _max_count(self) -> int:
        return self.outline.area(self.reach) - (not self.counts_itself)

    @cached_property
    def _description(self) -> Description:
        two_state = _describe(self.reach, self.outline, self.counts_itself, self.birth, self.survival)
        return two_state if self.state_count == 2 else with_fading(two_state, self.state_count, self.reach)


def _is_in_span(sums: Sums, alive: Bitmap, birth: Span, survival: Span) -> Bitmap:
    """Return whether each sum is in its cell's span. This overwrites `sums`.

    The span's start is subtracted, so a sum below it wraps round, and one comparison tests both ends.
    """
    wrap, own = 1 << 8 * sums.itemsize, alive.astype(sums.dtype, copy=False)
    scratch = aligned_array(len(sums), sums.dtype)
    sums -= birth[0]
    if survival[0] != birth[0]:
        sums -= np.multiply(own, (survival[0] - birth[0]) % wrap, scratch)
    birth_width = birth[1] - birth[0]
    np.multiply(own, (survival[1] - survival[0] - birth_width) % wrap, scratch)
    scratch += birth_width
    lives = aligned_array(len(sums), np.uint8)
    np.less_equal(sums, scratch, lives.view(bool))
    return lives


def _describe(reach: int, outline: Outline, counts_itself: bool, birth: Span, survival: Span) -> Description:
    shape = outline.name.lower()
    noun = "square patch" if outline is Outline.SQUARE else shape
    area = f"a {noun} that reaches {pluralise(reach, 'square')} each way"
    itself = "itself included" if counts_itself else "not counting itself"
    conditions = (
        span[0] <= span[1] and f"it counts {_format_span(span)} alive" for span in (birth, survival)
    )
    return Description(
        summary=f"Each square looks at {area}, {itself}. {births_and_survivals(*conditions)}",
        cases=_cases(reach, outline, counts_itself, birth, survival),
        looks_at=f"All of {area}. n is how many there are alive, {itself}.",
        update="next = (empty and {} ≤ n ≤ {}) or (alive and {} ≤ n ≤ {})".format(*birth, *survival),
        compared_with_life=f"A square has {outline.area(reach) - 1:,} neighbours, where Life has 8.",
        notation_help="R is the range and C the number of states, with 0 for two. "
        "M1 counts the square itself. S and B are the counts for Survival and Birth, "
        f"and N{outline.value} is a {shape}.",
    )


def _explain(is_alive: bool, alive: int, span: Span, counts_itself: bool) -> str:
    fate = describe_fate(is_alive, span[0] <= alive <= span[1])
    opening = f"It counts {pluralise(alive, 'live square')} in range"
    if is_alive and counts_itself:
        opening += ", with itself"
    if span[0] > span[1]:
        return f"{opening}, and it {fate}. Nothing {'ever survives' if is_alive else 'is ever born'}."
    return f"{opening}, so it {fate}. {'Survival' if is_alive else 'Birth'} needs {_format_span(span)}."


def _format_span(span: Span) -> str:
    return f"exactly {span[0]:,}" if span[0] == span[1] else f"{span[0]:,} to {span[1]:,}"


def _cases(
    reach: int, outline: Outline, counts_itself: bool, birth: Span, survival: Span
) -> tuple[Case, ...]:
    size = (2 * reach + 1) ** 2
    indices = np.flatnonzero(mask_of(outline, reach))
    scattered = np.random.default_rng(0).permutation(indices[indices != size // 2])
    min_count, max_count = int(counts_itself), len(scattered) + counts_itself  # A live cell counts this many.

    def case(name: str, verb: str, span: Span, shown: int) -> Case:
        cells, own = np.zeros(size, np.uint8), name != "Birth"
        cells[scattered[: shown - (own and counts_itself)]] = 1
        cells[size // 2] = own
        return Case(name, f"{verb} with {_format_span(span)} in range", cells.tobytes(), int(verb != "Dies"))

    kinds = [
        ("Survival", "Lives on", (max(min_count, survival[0]), survival[1])),
        ("Loneliness", "Dies", (min_count, survival[0] - 1)),
        ("Crowding", "Dies", (max(min_count, survival[1] + 1), max_count)),
        ("Birth", "Born", (birth[0], min(birth[1], len(scattered)))),
    ]
    return tuple(case(name, verb, span, sum(span) // 2) for name, verb, span in kinds if span[0] <= span[1])
