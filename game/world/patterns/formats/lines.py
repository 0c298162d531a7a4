"""What the text formats share: line numbers in refusals, comments, and long text in chunks."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from ....base.errors import LifeglowError
from ....base.letters import replace_undisplayable

MOST_NOTES = 1_000_000  # letters in a name and comments, leaving out spaces, so wrapping cannot add any
NOTES_ROOM = 6 * MOST_NOTES  # the text that they may take up, with their marks and line breaks
LONGEST_COMMENT = 4_000  # letters in a written line: Golly would take the rest of a far longer one for cells
SPACES = b" \t\r\v\f\x1c\x1d\x1e\x1f"
AUTHOR = "Author: "  # how a #O line stands among the comments, as it does in plaintext
SECOND_PATTERN = "There is more than one pattern here. Only the first was read."

_LETTERS_AT_ONCE = 1 << 16
_LIKE_CARRIED_RULE = re.compile(r"(?<=Lifeglow)(?=\srule\sfile\s[0-9]+:)")  # a second space undoes that


@contextmanager
def at_line(number: int) -> Iterator[None]:
    try:
        yield
    except LifeglowError as error:
        raise LifeglowError(f"Line {number}: {error}") from None


def refusal_at(text: str, index: int, cause: str) -> LifeglowError:
    number = text.count("\n", 0, index) + 1
    return LifeglowError(f"Line {number}: {cause}")


def check_notes(length: int) -> None:
    if length > NOTES_ROOM:
        raise LifeglowError(f"Its comments take up more than {NOTES_ROOM // 10**6} MB.")


def check_letters(notes: Iterable[str]) -> None:
    if len("".join(" ".join(notes).split())) > MOST_NOTES:
        raise LifeglowError(f"It has more than {MOST_NOTES:,} letters of comments.")


def readable_notes(lines: list[str]) -> list[str]:
    """Refuse lines of notes that a reader would refuse. A header must fit after them."""
    check_notes(sum(map(len, lines)) + len(lines) + 2 * LONGEST_COMMENT)
    return lines


def comment_lines(mark: str, text: str, length: int = LONGEST_COMMENT) -> list[str]:
    """Somebody's text as marked lines, which no line break or control letter can escape."""
    printable = (_LIKE_CARRIED_RULE.sub(" ", replace_undisplayable(line)) for line in text.splitlines())
    width = length - len(mark)
    return [mark + part for line in printable for part in textwrap.wrap(line, width, break_on_hyphens=False)]


def note_lines(name: str, comments: Sequence[str], length: int = LONGEST_COMMENT) -> list[str]:
    """The #N, #O and #C lines of RLE and macrocell."""
    check_letters([name, *comments])
    lines = comment_lines("#N ", " ".join(name.split()), length)
    for comment in comments:
        mark = "#O " if comment.startswith(AUTHOR) else "#C "
        lines += comment_lines(mark, comment.removeprefix(AUTHOR), length) or ["#C"]
    return readable_notes(lines)


def marked_lines(text: str, mark: str, start: int, stop: int) -> Iterator[tuple[int, int]]:
    """The span of each line whose first letter is the mark, without its line break.

    It stops at a mark in the middle of a line, which every reader refuses when it gets there.
    """
    while (found := text.find(mark, start, stop)) >= 0:
        first = text.rfind("\n", 0, found) + 1
        end = text.find("\n", found)
        start = len(text) if end < 0 else end
        if found - first > NOTES_ROOM or text[first:found].strip():
            return
        yield first, start


def chunks(text: str, start: int, stop: int) -> Iterator[tuple[int, str]]:
    """A stretch of text a little at a time, each chunk with its index."""
    for index in range(start, stop, _LETTERS_AT_ONCE):
        yield index, text[index : min(stop, index + _LETTERS_AT_ONCE)]


def ascii_letters(chunk: str, table: bytes, dropped: bytes) -> bytes:
    """The chunk translated. Spaces outside ASCII count as spaces, and other such letters become "?"."""
    if not chunk.isascii():
        chunk = "".join(" " if letter.isspace() and not letter.isascii() else letter for letter in chunk)
    return chunk.encode("ascii", "replace").translate(table, dropped)
