"""The shapes within which Larger than Life counts: Golly's named ones, and custom masks."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

import numpy as np

from ....base.errors import LifeglowError
from ..neighbourhood import Mask


class Outline(Enum):
    """A shape that has a size for every range. Its value is what follows N in Golly's notation."""

    SQUARE = "M"
    DIAMOND = "N"
    CIRCLE = "C"
    TIGHT_CIRCLE = "2"
    CROSS = "+"
    SALTIRE = "X"
    STAR = "*"
    HASH = "#"
    CHECKERBOARD = "B"
    ALIGNED_CHECKERBOARD = "D"
    HEXAGON = "H"
    ASTERISK = "A"
    TRIPOD = "3"

    @property
    def noun(self) -> str:
        return self.name.lower().replace("_", " ")

    @property
    def is_hexagonal(self) -> bool:
        return self in (Outline.HEXAGON, Outline.ASTERISK, Outline.TRIPOD)


@dataclass(frozen=True)
class CustomOutline:
    """A mask for one range. Its hexadecimal digits hold a bit for each cell but the middle, row by row."""

    digits: str
    is_hexagonal: bool = False

    noun = "custom shape"

    @property
    def value(self) -> str:
        return f"@{self.digits}{'H' * self.is_hexagonal}"


Shape = Outline | CustomOutline


def parse_shape(text: str, reach: int) -> Shape:
    """Read what follows N, in lower case."""
    if text.startswith("@"):
        digits, needed = text[1:].removesuffix("h"), reach * (reach + 1)
        if len(digits) != needed or digits.strip("0123456789abcdef"):
            raise LifeglowError(
                f"at range {reach}, N@ is followed by {needed:,} digits from 0 to 9 or a to f"
            )
        return CustomOutline(digits, text.endswith("h"))
    letters = [outline.value for outline in Outline]
    if text.upper() not in letters:
        raise LifeglowError(f"N is followed by one of {' '.join(letters)}, or by @ and a mask")
    return Outline(text.upper())


@lru_cache(maxsize=16)
def mask_of(shape: Shape, reach: int) -> Mask:
    """Return which cells of the square of that range are in the shape. The middle one always is."""
    side = 2 * reach + 1
    if isinstance(shape, CustomOutline):
        bits = np.unpackbits(np.frombuffer(bytes.fromhex(shape.digits), np.uint8))
        mask = np.insert(bits, len(bits) // 2, 1).reshape(side, side).astype(bool)
    else:
        mask = _named_mask(shape, reach)
        mask[reach, reach] = True
    mask.flags.writeable = False
    return mask


@lru_cache(maxsize=256)
def area_of(shape: Shape, reach: int) -> int:
    return int(np.count_nonzero(mask_of(shape, reach)))


def _named_mask(outline: Outline, reach: int) -> Mask:
    x = np.arange(-reach, reach + 1, dtype=np.int32)
    y = x[:, None]
    tests: dict[Outline, Callable[[], Mask]] = {
        Outline.SQUARE: lambda: np.ones((len(x), len(x)), bool),
        Outline.DIAMOND: lambda: abs(x) <= reach - abs(y),
        Outline.CIRCLE: lambda: x * x <= reach * reach + reach - y * y,
        Outline.TIGHT_CIRCLE: lambda: x * x <= reach * reach - y * y,
        Outline.CROSS: lambda: (x == 0) | (y == 0),
        Outline.SALTIRE: lambda: abs(x) == abs(y),
        Outline.STAR: lambda: (x == 0) | (y == 0) | (abs(x) == abs(y)),
        Outline.HASH: lambda: (abs(x) == 1) | (abs(y) == 1),
        Outline.CHECKERBOARD: lambda: x % 2 != y % 2,
        Outline.ALIGNED_CHECKERBOARD: lambda: x % 2 == y % 2,
        Outline.HEXAGON: lambda: abs(x - y) <= reach,
        Outline.ASTERISK: lambda: (x == 0) | (y == 0) | (x == y),
        Outline.TRIPOD: lambda: (x == 0) & (y < 0) | (y == 0) & (x < 0) | (x == y) & (x > 0),
    }
    return tests[outline]()
