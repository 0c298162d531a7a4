"""What the text formats share: errors with line numbers, comments, rows of letters, and chunks of text."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from ....base.errors import LifeglowError, quoted
from ....base.letters import replace_undisplayable

# This limit on a name and comments leaves out spaces, so that wrapping their lines cannot pass it.
MAX_COMMENT_LETTERS = 1_000_000
# The preamble is the text above the cells: the comments with their marks and line breaks, and the header.
MAX_PREAMBLE_LENGTH = 6 * MAX_COMMENT_LETTERS
MAX_COMMENT_LINE_LENGTH = 4_000  # Golly would take the rest of a far longer line for cells.
SPACES = b" \t\r\v\f\x1c\x1d\x1e\x1f"
AUTHOR_PREFIX = "Author: "  # A #O line becomes a comment that starts like this, as in plaintext.
SECOND_PATTERN_WARNING = "There is more than one pattern here. Only the first was read."

_LETTERS_PER_CHUNK = 1 << 16
# A space is added here, so that a comment cannot pass for the start of an embedded rule.
_EMBEDDED_RULE_LOOKALIKE = re.compile(r"(?<=Lifeglow)(?=\srule\sfile\s[0-9]+:)")

_LINE = re.compile(r"[^\n]++")
_COMMENT_MARK = re.compile(r"\s*+(?:#[CcDdOoNn](?=\s|$)\s?|# ?|!)?")
_BARE_MARKS = ("#C", "#D", "#", "!")

LIVE_LETTERS = "Oo*Xx"
_AS_RUNS = bytes(
    ord("o" if letter in LIVE_LETTERS else "b" if letter in ". " else "$" if letter == "\n" else "?")
    for letter in map(chr, range(256))
)
_STRAY_LETTER = re.compile(rf"[^.\s{LIVE_LETTERS}]")


@contextmanager
def at_line(number: int) -> Iterator[None]:
    try:
        yield
    except LifeglowError as error:
        raise LifeglowError(f"Line {number}: {error}") from None


def error_at(text: str, index: int, cause: str) -> LifeglowError:
    number = text.count("\n", 0, index) + 1
    return LifeglowError(f"Line {number}: {cause}")


def check_preamble_length(length: int) -> None:
    if length > MAX_PREAMBLE_LENGTH:
        raise LifeglowError(f"Its comments take up more than {MAX_PREAMBLE_LENGTH // 10**6} MB.")


def check_comment_letters(comments: Iterable[str]) -> None:
    if len("".join(" ".join(comments).split())) > MAX_COMMENT_LETTERS:
        raise LifeglowError(f"It has more than {MAX_COMMENT_LETTERS:,} letters of comments.")


def checked_preamble(lines: list[str]) -> list[str]:
    """Return the lines, unless a reader would refuse them as too long. A header must fit after them."""
    check_preamble_length(sum(map(len, lines)) + len(lines) + 2 * MAX_COMMENT_LINE_LENGTH)
    return lines


def comment_lines(mark: str, text: str, length: int = MAX_COMMENT_LINE_LENGTH) -> list[str]:
    """Return the text as lines that each start with the mark, whatever control characters it holds."""
    printable = (_EMBEDDED_RULE_LOOKALIKE.sub(" ", replace_undisplayable(line)) for line in text.splitlines())
    width = length - len(mark)
    return [mark + part for line in printable for part in textwrap.wrap(line, width, break_on_hyphens=False)]


def name_and_comment_lines(
    name: str, comments: Sequence[str], length: int = MAX_COMMENT_LINE_LENGTH
) -> list[str]:
    """Return the #N, #O and #C lines of RLE and macrocell."""
    check_comment_letters([name, *comments])
    lines = comment_lines("#N ", " ".join(name.split()), length)
    for comment in comments:
        mark = "#O " if comment.startswith(AUTHOR_PREFIX) else "#C "
        lines += comment_lines(mark, comment.removeprefix(AUTHOR_PREFIX), length) or ["#C"]
    return checked_preamble(lines)


def marked_lines(text: str, mark: str, start: int, stop: int) -> Iterator[tuple[int, int]]:
    """Yield the span of each line whose first letter is the mark, without its line break.

    It stops at a mark in the middle of a line, which every reader refuses when it gets there.
    """
    while (found := text.find(mark, start, stop)) >= 0:
        first = text.rfind("\n", 0, found) + 1
        end = text.find("\n", found)
        start = len(text) if end < 0 else end
        if found - first > MAX_PREAMBLE_LENGTH or text[first:found].strip():
            return
        yield first, start


def split_at_comments(text: str, start: int) -> tuple[list[tuple[int, int]], list[str]]:
    """Return the spans from `start` on that hold cells, and the "!" comment lines between them."""
    spans, comments, length = [], [], start
    for first, last in marked_lines(text, "!", start, len(text)):
        check_preamble_length(length := length + last - first + 1)
        comments.append(text[first:last])
        spans.append((start, first))
        start = last + 1
    return [*spans, (start, len(text))], comments


def chunks(text: str, start: int, stop: int) -> Iterator[tuple[int, str]]:
    """Yield a stretch of the text a little at a time, each chunk with its index."""
    for index in range(start, stop, _LETTERS_PER_CHUNK):
        yield index, text[index : min(stop, index + _LETTERS_PER_CHUNK)]


def translate_to_ascii(chunk: str, table: bytes, dropped: bytes) -> bytes:
    """Return the chunk translated by the table. Outside ASCII, a space becomes " " and all else "?"."""
    if not chunk.isascii():
        chunk = "".join(" " if letter.isspace() and not letter.isascii() else letter for letter in chunk)
    return chunk.encode("ascii", "replace").translate(table, dropped)


def comments_with_layout(comments: tuple[str, ...], text: str) -> tuple[str, ...]:
    """Return the comments with the blank lines and indentation that they have in the text.

    The readers leave those out. A comment that is not found in the text stays as it is.
    """
    lines: list[str] = []
    found = 0
    for match in _LINE.finditer(text, 0, MAX_PREAMBLE_LENGTH):
        if found == len(comments):
            break
        line, comment = match[0].rstrip(), comments[found]
        content = _COMMENT_MARK.sub("", line, count=1)
        if content.lstrip() == comment:
            lines.append(content.expandtabs())
            found += 1
        elif AUTHOR_PREFIX + content.lstrip() == comment:
            lines.append(comment)
            found += 1
        elif lines and line.lstrip().upper() in _BARE_MARKS:
            lines.append("")
    return (*lines, *comments[found:])


def rows_as_runs(text: str, start: int, stop: int, spaces_are_cells: bool = False) -> Iterator[bytes]:
    """Yield rows drawn with . and O, as in plaintext and Life 1.05, as run-length text with no counts."""
    dropped = SPACES.replace(b" ", b"") if spaces_are_cells else SPACES
    for index, chunk in chunks(text, start, stop):
        letters = translate_to_ascii(chunk, _AS_RUNS, dropped)
        if b"?" in letters and (stray := _STRAY_LETTER.search(chunk)):
            cause = (
                f"{quoted(stray[0])} does not belong among the squares, where . is empty and O or * is alive."
            )
            raise error_at(text, index + stray.start(), cause)
        yield letters


def two_letters_message(one: str, other: str) -> str:
    return (
        f"The squares are drawn with both {one} and {other}, and either could be the empty one. "
        "Write . for an empty square."
    )
