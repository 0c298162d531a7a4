"""Squares drawn as rows of letters, as in plaintext and Life 1.05."""

import re
from collections.abc import Iterator

from ....base.errors import quoted
from .lines import SPACES, ascii_letters, chunks, refusal_at

ALIVE = "Oo*Xx"

_AS_RUNS = bytes(
    ord("o" if letter in ALIVE else "b" if letter in ". " else "$" if letter == "\n" else "?")
    for letter in map(chr, range(256))
)
_STRAY = re.compile(rf"[^.\s{ALIVE}]")


def run_letters(text: str, start: int, stop: int, spaces_are_squares: bool = False) -> Iterator[bytes]:
    """The rows in a stretch of the text, spelt as run-length text with no counts."""
    dropped = SPACES.replace(b" ", b"") if spaces_are_squares else SPACES
    for index, chunk in chunks(text, start, stop):
        letters = ascii_letters(chunk, _AS_RUNS, dropped)
        if b"?" in letters and (stray := _STRAY.search(chunk)):
            cause = (
                f"{quoted(stray[0])} does not belong among the squares, where . is empty and O or * is alive."
            )
            raise refusal_at(text, index + stray.start(), cause)
        yield letters


def two_letters(one: str, other: str) -> str:
    return (
        f"The squares are drawn with both {one} and {other}, and either could be the empty one. "
        "Write . for an empty square."
    )
