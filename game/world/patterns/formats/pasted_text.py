"""Removes the quotation marks and code fences that a chat, a forum or an email puts round a pattern."""

import re

from ....base.errors import LifeglowError
from ...rules.names import rule_named

MAX_PASTE_LENGTH = 6_000_000
# The word after a fence names a language, unless it could be a row of cells.
CODE_FENCE = re.compile(r"```++(?:(?![boxyz]++$)[a-z]++$)?|\[/?code\]", re.IGNORECASE | re.MULTILINE)
RLE_HEADER = re.compile(r"\bx ?= ?[-+]?[0-9]++[ ,;]*+y ?= ?[-+]?[0-9]++", re.IGNORECASE)
QUOTE_MARKS = re.compile(r"^(?:[^\S\n]*+>)++ ?", re.MULTILINE)

_LEADING_HEADER = re.compile(rf"^[^\S\n]*+{RLE_HEADER.pattern}", re.IGNORECASE | re.MULTILINE)
# A line is prose if it has a letter that no cell uses, starts a signature, or is blank.
_PROSE = re.compile(r"[ac-n]|[q-w](?![A-X])|^-- ?$|^\s*$")
_RUNS = re.compile(r"(?:[0-9boxyzA-Z.*$]|[p-w](?=[A-X]))*+(?:!.*)?")
_MAX_HEADER_WORDS = 16


def unwrap(text: str) -> str:
    """Return the pattern's own text. Its lines keep their numbers, unless it was all on one line."""
    if RLE_HEADER.search(text):  # RLE reads the text round it as comments, so only the marks need go.
        return _split_off_header(_unescape(CODE_FENCE.sub(" ", QUOTE_MARKS.sub("", text))))
    return _unescape(_inside_code_fence(QUOTE_MARKS.sub("", text)) or _inside_quotation(text))


def _unescape(text: str) -> str:
    return text.replace("\\$", "$").replace("\\*", "*").replace("`", "")


def _inside_code_fence(text: str) -> str:
    before, *parts = CODE_FENCE.split(text, maxsplit=3)
    if not parts or before.rpartition("\n")[2].lstrip().startswith(("#", "!")):
        return ""
    if len(parts) > 2:
        raise LifeglowError("It has more than one block of code. Give only the one with the pattern.")
    return "\n" * before.count("\n") + parts[0]


def _inside_quotation(text: str) -> str:
    """Return the quoted lines of a reply. Rows next to them have only lost their ">", and are kept."""
    lines = text.split("\n")
    marked = [index for index, line in enumerate(lines) if line.lstrip().startswith(">")]
    if not marked:
        return text
    first, end = marked[0], marked[-1] + 1
    while first and not _PROSE.search(lines[first - 1]):
        first -= 1
    while end < len(lines) and not _PROSE.search(lines[end]):
        end += 1
    return "\n" * first + QUOTE_MARKS.sub("", "\n".join(lines[first:end]))


def _split_off_header(text: str) -> str:
    """Put an RLE header on a line of its own, where the line breaks round it were lost."""
    if (header := _LEADING_HEADER.search(text) or RLE_HEADER.search(text)) is None:
        return text
    before, (rest, _, below) = text[: header.start()], text[header.end() :].partition("\n")
    tightened = re.sub(r"\b(rule|[hv]) ?= ?", r"\1=", rest, count=3, flags=re.IGNORECASE)
    words = tightened.split(maxsplit=_MAX_HEADER_WORDS)
    # The name of a rule may run on for some words, and the cells begin at the first that is all runs.
    first = next((index for index in range(len(words)) if _begins_cells(words, index)), len(words))
    lines = [" ".join([header[0], *words[:first]]), " ".join(words[first:]), below]
    return before + "\n" * bool(before.rpartition("\n")[2].strip()) + "\n".join(filter(None, lines))


def _begins_cells(words: list[str], index: int) -> bool:
    from ...rules.unsupported import is_unsupported_name

    if is_unsupported_name(" ".join(words[: index + 1]).rpartition("=")[2]):  # Life 3445 is not Life.
        return False
    if words[index].isalpha() and words[index].isupper() and index < len(words) - 1 and index:
        name = " ".join(words[: index + 1]).rpartition("=")[2]  # It may be in capitals, as STAR WARS is.
        return not rule_named(name)
    if words[index].isdigit():  # It may end a name, as in Rule 30 or Replicator 2.
        name = " ".join(words[:index]).rpartition("=")[2]
        return not (name.lower() == "rule" or rule_named(f"{name} {words[index]}"))
    return bool(_RUNS.fullmatch(words[index])) and not re.fullmatch("S[0-8]*", words[index])
