"""The part of LifeViewer's [[ ]] scripts that is honoured. docs/workshop.md lists it."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from ...base.clock import MAX_SPEED, MIN_SPEED

MAX_LABELS = 5_000
_LARGEST = 1e15  # a float counts exactly this far
_LONGEST_LABEL = 400  # letters
_LABEL_SIZES = 4, 128
_ZOOM_RANGE = 4  # a label shows from a quarter of its zoom to four times it
_ALIGNMENTS = {"LEFT": 0.0, "CENTER": 0.5, "CENTRE": 0.5, "RIGHT": 1.0}

_START = re.compile(r"(?<!\S)\[\[(?!\S)")
_WORD = re.compile(r'"(?:\\.|[^"\\]|"(?![\s,]|\Z))*+"?|[^\s,]++', re.DOTALL)
_DECIMAL = r"[-+]?(?:[0-9]{1,20}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})(?:[eE][-+]?[0-9]{1,2})?"
_NUMBER = re.compile(rf"({_DECIMAL})(?:/({_DECIMAL}))?")


class BoardLabel(NamedTuple):
    """Words at a square. Zooms are in points a square."""

    x: float = 0
    y: float = 0
    zoom: float = 1  # at which it has its size
    lines: tuple[str, ...] = ()
    size: float = 18
    has_fixed_size: bool = False
    align: float = 0.5
    zooms: tuple[float, float] | None = None
    generations: tuple[float, float] = (0, math.inf)
    drift: tuple[float, float] = (0, 0)  # squares a generation

    def is_visible(self, zoom: float, generation: int) -> bool:
        least, most = self.zooms or (self.zoom / _ZOOM_RANGE, self.zoom * _ZOOM_RANGE)
        return least <= zoom <= most and self.generations[0] <= generation <= self.generations[1]

    def place(self, generation: int) -> tuple[float, float]:
        elapsed = min(generation, _LARGEST) - self.generations[0]
        return self.x + self.drift[0] * elapsed, self.y + self.drift[1] * elapsed


@dataclass
class ViewerScript:
    """None leaves a thing as it would be."""

    x: float | None = None
    y: float | None = None
    zoom: float | None = None
    step: int | None = None
    speed: int | None = None
    labels: list[BoardLabel] = field(default_factory=list)


def read_script(comments: Sequence[str]) -> ViewerScript:
    """Whatever is unknown, malformed or out of range is passed over."""
    return _script_in("\n".join(comments))


@lru_cache(maxsize=2)  # opening asks for the view, and then for the labels
def _script_in(text: str) -> ViewerScript:
    script, style, is_start = ViewerScript(), BoardLabel(), True
    for command, numbers, rest, _ in _commands(text):
        match command, numbers:
            case "LABEL", [x, y, zoom]:
                words = rest[rest[:1] == ["FIXED"] :]
                if zoom and words and words[0][0] == '"' and len(script.labels) < MAX_LABELS:
                    script.labels.append(style._replace(x=x, y=y, zoom=_zoom(zoom), lines=_lines(words[0])))
            case ("PAUSE" | "POI", _) | ("T", [_]):
                is_start &= command == "T" and numbers == [0]
            case ("X" | "Y" | "Z" | "ZOOM" | "STEP" | "GPS", [number]) if is_start:
                _set(script, command, number)
            case _ if command.startswith("LABEL"):
                style = _restyled(style, command, numbers, rest[0] if rest else "")
    return script


def with_labels_moved(comments: tuple[str, ...], dx: int, dy: int) -> tuple[str, ...]:
    """The same comments, but for the two numbers that place each label."""
    text, parts, done = "\n".join(comments), [], 0
    for command, numbers, _, places in _commands(text) if dx or dy else ():
        if command == "LABEL" and len(numbers) == 3:
            for number, place, shift in zip(numbers, places, (dx, dy), strict=False):
                moved = Decimal(repr(number).removesuffix(".0")) + shift
                parts += [text[done : place.start()], f"{moved:f}" if shift else place[0]]
                done = place.end()
    return tuple("".join([*parts, text[done:]]).split("\n")) if parts else comments


def _commands(text: str) -> Iterator[tuple[str, list[float], list[str], list[re.Match[str]]]]:
    """Each word, with the numbers after it, the two words after those, and the numbers' places."""
    words = list(_words(text))
    numbers = [_number(word[0]) for word in words]
    for index, word in enumerate(words):
        # COLOR LABEL 255 0 0 is no label.
        if numbers[index] is None and not (index and words[index - 1][0] in ("COLOR", "COLOUR")):
            own = [each or 0.0 for each in takewhile(lambda n: n is not None, numbers[index + 1 : index + 4])]
            end = index + 1 + len(own)
            yield word[0], own, [each[0] for each in words[end : end + 2]], words[index + 1 : end]


def _words(text: str) -> Iterator[re.Match[str]]:
    at = 0
    while start := _START.search(text, at):
        at = start.end()
        for word in _WORD.finditer(text, at):
            at = word.end()
            yield word
            if word[0] == "]]":
                break


def _number(word: str) -> float | None:
    if (found := _NUMBER.fullmatch(word)) is None or not (divisor := float(found[2] or 1)):
        return None
    number = float(found[1]) / divisor
    return number if abs(number) <= _LARGEST else None


def _zoom(number: float) -> float:
    """−4 is four squares to a point."""
    return number if number > 0 else -1 / number


def _lines(quoted: str) -> tuple[str, ...]:
    text = " ".join(quoted[1:].removesuffix('"')[:_LONGEST_LABEL].split())
    return tuple(line.strip() for line in text.replace('\\"', '"').split("\\n"))


def _set(script: ViewerScript, command: str, number: float) -> None:
    match command:
        case "X":
            script.x = number
        case "Y":
            script.y = number
        case "Z" | "ZOOM" if number:
            script.zoom = _zoom(number)
        case "STEP" if number >= 1:
            script.step = int(number)
        case "GPS" if number >= MIN_SPEED:
            script.speed = min(MAX_SPEED, int(number))


def _restyled(style: BoardLabel, command: str, numbers: list[float], word: str) -> BoardLabel:
    """How the labels after this command will be."""
    match command, numbers, word:
        case "LABELSIZE", [size], _ if _LABEL_SIZES[0] <= size <= _LABEL_SIZES[1]:
            return style._replace(size=size, has_fixed_size=word == "FIXED")
        case "LABELALIGN", [], _ if word in _ALIGNMENTS:
            return style._replace(align=_ALIGNMENTS[word])
        case "LABELT", [first, last, _], _:
            return style._replace(generations=(first, last))
        case "LABELT", [], "ALL":
            return style._replace(generations=BoardLabel().generations)
        case "LABELZOOMRANGE", [least, most], _ if least and most:
            return style._replace(zooms=(_zoom(least), _zoom(most)))
        case "LABELZOOMRANGE", [], "OFF":
            return style._replace(zooms=None)
        case "LABELTRACK", [dx, dy], _:
            return style._replace(drift=(dx, dy))
        case "LABELTRACK", [], "FIXED":
            return style._replace(drift=(0, 0))
    return style
