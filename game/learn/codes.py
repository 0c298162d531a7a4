"""A code is a puzzle or a pupil's result, written as one long word that survives e-mail and chat.

It is compressed by zlib, whose checksum shows damage, and written in base 32. That has no sign that a chat
would take for emphasis, so all that a mail program puts between its letters can be skipped.

Every paste and most opened files are searched for a code. This module stands outside `classroom` so that the
search does not load it.
"""

import base64
import os
import re
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

from ..base.errors import LifeglowError
from ..world.content.toml_table import MAX_FILE_BYTES
from ..world.patterns.formats.registry import writable_extensions

VERSION = 2  # A code of version 1 is for a single puzzle, and one of version 2 is for a homework.
MAX_CODE_LENGTH = 100_000
MAX_TEXT_LENGTH = 5_000_000

CodeKind = Literal["puzzle", "result"]

_END_MARK = "-end0"
_MAX_TEXT_BEFORE = 300
_MAX_CODES = 2000  # This allows for a full table of results, each of which quotes its puzzle.
_MAX_FILES_SEARCHED = 40
# These may turn up inside a code: line breaks, quoting, a mail's soft breaks, invisible marks, HTML's breaks,
# and the padding of UTF-16.
_GAP = r"(?:=20|[\s>|=\\\0\xad\u200b-\u200f\u2060\ufeff]|&gt;|&nbsp;|<w?br ?/?>)"
_DASH = "[-\u2010-\u2015\u2212]"


def _allowing_gaps(word: str) -> str:
    return "".join(f"{_DASH if letter == '-' else letter}{_GAP}*+" for letter in word)


_GAPS = re.compile(f"{_GAP}++", re.IGNORECASE)
_ENDING = re.compile(_allowing_gaps(_END_MARK[:-1]) + _END_MARK[-1], re.IGNORECASE)
_BEGINNING = re.compile(
    f"[lL](?i:{_GAP}*+"  # The search is much quicker if its first letter is case-sensitive.
    f"{_allowing_gaps('ifeglow-')}(?:(?P<puzzle>{_allowing_gaps('puzzle-')})|{_allowing_gaps('result-')})"
    f"(?P<version>[0-9]{{1,6}}){_GAP}*+{_DASH})"
)


class Code(NamedTuple):
    """A code as it was found, whole or not.

    If its beginning is lost, `kind` is None. If its end is lost, `letters` is empty.
    """

    kind: CodeKind | None
    version: int
    letters: str
    text_before: str

    def decode(self) -> bytes:
        """Return the data. An error's message calls the code "it", so the caller must say what that is."""
        if self.kind is None:
            raise LifeglowError("Its beginning is missing.")
        if self.version > VERSION:
            raise LifeglowError("It is from a newer Lifeglow.")
        if not self.letters:
            raise LifeglowError("Its end is missing.")
        if len(self.letters) > MAX_CODE_LENGTH:
            raise LifeglowError(f"It is too long: the limit is {MAX_CODE_LENGTH:,} letters.")
        decompressor = zlib.decompressobj()
        try:
            compressed = base64.b32decode(self.letters + "=" * (-len(self.letters) % 8), casefold=True)
            data = decompressor.decompress(compressed, MAX_FILE_BYTES + 1)
        except (ValueError, zlib.error):
            data = b""
        if len(data) > MAX_FILE_BYTES:
            raise LifeglowError(f"It is too big once unpacked: the limit is {MAX_FILE_BYTES:,} bytes.")
        if not decompressor.eof:
            raise LifeglowError("Some of its letters were lost or changed.")
        return data


def format_code(kind: CodeKind, data: bytes, version: int = 1) -> str:
    letters = base64.b32encode(zlib.compress(data, 9)).decode().rstrip("=").lower()
    if len(data) > MAX_FILE_BYTES or len(letters) > MAX_CODE_LENGTH:
        raise LifeglowError(f"This {kind} is too big to send as text.")
    return f"lifeglow-{kind}-{version}-{letters}{_END_MARK}"


def has_code(text: str) -> bool:
    return _BEGINNING.search(text, 0, MAX_TEXT_LENGTH) is not None


def find_codes(text: str) -> list[Code]:
    if len(text) > MAX_TEXT_LENGTH:
        raise LifeglowError(f"That is too much text: the limit is {MAX_TEXT_LENGTH:,} letters.")
    beginnings, ends = (list(islice(mark.finditer(text), _MAX_CODES + 1)) for mark in (_BEGINNING, _ENDING))
    if max(len(beginnings), len(ends)) > _MAX_CODES:
        raise LifeglowError(f"That is too many puzzles and results: the limit is {_MAX_CODES:,} at once.")
    marks = sorted([*beginnings, *ends], key=re.Match.start)
    codes, last_end = [], 0
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        text_before = text[max(last_end, mark.start() - _MAX_TEXT_BEFORE) : mark.start()]
        if mark.re is _BEGINNING:
            ending = following if following and following.re is _ENDING else None
            letters = _GAPS.sub("", text[mark.end() : ending.start()]) if ending else ""
            kind: CodeKind = "puzzle" if mark["puzzle"] else "result"
            codes.append(Code(kind, int(mark["version"]), letters[: MAX_CODE_LENGTH + 1], text_before))
            last_end = (ending or mark).end()
        elif mark.end() > last_end:
            codes.append(Code(None, 1, "", text_before))
            last_end = mark.end()
    return codes


def count_whole(codes: Iterable[Code]) -> int:
    """Return how many of the codes can be decoded."""
    count = 0
    for code in codes:
        with suppress(LifeglowError):
            code.decode()
            count += 1
    return count


def read_files_with_codes(paths: Sequence[Path]) -> dict[Path, str]:
    """Return the text of each file that has a code. Only the first few are searched, and no pattern files.

    A file that cannot be read is skipped, because whatever opens it next will report that.
    """
    files, texts = [], {}
    for path in paths:
        with suppress(LifeglowError):
            files += list_files(path)
    for file in files[:_MAX_FILES_SEARCHED]:
        with suppress(LifeglowError):
            may_have_code = file.suffix.lower() not in writable_extensions() and os.path.isfile(file)  # noqa: PTH113
            if may_have_code and has_code(text := read_message(file)):
                if len(files) > 1:
                    find_codes(text)  # This raises for a file with too many, which must not stop the others.
                texts[file] = text
    return texts


def list_files(path: Path) -> list[Path]:
    """Return the files in a folder, or else the path itself."""
    try:
        if not path.is_dir():
            return [path]
        files = sorted(each for each in path.iterdir() if each.is_file() and not each.name.startswith("."))
    except OSError as error:
        raise LifeglowError(f"{path} cannot be read: {error.strerror}.") from None
    if not files:
        raise LifeglowError(f"The folder {path} has no files in it.")
    return files


def read_limited(path: Path, limit: int, too_big: str = "too big") -> bytes:
    """Return a file's bytes, or refuse it if there are more than `limit`."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise LifeglowError(f"{path.name} cannot be read: {error.strerror}.") from None
    if len(data) > limit:
        raise LifeglowError(f"{path.name} is {too_big}: the limit is {limit:,} bytes.")
    return data


def read_message(path: Path) -> str:
    """Return the text of a file or a saved e-mail. A code is ASCII, so it comes through in any encoding."""
    data = read_limited(path, MAX_TEXT_LENGTH)
    if path.suffix.lower() == ".eml":
        return _mail_text(data)
    return data.decode(errors="replace")


def _mail_text(data: bytes) -> str:
    """Join a mail's parts. Most mail says the same twice, so take each part's best version, and only once."""
    from .mail import mail_texts

    texts: dict[tuple[str, ...] | int, str] = {}
    for index, versions in enumerate(mail_texts(data)):
        codes_by_text = {text: find_codes(text) for text in versions}
        text, codes = max(codes_by_text.items(), key=lambda item: (count_whole(item[1]), len(item[1])))
        letters = tuple(code.letters for code in codes)
        texts.setdefault(letters if any(letters) else index, text)
    return "\n".join(texts.values())
