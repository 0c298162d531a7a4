"""A quick look at a pattern file: what its first lines say, and all of it only if it is small."""

import gzip
import os
import re
import zipfile
import zlib
from pathlib import Path
from typing import NamedTuple

from ...base.errors import LifeglowError
from .files import GZIP_MARK, is_zip, read_pattern
from .pattern import Pattern

HEAD = 4096  # bytes, after unpacking
LARGEST_GLIMPSED = 1_000_000  # likewise

_NAME = re.compile(r"^[ \t]*(?:#N[ \t]|![ \t]*Name:)(.*)", re.MULTILINE)
_LIFE_NAME = re.compile(r"^#D Name:(.*)", re.MULTILINE)  # In Life 1.05 and 1.06, #N is the rule.
_FIELD = re.compile(r"(?:Name|Rule|Generation|Position):")
# RLE, macrocell, Life 1.05 and MCell mark a comment with # and a letter; plaintext and dbLife with !.
_COMMENT = re.compile(r"^[ \t]*(?:#[CcDO](?!XRLE|COLORS)|#[ \t]|!)(.*)", re.MULTILINE)
_RULE = re.compile(r"^(?:x *=.*?rule *=|#R(?:ULE)? |!Rule:)(.*)", re.MULTILINE)
_DAMAGE = (OSError, EOFError, ValueError, NotImplementedError, zlib.error, zipfile.BadZipFile)


class FileHeader(NamedTuple):
    name: str = ""
    comments: tuple[str, ...] = ()
    rule: str = ""  # as it is spelt


def read_header(path: str) -> FileHeader:
    """It is empty for a zip, and for what cannot be read."""
    try:
        data = _start_of(path, HEAD)
    except _DAMAGE:
        return FileHeader()
    text = "" if data.startswith(b"PK") else data.decode("utf-8-sig", "replace").replace("\r", "\n")
    name, rule = (_LIFE_NAME if text.startswith("#Life") else _NAME).search(text), _RULE.search(text)
    comments = tuple(
        each for each in map(str.strip, _COMMENT.findall(text)) if each and not _FIELD.match(each)
    )
    return FileHeader(name[1].strip() if name else "", comments, rule[1].strip() if rule else "")


def read_regular_file(path: Path) -> Pattern:
    """For a file that was listed a while ago."""
    if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113  # a pipe would wait for ever
        raise LifeglowError(f"{path} could not be read: it is not an ordinary file.")
    return read_pattern(path)


def read_if_small(path: Path) -> Pattern | None:
    try:
        if is_zip(path) and (size := path.stat().st_size) <= LARGEST_GLIMPSED:
            with zipfile.ZipFile(path) as archive:
                size = max((member.file_size for member in archive.infolist()), default=size)
        else:
            size = len(_start_of(str(path), LARGEST_GLIMPSED + 1))
    except _DAMAGE:
        size = 0  # reading says what is wrong
    return read_regular_file(path) if size <= LARGEST_GLIMPSED else None


def _start_of(path: str, most: int) -> bytes:
    if not os.path.isfile(path):  # noqa: PTH113
        return b""
    with open(path, "rb") as file:  # noqa: PTH123  # making a Path takes as long as reading a head
        if not file.peek(2).startswith(GZIP_MARK):
            return file.read(most)
        with gzip.open(file) as unpacked:
            return unpacked.read(most)
