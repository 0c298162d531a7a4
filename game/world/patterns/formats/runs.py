"""Run-length text to cells and back, a chunk at a time so that memory stays in proportion."""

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

FARTHEST_IN_FILE = 10**18
GOLLY_LARGEST = 2**31 - 1  # Golly reads coordinates and counts into 32-bit integers, with no check.
MOST_CELLS = MAX_SIDE**2
MOST_BLOCKS = 4_500_000  # a little more than the largest grid has
LONGEST_RUN = 10_000_000
LINE_LENGTH = 70

_LETTERS_AT_ONCE = 1 << 16
_BLOCKS_AT_ONCE = 1 << 12
_SEGMENTS_AT_ONCE = 1 << 18
_BLOCKS_BETWEEN_MERGES = 1 << 19
_POWERS_OF_TEN = 10 ** np.arange(19, dtype=np.int64)
_LOW_BITS = np.array([(1 << n) - 1 for n in range(9)], np.uint64)
_LINE = re.compile(rf".{{0,{LINE_LENGTH - 1}}}[bo.A-X$!]")
_DIGITS = b"0123456789"
_TOO_FAR = f"The pattern reaches more than {FARTHEST_IN_FILE:,} squares from its corner."
_TOO_LONG = f"The pattern has a run of more than {LONGEST_RUN:,} live squares."
_USE_MACROCELL = " A macrocell file (.mc) can hold it."
_TOO_MANY_DIGITS = "The pattern has a count of more than 18 digits."

Letters = NDArray[np.uint8]
Runs = tuple[Coordinates, Coordinates, Coordinates]  # the x, y and length of each row of live cells


def decode(chunks: Iterable[bytes]) -> CellSet:
    """The cells of text that holds only digits, b, o and $. Its top left is (0, 0)."""
    return CellSet(assemble(live_runs(chunks)))


class Assembly:
    """Gathers runs in any order, and refuses them as soon as they pass a limit."""

    def __init__(self) -> None:
        self._merged: list[Blocks] = []
        self._fresh: list[Blocks] = []
        self._population = self._fresh_blocks = 0
        self.merged_blocks = 0  # some may be counted twice

    def add(self, batch: Runs) -> None:
        xs, ys, lengths = batch
        if lengths.max(initial=0) > LONGEST_RUN:
            raise LifeglowError(_TOO_LONG)
        self._population += int(lengths.sum())
        _check_counts(self._population, 0)
        for part in _as_blocks(xs, ys, lengths):
            self._fresh.append(part)
            self._fresh_blocks += len(part.bits)
            if self._fresh_blocks > _BLOCKS_BETWEEN_MERGES:
                self._merge()

    def finished(self) -> Blocks:
        parts, self._merged, self._fresh = self._merged + self._fresh, [], []
        cells = parts[0] if len(parts) == 1 else Blocks.joined(parts)
        _check_counts(self._population, len(cells.bits))
        return cells

    def _merge(self) -> None:
        self._merged.append(Blocks.joined(self._fresh))
        self._fresh, self._fresh_blocks = [], 0
        if sum(len(each.bits) for each in self._merged) > MOST_BLOCKS:
            self._merged = [self.finished()]
        self.merged_blocks = sum(len(each.bits) for each in self._merged)


def assemble(batches: Iterable[Runs]) -> Blocks:
    assembly = Assembly()
    for batch in batches:
        assembly.add(batch)
    return assembly.finished()


def readable_blocks(cells: CellSet) -> Blocks:
    """The cells written out, unless a file of them would be past the limits of reading."""
    _check_counts(cells.population, 0, _USE_MACROCELL)
    check_distance(cells.bounds)
    blocks = cells.as_blocks()
    _check_counts(0, len(blocks.bits), _USE_MACROCELL)
    return blocks


def check_distance(box: Box | None) -> None:
    if largest_number(box) >= FARTHEST_IN_FILE:
        raise LifeglowError(f"The pattern lies too far out for counts of 18 digits.{_USE_MACROCELL}")


def check_golly_reads(box: Box | None) -> None:
    if largest_number(box) > GOLLY_LARGEST:
        raise LifeglowError(
            f"The pattern needs numbers over {GOLLY_LARGEST:,}, which Golly would misread.{_USE_MACROCELL}"
        )


def largest_number(box: Box | None) -> int:
    """The largest coordinate or count that a file of the box can need."""
    return max(-box.x, -box.y, box.right, box.bottom, box.width, box.height) if box else 0


def _check_counts(population: int, blocks: int, advice: str = "") -> None:
    if population > MOST_CELLS:
        raise LifeglowError(f"The pattern has more than {MOST_CELLS:,} live squares.{advice}")
    if blocks > MOST_BLOCKS:
        raise LifeglowError(f"The pattern is spread over more than {MOST_BLOCKS:,} patches of 8x8.{advice}")


def _whole_runs(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The text cut afresh, into chunks of a good size that end with a tag."""
    held = bytearray()
    for chunk in chunks:
        held += chunk
        if len(held) >= _LETTERS_AT_ONCE:
            whole = bytes(held.rstrip(_DIGITS))
            if not whole:
                raise LifeglowError(_TOO_MANY_DIGITS)
            del held[: len(whole)]
            yield whole
    if rest := bytes(held.rstrip(_DIGITS)):
        yield rest


def live_runs(chunks: Iterable[bytes]) -> Iterator[Runs]:
    x = y = 0
    for text in _whole_runs(chunks):
        tags, counts = _tokens(np.frombuffer(text, np.uint8))
        if max(x, y) + counts.sum(dtype=np.float64) > 4 * FARTHEST_IN_FILE:  # the sums below would overflow
            raise LifeglowError(_TOO_FAR)
        row_ends, live = np.flatnonzero(tags == ord("$")), np.flatnonzero(tags == ord("o"))
        after = np.cumsum(counts)
        row_starts = np.concatenate([[-x], after[row_ends]])
        row_ys = np.cumsum(np.concatenate([[y], counts[row_ends]]))
        runs_in_row = np.diff(np.searchsorted(live, row_ends), prepend=0, append=len(live))
        lengths = counts[live]
        xs = after[live] - lengths - np.repeat(row_starts, runs_in_row)
        x, y = int(after[-1] - row_starts[-1]), int(row_ys[-1])
        if max(x, y, xs.max(initial=0)) > FARTHEST_IN_FILE:
            raise LifeglowError(_TOO_FAR)
        yield xs, np.repeat(row_ys, runs_in_row), lengths


def _tokens(letters: Letters) -> tuple[Letters, Coordinates]:
    """Each tag, and the count before it. The letters end with a tag."""
    digits = letters - np.uint8(ord("0"))
    places = np.flatnonzero(digits > 9)
    counts = np.zeros(len(places), np.int64)
    # Index -1 is the closing tag, so a count at the very start ends there.
    unfinished = np.flatnonzero(digits[places - 1] <= 9)
    for power, weight in enumerate(_POWERS_OF_TEN[:-1], 1):
        at = places[unfinished] - power
        counts[unfinished] += digits[at] * weight
        unfinished = unfinished[digits[at - 1] <= 9]
        if not len(unfinished):
            return letters[places], np.maximum(counts, 1)  # Golly too reads a count of 0 as 1
    raise LifeglowError(_TOO_MANY_DIGITS)


def _as_blocks(xs: Coordinates, ys: Coordinates, lengths: Coordinates) -> Iterator[Blocks]:
    """Cut the runs into segments, one for each block that a run crosses."""
    segments = ((xs & 7) + lengths + 7) >> 3
    before = np.cumsum(segments) - segments
    cuts = np.flatnonzero(np.diff(before // _SEGMENTS_AT_ONCE, prepend=-1)).tolist()
    for first, last in pairwise([*cuts, len(xs)]):
        run = np.repeat(np.arange(first, last), segments[first:last])
        x, y = xs[run], ys[run]
        columns = (x >> 3) + np.arange(len(run)) + before[first] - before[run]
        left = x - columns * 8
        row_bits = _LOW_BITS[np.minimum(left + lengths[run], 8)] ^ _LOW_BITS[np.maximum(left, 0)]
        yield Blocks.from_blocks(columns, y >> 3, row_bits << ((y & 7) * 8).astype(np.uint64))


def encode(cells: Blocks, box: Box) -> list[str]:
    """Run-length text for cells in a box, closed by "!", in paragraphs that line breaks should join."""

    def texts() -> Iterator[str]:
        last_y = box.y
        for found in map(_runs_of, bands(cells)):
            counts = np.stack(counts_of(found, box.x, last_y), axis=1).ravel()
            used = np.flatnonzero(counts > 0)
            yield spelt(np.frombuffer(b"$bo", np.uint8)[used % 3], counts[used])
            last_y = int(found[1][-1])

    return wrapped(texts())


def counts_of(found: Runs, left: int, last_y: int) -> Runs:
    """For each run in reading order: the rows down to it, the gap before it, and its length."""
    xs, ys, lengths = found
    if lengths.max() > LONGEST_RUN:
        raise LifeglowError(_TOO_LONG)
    rows_down = np.diff(ys, prepend=last_y)
    return (
        rows_down,
        xs - np.where(rows_down > 0, left, np.concatenate([[left], (xs + lengths)[:-1]])),
        lengths,
    )


def wrapped(texts: Iterable[str]) -> list[str]:
    """As lines, closed by "!", in paragraphs."""
    paragraphs, unfinished = [], ""
    for text in texts:
        *lines, unfinished = _LINE.findall(unfinished + text)
        paragraphs += ["\n".join(lines)] if lines else []
    return paragraphs + _LINE.findall(unfinished + "!")


def min_encoded_length(cells: CellSet) -> int:
    """Its text is at least this long: a run of live squares has two ends, and takes a letter."""
    bits = readable_blocks(cells).bits
    return int(np.bitwise_count((bits ^ bits >> np.uint64(1)) & np.uint64(0x7F7F_7F7F_7F7F_7F7F)).sum()) // 2


def bands(cells: Blocks) -> Iterator[Blocks]:
    """The cells in slices of whole rows of blocks."""
    cuts = sorted(set(np.searchsorted(cells.rows, cells.rows[::_BLOCKS_AT_ONCE]).tolist()))
    for first, last in pairwise([*cuts, len(cells.rows)]):
        yield Blocks(cells.columns[first:last], cells.rows[first:last], cells.bits[first:last])


def _runs_of(cells: Blocks) -> Runs:
    """The runs of live cells in reading order."""
    octets = cells.bits.view(np.uint8)
    used = np.flatnonzero(octets)
    octet_ys = cells.rows[used >> 3] * 8 + (used & 7)
    order = np.argsort(octet_ys, kind="stable")
    used, octet_ys = used[order], octet_ys[order]
    found = np.flatnonzero(np.unpackbits(octets[used], bitorder="little").view(bool))
    xs, ys = (cells.columns[used >> 3] * 8)[found >> 3] + (found & 7), octet_ys[found >> 3]
    starts = np.flatnonzero(np.concatenate([[True], (np.diff(xs) != 1) | (np.diff(ys) != 0)]))
    return xs[starts], ys[starts], np.diff(starts, append=len(xs))


def spelt(tags: Letters, counts: Coordinates) -> str:
    counted = np.flatnonzero(counts > 1)
    numbers = counts[counted]
    widths = np.ones(len(tags), np.int64)
    widths[counted] += np.searchsorted(_POWERS_OF_TEN, numbers, side="right")
    places = np.cumsum(widths) - 1
    letters = np.empty(places[-1] + 1, np.uint8)
    letters[places] = tags
    places = places[counted]
    while len(places):
        places = places - 1
        letters[places] = numbers % 10 + ord("0")
        more = numbers >= 10
        places, numbers = places[more], numbers[more] // 10
    return letters.tobytes().decode("ascii")
