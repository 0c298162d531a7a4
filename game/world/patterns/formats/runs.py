"""Converts run-length text to cells and back, a chunk at a time so that memory stays in proportion.

A run is a count followed by a tag: b for empty cells, o for live ones, and $ for the ends of rows.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ....base.errors import LifeglowError
from ....base.geometry import Box, Coordinates
from ....base.grid import MAX_SIDE
from ...cells.blocks import Blocks
from ...cells.cell_set import CellSet

MAX_COORDINATE = 10**18
MAX_GOLLY_NUMBER = 2**31 - 1  # Golly reads coordinates and counts into 32-bit integers, with no check.
MAX_CELLS = MAX_SIDE**2
MAX_BLOCKS = 4_500_000  # This is a little more than the largest grid has.
MAX_RUN_LENGTH = 10_000_000
LINE_LENGTH = 70

_LETTERS_PER_CHUNK = 1 << 16
_BLOCKS_PER_BAND = 1 << 12
_SEGMENTS_PER_CHUNK = 1 << 18
_BLOCKS_BETWEEN_MERGES = 1 << 19
_POWERS_OF_TEN = 10 ** np.arange(19, dtype=np.int64)
_LOW_BITS = np.array([(1 << n) - 1 for n in range(9)], np.uint64)
_LINE = re.compile(rf".{{0,{LINE_LENGTH - 1}}}[bo.A-X$!]")
_DIGITS = b"0123456789"
_TOO_FAR = f"The pattern reaches more than {MAX_COORDINATE:,} squares from its corner."
_TOO_LONG = f"The pattern has a run of more than {MAX_RUN_LENGTH:,} live squares."
_USE_MACROCELL = " A macrocell file (.mc) can hold it."
_TOO_MANY_DIGITS = "The pattern has a count of more than 18 digits."

Letters = NDArray[np.uint8]
Runs = tuple[Coordinates, Coordinates, Coordinates]  # These are each run's x, y and length.


def decode(chunks: Iterable[bytes]) -> CellSet:
    """Return the cells of text that holds only digits, b, o and $. Its top left is (0, 0)."""
    return CellSet(collect_runs(parse_live_runs(chunks)))


class RunCollector:
    """Gathers runs in any order, and refuses them as soon as they pass a limit."""

    def __init__(self) -> None:
        self._merged: list[Blocks] = []
        self._unmerged: list[Blocks] = []
        self._population = self._unmerged_blocks = 0
        self.merged_blocks = 0  # Some may be counted twice.

    def add(self, batch: Runs) -> None:
        xs, ys, lengths = batch
        if lengths.max(initial=0) > MAX_RUN_LENGTH:
            raise LifeglowError(_TOO_LONG)
        self._population += int(lengths.sum())
        _check_counts(self._population, 0)
        for part in _as_blocks(xs, ys, lengths):
            self._unmerged.append(part)
            self._unmerged_blocks += len(part.bits)
            if self._unmerged_blocks > _BLOCKS_BETWEEN_MERGES:
                self._merge()

    def finish(self) -> Blocks:
        parts, self._merged, self._unmerged = self._merged + self._unmerged, [], []
        cells = parts[0] if len(parts) == 1 else Blocks.joined(parts)
        _check_counts(self._population, len(cells.bits))
        return cells

    def _merge(self) -> None:
        self._merged.append(Blocks.joined(self._unmerged))
        self._unmerged, self._unmerged_blocks = [], 0
        if sum(len(each.bits) for each in self._merged) > MAX_BLOCKS:
            self._merged = [self.finish()]
        self.merged_blocks = sum(len(each.bits) for each in self._merged)


def collect_runs(batches: Iterable[Runs]) -> Blocks:
    collector = RunCollector()
    for batch in batches:
        collector.add(batch)
    return collector.finish()


def readable_blocks(cells: CellSet) -> Blocks:
    """Return the cells as blocks, unless a file of them would be too large to read back."""
    _check_counts(cells.population, 0, _USE_MACROCELL)
    check_distance(cells.bounds)
    blocks = cells.as_blocks()
    _check_counts(0, len(blocks.bits), _USE_MACROCELL)
    return blocks


def check_distance(box: Box | None) -> None:
    if largest_number(box) >= MAX_COORDINATE:
        raise LifeglowError(f"The pattern lies too far out for counts of 18 digits.{_USE_MACROCELL}")


def check_golly_reads(box: Box | None) -> None:
    if largest_number(box) > MAX_GOLLY_NUMBER:
        raise LifeglowError(
            f"The pattern needs numbers over {MAX_GOLLY_NUMBER:,}, which Golly would misread.{_USE_MACROCELL}"
        )


def largest_number(box: Box | None) -> int:
    """Return the largest coordinate or count that a file of the box can need."""
    return max(-box.x, -box.y, box.right, box.bottom, box.width, box.height) if box else 0


def _check_counts(population: int, blocks: int, advice: str = "") -> None:
    if population > MAX_CELLS:
        raise LifeglowError(f"The pattern has more than {MAX_CELLS:,} live squares.{advice}")
    if blocks > MAX_BLOCKS:
        raise LifeglowError(f"The pattern is spread over more than {MAX_BLOCKS:,} patches of 8x8.{advice}")


def _chunks_of_whole_runs(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Cut the text again, into chunks of a good size that end with a tag."""
    pending = bytearray()
    for chunk in chunks:
        pending += chunk
        if len(pending) >= _LETTERS_PER_CHUNK:
            whole = bytes(pending.rstrip(_DIGITS))
            if not whole:
                raise LifeglowError(_TOO_MANY_DIGITS)
            del pending[: len(whole)]
            yield whole
    if rest := bytes(pending.rstrip(_DIGITS)):
        yield rest


def parse_live_runs(chunks: Iterable[bytes]) -> Iterator[Runs]:
    x = y = 0
    for text in _chunks_of_whole_runs(chunks):
        tags, counts = _tokens(np.frombuffer(text, np.uint8))
        if max(x, y) + counts.sum(dtype=np.float64) > 4 * MAX_COORDINATE:  # The sums below would overflow.
            raise LifeglowError(_TOO_FAR)
        row_ends, live = np.flatnonzero(tags == ord("$")), np.flatnonzero(tags == ord("o"))
        after = np.cumsum(counts)
        row_starts = np.concatenate([[-x], after[row_ends]])
        row_ys = np.cumsum(np.concatenate([[y], counts[row_ends]]))
        runs_in_row = np.diff(np.searchsorted(live, row_ends), prepend=0, append=len(live))
        lengths = counts[live]
        xs = after[live] - lengths - np.repeat(row_starts, runs_in_row)
        x, y = int(after[-1] - row_starts[-1]), int(row_ys[-1])
        if max(x, y, xs.max(initial=0)) > MAX_COORDINATE:
            raise LifeglowError(_TOO_FAR)
        yield xs, np.repeat(row_ys, runs_in_row), lengths


def _tokens(letters: Letters) -> tuple[Letters, Coordinates]:
    """Return each tag, and the count before it. The letters must end with a tag."""
    digits = letters - np.uint8(ord("0"))
    indices = np.flatnonzero(digits > 9)
    counts = np.zeros(len(indices), np.int64)
    # Index -1 is the closing tag, so a count at the very start ends there.
    unfinished = np.flatnonzero(digits[indices - 1] <= 9)
    for power, weight in enumerate(_POWERS_OF_TEN[:-1], 1):
        at = indices[unfinished] - power
        counts[unfinished] += digits[at] * weight
        unfinished = unfinished[digits[at - 1] <= 9]
        if not len(unfinished):
            return letters[indices], np.maximum(counts, 1)  # Golly too reads a count of 0 as 1.
    raise LifeglowError(_TOO_MANY_DIGITS)


def _as_blocks(xs: Coordinates, ys: Coordinates, lengths: Coordinates) -> Iterator[Blocks]:
    """Cut the runs into segments, one for each block that a run crosses."""
    segments = ((xs & 7) + lengths + 7) >> 3
    before = np.cumsum(segments) - segments
    cuts = np.flatnonzero(np.diff(before // _SEGMENTS_PER_CHUNK, prepend=-1)).tolist()
    for first, last in pairwise([*cuts, len(xs)]):
        run = np.repeat(np.arange(first, last), segments[first:last])
        x, y = xs[run], ys[run]
        columns = (x >> 3) + np.arange(len(run)) + before[first] - before[run]
        left = x - columns * 8
        row_bits = _LOW_BITS[np.minimum(left + lengths[run], 8)] ^ _LOW_BITS[np.maximum(left, 0)]
        yield Blocks.from_blocks(columns, y >> 3, row_bits << ((y & 7) * 8).astype(np.uint64))


def encode(cells: Blocks, box: Box) -> list[str]:
    """Return run-length text for the cells, closed by "!", in paragraphs that line breaks should join."""

    def band_texts() -> Iterator[str]:
        last_y = box.y
        for batch in map(_runs_of, bands(cells)):
            counts = np.stack(run_counts(batch, box.x, last_y), axis=1).ravel()
            used = np.flatnonzero(counts > 0)
            yield format_runs(np.frombuffer(b"$bo", np.uint8)[used % 3], counts[used])
            last_y = int(batch[1][-1])

    return wrap_lines(band_texts())


def run_counts(batch: Runs, left: int, last_y: int) -> Runs:
    """Return, for each run in reading order, the rows down to it, the gap before it, and its length."""
    xs, ys, lengths = batch
    if lengths.max() > MAX_RUN_LENGTH:
        raise LifeglowError(_TOO_LONG)
    rows_down = np.diff(ys, prepend=last_y)
    gaps = xs - np.where(rows_down > 0, left, np.concatenate([[left], (xs + lengths)[:-1]]))
    return rows_down, gaps, lengths


def wrap_lines(band_texts: Iterable[str]) -> list[str]:
    """Break the texts into lines, close them with "!", and return them in paragraphs."""
    paragraphs, unfinished = [], ""
    for text in band_texts:
        *lines, unfinished = _LINE.findall(unfinished + text)
        paragraphs += ["\n".join(lines)] if lines else []
    return paragraphs + _LINE.findall(unfinished + "!")


def min_encoded_length(cells: CellSet) -> int:
    """Return a lower bound on the text's length. Each live run has two ends, and takes a letter."""
    bits = readable_blocks(cells).bits
    return int(np.bitwise_count((bits ^ bits >> np.uint64(1)) & np.uint64(0x7F7F_7F7F_7F7F_7F7F)).sum()) // 2


def bands(cells: Blocks) -> Iterator[Blocks]:
    """Yield the cells in slices of whole rows of blocks."""
    cuts = sorted(set(np.searchsorted(cells.rows, cells.rows[::_BLOCKS_PER_BAND]).tolist()))
    for first, last in pairwise([*cuts, len(cells.rows)]):
        yield Blocks(cells.columns[first:last], cells.rows[first:last], cells.bits[first:last])


def _runs_of(cells: Blocks) -> Runs:
    """Return the runs of live cells in reading order."""
    octets = cells.bits.view(np.uint8)
    used = np.flatnonzero(octets)
    octet_ys = cells.rows[used >> 3] * 8 + (used & 7)
    order = np.argsort(octet_ys, kind="stable")
    used, octet_ys = used[order], octet_ys[order]
    bit_indices = np.flatnonzero(np.unpackbits(octets[used], bitorder="little").view(bool))
    xs, ys = (cells.columns[used >> 3] * 8)[bit_indices >> 3] + (bit_indices & 7), octet_ys[bit_indices >> 3]
    starts = np.flatnonzero(np.concatenate([[True], (np.diff(xs) != 1) | (np.diff(ys) != 0)]))
    return xs[starts], ys[starts], np.diff(starts, append=len(xs))


def format_runs(tags: Letters, counts: Coordinates) -> str:
    """Return each tag after its count. A count of 1 is left out."""
    counted = np.flatnonzero(counts > 1)
    numbers = counts[counted]
    widths = np.ones(len(tags), np.int64)
    widths[counted] += np.searchsorted(_POWERS_OF_TEN, numbers, side="right")
    indices = np.cumsum(widths) - 1
    letters = np.empty(indices[-1] + 1, np.uint8)
    letters[indices] = tags
    indices = indices[counted]
    while len(indices):
        indices = indices - 1
        letters[indices] = numbers % 10 + ord("0")
        more = numbers >= 10
        indices, numbers = indices[more], numbers[more] // 10
    return letters.tobytes().decode("ascii")
