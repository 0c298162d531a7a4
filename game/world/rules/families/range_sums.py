"""Counting the live cells within a range of every cell, for Larger than Life.

The work is on flat arrays, where numpy is quickest: the cell below is a row's length further on. A sum lies
at the top left corner of its neighbourhood, and those that run over the end of a row are never used.

Cells stay one to a byte. As bit planes, range 5 would need some 170 gates, which cost as much as these sums.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....base.arrays import aligned_array
from ....base.geometry import Bitmap
from ..neighbourhood import runs_in
from .outlines import Outline, Shape, area_of, mask_of
from .spans import Span, Spans, shifted

Sums = NDArray[np.unsignedinteger[Any]]

# Beyond this range or this many runs of cells, Fourier transforms are quicker than adding.
_MAX_ADDED_RANGE, _MAX_ADDED_RUNS = 64, 300
_MAX_COMPARED_SPANS = 20  # With more, a lookup table is quicker.


def sums_within(alive: Bitmap, width: int, reach: int, outline: Shape) -> Sums:
    """Return the sum of each neighbourhood that fits in flat rows of that width, counting the cell itself."""
    side, length = 2 * reach + 1, len(alive) - 2 * reach * (width + 1)
    sum_type = _type_for(area_of(outline, reach))
    if outline is Outline.SQUARE:
        return _lattice_sums(alive, (side, width), (side, 1))
    if outline is Outline.DIAMOND:  # As on a chessboard, the cells of each colour make a tilted square.
        outer, inner = (_lattice_sums(alive, (n, width + 1), (n, width - 1)) for n in (reach + 1, reach))
        return np.add(outer[reach:][:length], inner[reach + width :][:length], dtype=sum_type)
    if outline in (Outline.CHECKERBOARD, Outline.ALIGNED_CHECKERBOARD):
        indent = int(outline is Outline.CHECKERBOARD)  # The top row's first cell is this far in.
        even = _lattice_sums(alive, (reach + 1, 2 * width), (reach + 1 - indent, 2))[indent:]
        odd = _lattice_sums(alive, (reach, 2 * width), (reach + indent, 2))[width + 1 - indent :]
        total: Sums = np.add(even[:length], odd[:length], dtype=sum_type)
        if indent:
            total += alive[reach * (width + 1) :][:length]
        return total
    if reach > _MAX_ADDED_RANGE or len(runs := _runs_by_length(outline, reach)) > _MAX_ADDED_RUNS:
        return _sums_by_fft(alive.reshape(-1, width), outline, reach)[:length]
    return _sums_of_runs(alive, [(count, y * width + x) for count, y, x in runs], length, sum_type)


def is_in_spans(sums: Sums, alive: Bitmap, birth: Spans, survival: Spans, max_sum: int) -> Bitmap:
    """Return whether each sum is in a span for its cell's state. This overwrites `sums`."""
    if len(birth) == len(survival) == 1:
        return _is_in_span(sums, alive, birth[0], survival[0])
    # A live cell's sum is moved past every empty cell's, so that one list serves for both.
    key_type, step = _type_for(2 * max_sum + 1), max_sum + 1
    keys, scratch = sums.astype(key_type, copy=False), aligned_array(len(sums), key_type)
    keys += np.multiply(alive, key_type(step), scratch)
    spans = birth + shifted(survival, step)
    if not 0 < len(spans) <= _MAX_COMPARED_SPANS:
        return _table_of(spans, 2 * step).take(keys)
    lives, found = aligned_array(len(sums), np.uint8), scratch.view(np.uint8)[: len(sums)]
    subtracted = 0
    for index, (low, high) in enumerate(spans):
        result = (found if index else lives).view(bool)
        if low == high:
            np.equal(keys, low - subtracted, result)
        else:  # A key below the span wraps round, so one comparison tests both ends.
            keys -= low - subtracted
            subtracted = low
            np.less_equal(keys, high - low, result)
        if index:
            lives |= found
    return lives


@lru_cache(maxsize=4)
def _table_of(spans: Spans, size: int) -> Bitmap:
    table = np.zeros(size, np.uint8)
    for low, high in spans:
        table[low : high + 1] = 1
    return table


def _is_in_span(sums: Sums, alive: Bitmap, birth: Span, survival: Span) -> Bitmap:
    """The span's start is subtracted, so a sum below it wraps round, and one comparison tests both ends."""
    wrap, own = 1 << 8 * sums.itemsize, alive.astype(sums.dtype, copy=False)
    scratch = aligned_array(len(sums), sums.dtype)
    sums -= birth[0]
    if survival[0] != birth[0]:
        sums -= np.multiply(own, (survival[0] - birth[0]) % wrap, scratch)
    birth_width = birth[1] - birth[0]
    np.multiply(own, (survival[1] - survival[0] - birth_width) % wrap, scratch)
    scratch += birth_width
    lives = aligned_array(len(sums), np.uint8)
    np.less_equal(sums, scratch, lives.view(bool))
    return lives


def _type_for(max_sum: int) -> type[np.unsignedinteger[Any]]:
    return np.uint8 if max_sum < 1 << 8 else np.uint16 if max_sum < 1 << 16 else np.uint32


def _lattice_sums(alive: Bitmap, first: tuple[int, int], second: tuple[int, int]) -> Sums:
    """Return the sums of a lattice of cells. Each of its two directions is a count and a step."""
    lines = _window_sums(alive.astype(_type_for(first[0]), copy=False), *first)
    return _window_sums(lines.astype(_type_for(first[0] * second[0]), copy=False), *second)


@lru_cache(maxsize=16)
def _runs_by_length(outline: Shape, reach: int) -> list[tuple[int, int, int]]:
    return sorted((count, y, x) for x, y, count in runs_in(mask_of(outline, reach)).tolist())


def _sums_of_runs(
    alive: Bitmap, runs: list[tuple[int, int]], length: int, sum_type: type[np.unsignedinteger[Any]]
) -> Sums:
    """Add up runs of cells, each a count and a start. The shortest come first, and grow into the rest."""
    total, buffer = aligned_array(length, sum_type), aligned_array(len(alive), np.uint8)
    window, covered = alive, 1
    widened, powers = alive.astype(sum_type, copy=False), {1: alive}
    for index, (count, start) in enumerate(runs):
        if covered < count:
            while covered < count:
                size = max(size for size in powers if size <= count - covered)
                extra, is_doubling = powers[size][covered:], size == covered
                target = aligned_array(len(extra), np.uint8) if is_doubling else buffer[: len(extra)]
                window, covered = np.add(window[: len(extra)], extra, target), covered + size
                if is_doubling:
                    powers[covered] = window
            widened = window.astype(sum_type, copy=False)
        if index:
            total += widened[start:][:length]
        else:
            total[:] = widened[start:][:length]
    return total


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


def _sums_by_fft(alive: Bitmap, outline: Shape, reach: int) -> Sums:
    """Sum any shape by Fourier transform. The error is under a millionth, so rounding makes it exact."""
    height, width = alive.shape
    shape = _fft_length(height), _fft_length(width)
    spectrum = np.fft.rfft2(alive, shape)
    spectrum *= _spectrum(outline, reach, shape)
    sums = np.fft.irfft2(spectrum, shape)[: height - 2 * reach, :width]
    return np.rint(sums).astype(np.uint32).ravel()


@lru_cache(maxsize=2)
def _spectrum(outline: Shape, reach: int, shape: tuple[int, int]) -> NDArray[np.complex128]:
    return np.fft.rfft2(mask_of(outline, reach), shape).conj()


def _fft_length(length: int) -> int:
    """Return the next length that has only small factors, which suits a Fourier transform."""
    return min(odd << ((length - 1) // odd).bit_length() for odd in (1, 3, 5, 9, 15))
