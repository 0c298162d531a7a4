"""Quick reads for lists of files: what a file's first lines say, and its pattern only if it is small."""

import gzip
import os
import re
import zipfile
import zlib
from pathlib import Path
from typing import NamedTuple

from ...base.errors import LifeglowError
from .files import GZIP_MAGIC, is_zip, read_pattern
from .pattern import Pattern

# Both are sizes after unpacking.
HEADER_BYTES = 4096
MAX_PREVIEW_BYTES = 1_000_000

_NAME = re.compile(r"^[ \t]*(?:#N[ \t]|![ \t]*Name:)(.*)", re.MULTILINE)
_LIFE_NAME = re.compile(r"^#D Name:(.*)", re.MULTILINE)  # In Life 1.05 and 1.06, #N is the rule.
_FIELD = re.compile(r"(?:Name|Rule|Generation|Position):")
# RLE, macrocell, Life 1.05 and MCell mark a comment with # and a letter; plaintext and dbLife with !.
_COMMENT = re.compile(r"^[ \t]*(?:#[CcDO](?!XRLE|COLORS)|#[ \t]|!)(.*)", re.MULTILINE)
_RULE = re.compile(r"^(?:x *=.*?rule *=|#R(?:ULE)? |!Rule:)(.*)", re.MULTILINE)
_READ_ERRORS = (OSError, EOFError, ValueError, NotImplementedError, zlib.error, zipfile.BadZipFile)


class FileHeader(NamedTuple):
    name: str = ""
    comments: tuple[str, ...] = ()
    rule: str = ""  # It is kept as the file writes it, and not parsed.


def read_header(path: str) -> FileHeader:
    """Return what the file's first lines say. It is empty for a zip, and for a file that cannot be read."""
    try:
        data = _read_start(path, HEADER_BYTES)
    except _READ_ERRORS:
        return FileHeader()
    text = "" if data.startswith(b"PK") else data.decode("utf-8-sig", "replace").replace("\r", "\n")
    name, rule = (_LIFE_NAME if text.startswith("#Life") else _NAME).search(text), _RULE.search(text)
    stripped = map(str.strip, _COMMENT.findall(text))
    comments = tuple(each for each in stripped if each and not _FIELD.match(each))
    return FileHeader(name[1].strip() if name else "", comments, rule[1].strip() if rule else "")


def read_regular_file(path: Path) -> Pattern:
    """Read a file that was listed a while ago, and may since have become something else."""
    if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113  # A pipe would block.
        raise LifeglowError(f"{path} could not be read: it is not an ordinary file.")
    return read_pattern(path)


def read_if_small(path: Path) -> Pattern | None:
    try:
        if is_zip(path) and (size := path.stat().st_size) <= MAX_PREVIEW_BYTES:
            with zipfile.ZipFile(path) as archive:
                size = max((member.file_size for member in archive.infolist()), default=size)
        else:
            size = len(_read_start(str(path), MAX_PREVIEW_BYTES + 1))
    except _READ_ERRORS:
        size = 0  # Reading it will raise an error that says what is wrong.
    return read_regular_file(path) if size <= MAX_PREVIEW_BYTES else None


def _read_start(path: str, max_bytes: int) -> bytes:
    if not os.path.isfile(path):  # noqa: PTH113
        return b""
    with open(path, "rb") as file:  # noqa: PTH123  # Making a Path takes as long as reading a header.
        if not file.peek(2).startswith(GZIP_MAGIC):
            return file.read(max_bytes)
        with gzip.open(file) as unpacked:
            return unpacked.read(max_bytes)
