"""Takes off what a chat, a forum or a mail puts round a pattern."""

import re

from ....base.errors import LifeglowError
from ...rules.names import rule_named

LONGEST_PASTE = 6_000_000  # letters
# The word after a fence names a language, unless it could be a row of squares.
FENCE = re.compile(r"```++(?:(?![boxyz]++$)[a-z]++$)?|\[/?code\]", re.IGNORECASE | re.MULTILINE)
HEADER = re.compile(r"\bx ?= ?[-+]?[0-9]++[ ,;]*+y ?= ?[-+]?[0-9]++", re.IGNORECASE)

_QUOTE_MARKS = re.compile(r"^(?:[^\S\n]*+>)++ ?", re.MULTILINE)
_LEADING_HEADER = re.compile(rf"^[^\S\n]*+{HEADER.pattern}", re.IGNORECASE | re.MULTILINE)
# Letters that no squares have, a signature, or nothing.
_PROSE = re.compile(r"[ac-n]|[q-w](?![A-X])|^-- ?$|^\s*$")
_RUNS = re.compile(r"(?:[0-9boxyzA-Z.*$]|[p-w](?=[A-X]))*+(?:!.*)?")
_MOST_HEADER_WORDS = 16


def unwrapped(text: str) -> str:
    """The pattern's own text, on the lines where it stood unless it was all on one."""
    if HEADER.search(text):  # RLE takes the words round it as comments, so only the marks need go
        return _header_apart(_unescaped(FENCE.sub(" ", _QUOTE_MARKS.sub("", text))))
    return _unescaped(_fenced(_QUOTE_MARKS.sub("", text)) or _quoted(text))


def _unescaped(text: str) -> str:
    return text.replace("\\$", "$").replace("\\*", "*").replace("`", "")


def _fenced(text: str) -> str:
    before, *parts = FENCE.split(text, maxsplit=3)
    if not parts or before.rpartition("\n")[2].lstrip().startswith(("#", "!")):
        return ""
    if len(parts) > 2:
        raise LifeglowError("It has more than one block of code. Give only the one with the pattern.")
    return "\n" * before.count("\n") + parts[0]


def _quoted(text: str) -> str:
    """Without the reply's own words. Squares beside the quotation have only lost their mark, and stay."""
    lines = text.split("\n")
    marked = [index for index, line in enumerate(lines) if line.lstrip().startswith(">")]
    if not marked:
        return text
    first, end = marked[0], marked[-1] + 1
    while first and not _PROSE.search(lines[first - 1]):
        first -= 1
    while end < len(lines) and not _PROSE.search(lines[end]):
        end += 1
    return "\n" * first + _QUOTE_MARKS.sub("", "\n".join(lines[first:end]))


def _header_apart(text: str) -> str:
    if (header := _LEADING_HEADER.search(text) or HEADER.search(text)) is None:
        return text
    before, (rest, _, below) = text[: header.start()], text[header.end() :].partition("\n")
    words = re.sub(r"\b(rule|[hv]) ?= ?", r"\1=", rest, count=3, flags=re.IGNORECASE).split(
        maxsplit=_MOST_HEADER_WORDS
    )
    # The name of a rule may run on for some words, and the squares begin at the first that is all runs.
    first = next((index for index in range(len(words)) if _begins_squares(words, index)), len(words))
    lines = [" ".join([header[0], *words[:first]]), " ".join(words[first:]), below]
    return before + "\n" * bool(before.rpartition("\n")[2].strip()) + "\n".join(filter(None, lines))


def _begins_squares(words: list[str], index: int) -> bool:
    if words[index].isalpha() and words[index].isupper() and index < len(words) - 1 and index:
        name = " ".join(words[: index + 1]).rpartition("=")[2]  # as in STAR WARS
        return not rule_named(name)
    if words[index].isdigit():  # it may end a name, as in Rule 30 or Replicator 2
        name = " ".join(words[:index]).rpartition("=")[2]
        return not (name.lower() == "rule" or rule_named(f"{name} {words[index]}"))
    return bool(_RUNS.fullmatch(words[index])) and not re.fullmatch("S[0-8]*", words[index])
