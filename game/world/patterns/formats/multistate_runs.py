"""Run-length text with Golly's letters for many states: A to X, then pA to pX, and so on to yO."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np

from ....base.errors import LifeglowError, quoted
from ....base.geometry import Bitmap, Box
from ...cells.blocks import Blocks
from ...cells.cell_set import CellSet
from ...rules.rule import MAX_STATES
from . import runs
from .text import SPACES, chunks, error_at, translate_to_ascii

_PREFIXES = "pqrstuvwxy"
LETTERS = (".", *(prefix + chr(65 + n) for prefix in ("", *_PREFIXES) for n in range(24)))[:MAX_STATES]
# Blocks of 8×8 count once for being occupied and again for each bit plane. Four states can fill any grid.
MAX_LAYERED_BLOCKS = 3 * runs.MAX_BLOCKS

_SHARED_BLOCKS_ALLOWANCE = 1_000_000  # Two batches of runs may both count a block.
_PAIR = re.compile(r"[p-y]\s*+[A-X]")
_AS_STATE_LETTERS = bytes.maketrans(b"bo", b".A")
_AS_TWO_STATES = bytes.maketrans(b"." + bytes(range(65, 89)), b"b" + b"o" * 24)
# Both are indexed by state. A first letter of 0 means that there is no prefix.
_FIRST_LETTERS, _LAST_LETTERS = np.array([list(each.rjust(2, "\0").encode()) for each in LETTERS], np.uint8).T


def decode_states(text: str, spans: list[tuple[int, int]], state_count: int) -> CellSet:
    """Return the cells in those spans of the text, under a rule with so many states."""
    for first, last in spans:
        _check_letters(text, first, last, state_count)
    parts = (chunk for span in spans for _, chunk in chunks(text, *span))
    return decode_checked(translate_to_ascii(part, _AS_STATE_LETTERS, SPACES + b"\n") for part in parts)


def decode_checked(parts: Iterable[bytes]) -> CellSet:
    """Return the cells of text that holds only digits, $ and `LETTERS`."""
    pending_states = bytearray()  # It holds the state of each run that is read but not yet placed.
    occupied = runs.RunCollector()
    planes: list[runs.RunCollector] = []
    for xs, ys, lengths in runs.parse_live_runs(_as_two_states(parts, pending_states)):
        states_minus_one = np.frombuffer(bytes(pending_states[: len(xs)]), np.uint8) - np.uint8(1)
        del pending_states[: len(xs)]
        occupied.add((xs, ys, lengths))
        plane_count = int(states_minus_one.max(initial=0)).bit_length()
        planes += [runs.RunCollector() for _ in range(plane_count - len(planes))]
        for bit, plane in enumerate(planes):
            chosen = np.flatnonzero(states_minus_one & 1 << bit)
            plane.add((xs[chosen], ys[chosen], lengths[chosen]))
            _check_layers(sum(each.merged_blocks for each in (occupied, *planes)) - _SHARED_BLOCKS_ALLOWANCE)
    cells = CellSet(occupied.finish()).with_planes(CellSet(plane.finish()) for plane in planes)
    _check_layers(_blocks_in(_layers(cells)))
    return cells


def encode_states(cells: CellSet, box: Box) -> list[str]:
    """Do what `runs.encode` does, for cells in many states."""
    occupied, *planes = layers = _layers(cells)
    _check_layers(_blocks_in(layers), " A macrocell file (.mc) may hold it.")

    def texts() -> Iterator[str]:
        last_y = box.y
        for band in runs.bands(occupied):
            part = CellSet(band, tuple(CellSet(_in_rows_of(band, plane)) for plane in planes))
            batch, states = _runs_of(part)
            yield _format_runs(batch, states, box.x, last_y)
            last_y = int(batch[1][-1])

    return runs.wrap_lines(texts())


def _layers(cells: CellSet) -> list[Blocks]:
    return [each.as_blocks() for each in (cells, *cells.planes)]


def _blocks_in(layers: list[Blocks]) -> int:
    return sum(len(each.bits) for each in layers)


def _check_layers(blocks: int, advice: str = "") -> None:
    if blocks > MAX_LAYERED_BLOCKS:
        raise LifeglowError(f"The pattern has too many states over too many patches of 8x8.{advice}")


def _in_rows_of(band: Blocks, plane: Blocks) -> Blocks:
    rows = slice(*np.searchsorted(plane.rows, [band.rows[0], band.rows[-1] + 1]))
    return Blocks(plane.columns[rows], plane.rows[rows], plane.bits[rows])


def _runs_of(cells: CellSet) -> tuple[runs.Runs, Bitmap]:
    """Return the runs in reading order, and the state of each."""
    xs, ys, states = cells.coordinates()
    order = np.argsort(ys, kind="stable")
    xs, ys, states = xs[order], ys[order], states[order]
    breaks = (np.diff(xs) != 1) | (np.diff(ys) != 0) | (states[1:] != states[:-1])
    starts = np.flatnonzero(np.concatenate([[True], breaks]))
    return (xs[starts], ys[starts], np.diff(starts, append=len(xs))), states[starts]


def _format_runs(batch: runs.Runs, states: Bitmap, left: int, last_y: int) -> str:
    """Return the runs as text. A prefix is written as a tag of its own, which takes the run's count."""
    rows_down, gaps, lengths = runs.run_counts(batch, left, last_y)
    prefixes = _FIRST_LETTERS[states]
    is_pair = prefixes != 0
    counts = np.stack([rows_down, gaps, lengths * is_pair, np.where(is_pair, 1, lengths)], axis=1).ravel()
    tags = np.empty((len(states), 4), np.uint8)
    tags[:, :2], tags[:, 2], tags[:, 3] = list(b"$."), prefixes, _LAST_LETTERS[states]
    used = np.flatnonzero(counts > 0)
    return runs.format_runs(tags.ravel()[used], counts[used])


@lru_cache(maxsize=8)
def _valid_text_regex(state_count: int) -> re.Pattern[str]:
    by_prefix: dict[str, str] = {}
    for letters in LETTERS[1:state_count]:
        by_prefix[letters[:-1]] = by_prefix.get(letters[:-1], "") + letters[-1]
    whole = "".join(prefix for prefix, ends in by_prefix.items() if len(ends) == 24)
    last, ends = by_prefix.popitem() if state_count > 25 else ("", "")
    pairs = (rf"|[{whole}]\s*+[A-X]" if whole else "") + (rf"|{last}\s*+[{ends}]" if last else "")
    return re.compile(rf"(?:[0-9\s$.bo{by_prefix['']}]++{pairs})*+")


def _check_letters(text: str, first: int, last: int, state_count: int) -> None:
    valid = _valid_text_regex(state_count).match(text, first, last)
    if valid and (at := valid.end()) < last:
        stray = pair[0] if (pair := _PAIR.match(text, at)) else text[at]
        last_letter = LETTERS[state_count - 1]
        cause = f"{quoted(stray)} is not one of this rule’s {state_count} states, from . to {last_letter}."
        raise error_at(text, at, cause)


def _as_two_states(parts: Iterable[bytes], states: bytearray) -> Iterator[bytes]:
    """Yield the text with b and o for its letters, and add the state of each o to `states`."""
    before = b"."  # A prefix may end one part, and its letter start the next.
    for part in filter(None, parts):
        letters = np.frombuffer(before + part, np.uint8)
        live = np.flatnonzero((letters[1:] >= ord("A")) & (letters[1:] <= ord("X")))
        prefix_numbers = np.maximum(letters[live], ord("o")) - np.uint8(ord("o"))
        states.extend((letters[live + 1] - np.uint8(ord("@")) + prefix_numbers * np.uint8(24)).tobytes())
        before = part[-1:]
        yield part.translate(_AS_TWO_STATES, _PREFIXES.encode())
