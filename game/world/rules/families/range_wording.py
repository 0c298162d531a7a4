"""The sentences and pictures that explain a Larger than Life rule."""

import numpy as np

from ....base.counts import join_words, pluralise
from ..rule import Case, Description
from .outlines import Outline, Shape, area_of, mask_of
from .spans import Spans, clipped, gaps, merged
from .wording import births_and_survivals, describe_fate

_MAX_SPANS_IN_WORDS = 8
_LONGER_NOUNS: dict[Shape, str] = {Outline.SQUARE: "square patch", Outline.SALTIRE: "slanting cross"}


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def describe(
    reach: int, outline: Shape, counts_itself: bool, birth: Spans, survival: Spans, with_lists: bool
) -> Description:
    birth, survival = merged(birth), merged(survival)
    noun = _LONGER_NOUNS.get(outline, outline.noun)
    ways = "each way" if isinstance(outline, Outline) and outline is not Outline.TRIPOD else "at most"
    area = f"{with_article(noun)} that reaches {pluralise(reach, 'square')} {ways}"
    itself = "itself included" if counts_itself else "not counting itself"
    conditions = (bool(spans) and f"it counts {_in_words(spans)} alive" for spans in (birth, survival))
    terms = [
        f"({state} and {_formula(spans)})"
        for state, spans in (("empty", birth), ("alive", survival))
        if spans
    ]
    counts = "S and B list" if with_lists else "M1 counts the square itself. S and B are"
    letter = "" if with_lists and outline is Outline.SQUARE else f", and N{outline.value[0]} is "
    return Description(
        summary=f"Each square looks at {area}, {itself}. {births_and_survivals(*conditions)}",
        cases=_cases(reach, outline, counts_itself, birth, survival),
        looks_at=f"All of {area}. n is how many there are alive, {itself}.",
        update=f"next = {' or '.join(terms) or 0}",
        compared_with_life=f"A square has {pluralise(area_of(outline, reach) - 1, 'neighbour')}, "
        "where Life has 8.",
        notation_help="R is the range and C the number of states, with 0 for two. "
        f"{counts} the counts for Survival and Birth{letter and letter + with_article(outline.noun)}.",
    )


def explain(is_alive: bool, alive: int, spans: Spans, counts_itself: bool) -> str:
    fate = describe_fate(is_alive, any(low <= alive <= high for low, high in spans))
    opening = f"It counts {pluralise(alive, 'live square')} in range"
    if is_alive and counts_itself:
        opening += ", with itself"
    if not spans:
        return f"{opening}, and it {fate}. Nothing {'ever survives' if is_alive else 'is ever born'}."
    return f"{opening}, so it {fate}. {'Survival' if is_alive else 'Birth'} needs {_in_words(spans)}."


def _in_words(spans: Spans) -> str:
    """Return text such as "exactly 4", "34 to 45" or "2, 5 to 7 or 10"."""
    if len(spans) > _MAX_SPANS_IN_WORDS:
        return f"certain numbers from {spans[0][0]:,} to {spans[-1][1]:,}"
    words: list[str] = []
    for low, high in spans:
        words += [f"{n:,}" for n in range(low, high + 1)] if high - low < 2 else [f"{low:,} to {high:,}"]
    return f"exactly {words[0]}" if spans[0][0] == spans[-1][1] else join_words(words, "or")


def _formula(spans: Spans) -> str:
    if len(spans) == 1:
        return "{} ≤ n ≤ {}".format(*spans[0])
    listed = ", ".join(f"{low}" if low == high else f"{low}–{high}" for low, high in spans)
    return f"n in {{{listed}}}"


def _cases(
    reach: int, outline: Shape, counts_itself: bool, birth: Spans, survival: Spans
) -> tuple[Case, ...]:
    size = (2 * reach + 1) ** 2
    indices = np.flatnonzero(mask_of(outline, reach))
    scattered = np.random.default_rng(0).permutation(indices[indices != size // 2])
    fewest, most = int(counts_itself), len(scattered) + counts_itself  # A live cell counts this many.

    def case(name: str, verb: str, spans: Spans) -> Case:
        cells, own = np.zeros(size, np.uint8), name != "Birth"
        cells[scattered[: sum(spans[0]) // 2 - (own and counts_itself)]] = 1
        cells[size // 2] = own
        return Case(name, f"{verb} with {_in_words(spans)} in range", cells.tobytes(), int(verb != "Dies"))

    survival = clipped(survival, fewest, most)
    low, high = (survival[0][0], survival[-1][1]) if survival else (fewest, most)
    kinds = [
        ("Survival", "Lives on", survival),
        ("Loneliness", "Dies", merged([(fewest, low - 1)])),
        ("Crowding", "Dies", merged([(high + 1, most)])),
        ("Death", "Dies", gaps(survival, low, high)),
        ("Birth", "Born", clipped(birth, 0, len(scattered))),
    ]
    return tuple(case(*kind) for kind in kinds if kind[2])
