"""Patterns in files. Content decides how one is read, and the extension how one is written."""

import codecs
import io
import os
import re
import zlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import IO

from ...base.atomic import check_writable, write_atomically
from ...base.errors import LifeglowError, quoted
from ..rules import folders
from .formats.comment_fields import with_stated_rule
from .formats.embedded_rule import extract_embedded_rule, with_embedded_rule_warning, without_embedded_rule
from .formats.pasted_text import LONGEST_PASTE, unwrapped
from .formats.registry import (
    WritableFormat,
    all_formats,
    recognise,
    writable_extensions,
    writable_format,
    writable_formats,
)
from .formats.rle import RLE, rle_paragraphs
from .formats.rule_field import golly_warnings, unused_rule_warnings
from .formats.runs import LINE_LENGTH
from .formats.text import MAX_COMMENT_LINE_LENGTH, MAX_PREAMBLE_LENGTH, check_comment_letters, laid_out
from .pattern import Pattern

LARGEST_FILE = 300_000_000  # bytes, after unpacking: enough for any pattern on the largest grid

GZIP_MARK = b"\x1f\x8b"
_ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
_DOS_END = "\x1a"


def read_pattern(path: Path) -> Pattern:
    """The path may go on into a zip: loops.zip/small.rle."""
    file = containing_file(path)
    with folders.searching_beside(file):
        if file == path:
            return parse_pattern(read_bytes(path), str(path))
        return _parse_zip(read_bytes(file), str(file), path.relative_to(file).as_posix())


def containing_file(path: Path) -> Path:
    """The zip that the path goes on into, or else the path itself."""
    return path if os.path.lexists(path) else next(filter(is_zip, path.parents), path)


def is_zip(path: Path) -> bool:
    if not os.path.isfile(path):  # noqa: PTH113  # opening a pipe would wait for ever
        return False
    with suppress(OSError), path.open("rb") as file:
        return file.read(4) in _ZIP_MARKS
    return False


def read_bytes(path: Path) -> bytes:
    try:
        _check_size(path.stat().st_size, str(path))
        with path.open("rb") as file:
            return read_stream(file)
    except OSError as error:
        cause = "it is a folder" if isinstance(error, IsADirectoryError) else error.strerror
        raise LifeglowError(f"{path} could not be read: {cause}.") from None


def read_stream(stream: IO[bytes]) -> bytes:
    """All of it, or else enough to show that it is too large."""
    return _first_bytes(stream, LARGEST_FILE + 1)


def checksum(data: bytes) -> str:
    return f"{len(data)}-{zlib.crc32(data):08x}"


def parse_pattern(data: bytes, source_name: str) -> Pattern:
    """Read a pattern in any known format. Messages begin with the source's name."""
    if data.startswith(_ZIP_MARKS):
        return _parse_zip(data, source_name)
    return _parse_file(data, source_name)


def _parse_zip(data: bytes, source_name: str, member: str | None = None) -> Pattern:
    from .zips import PatternZip

    archive = PatternZip(data, source_name)
    remarks = ["The zip also holds a script, which Lifeglow does not run."] * archive.has_scripts
    if member is None:
        if not (names := archive.patterns):
            raise LifeglowError(" ".join([f"{source_name} holds no pattern.", *remarks]))
        member = names[0]
        if len(names) > 1:
            remarks.append(
                f"The zip holds {len(names):,} patterns, and only {quoted(member, 80)} was read. "
                f"For another, add its name: {quoted(f'{Path(source_name).name}/{names[1]}', 160)}."
            )
    with folders.searching_first(archive.place(member)):
        pattern = _parse_file(archive.read(member), archive.label(member))
    return replace(pattern, warnings=(*pattern.warnings, *remarks))


def _parse_file(data: bytes, source_name: str) -> Pattern:
    _check_size(len(data), source_name)
    digest = checksum(data)
    if data.startswith(GZIP_MARK):
        data = _unpacked(io.BytesIO(data), LARGEST_FILE + 1, source_name)
        _check_size(len(data), source_name)
    text = _text_of(data)
    has_bad_bytes = "\ufffd" in text and text.count("\ufffd") > data.count("\ufffd".encode())
    del data
    if not text or text.isspace():
        raise LifeglowError(f"{source_name} is empty.")
    try:
        pattern = _read_text(text, source_name)
    except LifeglowError as error:
        if (bare := _unwrapped(text, source_name)) == text or not bare.strip():
            raise
        error.__traceback__ = error.__context__ = None  # they hold all that the first try had read
        pattern = _read_text(bare, source_name)
        pattern = replace(pattern, left_out=(*pattern.left_out, "the marks round the pattern"))
    about_rule = golly_warnings(pattern.rule) if pattern.rule else unused_rule_warnings(pattern.comments)
    return replace(
        pattern,
        warnings=pattern.warnings + about_rule,
        left_out=pattern.left_out + ("letters that are not UTF-8",) * has_bad_bytes,
        digest=digest,
    )


def _unwrapped(text: str, source_name: str) -> str:
    try:
        return unwrapped(text) if len(text) <= LONGEST_PASTE else text
    except LifeglowError as error:
        raise LifeglowError(f"{source_name}: {error}") from None


def _read_text(text: str, source_name: str) -> Pattern:
    if folders.is_rule_text(text):
        raise LifeglowError(f"{source_name} is a rule file, and not a pattern.")
    found = recognise(text[:MAX_PREAMBLE_LENGTH])
    if found is None:
        *others, last = (each.name for each in all_formats())
        raise LifeglowError(
            f"{source_name} is not a pattern that Lifeglow can read. "
            f"It reads {', '.join(others)}, and {last}, in UTF-8."
        )
    try:
        carried, text = extract_embedded_rule(text)
        with folders.using_embedded_rule(carried):
            pattern = with_stated_rule(found.read(text))
        check_comment_letters([pattern.name, *pattern.comments])
    except LifeglowError as error:
        raise LifeglowError(f"{source_name}: {error}") from None
    return with_embedded_rule_warning(replace(pattern, layout=laid_out(pattern.comments, text)), carried)


def write_pattern(path: Path, pattern: Pattern) -> tuple[str, ...]:
    """Write in the format that the name asks for. The sentences are warnings about the file."""
    chosen, packed = _format_for(path)
    try:
        data = _data_of(chosen, pattern, LINE_LENGTH)
    except LifeglowError as error:
        raise LifeglowError(f"{path} could not be written. {error}") from None
    _write_data(path, data, packed)
    return golly_warnings(pattern.rule)


def loses_states(path: Path, pattern: Pattern) -> bool:
    """Whether the format that the name asks for cannot hold the pattern's states."""
    return _format_for(path)[0].loses_states(pattern)


def check_overwrite_is_lossless(path: Path, source: Pattern) -> None:
    """Refuse to replace the file that `source` came from, if reading it left something out."""
    if not (source.left_out and os.path.isfile(path)):  # noqa: PTH113  # It never raises.
        return
    if checksum(read_bytes(path)) == source.digest:
        raise LifeglowError(
            f"{path} holds {' and '.join(source.left_out)}, which writing over it would drop. "
            "Write to another name."
        )


def can_write_back(path: Path) -> bool:
    """Whether the file that is there is in a format that can be saved back."""
    return _rewritable_format(path) is not None


def write_back(
    path: Path, pattern: Pattern, old: bytes | None = None, new_notes: bool = False
) -> tuple[str, ...]:
    """Replace a file in its own format and packing, whatever its name.

    Given the `old` contents, all but their squares, rule and generation stay as they were typed.
    With `new_notes`, the name and comments are the pattern's too.
    """
    if old:
        packed = old.startswith(GZIP_MARK)
        old = _unpacked(io.BytesIO(old), LARGEST_FILE, str(path)) if packed else old
        text = _text_of(old)
        found = recognise(text[:MAX_PREAMBLE_LENGTH])
        if isinstance(found, WritableFormat) and found.rewrite:
            parts = (
                _parts_of(found, pattern)
                if new_notes
                else found.rewrite(without_embedded_rule(text), pattern)
            )
            _write_data(path, _encoded_like(old, parts), packed)
            return golly_warnings(pattern.rule)
    chosen, packed = _rewritable_format(path) or _format_for(path)
    _write_data(path, _data_of(chosen, pattern), packed)
    return golly_warnings(pattern.rule)


def serialise_losslessly(pattern: Pattern) -> tuple[str, bytes]:
    """An extension, and a file in that format which reads back as the whole world."""
    with suppress(LifeglowError):
        return ".rle", _data_of(RLE, pattern)
    return ".mc", _data_of(writable_format(".mc"), pattern)


def serialise_for_storage(pattern: Pattern) -> bytes:
    """The whole world, for the game alone to read. A tree that repeats itself is far quicker left as one."""
    if pattern.cells.is_tree and pattern.cells.as_tree().is_repetitive:
        with suppress(LifeglowError):
            return _data_of(writable_format(".mc"), pattern)
    with suppress(LifeglowError):
        return _joined(rle_paragraphs(pattern, MAX_COMMENT_LINE_LENGTH, for_golly=False))
    return _data_of(writable_format(".mc"), pattern)


def check_destination(path: Path) -> None:
    """Refuse now, before long work, a path that `write_pattern` would refuse."""
    _format_for(path)
    check_writable(path)


def _format_for(path: Path) -> tuple[WritableFormat, bool]:
    """The format that the name asks for, and whether packed."""
    name = path.name.lower()
    for each in writable_formats():
        if name.removesuffix(".gz").endswith(each.extension):
            return each, name.endswith(".gz")
    *others, last = writable_extensions()
    raise LifeglowError(
        f"{path} could not be written: a pattern's name must end in {', '.join(others)} or "
        f"{last}, with or without .gz, and a picture's in .png or .gif."
    )


def _rewritable_format(path: Path) -> tuple[WritableFormat, bool] | None:
    if not os.path.isfile(path) or is_zip(path):  # noqa: PTH113  # opening a pipe would wait for ever
        return None
    try:
        with path.open("rb") as file:
            packed = file.read(2) == GZIP_MARK
            file.seek(0)
            start = (
                _unpacked(file, MAX_PREAMBLE_LENGTH, str(path)) if packed else file.read(MAX_PREAMBLE_LENGTH)
            )
    except (OSError, LifeglowError):
        return None
    found = recognise(_text_of(start))
    return (found, packed) if isinstance(found, WritableFormat) and found.rewrite else None


def _first_bytes(stream: IO[bytes] | io.BufferedIOBase, most: int) -> bytes:
    """In chunks, because one `read` sets aside all that it is asked for, however short the file."""
    gathered = io.BytesIO()
    while chunk := stream.read(min(1 << 20, most - gathered.tell())):
        gathered.write(chunk)
    return gathered.getvalue()


def _text_of(data: bytes) -> str:
    text = io.TextIOWrapper(io.BytesIO(data), "utf-8-sig", "replace").read()
    return text.rstrip(f"{_DOS_END}\n") + "\n" if _DOS_END in text[-3:] else text


def _parts_of(
    chosen: WritableFormat, pattern: Pattern, comment_length: int = MAX_COMMENT_LINE_LENGTH
) -> list[str]:
    """Joining or encoding one huge text would hold the interpreter, and joining bytes does not."""
    return rle_paragraphs(pattern, comment_length) if chosen is RLE else [chosen.write(pattern)]


def _data_of(
    chosen: WritableFormat, pattern: Pattern, comment_length: int = MAX_COMMENT_LINE_LENGTH
) -> bytes:
    """Nothing is written that could not be read again."""
    chosen.check_holds(pattern)
    return _joined(_parts_of(chosen, pattern, comment_length))


def _joined(parts: list[str]) -> bytes:
    data = b"\n".join([part.encode() for part in parts])
    _check_size(len(data), "The pattern's text")
    return data


def _encoded_like(old: bytes, parts: list[str]) -> bytes:
    """With the old bytes' BOM and line endings."""
    ending = found[0] if (found := re.search(rb"\r\n?|\n", old)) else b"\n"
    first, *rest = (part.encode().replace(b"\n", ending) for part in parts)
    data = ending.join([codecs.BOM_UTF8 * old.startswith(codecs.BOM_UTF8) + first, *rest])
    _check_size(len(data), "The pattern's text")
    return data


def _write_data(path: Path, data: bytes, packed: bool) -> None:
    write_atomically(path, zlib.compress(data, 4, wbits=31) if packed else data)  # 31 asks for gzip


def _unpacked(packed: IO[bytes], most: int, source_name: str) -> bytes:
    import gzip

    try:
        with gzip.open(packed) as file:
            return _first_bytes(file, most)
    except (OSError, EOFError, zlib.error):
        raise LifeglowError(f"{source_name} is a damaged gzip file.") from None


def _check_size(size: int, source_name: str) -> None:
    if size > LARGEST_FILE:
        raise LifeglowError(f"{source_name} is too large: the limit is {LARGEST_FILE // 10**6} MB.")
