"""Which way each letter of a line runs: Unicode's bidirectional algorithm (UAX #9), without embeddings."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from unicodedata import bidirectional

from ...base.letters import DIRECTION_MARKS

_STRONG = {"L": "L", "R": "R", "AL": "R"}
_SIDES = {"L": "L", "R": "R", "EN": "R", "AN": "R"}  # among neutral signs, numbers count as right to left
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


@lru_cache(maxsize=1024)
def is_right_to_left(text: str) -> bool:
    """By its first letter, unless most words disagree: an English message may begin with a Persian name."""
    if text.isascii():
        return False
    sides = [side for word in text.split() if (side := _first_side(word))]
    if not sides or text[0] in DIRECTION_MARKS:
        return sides[:1] == ["R"]
    rightwards, leftwards = sides.count("L"), sides.count("R")
    return rightwards <= max(2, leftwards) if sides[0] == "R" else leftwards > 3 * rightwards


def bidi_levels(text: str, leftwards: bool) -> list[int]:
    """How deep each letter is in changes of direction. Odd levels run from right to left."""
    base = "R" if leftwards else "L"
    kinds = _numbers_settled([bidirectional(letter) or "L" for letter in text], base)
    _settle_brackets(text, kinds, base)
    for start, end in _stretches([kind not in _SIDES for kind in kinds]):
        before = _SIDES[kinds[start - 1]] if start else base
        after = _SIDES[kinds[end]] if end < len(kinds) else base
        kinds[start:end] = [before if before == after else base] * (end - start)
    return [1 if kind == "R" else 0 if kind == base else 2 for kind in kinds]


def visual_order(depths: Sequence[int]) -> list[int]:
    """The order in which parts with these levels stand on the screen."""
    order = list(range(len(depths)))
    for level in (2, 1):
        for start, end in _stretches([depth >= level for depth in depths]):
            order[start:end] = order[start:end][::-1]
    return order


def _first_side(word: str) -> str | None:
    return next((_STRONG[kind] for kind in map(bidirectional, word) if kind in _STRONG), None)


def _stretches(flags: Sequence[bool]) -> list[tuple[int, int]]:
    groups = (list(places) for flag, places in groupby(range(len(flags)), flags.__getitem__) if flag)
    return [(places[0], places[-1] + 1) for places in groups]


def _numbers_settled(kinds: list[str], base: str) -> list[str]:
    """Rules W1 to W7: marks go with their letter, and numbers take in their points and signs."""
    strong, last_strong = base, []
    for place, kind in enumerate(kinds):
        if kind in ("NSM", "BN"):
            kinds[place] = kinds[place - 1] if place else base
        elif kind == "EN" and strong == "AL":
            kinds[place] = "AN"
        strong = kind if kind in _STRONG else strong
        last_strong.append(strong)
    for place in range(1, len(kinds) - 1):
        before, kind, after = kinds[place - 1 : place + 2]
        if before == after and (before, kind) in (("EN", "ES"), ("EN", "CS"), ("AN", "CS")):
            kinds[place] = before
    for start, end in _stretches([kind == "ET" for kind in kinds]):
        if "EN" in kinds[max(0, start - 1) : end + 1]:
            kinds[start:end] = ["EN"] * (end - start)
    return [
        "L" if (kind, strong) == ("EN", "L") else _STRONG.get(kind, kind)
        for kind, strong in zip(kinds, last_strong, strict=True)
    ]


def _settle_brackets(text: str, kinds: list[str], base: str) -> None:
    """Rule N0: both brackets of a pair run one way."""
    awaited: list[tuple[str, int]] = []
    pairs = []
    for place, letter in enumerate(text):
        if letter in _CLOSERS:
            awaited.append((_CLOSERS[letter], place))
        elif matches := [depth for depth, (closer, _) in enumerate(awaited) if closer == letter]:
            pairs.append((awaited[matches[-1]][1], place))
            del awaited[matches[-1] :]
    for start, end in sorted(pairs):
        if inside := {_SIDES[kind] for kind in kinds[start:end] if kind in _SIDES}:
            before = next((_SIDES[kind] for kind in reversed(kinds[:start]) if kind in _SIDES), base)
            kinds[start] = kinds[end] = base if base in inside else before
