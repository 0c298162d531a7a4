"""Finds the rule files that stand in plain text beside a pattern: below an RLE's "!", or in a forum post."""

import re
from itertools import islice
from typing import NamedTuple

from ....base.errors import LifeglowError
from ...rules.folders import MAX_RULE_FILE_BYTES
from .pasted_text import CODE_FENCE, QUOTE_MARKS, RLE_HEADER

MAX_RULES = 100

_START = re.compile(r"@RULE[^\S\n]++([^\s#]++)[^\S\n]*+(?:#.*+)?$", re.IGNORECASE | re.MULTILINE)
_BEFORE_START = re.compile(r"(?:(?!\s*#).*(?:!|```[a-z]*|\[code\]|select all))?[\s>]*", re.IGNORECASE)
_MAX_LETTERS_BEFORE_START = 200
# Any other word after an @ is someone's name.
_HEADING = re.compile(r"\s*+@([A-Z]++|(?i:table|tree|colors|names|icons))\s*+(?:#|$)")
_PATTERN_START = re.compile(rf"\s*+(?:{RLE_HEADER.pattern}|x\s*+=\s*+[0-9]|\[M2\])", re.IGNORECASE)
_SETTING = re.compile(r"(?:n_states|neighbou?rhood|symmetries)\s*+:|num_\w++\s*+=", re.IGNORECASE)
_VARIABLE = re.compile(r"var\s++([^\s={]++)", re.IGNORECASE)
_TRANSITION = re.compile(r"[0-9]{4,}+(?!\s++[^\W\d])|(?:[^\s,]++\s*+,\s*+){3}")
_STATE_LINES = {"COLORS": re.compile(r"(?:[0-9]++[\s,]*+){4}"), "NAMES": re.compile(r"[0-9]{1,3}\s")}


class RuleSection(NamedTuple):
    name: str
    text: str  # This is the rule file, without any quotation marks.
    start: int
    end: int
    line: int


def find_rule_sections(text: str) -> list[RuleSection]:
    """Return each rule file in the text, without the prose that follows it."""
    starts = list(islice(filter(_is_start, _START.finditer(text)), MAX_RULES + 1))
    if len(starts) > MAX_RULES:
        raise LifeglowError(f"It holds more than {MAX_RULES} rules.")
    found, line, counted_to = [], 1, 0
    for match, following in zip(starts, [*starts[1:], None], strict=False):
        start, stop = match.start(), following.start() if following else len(text)
        typed = text[start : min(stop, start + MAX_RULE_FILE_BYTES + 1)]
        is_quoted = _before(match).rstrip().endswith(">")
        if lines := _rule_lines((QUOTE_MARKS.sub("", typed) if is_quoted else typed).split("\n")):
            *above, last = typed.split("\n", len(lines))[: len(lines)]
            end = start + sum(map(len, above)) + len(above) + last.find(lines[-1]) + len(lines[-1])
            line, counted_to = line + text.count("\n", counted_to, start), start
            found.append(RuleSection(match[1], "\n".join(lines), start, end, line))
    return found


def without_sections(text: str, sections: list[RuleSection], keeps_line_numbers: bool = True) -> str:
    parts, position = [], 0
    for each in sections:
        parts += [text[position : each.start], "\n" * each.text.count("\n") * keeps_line_numbers]
        position = each.end
    return "".join([*parts, text[position:]]) if sections else text


def _before(match: re.Match[str]) -> str:
    return match.string[max(0, match.start() - _MAX_LETTERS_BEFORE_START) : match.start()].rpartition("\n")[2]


def _is_start(match: re.Match[str]) -> bool:
    return _BEFORE_START.fullmatch(_before(match)) is not None


def _rule_lines(lines: list[str]) -> list[str]:
    """Return the lines from @RULE to the file's end, or none if no other section follows.

    It ends with its last statement, and any comments below that. Prose above a statement stays in, so that
    a mistake in a table is refused and not skipped.
    """
    heading, variables = "", set[str]()
    end, is_in_prose = 0, False
    for index, line in enumerate(lines):
        if heading and _PATTERN_START.match(line):
            while lines[end - 1].lstrip()[:1] in ("#", ""):  # These comments are the pattern's.
                end -= 1
            break
        if fence := heading and CODE_FENCE.search(line.partition("#")[0]):
            line = lines[index] = line[: fence.start()]
        code = line.partition("#")[0].strip()
        if match := _HEADING.match(line):
            heading = match[1].upper()
        if match or (heading and code and _is_statement(code, heading, variables)):
            end, is_in_prose = index + 1, False
        elif code:
            is_in_prose = True
        elif heading and line.strip() and not is_in_prose:
            end = index + 1
        if fence:
            break
    return lines[:end]


def _is_statement(code: str, heading: str, variables: set[str]) -> bool:
    """Return whether the line belongs in its section, even with a mistake. Note any variable in it."""
    if heading in _STATE_LINES:
        return _STATE_LINES[heading].match(code) is not None
    if heading not in ("TABLE", "TREE"):
        return True
    if variable := _VARIABLE.match(code):
        variables.add(variable[1])
    if variable or _SETTING.match(code) or _TRANSITION.match(code):
        return True
    words = re.findall(r"[^\s,{}]+", code)
    is_entry = [word.isdigit() or word in variables for word in words]
    return 2 * sum(is_entry) > len(words) or (len(words) >= 4 and all(is_entry[:4]))
