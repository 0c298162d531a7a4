"""Splitting a rule file into sections, its size limits, and the readers of @RULE, @NAMES and @COLORS."""

import re
from typing import NamedTuple

from .....base.errors import LifeglowError, quoted
from .....base.letters import replace_undisplayable
from ...rule import State

MAX_LINES = 100_000
MAX_TRANSITIONS = 200_000  # They are counted with symmetries and repeated variables written out.


def line_error(number: int, cause: str) -> LifeglowError:
    return LifeglowError(f"Line {number}: {cause}.")


def too_many_transitions(number: int) -> LifeglowError:
    limit = f"{MAX_TRANSITIONS:,} transitions, with its symmetries and repeated variables written out"
    return line_error(number, f"the table is too large: it may have {limit}")


Line = tuple[int, str]  # This is a line's number, counting from 1, and its text.
Colour = tuple[int, int, int]
_MAX_NAME_LENGTH = 250  # With ".rule", this is the longest name that a file may have.
_MAX_STATE_NAME_LENGTH = 40
_NAME = re.compile(rf"\w[\w+.=~()\[\]'-]{{0,{_MAX_NAME_LENGTH - 1}}}")
_HEADING = re.compile(r"^[^\S\n]*+@([A-Za-z]++)", re.MULTILINE)
_TABLE_SETTING = re.compile(r"^[^\S\n]*+(?:(n_states)\s*+:|num_states\s*+=)", re.IGNORECASE | re.MULTILINE)
_COLOUR_HEADINGS = {"COLORS", "NAMES", "ICONS"}


class FileSection(NamedTuple):
    number: int  # This is the number of its heading's line.
    argument: str
    lines: list[Line]

    def statements(self) -> list[Line]:
        """Return the lines without their comments, leaving out those that are then empty."""
        return [(number, code) for number, line in self.lines if (code := line.partition("#")[0].strip())]


def is_rule_name(name: str) -> bool:
    """Return whether the name can stand in a pattern's header, and can only name a file inside a folder."""
    return bool(_NAME.fullmatch(name))


def normalise_text(text: str) -> str:
    """Make the text the same whichever system saved it, and drop a final @ICONS, which is never drawn."""
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    end = len(text)
    while (last := text.rfind("\n@", 0, end)) >= 0 and text.startswith("\n@ICONS", last):
        end = last
    return text[:end].rstrip().removesuffix("\x1a").rstrip() + "\n"


def split_sections(text: str) -> dict[str, FileSection]:
    """Return the sections by upper-case heading, in the file's order. Of repeats, the first counts."""
    if text.count("\n") > MAX_LINES:
        raise line_error(MAX_LINES + 1, f"the file is too long: a rule file may have {MAX_LINES:,} lines")
    sections: dict[str, FileSection] = {}
    lines: list[Line] | None = None
    title, has_bare_heading = "", "\n@TABLE\n" in text or "\n@TREE\n" in text
    for number, line in enumerate(text.split("\n"), 1):
        line = line.strip()
        # As in Golly, any @ ends a table, and a note that starts with the word @TABLE does not begin one.
        is_note = title == "RULE" and has_bare_heading and re.match(r"@(?:TABLE|TREE)\s++[^#]", line)
        heading = re.match(r"@([A-Za-z]*)\s*", line)
        if heading and not is_note and (heading[1] or title in ("TABLE", "TREE")):
            title, lines = heading[1].upper(), []
            sections.setdefault(title, FileSection(number, line[heading.end() :], lines))
        elif lines is not None and (line or (lines and lines[-1][1])):
            lines.append((number, line))
        if "RULE" not in sections and line and not line.startswith("#"):
            if ending := old_format_ending(text):
                raise LifeglowError(f"Line {number}: It {describe_old_format(ending)}")
            raise line_error(number, "a rule file starts with @RULE and the rule's name")
    if not sections:
        raise line_error(1, "a rule file starts with @RULE and the rule's name")
    return sections


def old_format_ending(text: str) -> str | None:
    """Return ".table" or ".tree" if the text is a file of that kind, which has no headings."""
    setting = None if _HEADING.search(text) else _TABLE_SETTING.search(text)
    return (".table" if setting[1] else ".tree") if setting else None


def describe_old_format(ending: str) -> str:
    """Return the rest of a sentence that starts with the file's name, and what to do about it."""
    return (
        f"is an old {ending} file, which Lifeglow does not read. Put a line with @RULE and its name above "
        f"it, then a line with @{ending[1:].upper()}, and save it as a .rule file."
    )


def has_only_colours(text: str) -> bool:
    """Return whether the file only gives colours, names or icons to a rule that is defined elsewhere."""
    text = text.lstrip("\ufeff").replace("\r", "\n")
    headings = {heading.upper() for heading in _HEADING.findall(text)}
    return {"RULE"} < headings <= {"RULE", *_COLOUR_HEADINGS} and not _TABLE_SETTING.search(text)


def recoloured(table: str, colours: str) -> str:
    """Return the first rule file with the @COLORS and @NAMES of the second in place of its own."""
    new = [part for part in _titled_parts(colours) if part[0] in ("COLORS", "NAMES")]
    kept = [part for part in _titled_parts(table) if part[0] not in dict(new)]
    return "".join(text for _, text in (*kept, *new))


def _titled_parts(text: str) -> list[tuple[str, str]]:
    parts = re.split(r"(?m)^(?=[^\S\n]*+@[A-Za-z])", normalise_text(text))
    return [(heading[1].upper() if (heading := _HEADING.match(part)) else "", part) for part in parts]


def name_in(text: str) -> str:
    """Return what follows @RULE, which need not be a valid name."""
    found = re.search(r"(?:^|[\r\n\ufeff])[^\S\r\n]*+@RULE[^\S\r\n]*+([^\s#]*)", text, re.IGNORECASE)
    return found[1] if found else ""


def read_name(rule: FileSection) -> str:
    name = rule.argument.partition("#")[0].strip()
    if not is_rule_name(name):
        cause = f"{quoted(name)} cannot name a rule. Use up to {_MAX_NAME_LENGTH} letters, digits, - and _"
        raise line_error(rule.number, cause)
    return name


def read_notes(rule: FileSection) -> str:
    """Return the first paragraph of the @RULE section."""
    paragraph = "\n".join(line.lstrip("#") for _, line in rule.lines[:50]).strip().partition("\n\n")[0]
    return replace_undisplayable(" ".join(paragraph.split())[:1000], "")


def read_states(sections: dict[str, FileSection], count: int) -> tuple[State, ...]:
    """Read the states' names and colours. As in Golly, a bad line is skipped: the rule runs without it."""
    names = {0: "empty", 1: "alive"} if count == 2 else {0: "empty"}
    for _, line in sections["NAMES"].lines if "NAMES" in sections else ():
        if match := re.match(r"([0-9]{1,3})\s+([^#\s][^#]*)", line):
            name = replace_undisplayable(" ".join(match[2].split())[:_MAX_STATE_NAME_LENGTH], "").strip()
            names |= {int(match[1]): name} if name else {}
    colours = _colours(sections["COLORS"], count) if "COLORS" in sections else {}
    return tuple(State(names.get(n, f"state {n}"), n > 0, colours.get(n)) for n in range(count))


def _colours(section: FileSection, count: int) -> dict[int, Colour]:
    colours: dict[int, Colour] = {}
    gradient: list[int] = []
    for _, line in section.statements():
        match = re.match(r"(?:[0-9]{1,3}\b[\s,]*){4,6}", line)
        numbers = [min(int(each), 255) for each in re.findall("[0-9]+", match[0])] if match else []
        if len(numbers) == 6:
            gradient, colours = numbers, {0: colours[0]} if 0 in colours else {}
        elif numbers:
            colours[numbers[0]] = (numbers[1], numbers[2], numbers[3])
    for state in range(1, count) if gradient else ():
        fraction = (state - 1) / max(count - 2, 1)
        red, green, blue = (round(gradient[n] + fraction * (gradient[n + 3] - gradient[n])) for n in range(3))
        colours.setdefault(state, (red, green, blue))
    return colours


def read_number(line: Line, word: str, what: str, minimum: int, maximum: int) -> int:
    """Read the number that starts the word. As in Golly, the rest is ignored, so "8]" is 8."""
    digits = re.match(r"\+?([0-9]{1,9})(?![0-9])", word)
    if not (digits and minimum <= int(digits[1]) <= maximum):
        cause = f"{what} must be a number from {minimum:,} to {maximum:,}, not {quoted(word)}"
        raise line_error(line[0], cause)
    return int(digits[1])
