"""Reads and writes pattern files. The content decides how to read one, and the extension how to write."""

import codecs
import io
import os
import re
import zlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import IO, TYPE_CHECKING

from ...base.atomic import check_writable, write_atomically
from ...base.counts import join_words
from ...base.errors import LifeglowError, quoted
from ...base.grid import PLANE
from ..rules import folders
from .formats.comment_fields import with_stated_rule
from .formats.embedded_rule import (
    CarriedRules,
    extract_embedded_rule,
    extract_rule_sections,
    without_embedded_rule,
)
from .formats.pasted_text import MAX_PASTE_LENGTH, RLE_HEADER, unwrap
from .formats.registry import (
    WritableFormat,
    all_formats,
    recognise,
    writable_extensions,
    writable_format,
    writable_formats,
)
from .formats.rle import RLE, rle_paragraphs
from .formats.rule_field import golly_warnings, narrow_grid_warnings, unused_rule_warnings
from .formats.runs import LINE_LENGTH
from .formats.text import (
    MAX_COMMENT_LINE_LENGTH,
    MAX_PREAMBLE_LENGTH,
    check_comment_letters,
    comments_with_layout,
)
from .pattern import Pattern
from .viewer_script import has_script, with_labels_moved

if TYPE_CHECKING:
    from .formats.rule_sections import RuleSection

MAX_FILE_BYTES = 300_000_000  # After unpacking, this is enough for any pattern on the largest grid.

GZIP_MAGIC = b"\x1f\x8b"
_ZIP_MAGICS = (b"PK\x03\x04", b"PK\x05\x06")
_DOS_END_OF_FILE = "\x1a"


def read_pattern(path: Path) -> Pattern:
    """Read a pattern file. The path may continue into a zip, as in loops.zip/small.rle."""
    file = containing_file(path)
    with folders.searching_beside(file):
        if file == path:
            return parse_pattern(read_bytes(path), str(path))
        return _parse_zip(read_bytes(file), str(file), path.relative_to(file).as_posix())


def containing_file(path: Path) -> Path:
    """Return the zip that the path continues into, or else the path itself."""
    return path if os.path.lexists(path) else next(filter(is_zip, path.parents), path)


def is_zip(path: Path) -> bool:
    if not os.path.isfile(path):  # noqa: PTH113  # Opening a pipe would wait for ever.
        return False
    with suppress(OSError), path.open("rb") as file:
        return file.read(4) in _ZIP_MAGICS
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
    """Read the whole stream, or else just enough to show that it is too large."""
    return _read_up_to(stream, MAX_FILE_BYTES + 1)


def checksum(data: bytes) -> str:
    """Return a short text that tells later whether a file still has these bytes."""
    return f"{len(data)}-{zlib.crc32(data):08x}"


def parse_pattern(data: bytes, source_name: str) -> Pattern:
    """Read a pattern in any known format. Error messages begin with the source's name."""
    if data.startswith(_ZIP_MAGICS):
        return _parse_zip(data, source_name)
    return _parse_file(data, source_name)


def _parse_zip(data: bytes, source_name: str, member: str | None = None) -> Pattern:
    from .zips import PatternZip

    archive = PatternZip(data, source_name)
    warnings = ["The zip also holds a script, which Lifeglow does not run."] * archive.has_scripts
    if member is None:
        if not (names := archive.patterns):
            raise LifeglowError(" ".join([f"{source_name} holds no pattern.", *warnings]))
        member = names[0]
        if len(names) > 1:
            warnings.append(
                f"The zip holds {len(names):,} patterns, and only {quoted(member, 80)} was read. "
                f"For another, add its name: {quoted(f'{Path(source_name).name}/{names[1]}', 160)}."
            )
    with folders.searching_first(archive.rule_search_place(member)):
        pattern = _parse_file(archive.read(member), archive.describe(member))
    return replace(pattern, warnings=(*pattern.warnings, *warnings))


def _parse_file(data: bytes, source_name: str) -> Pattern:
    _check_size(len(data), source_name)
    source_checksum = checksum(data)
    if data.startswith(GZIP_MAGIC):
        data = _gunzip(io.BytesIO(data), MAX_FILE_BYTES + 1, source_name)
        _check_size(len(data), source_name)
    text = _decode(data)
    has_bad_bytes = "\ufffd" in text and text.count("\ufffd") > data.count("\ufffd".encode())
    del data
    if not text or text.isspace():
        raise LifeglowError(f"{source_name} is empty.")
    try:
        sections, text = extract_rule_sections(text)
    except LifeglowError as error:
        raise LifeglowError(f"{source_name}: {error}") from None
    if not _may_hold_pattern(text) if sections else folders.is_rule_text(text):
        raise LifeglowError(f"{source_name} is a rule file, and not a pattern.")
    try:
        pattern = _read_text(text, source_name, sections)
    except LifeglowError as error:
        if (bare_text := _unwrap(text, source_name)) == text or not bare_text.strip():
            raise
        error.__traceback__ = error.__context__ = None  # They keep all that the first try read in memory.
        pattern = _read_text(bare_text, source_name, sections)
        pattern = replace(pattern, left_out=(*pattern.left_out, "the marks round the pattern"))
    rule_warnings = golly_warnings(pattern.rule) if pattern.rule else unused_rule_warnings(pattern.comments)
    return replace(
        pattern,
        warnings=pattern.warnings + rule_warnings + narrow_grid_warnings(pattern.rule, pattern.grid),
        left_out=pattern.left_out + ("letters that are not UTF-8",) * has_bad_bytes,
        checksum=source_checksum,
    )


def _unwrap(text: str, source_name: str) -> str:
    try:
        return unwrap(text) if len(text) <= MAX_PASTE_LENGTH else text
    except LifeglowError as error:
        raise LifeglowError(f"{source_name}: {error}") from None


def rule_files_alone(data: bytes) -> list[bytes]:
    """Return the rule files in a text that holds no pattern, without the prose round them."""
    text = _decode(data)
    sections, rest = extract_rule_sections(text)
    if not sections:
        return [data] * folders.is_rule_text(text)
    return [] if _may_hold_pattern(rest) else [f"{each.text}\n".encode() for each in sections]


def _may_hold_pattern(text: str) -> bool:
    start = text[:MAX_PREAMBLE_LENGTH].strip()
    return bool(start and (RLE_HEADER.search(start) or recognise(start)))


def _read_text(text: str, source_name: str, sections: list["RuleSection"]) -> Pattern:
    file_format = recognise(text[:MAX_PREAMBLE_LENGTH])
    if file_format is not RLE:
        folders.refuse_old_format(source_name, text)
    if file_format is None:
        *others, last = (each.name for each in all_formats())
        raise LifeglowError(
            f"{source_name} is not a pattern that Lifeglow can read. "
            f"It reads {', '.join(others)}, and {last}, in UTF-8."
        )
    try:
        packed_rule, text = extract_embedded_rule(text)
        carried = CarriedRules(packed_rule, sections)
        with folders.using_embedded_rules(carried.find):
            pattern = with_stated_rule(file_format.read(text))
        check_comment_letters([pattern.name, *pattern.comments])
        if has_script(pattern.comments):
            from .viewer_pastes import with_script_followed

            pattern = with_script_followed(pattern)
    except LifeglowError as error:
        raise LifeglowError(f"{source_name}: {error}") from None
    pattern = replace(pattern, comment_layout=comments_with_layout(pattern.comments, text))
    return carried.with_warnings(pattern)


def write_pattern(path: Path, pattern: Pattern) -> tuple[str, ...]:
    """Write in the format that the name asks for, and return any warnings about the file."""
    file_format, is_gzipped = _format_for(path)
    try:
        data = _serialise(file_format, pattern, LINE_LENGTH)
    except LifeglowError as error:
        raise LifeglowError(f"{path} could not be written. {error}") from None
    _write_data(path, data, is_gzipped)
    return golly_warnings(pattern.rule) + narrow_grid_warnings(pattern.rule, pattern.grid)


def loses_states(path: Path, pattern: Pattern) -> bool:
    """Return whether the format that the name asks for cannot hold the pattern's states."""
    return _format_for(path)[0].loses_states(pattern)


def check_overwrite_is_lossless(path: Path, source: Pattern) -> None:
    """Refuse to replace the file that `source` came from, if reading it left something out."""
    if not (source.left_out and os.path.isfile(path)):  # noqa: PTH113  # It never raises.
        return
    if checksum(read_bytes(path)) == source.checksum:
        raise LifeglowError(
            f"{path} holds {' and '.join(source.left_out)}, which writing over it would drop. "
            "Write to another name."
        )


def can_write_back(path: Path) -> bool:
    """Return whether the file at the path is in a format that can be saved back."""
    return _rewritable_format(path) is not None


def write_back(
    path: Path, pattern: Pattern, old: bytes | None = None, new_notes: bool = False
) -> tuple[str, ...]:
    """Replace a file, keeping its format and compression whatever its name. Return any warnings.

    Given the `old` contents, everything but the cells, rule and generation stays as it was typed. With
    `new_notes`, the name and comments are taken from the pattern too.
    """
    if old:
        is_gzipped = old.startswith(GZIP_MAGIC)
        old = _gunzip(io.BytesIO(old), MAX_FILE_BYTES, str(path)) if is_gzipped else old
        text = without_embedded_rule(_decode(old))
        file_format = recognise(text[:MAX_PREAMBLE_LENGTH])
        if isinstance(file_format, WritableFormat) and file_format.rewrite:
            if new_notes or _with_labels_for(file_format, pattern).comments != pattern.comments:
                parts = _text_parts(file_format, pattern)
            else:
                parts = file_format.rewrite(text, pattern)
            _write_data(path, _encode_like(old, parts), is_gzipped)
            return golly_warnings(pattern.rule) + narrow_grid_warnings(pattern.rule, pattern.grid)
    file_format, is_gzipped = _rewritable_format(path) or _format_for(path)
    _write_data(path, _serialise(file_format, pattern), is_gzipped)
    return golly_warnings(pattern.rule) + narrow_grid_warnings(pattern.rule, pattern.grid)


def serialise_losslessly(pattern: Pattern) -> tuple[str, bytes]:
    """Return an extension, and a file in that format which reads back as the whole world."""
    with suppress(LifeglowError):
        return ".rle", _serialise(RLE, pattern)
    return ".mc", _serialise(writable_format(".mc"), pattern)


def serialise_for_storage(pattern: Pattern) -> bytes:
    """Return the whole world as a file that only the game need be able to read.

    A repetitive tree is written as macrocell, which is far quicker than expanding it.
    """
    if pattern.cells.is_tree and pattern.cells.as_tree().is_repetitive:
        with suppress(LifeglowError):
            return _serialise(writable_format(".mc"), pattern)
    with suppress(LifeglowError):
        return _join_parts(rle_paragraphs(pattern, MAX_COMMENT_LINE_LENGTH, for_golly=False))
    return _serialise(writable_format(".mc"), pattern)


def check_destination(path: Path) -> None:
    """Refuse now, before long work, a path that `write_pattern` would refuse."""
    _format_for(path)
    check_writable(path)


def _format_for(path: Path) -> tuple[WritableFormat, bool]:
    """Return the format that the name asks for, and whether it asks for gzip too."""
    name = path.name.lower()
    for each in writable_formats():
        if name.removesuffix(".gz").endswith(each.extension):
            return each, name.endswith(".gz")
    extensions = join_words(writable_extensions(), "or")
    raise LifeglowError(
        f"{path} could not be written: a pattern's name must end in {extensions}, "
        "with or without .gz, and a picture's in .png or .gif."
    )


def _rewritable_format(path: Path) -> tuple[WritableFormat, bool] | None:
    """Return the file's format and whether it is gzipped, or None if it cannot be saved back."""
    if not os.path.isfile(path) or is_zip(path):  # noqa: PTH113  # Opening a pipe would wait for ever.
        return None
    try:
        with path.open("rb") as file:
            is_gzipped = file.read(2) == GZIP_MAGIC
            file.seek(0)
            limit = MAX_PREAMBLE_LENGTH
            start = _gunzip(file, limit, str(path)) if is_gzipped else file.read(limit)
    except (OSError, LifeglowError):
        return None
    file_format = recognise(_decode(start))
    if isinstance(file_format, WritableFormat) and file_format.rewrite:
        return file_format, is_gzipped
    return None


def _read_up_to(stream: IO[bytes] | io.BufferedIOBase, max_bytes: int) -> bytes:
    """Read in chunks, because one `read` allocates all that it is asked for, however short the file."""
    buffer = io.BytesIO()
    while chunk := stream.read(min(1 << 20, max_bytes - buffer.tell())):
        buffer.write(chunk)
    return buffer.getvalue()


def _decode(data: bytes) -> str:
    text = io.TextIOWrapper(io.BytesIO(data), "utf-8-sig", "replace").read()
    return text.rstrip(f"{_DOS_END_OF_FILE}\n") + "\n" if _DOS_END_OF_FILE in text[-3:] else text


def _text_parts(
    file_format: WritableFormat, pattern: Pattern, comment_length: int = MAX_COMMENT_LINE_LENGTH
) -> list[str]:
    """Return the file's text in parts, since joining or encoding one huge text would stall other threads."""
    if file_format is RLE:
        return rle_paragraphs(pattern, comment_length)
    return [file_format.write(_with_labels_for(file_format, pattern))]


def _with_labels_for(file_format: WritableFormat, pattern: Pattern) -> Pattern:
    """Make labels count from the cells' corner, as they do on the plane in every format but RLE."""
    bounds = pattern.cells.bounds
    if file_format is RLE or bounds is None or pattern.grid not in (None, PLANE):
        return pattern
    return replace(pattern, comments=with_labels_moved(pattern.comments, -bounds.x, -bounds.y))


def _serialise(
    file_format: WritableFormat, pattern: Pattern, comment_length: int = MAX_COMMENT_LINE_LENGTH
) -> bytes:
    """Return the file's bytes. Refuse a pattern that could not be read back from them."""
    file_format.check_holds(pattern)
    return _join_parts(_text_parts(file_format, pattern, comment_length))


def _join_parts(parts: list[str]) -> bytes:
    data = b"\n".join([part.encode() for part in parts])
    _check_size(len(data), "The pattern's text")
    return data


def _encode_like(old: bytes, parts: list[str]) -> bytes:
    """Join the parts with the same byte order mark and line endings as the old file."""
    ending = found[0] if (found := re.search(rb"\r\n?|\n", old)) else b"\n"
    first, *rest = (part.encode().replace(b"\n", ending) for part in parts)
    data = ending.join([codecs.BOM_UTF8 * old.startswith(codecs.BOM_UTF8) + first, *rest])
    _check_size(len(data), "The pattern's text")
    return data


def _write_data(path: Path, data: bytes, is_gzipped: bool) -> None:
    write_atomically(path, zlib.compress(data, 4, wbits=31) if is_gzipped else data)  # 31 asks for gzip.


def _gunzip(stream: IO[bytes], max_bytes: int, source_name: str) -> bytes:
    import gzip

    try:
        with gzip.open(stream) as file:
            return _read_up_to(file, max_bytes)
    except (OSError, EOFError, zlib.error):
        raise LifeglowError(f"{source_name} is a damaged gzip file.") from None


def _check_size(size: int, source_name: str) -> None:
    if size > MAX_FILE_BYTES:
        raise LifeglowError(f"{source_name} is too large: the limit is {MAX_FILE_BYTES // 10**6} MB.")
