"""A rule that a pattern carries, as an @RULE section or packed in comments: docs/reference/rule-files.md."""

import base64
import re
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from ....base.errors import LifeglowError, quoted
from ...rules.folders import (
    MAX_RULE_FILE_BYTES,
    RuleFile,
    conflicting_file,
    file_defines,
    rule_from_data,
    rule_unless_only_colours,
)
from ...rules.notation import parse_notation
from ...rules.rule import Rule
from ..pattern import Pattern
from .text import MAX_PREAMBLE_LENGTH, checked_preamble, error_at

if TYPE_CHECKING:
    from .rule_sections import RuleSection

VERSION = 1
_LINE_WIDTH = 64
_MARK = "(?:#C|!)"
_LABEL = "The rule that it carries"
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


def rule_section_lines(rule: Rule) -> list[str]:
    """Return what follows an RLE's "!" if Golly lacks the rule: the rule file, from which Golly 5 runs it."""
    text = rule.file_text or rule.equivalent_table
    return [_as_golly_needs(text)] if text else []


def needs_packed_copy(rule: Rule) -> bool:
    """Return whether its @RULE section would read back as other text, and so as a different rule."""
    if rule.file_text is None:
        return False
    with suppress(LifeglowError):
        sections = _find_sections(_as_golly_needs(rule.file_text))
        if len(sections) == 1 and file_defines(RuleFile(_LABEL, sections[0].text.encode()), rule):
            return _built_in_with_table(sections[0]) is not None
    return True


def extract_rule_sections(text: str, keeps_line_numbers: bool = True) -> tuple[list["RuleSection"], str]:
    """Return the text's rule files, and the rest of it. One that only repeats a packed copy is dropped."""
    if "@" not in text:
        return [], text
    from .rule_sections import without_sections

    if block := _find_block(text):
        with suppress(LifeglowError):
            repeat = _as_golly_needs(_unpack(block).decode(errors="replace"))
            text = text.removesuffix(f"\n{repeat}\n")
    sections = _find_sections(text)
    return sections, without_sections(text, sections, keeps_line_numbers)


def extract_embedded_rule(text: str) -> tuple[Rule | None, str]:
    """Return the packed rule, and the text with blank lines in its place so that line numbers stay true."""
    if (block := _find_block(text)) is None:
        return None, text
    try:
        rule = rule_from_data(_LABEL, _unpack(block))
    except LifeglowError as error:
        raise error_at(text, block.start(), str(error)) from None
    return rule, text.replace(block[0], "\n" * block[0].count("\n"), 1)


class CarriedRules:
    """The rules in a pattern's text. A section is compiled only if the pattern names it."""

    def __init__(self, packed: Rule | None, sections: Sequence["RuleSection"]) -> None:
        self._packed, self._sections = packed, sections
        self._found: Rule | None = None
        self._used: RuleSection | None = None

    def find(self, name: str) -> Rule | None:
        if self._packed and str(self._packed).casefold() == name.casefold():
            self._found = self._packed
            return self._found
        section = next((each for each in self._sections if each.name.casefold() == name.casefold()), None)
        if section is None:
            return None
        self._found, self._used = _built_in_with_table(section) or _compile(section), section
        return self._found

    def with_warnings(self, pattern: Pattern) -> Pattern:
        """Add what the player should know: that the name also fits another file, or that a rule is unused."""
        warnings, left_out, rule = [], [], self._found
        if rule and rule.file_text and pattern.rule == rule and (other := conflicting_file(rule)):
            warnings.append(f"{_WARNING_START} {rule} that it carries, which is not the same as {other}.")
        if unused := [each for each in self._sections if each is not self._used]:
            warnings.append(f"It also holds a rule file for {quoted(unused[0].name)}, which it does not use.")
            left_out.append("a rule file that it does not use")
        if self._used and not (rule and _as_golly_needs(self._used.text) in rule_section_lines(rule)):
            left_out.append("its rule's icons or colours")
        return replace(
            pattern, warnings=(*pattern.warnings, *warnings), left_out=(*pattern.left_out, *left_out)
        )


def without_embedded_rule_warning(pattern: Pattern) -> Pattern:
    """Remove that warning from a pattern that is to run under a rule other than its own."""
    warnings = tuple(each for each in pattern.warnings if not each.startswith(_WARNING_START))
    return replace(pattern, warnings=warnings)


def without_embedded_rule(text: str) -> str:
    if (rest := extract_rule_sections(text, keeps_line_numbers=False)[1]) != text:
        text = rest.rstrip() + "\n"
    return text.replace(block[0], "", 1) if (block := _find_block(text)) else text


def _find_sections(text: str) -> list["RuleSection"]:
    from .rule_sections import find_rule_sections

    return find_rule_sections(text)


def _as_golly_needs(text: str) -> str:
    """Return the rule file from its @RULE line on, with nothing on that line but the name."""
    start = re.search(r"^[^\S\n]*+@RULE[^\S\n]*+([^\s#]*+).*", text, re.IGNORECASE | re.MULTILINE)
    return f"@RULE {start[1]}{text[start.end() :]}".rstrip() if start else text


def _built_in_with_table(section: "RuleSection") -> Rule | None:
    """Return the built-in rule for which the game writes that very table."""
    with suppress(LifeglowError):
        if (rule := parse_notation(section.name)) and (table := rule.equivalent_table):
            return rule if table.split() == section.text.split() else None
    return None


def _compile(section: "RuleSection") -> Rule | None:
    try:
        return rule_unless_only_colours(_LABEL, section.text.encode())
    except LifeglowError as error:  # Its line is counted from the top of the pattern's text.
        line = rf"(?<=^{_LABEL}: Line )[0-9]+"
        raise LifeglowError(re.sub(line, lambda n: str(int(n[0]) + section.line - 1), str(error))) from None


def _unpack(block: re.Match[str]) -> bytes:
    if int(block[1]) > VERSION:
        raise LifeglowError(f"{_LABEL} is from a newer Lifeglow.")
    with suppress(ValueError, zlib.error):
        unpacker = zlib.decompressobj()
        packed = base64.b64decode(re.sub(rf"{_MARK}\|", "", "".join(block[2].split())))
        data = unpacker.decompress(packed, MAX_RULE_FILE_BYTES + 1)
        if unpacker.eof or len(data) > MAX_RULE_FILE_BYTES:
            return data
    raise LifeglowError(f"{_LABEL} is damaged.")


def _find_block(text: str) -> re.Match[str] | None:
    may_have_block = text.find("Lifeglow", 0, MAX_PREAMBLE_LENGTH) >= 0
    return _BLOCK.search(text, 0, MAX_PREAMBLE_LENGTH) if may_have_block else None
