"""Catagolue's names for still lifes, oscillators and spaceships, such as xq4_153 for the glider.

An object has the same apgcode in every phase and orientation. The part after the _ draws it in strips five
rows high, with one base-32 digit for each column. z starts a new strip, and w, x and y skip empty columns.
With more than two states, each further _ starts a layer that draws the next bit of every cell's value.
"""

import re
from collections.abc import Sequence

from ...base.errors import LifeglowError, quoted
from ...base.geometry import ORIENTATIONS, Point, Transform
from ..cells.cell_set import CellSet

MAX_APGCODE_LENGTH = 1_000_000

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_STRIP_HEIGHT = 5
_MAX_LAYERS = 10  # A Generations rule of 256 states needs this many.
_PREFIX = re.compile(r"x([spq])([0-9]{1,9})_", re.IGNORECASE | re.ASCII)
_TOKEN = re.compile(r"y[0-9a-z]|[0-9a-xz_]")


def apgcode(phases: Sequence[set[Point]], moves: bool, symmetries: Sequence[Transform] = ORIENTATIONS) -> str:
    """Return the apgcode of an object, given its cells in each generation of one period."""
    if moves:
        prefix = f"xq{len(phases)}"
    else:
        prefix = f"xs{len(phases[0])}" if len(phases) == 1 else f"xp{len(phases)}"
    encodings = (_encode(turn.apply_to_points(phase)) for phase in phases for turn in symmetries)
    return f"{prefix}_{min(encodings, key=lambda text: (len(text), text))}"


def looks_like_apgcode(text: str) -> bool:
    return _PREFIX.match(text.strip()) is not None


def parse_apgcode(code: str) -> CellSet:
    """Return the phase that the code draws, with its first column and row at (0, 0)."""
    first, *others = parse_layers(code)
    if any(others):
        raise LifeglowError(
            f"{quoted(code)} draws more than two states, so it needs a Generations rule after it, "
            "as in /g4b2s345."
        )
    return CellSet.from_points(first)


def parse_layers(code: str) -> list[list[Point]]:
    """Return the cells that each layer of the code draws."""
    if len(code) > MAX_APGCODE_LENGTH:
        raise LifeglowError(f"That apgcode is too long: the limit is {MAX_APGCODE_LENGTH:,} letters.")
    text, error_start = code.strip().lower(), f"{quoted(code)} is not an apgcode"
    prefix = _PREFIX.match(text)
    if prefix is None:
        raise LifeglowError(f"{error_start}: it must begin with xs, xp or xq, a number and _, as in xq4_153.")
    body, number = text[prefix.end() :], int(prefix[2])
    tokens = _TOKEN.findall(body)
    if not body or "".join(tokens) != body:
        raise LifeglowError(
            f"{error_start}: after the _ come letters and digits, with one more after each y."
        )
    if body.count("_") >= _MAX_LAYERS:
        raise LifeglowError(f"{error_start}: it has more than {_MAX_LAYERS} layers.")
    layers: list[list[Point]] = [[]]
    x = y = 0
    for token in tokens:
        if token == "_":
            layers.append([])
            x = y = 0
        elif token == "z":
            x, y = 0, y + _STRIP_HEIGHT
        elif token[0] in "wxy":
            x += {"w": 2, "x": 3}.get(token) or 4 + int(token[1], 36)
        else:
            layers[-1] += [(x, y + row) for row in range(_STRIP_HEIGHT) if int(token, 32) >> row & 1]
            x += 1
    points = layers[0]
    if prefix[1] == "s" and not any(layers[1:]) and number != len(points):
        raise LifeglowError(f"{error_start}: it promises {number} squares and spells {len(points)}.")
    if prefix[1] != "s" and not (number and points):
        raise LifeglowError(f"{error_start}: it needs a period of 1 or more, and a live square.")
    return layers


def _encode(points: list[Point]) -> str:
    columns: dict[Point, int] = {}
    left, top = map(min, zip(*points, strict=True)) if points else (0, 0)
    for x, y in points:
        strip, row = divmod(y - top, _STRIP_HEIGHT)
        columns[strip, x - left] = columns.get((strip, x - left), 0) | 1 << row
    parts = []
    current_strip = next_x = 0
    for (strip, x), column in sorted(columns.items()):
        if strip > current_strip:
            parts.append("z" * (strip - current_strip))
            current_strip, next_x = strip, 0
        if x > next_x:
            parts.append(_encode_gap(x - next_x))
        parts.append(_DIGITS[column])
        next_x = x + 1
    return "".join(parts) or "0"


def _encode_gap(columns: int) -> str:
    full_gaps, rest = divmod(columns, 39)
    return "yz" * full_gaps + (("", "0", "w", "x")[rest] if rest < 4 else f"y{_DIGITS[rest - 4]}")
