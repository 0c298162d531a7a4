"""What the text formats share: line numbers in refusals, comments, and long text in chunks."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from ....base.errors import LifeglowError, quoted
from ....base.letters import replace_undisplayable

MAX_COMMENT_LETTERS = (
    1_000_000  # letters in a name and comments, leaving out spaces, so wrapping cannot add any
)
MAX_PREAMBLE_LENGTH = (
    6 * MAX_COMMENT_LETTERS
)  # the text that they may take up, with their marks and line breaks
MAX_COMMENT_LINE_LENGTH = (
    4_000  # letters in a written line: Golly would take the rest of a far longer one for cells
)
SPACES = b" \t\r\v\f\x1c\x1d\x1e\x1f"
AUTHOR_PREFIX = "Author: "  # how a #O line stands among the comments, as it does in plaintext
SECOND_PATTERN_WARNING = "There is more than one pattern here. Only the first was read."

_LETTERS_AT_ONCE = 1 << 16
_LIKE_CARRIED_RULE = re.compile(r"(?<=Lifeglow)(?=\srule\sfile\s[0-9]+:)")  # a second space undoes that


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


def check_comment_letters(notes: Iterable[str]) -> None:
    if len("".join(" ".join(notes).split())) > MAX_COMMENT_LETTERS:
        raise LifeglowError(f"It has more than {MAX_COMMENT_LETTERS:,} letters of comments.")


def checked_preamble(lines: list[str]) -> list[str]:
    """Refuse lines of notes that a reader would refuse. A header must fit after them."""
    check_preamble_length(sum(map(len, lines)) + len(lines) + 2 * MAX_COMMENT_LINE_LENGTH)
    return lines


def comment_lines(mark: str, text: str, length: int = MAX_COMMENT_LINE_LENGTH) -> list[str]:
    """Somebody's text as marked lines, which no line break or control letter can escape."""
    printable = (_LIKE_CARRIED_RULE.sub(" ", replace_undisplayable(line)) for line in text.splitlines())
    width = length - len(mark)
    return [mark + part for line in printable for part in textwrap.wrap(line, width, break_on_hyphens=False)]


def name_and_comment_lines(
    name: str, comments: Sequence[str], length: int = MAX_COMMENT_LINE_LENGTH
) -> list[str]:
    """The #N, #O and #C lines of RLE and macrocell."""
    check_comment_letters([name, *comments])
    lines = comment_lines("#N ", " ".join(name.split()), length)
    for comment in comments:
        mark = "#O " if comment.startswith(AUTHOR_PREFIX) else "#C "
        lines += comment_lines(mark, comment.removeprefix(AUTHOR_PREFIX), length) or ["#C"]
    return checked_preamble(lines)


def marked_lines(text: str, mark: str, start: int, stop: int) -> Iterator[tuple[int, int]]:
    """The span of each line whose first letter is the mark, without its line break.

    It stops at a mark in the middle of a line, which every reader refuses when it gets there.
    """
    while (found := text.find(mark, start, stop)) >= 0:
        first = text.rfind("\n", 0, found) + 1
        end = text.find("\n", found)
        start = len(text) if end < 0 else end
        if found - first > MAX_PREAMBLE_LENGTH or text[first:found].strip():
            return
        yield first, start


def chunks(text: str, start: int, stop: int) -> Iterator[tuple[int, str]]:
    """A stretch of text a little at a time, each chunk with its index."""
    for index in range(start, stop, _LETTERS_AT_ONCE):
        yield index, text[index : min(stop, index + _LETTERS_AT_ONCE)]


def translate_to_ascii(chunk: str, table: bytes, dropped: bytes) -> bytes:
    """The chunk translated. Spaces outside ASCII count as spaces, and other such letters become "?"."""
    if not chunk.isascii():
        chunk = "".join(" " if letter.isspace() and not letter.isascii() else letter for letter in chunk)
    return chunk.encode("ascii", "replace").translate(table, dropped)


_LINE = re.compile(r"[^\n]++")
_MARK = re.compile(r"\s*+(?:#[CcDdOoNn](?=\s|$)\s?|# ?|!)?")
_BARE_MARKS = ("#C", "#D", "#", "!")


def laid_out(comments: tuple[str, ...], text: str) -> tuple[str, ...]:
    """The comments read from the text, as they stand in it. Any not found there stay as they are."""
    lines: list[str] = []
    found = 0
    for match in _LINE.finditer(text, 0, MAX_PREAMBLE_LENGTH):
        if found == len(comments):
            break
        line, comment = match[0].rstrip(), comments[found]
        words = _MARK.sub("", line, count=1)
        if words.lstrip() == comment:
            lines.append(words.expandtabs())
            found += 1
        elif AUTHOR_PREFIX + words.lstrip() == comment:
            lines.append(comment)
            found += 1
        elif lines and line.lstrip().upper() in _BARE_MARKS:
            lines.append("")
    return (*lines, *comments[found:])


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
        letters = translate_to_ascii(chunk, _AS_RUNS, dropped)
        if b"?" in letters and (stray := _STRAY.search(chunk)):
            cause = (
                f"{quoted(stray[0])} does not belong among the squares, where . is empty and O or * is alive."
            )
            raise error_at(text, index + stray.start(), cause)
        yield letters


def two_letters(one: str, other: str) -> str:
    return (
        f"The squares are drawn with both {one} and {other}, and either could be the empty one. "
        "Write . for an empty square."
    )
