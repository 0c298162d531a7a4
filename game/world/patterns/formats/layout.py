"""The blank lines and indentation of a file's comments, which the readers leave out."""

import re

from .lines import AUTHOR, NOTES_ROOM

_LINE = re.compile(r"[^\n]++")
_MARK = re.compile(r"\s*+(?:#[CcDdOoNn](?=\s|$)\s?|# ?|!)?")
_BARE_MARKS = ("#C", "#D", "#", "!")


def laid_out(comments: tuple[str, ...], text: str) -> tuple[str, ...]:
    """The comments read from the text, as they stand in it. Any not found there stay as they are."""
    lines: list[str] = []
    found = 0
    for match in _LINE.finditer(text, 0, NOTES_ROOM):
        if found == len(comments):
            break
        line, comment = match[0].rstrip(), comments[found]
        words = _MARK.sub("", line, count=1)
        if words.lstrip() == comment:
            lines.append(words.expandtabs())
            found += 1
        elif AUTHOR + words.lstrip() == comment:
            lines.append(comment)
            found += 1
        elif lines and line.lstrip().upper() in _BARE_MARKS:
            lines.append("")
    return (*lines, *comments[found:])
