"""Kellie Evans's Larger than Life: counts within a wide range. Written R5,C0,M1,S34..58,B34..45,NM."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ....base.arrays import aligned_array
from ....base.counts import counted
from ....base.errors import LifeglowError
from ....base.geometry import Bitmap
from ....base.orientation import ORIENTATIONS
from ...neighbourhood import CentredRows, Neighbourhood, WideNeighbourhood
from ...rule import MOST_STATES, Description, Rule, State
from ...wording import births_and_survivals
from ..generations import FADING, aged, fading_reason, fading_states
from .sums import Outline, Sums, half_widths, mask_of, sums_within

WIDEST_RANGE = 500

Span = tuple[int, int]  # the least and the most

_N = "([0-9]{1,9})"
_GOLLY = rf"r{_N},c{_N},(?:m([01]),)?s{_N}(?:\.\.|-){_N},b{_N}(?:\.\.|-){_N}(?:,n([mnc]))?"


@dataclass(frozen=True)
class LargerRule(Rule):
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
        if self.count > MOST_STATES:
            raise LifeglowError(f"it may have at most {MOST_STATES} states")
        most = self.outline.area(self.reach) - (not self.counts_itself)
        if (highest := max(*self.survival, *self.birth)) > most:
            raise LifeglowError(f"it counts to {highest:,}, and only {most:,} squares are in range")

    @classmethod
    def parse(cls, spelling: str) -> LargerRule | None:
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

    @cached_property
    def _spans(self) -> tuple[Span, Span]:
        """Of birth and survival, in sums that count the square itself. An empty one is put past every sum."""
        past, own = self.outline.area(self.reach) + 1, not self.counts_itself
        survival = self.survival[0] + own, self.survival[1] + own
        birth, survival = (span if span[0] <= span[1] else (past, past) for span in (self.birth, survival))
        return birth, survival

    def describe(self) -> Description:
        area = f"a {self.outline.name.lower()} that reaches {counted(self.reach, 'square')} each way"
        itself = "with itself" if self.counts_itself else "not counting itself"
        words = births_and_survivals(*(_condition(span) for span in (self.birth, self.survival)))
        return Description(
            words=f"Each square looks at {area}. {words}" + f" {FADING}" * (self.count > 2),
            cases=(),
            looks_at=f"All of {area}. n is how many there are alive, {itself}.",
            update="next = (empty and {} ≤ n ≤ {}) or (alive and {} ≤ n ≤ {})".format(
                *self.birth, *self.survival
            ),
            against_life=f"A square has {len(self.neighbourhood.offsets):,} neighbours, where Life has 8.",
        )

    def reason(self, around: Bitmap) -> str:
        if (own := around.item(around.size // 2)) > 1:
            return fading_reason(own, self.count)
        alive = int(np.count_nonzero((around == 1) & mask_of(self.outline, self.reach)))
        alive -= own and not self.counts_itself
        (least, most), needs = (self.survival, "Survival") if own else (self.birth, "Birth")
        fate = (("stays empty", "will be born"), ("will die", "survives"))[own][least <= alive <= most]
        has = f"It counts {counted(alive, 'live square')} in range"
        return f"{has}, so it {fate}. {needs} needs {least} to {most}."


def _condition(span: Span) -> str | bool:
    return span[0] <= span[1] and "it counts {} to {} live squares there".format(*span)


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
