"""Reads LifeViewer's [[ ]] scripts in comments. docs/reference/workshop.md lists the commands that work."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from ...base.clock import MAX_SPEED, MIN_SPEED

MAX_LABELS = 5_000
_MAX_NUMBER = 1e15  # A float holds every whole number up to here.
_MAX_LABEL_LENGTH = 400
_LABEL_SIZES = 4, 128
_ZOOM_RANGE = 4  # A label shows from a quarter of its zoom to four times it.
_MAX_DRIFT = 8
_MAX_STEP_FOR_SPEED = 96
_ALIGNMENTS = {"LEFT": 0.0, "CENTER": 0.5, "RIGHT": 1.0}

_START = re.compile(r"(?<!\S)\[\[(?!\S)")
_TOKEN = re.compile(r'"(?:\\.|[^"\\]|"(?![\s,]|\Z))*+"?|[^\s,]++', re.DOTALL)
_VARIABLE = re.compile(r"#(.)")
_DECIMAL = r"[-+]?(?:[0-9]{1,20}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})(?:[eE][-+]?[0-9]{1,2})?"
_NUMBER = re.compile(rf"({_DECIMAL})(?:/({_DECIMAL}))?")


class BoardLabel(NamedTuple):
    """Text that is drawn at a place on the board. Zooms are in points per cell."""

    x: float = 0
    y: float = 0
    zoom: float = 1  # At this zoom it is drawn at `size`.
    lines: tuple[str, ...] = ()
    size: float = 18
    has_fixed_size: bool = False
    align: float = 0.5  # This justifies its lines. The label as a whole is always centred.
    zoom_range: tuple[float, float] | None = None
    generations: tuple[float, float] = (0, math.inf)
    drift: tuple[float, float] = (0, 0)  # It moves this many cells each generation.

    def is_visible(self, zoom: float, generation: int) -> bool:
        lowest, highest = self.zoom_range or (self.zoom / _ZOOM_RANGE, self.zoom * _ZOOM_RANGE)
        return lowest <= zoom <= highest and self.generations[0] <= generation <= self.generations[1]

    def lines_with(self, values: Mapping[str, str]) -> list[str]:
        """Return the lines, with each variable such as #G replaced by the value for its letter."""
        return [_VARIABLE.sub(lambda found: values.get(found[1], found[0]), line) for line in self.lines]

    def position_at(self, generation: int) -> tuple[float, float]:
        elapsed = min(generation, _MAX_NUMBER) - self.generations[0]
        return self.x + self.drift[0] * elapsed, self.y + self.drift[1] * elapsed


@dataclass
class ViewerScript:
    """The view and the labels that a script asks for. A setting that it does not give is None."""

    x: float | None = None
    y: float | None = None
    zoom: float | None = None
    step: int | None = None
    speed: int | None = None
    labels: list[BoardLabel] = field(default_factory=list)


def has_script(comments: Sequence[str]) -> bool:
    return any(map(_START.search, comments))


def read_script(comments: Sequence[str]) -> ViewerScript:
    """Return the script in the comments. Whatever is unknown, malformed or out of range is ignored."""
    return _parse_script("\n".join(comments))


@lru_cache(maxsize=2)  # Opening a pattern asks for the view, and then for the labels.
def _parse_script(text: str) -> ViewerScript:
    script, style, is_at_start = ViewerScript(), BoardLabel(), True
    for command, numbers, rest, _ in _commands(text):
        match command, numbers:
            case "LABEL", [x, y, zoom]:
                tokens = rest[rest[:1] == ["FIXED"] :]
                if zoom and tokens and tokens[0][0] == '"' and len(script.labels) < MAX_LABELS:
                    lines = _label_lines(tokens[0])
                    script.labels.append(style._replace(x=x, y=y, zoom=_parse_zoom(zoom), lines=lines))
            case ("PAUSE" | "POI", _) | ("T", [_]):
                is_at_start &= command == "T" and numbers == [0]
            case ("X" | "Y" | "Z" | "ZOOM" | "STEP" | "GPS", [number]) if is_at_start:
                _set_view(script, command, number)
            case _ if command.startswith("LABEL"):
                style = _restyled(style, command, numbers, rest[0] if rest else "")
    return script


def with_labels_moved(comments: tuple[str, ...], dx: int, dy: int) -> tuple[str, ...]:
    """Return the same comments, except for the two numbers that place each label."""
    text, parts, copied_to = "\n".join(comments), [], 0
    for command, numbers, _, matches in _commands(text) if dx or dy else ():
        if command == "LABEL" and len(numbers) == 3:
            for number, match, shift in zip(numbers, matches, (dx, dy), strict=False):
                moved = Decimal(repr(number).removesuffix(".0")) + shift
                parts += [text[copied_to : match.start()], f"{moved:f}" if shift else match[0]]
                copied_to = match.end()
    return tuple("".join([*parts, text[copied_to:]]).split("\n")) if parts else comments


def _commands(text: str) -> Iterator[tuple[str, list[float], list[str], list[re.Match[str]]]]:
    """Yield each command, its numbers, the two tokens after those, and the numbers' places in the text."""
    tokens = list(script_tokens(text))
    numbers = [parse_number(token[0]) for token in tokens]
    for index, token in enumerate(tokens):
        # COLOR LABEL 255 0 0 is no label.
        if numbers[index] is None and not (index and tokens[index - 1][0] in ("COLOR", "COLOUR")):
            following = takewhile(lambda n: n is not None, numbers[index + 1 : index + 4])
            arguments = [each or 0.0 for each in following]
            end = index + 1 + len(arguments)
            yield token[0], arguments, [each[0] for each in tokens[end : end + 2]], tokens[index + 1 : end]


def script_tokens(text: str) -> Iterator[re.Match[str]]:
    """Yield the tokens between each [[ and its ]], and the ]] too."""
    at = 0
    while start := _START.search(text, at):
        at = start.end()
        for token in _TOKEN.finditer(text, at):
            at = token.end()
            yield token
            if token[0] == "]]":
                break


def parse_number(token: str) -> float | None:
    if (found := _NUMBER.fullmatch(token)) is None or not (divisor := float(found[2] or 1)):
        return None
    number = float(found[1]) / divisor
    return number if abs(number) <= _MAX_NUMBER else None


def _parse_zoom(number: float) -> float:
    """Return the zoom in points per cell. LifeViewer writes −4 for four cells to a point."""
    return number if number > 0 else -1 / number


def _label_lines(quoted: str) -> tuple[str, ...]:
    text = " ".join(quoted[1:].removesuffix('"')[:_MAX_LABEL_LENGTH].split())
    return tuple(line.strip() for line in text.replace('\\"', '"').split("\\n"))


def _set_view(script: ViewerScript, command: str, number: float) -> None:
    match command:
        case "X":
            script.x = number
        case "Y":
            script.y = number
        case "Z" | "ZOOM" if number:
            script.zoom = _parse_zoom(number)
        case "STEP" if number >= 1:
            script.step = int(number)
        case "GPS" if number >= MIN_SPEED:
            script.speed = min(MAX_SPEED, int(number))
            if number >= 2 * MAX_SPEED:
                script.step = min(_MAX_STEP_FOR_SPEED, int(number) // MAX_SPEED)


def _restyled(style: BoardLabel, command: str, numbers: list[float], token: str) -> BoardLabel:
    """Return the style of the labels that come after this command."""
    match command, numbers, token:
        case "LABELSIZE", [size], _ if _LABEL_SIZES[0] <= size <= _LABEL_SIZES[1]:
            return style._replace(size=size, has_fixed_size=token == "FIXED")
        case "LABELALIGN", [], _ if token in _ALIGNMENTS:
            return style._replace(align=_ALIGNMENTS[token])
        case "LABELT", [first, last, fade], _ if (
            first >= 0 and 0 <= int(fade) <= (int(last) - int(first)) // 2
        ):
            return style._replace(generations=(int(first), int(last)))
        case "LABELT", [], "ALL":
            return style._replace(generations=BoardLabel().generations)
        case "LABELZOOMRANGE", [lowest, highest], _ if lowest and highest:
            zooms = _parse_zoom(lowest), _parse_zoom(highest)
            return style._replace(zoom_range=zooms) if zooms[0] <= zooms[1] else style
        case "LABELZOOMRANGE", [], "OFF":
            return style._replace(zoom_range=None)
        case "LABELTRACK", [dx, dy], _ if max(abs(dx), abs(dy)) <= _MAX_DRIFT:
            return style._replace(drift=(dx, dy))
        case "LABELTRACK", [], "FIXED":
            return style._replace(drift=(0, 0))
    return style
