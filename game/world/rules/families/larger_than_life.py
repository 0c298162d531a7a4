"""Kellie Evans's Larger than Life, which counts within a wide range. Written R5,C0,M1,S34..58,B34..45,NM.

With lists of counts it is called HROT (higher-range outer totalistic), and written R2,C0,S5-7,10,B6,8-9,N+.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ....base.errors import LifeglowError
from ....base.geometry import Bitmap, Orientation
from ..neighbourhood import Neighbourhood
from ..rule import MAX_RULE_LENGTH, MAX_STATES, Counting, Description, Rule, State
from .generations import apply_fading, fading_reason, fading_states, with_fading
from .outlines import Outline, Shape, area_of, mask_of, parse_shape
from .spans import Spans, holds, merged, shifted, spans_of
from .wide_neighbourhood import MaskedOffsets, WideNeighbourhood

MAX_RANGE = 500
_MAX_GATED_RANGE = 3

_NUMBER = "([0-9]{1,9})"
_LIST = r"((?:[0-9]{1,9}(?:(?:\.\.|-)[0-9]{1,9})?,)*+|,)"
# This is matched with a comma added to the text, so that every item of a list ends in one.
_GOLLY_NOTATION = rf"r{_NUMBER},c{_NUMBER},(?:m([01]),)?s{_LIST}b{_LIST}(?:n(.*),|,)?"
_CATAGOLUE_START = rf"(?:g{_NUMBER})?r{_NUMBER}"
_OLDEST_OUTLINES = Outline.SQUARE, Outline.DIAMOND, Outline.CIRCLE  # Golly 3 has only these, and no lists.


@dataclass(frozen=True)
class LargerThanLifeRule(Rule):
    """With one span for birth and one for survival, a span's ends may cross. Otherwise, build it by `of`."""

    reach: int
    state_count: int
    counts_itself: bool
    survival: Spans
    birth: Spans
    outline: Shape = Outline.SQUARE

    def __post_init__(self) -> None:
        _check_range(self.reach)
        if self.state_count > MAX_STATES:
            raise LifeglowError(f"it may have at most {MAX_STATES} states")
        if (highest := max(map(max, self.survival + self.birth), default=0)) > self.max_count:
            raise LifeglowError(f"it counts to {highest:,}, and only {self.max_count:,} squares are in range")

    @classmethod
    def of(
        cls, reach: int, state_count: int, counts_itself: bool, survival: Spans, birth: Spans, outline: Shape
    ) -> LargerThanLifeRule:
        """Return the rule in its standard form. With lists, as in Golly, a cell does not count itself."""
        rule = cls(reach, max(2, state_count), counts_itself, survival, birth, outline)
        if not rule.has_lists:
            return rule
        survival, birth = merged(survival), merged(birth)
        if counts_itself and not len(survival) == len(birth) == 1:
            counts_itself, survival, most = False, shifted(survival, -1), rule.max_count - 1
            birth = merged((low, min(high, most)) for low, high in birth)
        return cls(reach, rule.state_count, counts_itself, survival, birth, outline)

    @classmethod
    def parse(cls, notation: str) -> LargerThanLifeRule | None:
        rule = _parse_golly(notation) or _parse_catagolue(notation)
        if rule and len(str(rule)) > MAX_RULE_LENGTH:
            raise LifeglowError(f"written with lists, it would have over {MAX_RULE_LENGTH:,} letters")
        if not rule and re.match("r[0-9]+,", notation):
            raise LifeglowError(
                "Larger than Life is written like R5,C0,M1,S34..58,B34..45,NM, "
                "or with lists like R2,C0,S5-7,10,B6,8-9"
            )
        return rule

    def __str__(self) -> str:
        start = f"R{self.reach},C{self.state_count if self.state_count > 2 else 0}"
        if self.is_written_with_lists:
            survival, birth = (
                ",".join(f"{low}" if low == high else f"{low}-{high}" for low, high in spans)
                for spans in (self.survival, self.birth)
            )
            end = "" if self.outline is Outline.SQUARE else f",N{self.outline.value}"
            return f"{start},S{survival},B{birth}{end}"
        spans = "S{}..{},B{}..{}".format(*self.survival[0], *self.birth[0])
        return f"{start},M{self.counts_itself:d},{spans},N{self.outline.value}"

    @property
    def has_lists(self) -> bool:
        return not len(self.survival) == len(self.birth) == 1

    @property
    def is_written_with_lists(self) -> bool:
        return self.has_lists or not (self.counts_itself or self.outline in _OLDEST_OUTLINES)

    @cached_property
    def max_count(self) -> int:
        return area_of(self.outline, self.reach) - (not self.counts_itself)

    @cached_property
    def neighbourhood(self) -> Neighbourhood:
        offsets = MaskedOffsets(mask_of(self.outline, self.reach).tobytes())
        return WideNeighbourhood(offsets, self.outline.is_hexagonal)

    @property
    def symmetries(self) -> tuple[Orientation, ...]:
        return self.neighbourhood.symmetries

    @property
    def suits_every_grid(self) -> bool:
        return False  # Golly allows this family only on the usual grids, even at range 1.

    @property
    def fills_empty_space(self) -> bool:
        return holds(self.birth, 0)

    @cached_property
    def states(self) -> tuple[State, ...]:
        return fading_states(self.state_count)

    def next(self, padded: Bitmap) -> Bitmap:
        from .range_sums import is_in_spans, sums_within

        (height, width), reach, cells = padded.shape, self.reach, padded.ravel()
        alive = cells if self.state_count == 2 else (cells == 1).view(np.uint8)
        sums = sums_within(alive, width, reach, self.outline)
        middle = slice(reach * (width + 1), reach * (width + 1) + len(sums))
        lives = is_in_spans(sums, alive[middle], *self._spans_of_sums, area_of(self.outline, reach))
        after = lives if self.state_count == 2 else apply_fading(cells[middle], lives, self.state_count)
        return np.ndarray((height - 2 * reach, width - 2 * reach), np.uint8, after, strides=(width, 1))

    @cached_property
    def counting(self) -> Counting | None:
        if self.state_count > 2 or self.reach > _MAX_GATED_RANGE:
            return None
        rows = tuple(tuple(np.flatnonzero(row).tolist()) for row in mask_of(self.outline, self.reach))
        sums = range(area_of(self.outline, self.reach) + 1)
        return Counting(rows, *(tuple(holds(spans, n) for n in sums) for spans in self._spans_of_sums))

    @property
    def title(self) -> str:
        return f"Range {self.reach} {self.outline.noun}"

    @property
    def soup_density(self) -> float:
        """The density at the edge of crowding, or else of birth, where a soup's random differences matter."""
        most = max(1, self.max_count)
        crowded = (self.survival[0][1] + 0.5) / most if not self.has_lists else 1
        fewest = self.birth[0][0] if self.birth else most / 2
        return min(0.9, crowded if crowded < 0.7 else max(0.5, fewest - 0.5) / most)

    def describe(self) -> Description:
        return self._description

    def reason(self, around: Bitmap) -> str:
        from .range_wording import explain

        if (own := around.item(around.size // 2)) > 1:
            return fading_reason(own, self.state_count)
        alive = int(np.count_nonzero((around == 1) & mask_of(self.outline, self.reach)))
        alive -= own and not self.counts_itself
        why = explain(bool(own), alive, merged(self.survival if own else self.birth), self.counts_itself)
        return why if self.state_count == 2 else why.replace("will die", "will start dying")

    @cached_property
    def _spans_of_sums(self) -> tuple[Spans, Spans]:
        """The birth and survival spans, for sums that count the cell itself."""
        return merged(self.birth), shifted(self.survival, not self.counts_itself)

    @cached_property
    def _description(self) -> Description:
        from .range_wording import describe

        spans = self.birth, self.survival
        two_state = describe(self.reach, self.outline, self.counts_itself, *spans, self.is_written_with_lists)
        return two_state if self.state_count == 2 else with_fading(two_state, self.state_count, self.reach)


def _check_range(reach: int) -> None:
    if not 1 <= reach <= MAX_RANGE:
        raise LifeglowError(f"its range must be from 1 to {MAX_RANGE}")


def _parse_golly(notation: str) -> LargerThanLifeRule | None:
    if match := re.fullmatch(",".join([_NUMBER] * 5), notation):
        reach, b1, b2, s1, s2 = map(int, match.groups())
        return LargerThanLifeRule(reach, 2, True, ((s1, s2),), ((b1, b2),))
    if not (match := re.fullmatch(_GOLLY_NOTATION, f"{notation},")):
        return None
    _check_range(reach := int(match[1]))
    survival, birth = (
        tuple((int(low), int(high or low)) for low, high in re.findall(r"([0-9]+)[-.]*([0-9]*),", items))
        for items in (match[4], match[5])
    )
    if not len(survival) == len(birth) == 1 and any(low > high for low, high in survival + birth):
        raise LifeglowError("each span in a list goes from the lower count to the higher, as in 5-7")
    outline = Outline.SQUARE if match[6] is None else parse_shape(match[6], reach)
    return LargerThanLifeRule.of(reach, int(match[2]), match[3] == "1", survival, birth, outline)


def _parse_catagolue(notation: str) -> LargerThanLifeRule | None:
    """Read spans, as in r5b34t45s34t58, or lists as hexadecimal masks, as in r2b0001a0s000270."""
    if match := re.fullmatch(rf"{_CATAGOLUE_START}b{_NUMBER}t{_NUMBER}s{_NUMBER}t{_NUMBER}", notation):
        state_count, reach, b1, b2, s1, s2 = (int(each or 0) for each in match.groups())
        return LargerThanLifeRule.of(reach, state_count, True, ((s1, s2),), ((b1, b2),), Outline.SQUARE)
    if not (match := re.fullmatch(rf"{_CATAGOLUE_START}b([0-9a-f]+)s([0-9a-f]+)(z?)", notation)):
        return None
    _check_range(reach := int(match[2]))
    if not len(match[3]) == len(match[4]) == reach * (reach + 1):
        raise LifeglowError(f"at range {reach}, b and s are each followed by {reach * (reach + 1):,} digits")
    # The lowest bit is for 1 neighbour, and z adds survival with none.
    masks = int(match[4], 16) << 1 | bool(match[5]), int(match[3], 16) << 1
    survival, birth = (spans_of(n for n in range(mask.bit_length()) if mask >> n & 1) for mask in masks)
    return LargerThanLifeRule.of(reach, int(match[1] or 0), False, survival, birth, Outline.SQUARE)
