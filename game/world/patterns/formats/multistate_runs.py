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
# Patches of 8×8, counted once for the places and again for each bit of the states. Four states fill any grid.
MOST_LAYERED_BLOCKS = 3 * runs.MOST_BLOCKS

_COUNTED_TWICE = 1_000_000  # room for the patches that two batches of runs share
_PAIR = re.compile(r"[p-y]\s*+[A-X]")
_ONE_SPELLING = bytes.maketrans(b"bo", b".A")
_AS_TWO_STATES = bytes.maketrans(b"." + bytes(range(65, 89)), b"b" + b"o" * 24)
# By state. 0 stands for no prefix.
_FIRST_LETTERS, _LAST_LETTERS = np.array([list(each.rjust(2, "\0").encode()) for each in LETTERS], np.uint8).T


def decode_states(text: str, spans: list[tuple[int, int]], count: int) -> CellSet:
    """The cells in those stretches of the text, under a rule with so many states."""
    for first, last in spans:
        _check_letters(text, first, last, count)
    parts = (chunk for span in spans for _, chunk in chunks(text, *span))
    return decode_checked(translate_to_ascii(part, _ONE_SPELLING, SPACES + b"\n") for part in parts)


def decode_checked(parts: Iterable[bytes]) -> CellSet:
    """The cells of text that holds only digits, $ and `LETTERS`."""
    waiting = bytearray()  # the state of each run that has been spelt for two states, and not yet placed
    places = runs.Assembly()
    planes: list[runs.Assembly] = []
    for xs, ys, lengths in runs.live_runs(_two_states(parts, waiting)):
        less_one = np.frombuffer(bytes(waiting[: len(xs)]), np.uint8) - np.uint8(1)
        del waiting[: len(xs)]
        places.add((xs, ys, lengths))
        planes += [runs.Assembly() for _ in range(int(less_one.max(initial=0)).bit_length() - len(planes))]
        for bit, plane in enumerate(planes):
            chosen = np.flatnonzero(less_one & 1 << bit)
            plane.add((xs[chosen], ys[chosen], lengths[chosen]))
            _check_layers(sum(each.merged_blocks for each in (places, *planes)) - _COUNTED_TWICE)
    cells = CellSet(places.finished()).with_planes(CellSet(plane.finished()) for plane in planes)
    _check_layers(_blocks_in(_layers(cells)))
    return cells


def encode_states(cells: CellSet, box: Box) -> list[str]:
    """As `runs.encode`."""
    places, *planes = layers = _layers(cells)
    _check_layers(_blocks_in(layers), " A macrocell file (.mc) may hold it.")

    def texts() -> Iterator[str]:
        last_y = box.y
        for band in runs.bands(places):
            part = CellSet(band, tuple(CellSet(_in_rows_of(band, plane)) for plane in planes))
            found, states = _runs_of(part)
            yield _spelt(found, states, box.x, last_y)
            last_y = int(found[1][-1])

    return runs.wrapped(texts())


def _layers(cells: CellSet) -> list[Blocks]:
    return [each.as_blocks() for each in (cells, *cells.planes)]


def _blocks_in(layers: list[Blocks]) -> int:
    return sum(len(each.bits) for each in layers)


def _check_layers(blocks: int, advice: str = "") -> None:
    if blocks > MOST_LAYERED_BLOCKS:
        raise LifeglowError(f"The pattern has too many states over too many patches of 8x8.{advice}")


def _in_rows_of(band: Blocks, plane: Blocks) -> Blocks:
    rows = slice(*np.searchsorted(plane.rows, [band.rows[0], band.rows[-1] + 1]))
    return Blocks(plane.columns[rows], plane.rows[rows], plane.bits[rows])


def _runs_of(cells: CellSet) -> tuple[runs.Runs, Bitmap]:
    """In reading order, with the state of each."""
    xs, ys, states = cells.coordinates()
    order = np.argsort(ys, kind="stable")
    xs, ys, states = xs[order], ys[order], states[order]
    breaks = (np.diff(xs) != 1) | (np.diff(ys) != 0) | (states[1:] != states[:-1])
    starts = np.flatnonzero(np.concatenate([[True], breaks]))
    return (xs[starts], ys[starts], np.diff(starts, append=len(xs))), states[starts]


def _spelt(found: runs.Runs, states: Bitmap, left: int, last_y: int) -> str:
    """A prefix is spelt as a tag of its own, which carries the run's count."""
    rows_down, gaps, lengths = runs.counts_of(found, left, last_y)
    prefixes = _FIRST_LETTERS[states]
    is_pair = prefixes != 0
    counts = np.stack([rows_down, gaps, lengths * is_pair, np.where(is_pair, 1, lengths)], axis=1).ravel()
    tags = np.empty((len(states), 4), np.uint8)
    tags[:, :2], tags[:, 2], tags[:, 3] = list(b"$."), prefixes, _LAST_LETTERS[states]
    used = np.flatnonzero(counts > 0)
    return runs.spelt(tags.ravel()[used], counts[used])


@lru_cache(maxsize=8)
def _sound_text(count: int) -> re.Pattern[str]:
    by_prefix: dict[str, str] = {}
    for letters in LETTERS[1:count]:
        by_prefix[letters[:-1]] = by_prefix.get(letters[:-1], "") + letters[-1]
    whole = "".join(prefix for prefix, ends in by_prefix.items() if len(ends) == 24)
    last, ends = by_prefix.popitem() if count > 25 else ("", "")
    pairs = (rf"|[{whole}]\s*+[A-X]" if whole else "") + (rf"|{last}\s*+[{ends}]" if last else "")
    return re.compile(rf"(?:[0-9\s$.bo{by_prefix['']}]++{pairs})*+")


def _check_letters(text: str, first: int, last: int, count: int) -> None:
    fine = _sound_text(count).match(text, first, last)
    if fine and (at := fine.end()) < last:
        stray = pair[0] if (pair := _PAIR.match(text, at)) else text[at]
        cause = f"{quoted(stray)} is not one of this rule’s {count} states, from . to {LETTERS[count - 1]}."
        raise error_at(text, at, cause)


def _two_states(parts: Iterable[bytes], states: bytearray) -> Iterator[bytes]:
    """With b and o for letters. The state of each o is added to `states`."""
    before = b"."  # a prefix may end the part before its letter's
    for part in filter(None, parts):
        letters = np.frombuffer(before + part, np.uint8)
        live = np.flatnonzero((letters[1:] >= ord("A")) & (letters[1:] <= ord("X")))
        rounds = np.maximum(letters[live], ord("o")) - np.uint8(ord("o"))
        states.extend((letters[live + 1] - np.uint8(ord("@")) + rounds * np.uint8(24)).tobytes())
        before = part[-1:]
        yield part.translate(_AS_TWO_STATES, _PREFIXES.encode())
