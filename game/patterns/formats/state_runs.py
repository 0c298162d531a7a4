"""Run-length text with Golly's letters for many states: A to X, then pA to pX, and so on to yO."""

import re
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from ...base.errors import quoted
from ...base.geometry import Box
from ...cells.cell_set import CellSet
from ...rules.rule import MOST_STATES
from . import runs
from .lines import chunks, refusal_at

LETTERS = (".", *(prefix + chr(65 + n) for prefix in ("", *"pqrstuvwxy") for n in range(24)))[:MOST_STATES]

_STATES = {letters: state for state, letters in enumerate(LETTERS)} | {"b": 0, "o": 1}
_PAIR = re.compile(r"[p-y]\s*+[A-X]")
_STAND_IN = 0x100  # so that each state is one character
_LINE = re.compile(rf".{{0,{runs.LINE_LENGTH - 1}}}[.A-X$!]")


def decode_states(text: str, spans: list[tuple[int, int]], count: int) -> CellSet:
    """The cells in those stretches of the text, under a rule with so many states."""
    for first, last in spans:
        _check_letters(text, first, last, count)

    def cells_where(is_set: Callable[[int], int]) -> CellSet:
        return runs.decode(_two_states(text, spans, is_set))

    bits = range((count - 2).bit_length())
    return cells_where(lambda state: 1).with_planes(cells_where(partial(_bit, bit)) for bit in bits)


def encode_states(cells: CellSet, box: Box) -> list[str]:
    """Lines closed by "!", for cells in a box."""
    xs, ys, states = cells.coordinates()
    order = np.lexsort((xs, ys))
    xs, ys, states = xs[order], ys[order], states[order]
    goes_on = (np.diff(xs) == 1) & (np.diff(ys) == 0) & (np.diff(states) == 0)
    starts = np.flatnonzero(np.concatenate([[True], ~goes_on])[: len(xs)])
    lengths = np.diff(starts, append=len(xs))
    parts, x, y = [], box.x, box.y
    for left, row, state, length in zip(
        *(a.tolist() for a in (xs[starts], ys[starts], states[starts], lengths)), strict=True
    ):
        parts += [
            _run(row - y, "$"),
            _run(left - (x if row == y else box.x), "."),
            _run(length, LETTERS[state]),
        ]
        x, y = left + length, row
    return _LINE.findall("".join(parts) + "!")


def _run(count: int, tag: str) -> str:
    return f"{count}{tag}" if count > 1 else tag * count


def _bit(bit: int, state: int) -> int:
    return state - 1 >> bit & 1


def _check_letters(text: str, first: int, last: int, count: int) -> None:
    by_prefix: dict[str, str] = {}
    for letters in LETTERS[1:count]:
        by_prefix[letters[:-1]] = by_prefix.get(letters[:-1], "") + letters[-1]
    pairs = "".join(rf"|{prefix}\s*+[{ends}]" for prefix, ends in by_prefix.items() if prefix)
    fine = re.compile(rf"(?:[0-9\s$.bo{by_prefix['']}]++{pairs})*+").match(text, first, last)
    if fine and (at := fine.end()) < last:
        stray = pair[0] if (pair := _PAIR.match(text, at)) else text[at]
        cause = f"{quoted(stray)} is not one of this rule’s {count} states, from . to {LETTERS[count - 1]}."
        raise refusal_at(text, at, cause)


def _two_states(text: str, spans: list[tuple[int, int]], is_set: Callable[[int], int]) -> Iterator[bytes]:
    """With o for the states that are set, and b for the rest."""
    tags = ["b", *("bo"[is_set(state)] for state in range(1, MOST_STATES))]
    table = {ord(letter): tags[state] for letter, state in _STATES.items() if len(letter) == 1}
    table |= {_STAND_IN + state: tag for state, tag in enumerate(tags)}
    held = ""
    for _, chunk in (each for span in spans for each in chunks(text, *span)):
        letters = _PAIR.sub(lambda pair: chr(_STAND_IN + _STATES[pair[0]]), held + "".join(chunk.split()))
        held = letters[-1:] if "p" <= letters[-1:] <= "y" else ""
        yield letters.removesuffix(held).translate(table).encode()
