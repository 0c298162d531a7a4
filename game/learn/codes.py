"""A puzzle or a result as one long word that survives e-mail and chat.

It is packed by zlib, whose checksum shows damage, and spelt in base 32. That has no sign that a chat would
take for emphasis, so all that a mail program puts between its letters can be passed over.
"""

import base64
import re
import zlib
from itertools import islice
from typing import Literal, NamedTuple

from ..base.errors import LifeglowError
from ..world.content.toml_table import MAX_FILE_BYTES

VERSION = 1
LONGEST_CODE = 100_000  # letters
MAX_TEXT_LENGTH = 5_000_000  # letters, with the words round the codes

Kind = Literal["puzzle", "result"]

_END = "-end0"
_ABOVE = 300  # letters
_MOST_CODES = 2000  # a full table of results, each quoting its puzzle
# Line breaks, quoting, a mail's soft breaks, invisible marks, HTML's breaks, and the padding of UTF-16.
_GAP = r"(?:=20|[\s>|=\\\0\xad\u200b-\u200f\u2060\ufeff]|&gt;|&nbsp;|<w?br ?/?>)"
_DASH = "[-\u2010-\u2015\u2212]"


def _loosely(word: str) -> str:
    return "".join(f"{_DASH if letter == '-' else letter}{_GAP}*+" for letter in word)


_GAPS = re.compile(f"{_GAP}++", re.IGNORECASE)
_ENDING = re.compile(_loosely(_END[:-1]) + _END[-1], re.IGNORECASE)
_BEGINNING = re.compile(
    f"[lL](?i:{_GAP}*+"  # a first letter that minds its case is much quicker to look for
    f"{_loosely('ifeglow-')}(?:(?P<puzzle>{_loosely('puzzle-')})|{_loosely('result-')})"
    f"(?P<version>[0-9]{{1,6}}){_GAP}*+{_DASH})"
)


class Code(NamedTuple):
    """As it was found, whole or not."""

    kind: Kind | None  # None if its beginning is lost
    version: int
    letters: str  # empty if its end is lost
    above: str  # the words before it

    def unpacked(self) -> bytes:
        """A refusal is a sentence about "it"."""
        if self.kind is None:
            raise LifeglowError("Its beginning is missing.")
        if self.version > VERSION:
            raise LifeglowError("It is from a newer Lifeglow.")
        if not self.letters:
            raise LifeglowError("Its end is missing.")
        if len(self.letters) > LONGEST_CODE:
            raise LifeglowError(f"It is too long: the limit is {LONGEST_CODE:,} letters.")
        unpacker = zlib.decompressobj()
        try:
            packed = base64.b32decode(self.letters + "=" * (-len(self.letters) % 8), casefold=True)
            data = unpacker.decompress(packed, MAX_FILE_BYTES + 1)
        except (ValueError, zlib.error):
            data = b""
        if len(data) > MAX_FILE_BYTES:
            raise LifeglowError(f"It is too big once unpacked: the limit is {MAX_FILE_BYTES:,} bytes.")
        if not unpacker.eof:
            raise LifeglowError("Some of its letters were lost or changed.")
        return data


def format_code(kind: Kind, data: bytes) -> str:
    letters = base64.b32encode(zlib.compress(data, 9)).decode().rstrip("=").lower()
    if len(data) > MAX_FILE_BYTES or len(letters) > LONGEST_CODE:
        raise LifeglowError(f"This {kind} is too big to send as text.")
    return f"lifeglow-{kind}-{VERSION}-{letters}{_END}"


def has_code(text: str) -> bool:
    return _BEGINNING.search(text, 0, MAX_TEXT_LENGTH) is not None


def find_codes(text: str) -> list[Code]:
    if len(text) > MAX_TEXT_LENGTH:
        raise LifeglowError(f"That is too much text: the limit is {MAX_TEXT_LENGTH:,} letters.")
    beginnings, ends = (list(islice(mark.finditer(text), _MOST_CODES + 1)) for mark in (_BEGINNING, _ENDING))
    if max(len(beginnings), len(ends)) > _MOST_CODES:
        raise LifeglowError(f"That is too many puzzles and results: the limit is {_MOST_CODES:,} at once.")
    marks = sorted([*beginnings, *ends], key=re.Match.start)
    codes, after = [], 0
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        if mark.re is _BEGINNING:
            end = following.start() if following and following.re is _ENDING else mark.end()
            letters = _GAPS.sub("", text[mark.end() : end])[: LONGEST_CODE + 1]
            above = text[max(after, mark.start() - _ABOVE) : mark.start()]
            codes.append(Code("puzzle" if mark["puzzle"] else "result", int(mark["version"]), letters, above))
            after = following.end() if following and following.re is _ENDING else mark.end()
        elif mark.end() > after:
            codes.append(Code(None, VERSION, "", text[after : mark.start()][-_ABOVE:]))
            after = mark.end()
    return codes
