"""Counting the live cells within a range of every cell, for Larger than Life.

The work is on flat arrays, where numpy is quickest: the cell below is a row's length further on. A sum lies
at the top left corner of its neighbourhood, and those that run over the end of a row are never used.

Cells stay one to a byte. As bit planes, range 5 would need some 170 gates, which cost as much as these sums.
"""

from enum import Enum
from functools import lru_cache
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....base.arrays import aligned_array
from ....base.geometry import Bitmap

Sums = NDArray[np.unsignedinteger[Any]]

_MAX_ADDED_CIRCLE_RANGE = 64  # Beyond this range, Fourier transforms are quicker.


class Outline(Enum):
    """The shape of a wide neighbourhood. Its value is the letter in Golly's notation."""

    SQUARE = "M"
    DIAMOND = "N"
    CIRCLE = "C"

    def area(self, reach: int) -> int:
        return 2 * sum(half_widths(self, reach)) + 2 * reach + 1


@lru_cache(maxsize=64)
def half_widths(outline: Outline, reach: int) -> tuple[int, ...]:
    """Return how far each row reaches to either side, from the top."""
    rows = range(-reach, reach + 1)
    if outline is Outline.CIRCLE:
        return tuple(isqrt(reach * reach + reach - dy * dy) for dy in rows)
    return tuple(reach - abs(dy) * (outline is Outline.DIAMOND) for dy in rows)


def mask_of(outline: Outline, reach: int) -> NDArray[np.bool_]:
    return np.abs(np.arange(-reach, reach + 1)) <= np.array(half_widths(outline, reach))[:, None]


def sums_within(alive: Bitmap, width: int, reach: int, outline: Outline) -> Sums:
    """Return the sum of each neighbourhood that fits in flat rows of that width, counting the cell itself."""
    side, length = 2 * reach + 1, len(alive) - 2 * reach * (width + 1)
    if outline is Outline.SQUARE:
        return _lattice_sums(alive, side, width, 1)
    if outline is Outline.DIAMOND:  # As on a chessboard, the cells of each colour make a tilted square.
        outer, inner = (_lattice_sums(alive, count, width + 1, width - 1) for count in (reach + 1, reach))
        sum_type = _type_for(outline.area(reach))
        return np.add(outer[reach:][:length], inner[reach + width :][:length], dtype=sum_type)
    if reach > _MAX_ADDED_CIRCLE_RANGE:
        return _circle_sums_by_fft(alive.reshape(-1, width), reach)[:length]
    rows = aligned_array(len(alive) - 2 * reach, np.uint8)
    total = aligned_array(length, _type_for(outline.area(reach)))
    rows[:], total[:], half = alive[reach:-reach], 0, 0
    for y, wanted in enumerate(half_widths(outline, reach)[: reach + 1]):  # Rows widen towards the middle.
        if half < wanted:
            for dx in range(half + 1, wanted + 1):
                rows += alive[reach - dx :][: len(rows)]
                rows += alive[reach + dx :][: len(rows)]
            half, widened = wanted, rows.astype(total.dtype, copy=False)
        for row in {y, 2 * reach - y}:
            total += widened[row * width :][:length]
    return total


def _type_for(max_sum: int) -> type[np.unsignedinteger[Any]]:
    return np.uint8 if max_sum < 1 << 8 else np.uint16 if max_sum < 1 << 16 else np.uint32


def _lattice_sums(alive: Bitmap, count: int, first_step: int, second_step: int) -> Sums:
    """Return the sums of `count` by `count` cells, which lie those steps apart."""
    lines = _window_sums(alive.astype(_type_for(count), copy=False), count, first_step)
    return _window_sums(lines.astype(_type_for(count * count), copy=False), count, second_step)


def _window_sums(values: Sums, count: int, step: int) -> Sums:
    """Return the sum of every `count` values that lie `step` apart, found by repeated doubling."""
    total, covered = values, step
    free, other = (aligned_array(len(values), values.dtype) for _ in range(2))
    for digit in f"{count:b}"[1:]:
        length = len(total) - covered
        total, covered = np.add(total[:length], total[covered:], free[:length]), 2 * covered
        free, other = other, free
        if digit == "1":
            total = total[:-step]
            total += values[covered:]
            covered += step
    return total


def _circle_sums_by_fft(alive: Bitmap, reach: int) -> Sums:
    """Sum circles by Fourier transform. The error is under a millionth, so rounding makes it exact."""
    height, width = alive.shape
    shape = _fft_length(height), _fft_length(width)
    spectrum = np.fft.rfft2(alive, shape)
    spectrum *= _circle_spectrum(reach, shape)
    sums = np.fft.irfft2(spectrum, shape)[: height - 2 * reach, :width]
    return np.rint(sums).astype(np.uint32).ravel()


@lru_cache(maxsize=2)
def _circle_spectrum(reach: int, shape: tuple[int, int]) -> NDArray[np.complex128]:
    return np.fft.rfft2(mask_of(Outline.CIRCLE, reach), shape).conj()


def _fft_length(length: int) -> int:
    """Return the next length that has only small factors, which suits a Fourier transform."""
    return min(odd << ((length - 1) // odd).bit_length() for odd in (1, 3, 5, 9, 15))
