"""Embeds a rule file in a pattern's comments, which other programs ignore: docs/reference/rule-files.md."""

import base64
import re
import zlib
from dataclasses import replace

from ....base.errors import LifeglowError
from ...rules.folders import MAX_RULE_FILE_BYTES, conflicting_file, rule_from_data
from ...rules.rule import Rule
from ..pattern import Pattern
from .text import MAX_PREAMBLE_LENGTH, checked_preamble, error_at

VERSION = 1
_LINE_WIDTH = 64
_MARK = "(?:#C|!)"
_WARNING_START = "It runs under the copy of"
# Text from a web page may have any kind of space.
_BLOCK = re.compile(
    rf"^[^\S\n]*+{_MARK}\s++Lifeglow\srule\sfile\s([0-9]{{1,9}}):.*+\n"
    rf"((?:\s*+{_MARK}\s++\|[^\S\n]*+\S.*+\n)++)(?:\s*+{_MARK}\s++\|[^\S\n]*+\n)?",
    re.MULTILINE,
)


def embedded_rule_lines(rule: Rule | None, mark: str = "#C") -> list[str]:
    if rule is None or rule.file_text is None:
        return []
    packed = base64.b64encode(zlib.compress(rule.file_text.encode())).decode()
    lines = [f"{mark} |{packed[start : start + _LINE_WIDTH]}" for start in range(0, len(packed), _LINE_WIDTH)]
    # A bare mark closes them, since the pattern's first comment may start with | too.
    return checked_preamble([f"{mark} Lifeglow rule file {VERSION}: {rule}", *lines, f"{mark} |"])


def extract_embedded_rule(text: str) -> tuple[Rule | None, str]:
    """Return the rule, and the text with blank lines in its place so that line numbers stay true."""
    if (block := _find_block(text)) is None:
        return None, text
    if int(block[1]) > VERSION:
        raise error_at(text, block.start(), "The rule that it carries is from a newer Lifeglow.")
    try:
        unpacker = zlib.decompressobj()
        packed = base64.b64decode(re.sub(rf"{_MARK}\|", "", "".join(block[2].split())))
        data = unpacker.decompress(packed, MAX_RULE_FILE_BYTES + 1)
        if not unpacker.eof and len(data) <= MAX_RULE_FILE_BYTES:
            raise ValueError
    except (ValueError, zlib.error):
        raise error_at(text, block.start(), "The rule that it carries is damaged.") from None
    try:
        rule = rule_from_data("The rule that it carries", data)
    except LifeglowError as error:
        raise error_at(text, block.start(), str(error)) from None
    return rule, text.replace(block[0], "\n" * block[0].count("\n"), 1)


def with_embedded_rule_warning(pattern: Pattern, embedded: Rule | None) -> Pattern:
    """Add a warning if the rule's name would have led to a different file."""
    if embedded and pattern.rule == embedded and (other := conflicting_file(embedded)):
        warning = f"{_WARNING_START} {embedded} that it carries, which is not the same as {other}."
        return replace(pattern, warnings=(*pattern.warnings, warning))
    return pattern


def without_embedded_rule_warning(pattern: Pattern) -> Pattern:
    """Remove that warning from a pattern that is to run under a rule other than its own."""
    warnings = tuple(each for each in pattern.warnings if not each.startswith(_WARNING_START))
    return replace(pattern, warnings=warnings)


def without_embedded_rule(text: str) -> str:
    return text.replace(block[0], "", 1) if (block := _find_block(text)) else text


def _find_block(text: str) -> re.Match[str] | None:
    may_have_block = text.find("Lifeglow", 0, MAX_PREAMBLE_LENGTH) >= 0
    return _BLOCK.search(text, 0, MAX_PREAMBLE_LENGTH) if may_have_block else None
