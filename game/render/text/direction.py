"""Finds which way each character of a line runs, by Unicode's bidirectional algorithm (UAX #9).

Embeddings are not supported. Codes such as "L", "R" and "EN" are Unicode's bidirectional classes.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from unicodedata import bidirectional

from ...base.letters import DIRECTION_MARKS

_STRONG = {"L": "L", "R": "R", "AL": "R"}
# Next to neutral signs, numbers count as right to left.
_DIRECTIONS = {"L": "L", "R": "R", "EN": "R", "AN": "R"}
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


@lru_cache(maxsize=1024)
def is_right_to_left(text: str) -> bool:
    """Go by the first letter, unless most words disagree: English text may begin with a Persian name."""
    if text.isascii():
        return False
    directions = [direction for word in text.split() if (direction := _first_direction(word))]
    if not directions or text[0] in DIRECTION_MARKS:
        return directions[:1] == ["R"]
    rightwards, leftwards = directions.count("L"), directions.count("R")
    return rightwards <= max(2, leftwards) if directions[0] == "R" else leftwards > 3 * rightwards


def bidi_levels(text: str, right_to_left: bool) -> list[int]:
    """Return each character's level of nesting in changes of direction. Odd levels run from right to left."""
    base = "R" if right_to_left else "L"
    classes = _resolve_weak_classes([bidirectional(character) or "L" for character in text], base)
    _resolve_brackets(text, classes, base)
    for start, end in _true_runs([bidi_class not in _DIRECTIONS for bidi_class in classes]):
        before = _DIRECTIONS[classes[start - 1]] if start else base
        after = _DIRECTIONS[classes[end]] if end < len(classes) else base
        classes[start:end] = [before if before == after else base] * (end - start)
    return [1 if bidi_class == "R" else 0 if bidi_class == base else 2 for bidi_class in classes]


def visual_order(levels: Sequence[int]) -> list[int]:
    """Return the indices of parts with these levels, in their order from left to right on the screen."""
    order = list(range(len(levels)))
    for level in (2, 1):
        for start, end in _true_runs([depth >= level for depth in levels]):
            order[start:end] = order[start:end][::-1]
    return order


def _first_direction(word: str) -> str | None:
    return next((_STRONG[each] for each in map(bidirectional, word) if each in _STRONG), None)


def _true_runs(flags: Sequence[bool]) -> list[tuple[int, int]]:
    """Return the start and end of each run of true flags."""
    groups = (list(indices) for flag, indices in groupby(range(len(flags)), flags.__getitem__) if flag)
    return [(indices[0], indices[-1] + 1) for indices in groups]


def _resolve_weak_classes(classes: list[str], base: str) -> list[str]:
    """Apply rules W1 to W7: marks go with their letter, and numbers take in their points and signs."""
    strong, last_strong = base, []
    for index, bidi_class in enumerate(classes):
        if bidi_class in ("NSM", "BN"):
            classes[index] = classes[index - 1] if index else base
        elif bidi_class == "EN" and strong == "AL":
            classes[index] = "AN"
        strong = bidi_class if bidi_class in _STRONG else strong
        last_strong.append(strong)
    for index in range(1, len(classes) - 1):
        before, bidi_class, after = classes[index - 1 : index + 2]
        if before == after and (before, bidi_class) in (("EN", "ES"), ("EN", "CS"), ("AN", "CS")):
            classes[index] = before
    for start, end in _true_runs([bidi_class == "ET" for bidi_class in classes]):
        if "EN" in classes[max(0, start - 1) : end + 1]:
            classes[start:end] = ["EN"] * (end - start)
    return [
        "L" if (bidi_class, strong) == ("EN", "L") else _STRONG.get(bidi_class, bidi_class)
        for bidi_class, strong in zip(classes, last_strong, strict=True)
    ]


def _resolve_brackets(text: str, classes: list[str], base: str) -> None:
    """Apply rule N0: both brackets of a pair run the same way."""
    open_brackets: list[tuple[str, int]] = []
    pairs = []
    for index, character in enumerate(text):
        if character in _CLOSERS:
            open_brackets.append((_CLOSERS[character], index))
        elif matches := [depth for depth, (closer, _) in enumerate(open_brackets) if closer == character]:
            pairs.append((open_brackets[matches[-1]][1], index))
            del open_brackets[matches[-1] :]
    for start, end in sorted(pairs):
        if inside := {_DIRECTIONS[each] for each in classes[start:end] if each in _DIRECTIONS}:
            earlier = (_DIRECTIONS[each] for each in reversed(classes[:start]) if each in _DIRECTIONS)
            before = next(earlier, base)
            classes[start] = classes[end] = base if base in inside else before
