"""Larger than Life in words and pictures."""

import numpy as np

from .....base.counts import pluralise
from ...rule import Case, Description
from ...wording import births_and_survivals
from .sums import Outline, mask_of

Span = tuple[int, int]  # the least and the most


def description(
    reach: int, outline: Outline, counts_itself: bool, birth: Span, survival: Span
) -> Description:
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


def reason(is_alive: bool, alive: int, span: Span, counts_itself: bool) -> str:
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
