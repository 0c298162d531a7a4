"""A rule file's sections, and those that only say how its states look: @NAMES and @COLORS."""

import re
from typing import NamedTuple

from .....base.errors import LifeglowError, quoted
from .....base.letters import replace_undisplayable
from ...rule import State

MOST_BYTES = 4_000_000
MOST_LINES = 100_000
MOST_TRANSITIONS = 200_000  # with symmetries and repeated variables written out


def bad_line(number: int, cause: str) -> LifeglowError:
    return LifeglowError(f"Line {number}: {cause}.")


def too_many_transitions(number: int) -> LifeglowError:
    return bad_line(
        number,
        f"the table is too large: it may have {MOST_TRANSITIONS:,} transitions, "
        "with its symmetries and repeated variables written out",
    )


Line = tuple[int, str]  # its number, from 1
Colour = tuple[int, int, int]
LONGEST_NAME = 100
_LONGEST_STATE_NAME = 40
_NAME = re.compile(rf"\w[\w+.=~()\[\]'-]{{0,{LONGEST_NAME - 1}}}")


class FileSection(NamedTuple):
    number: int  # of its heading's line
    argument: str
    lines: list[Line]

    def statements(self) -> list[Line]:
        """The lines that say something, less their comments."""
        return [(number, said) for number, line in self.lines if (said := line.partition("#")[0].strip())]


def is_rule_name(name: str) -> bool:
    """Whether it can stand in a pattern's header, and name a file that is inside a folder."""
    return bool(_NAME.fullmatch(name))


def tidied(text: str) -> str:
    """The same whichever system saved it, and without the icons at its end, which the game does not draw."""
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    before, heading, last = text.rpartition("\n@")
    text = before if heading and last.startswith("ICONS") else text
    return text.rstrip().removesuffix("\x1a").rstrip() + "\n"


def split(text: str) -> dict[str, FileSection]:
    """By heading, in upper case and in the file's order. Of two with one heading, the first counts."""
    if text.count("\n") > MOST_LINES:
        raise bad_line(MOST_LINES + 1, f"the file is too long: a rule file may have {MOST_LINES:,} lines")
    sections: dict[str, FileSection] = {}
    lines: list[Line] | None = None
    for number, line in enumerate(text.split("\n"), 1):
        line = line.strip()
        if heading := re.match(r"@([A-Za-z]+)\s*", line):
            lines = []
            sections.setdefault(heading[1].upper(), FileSection(number, line[heading.end() :], lines))
        elif lines is not None and (line or (lines and lines[-1][1])):
            lines.append((number, line))
        if "RULE" not in sections and line and not line.startswith("#"):
            raise bad_line(number, "a rule file starts with @RULE and the rule's name")
    if not sections:
        raise bad_line(1, "a rule file starts with @RULE and the rule's name")
    return sections


def name_in(rule: FileSection) -> str:
    name = rule.argument.partition("#")[0].strip()
    if not is_rule_name(name):
        raise bad_line(
            rule.number,
            f"{quoted(name)} cannot name a rule. Use up to {LONGEST_NAME} letters, digits, - and _",
        )
    return name


def notes_in(rule: FileSection) -> str:
    """Its first paragraph."""
    paragraph = "\n".join(line.lstrip("#") for _, line in rule.lines[:50]).strip().partition("\n\n")[0]
    return replace_undisplayable(" ".join(paragraph.split())[:1000], "")


def states_in(sections: dict[str, FileSection], count: int) -> tuple[State, ...]:
    """As in Golly, a line here that makes no sense is passed over: the rule runs the same without it."""
    names = {0: "empty", 1: "alive"} if count == 2 else {0: "empty"}
    for _, line in sections["NAMES"].lines if "NAMES" in sections else ():
        if match := re.match(r"([0-9]{1,3})\s+([^#\s][^#]*)", line):
            name = replace_undisplayable(" ".join(match[2].split())[:_LONGEST_STATE_NAME], "").strip()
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
        share = (state - 1) / max(count - 2, 1)
        red, green, blue = (round(gradient[n] + share * (gradient[n + 3] - gradient[n])) for n in range(3))
        colours.setdefault(state, (red, green, blue))
    return colours


def number_in(line: Line, word: str, what: str, least: int, most: int) -> int:
    if not (word.isascii() and word.isdigit() and len(word) < 10 and least <= int(word) <= most):
        raise bad_line(line[0], f"{what} must be a number from {least:,} to {most:,}, not {quoted(word)}")
    return int(word)
