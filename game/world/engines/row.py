"""The engine for one-dimensional rules: a row of cells, with its earlier generations above it.

A row is one Python integer, whose bit i is the cell in column i, so a generation is a few operations.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from itertools import islice
from operator import or_
from time import perf_counter

import numpy as np

from ...base.errors import LifeglowError
from ...base.geometry import Bitmap, Box, reframed
from ...base.grid import MAX_SIDE, PLANE, Edge, Grid
from ..cells.blocks import NO_BLOCKS, Blocks, align_to_blocks
from ..cells.cell_set import NO_CELLS, CellSet
from ..cells.density import Shades, cells_under
from ..patterns.snapshot import Snapshot
from ..rules.rule import Rule
from .byte_grid import bands, clipped
from .cycles import CYCLE_CHECK_INTERVAL, CycleFinder
from .world import World

# These are all the functions of a cell and its right neighbour, in the order of their truth tables.
_GATES: tuple[Callable[[int, int], int], ...] = (
    lambda _centre, _right: 0,
    lambda centre, right: ~(centre | right),
    lambda centre, right: ~centre & right,
    lambda centre, _right: ~centre,
    lambda centre, right: centre & ~right,
    lambda _centre, right: ~right,
    lambda centre, right: centre ^ right,
    lambda centre, right: ~(centre & right),
    lambda centre, right: centre & right,
    lambda centre, right: ~(centre ^ right),
    lambda _centre, right: right,
    lambda centre, right: ~centre | right,
    lambda centre, _right: centre,
    lambda centre, right: centre | ~right,
    lambda centre, right: centre | right,
    lambda _centre, _right: -1,
)


def _truth_table(rule: Rule) -> int:
    """Return the rule's number, whose bit 4·left + 2·centre + right tells whether such a cell lives."""
    cases = np.unpackbits(np.arange(8, dtype=np.uint8)[:, None], axis=1)[:, -3:]
    return int(np.packbits(rule.next(np.pad(cases, ((1, 1), (0, 0)))), bitorder="little")[0])


class RowWorld:
    """The newest row is the bottom one, and a step scrolls the rest up. On the plane, it works in `area`."""

    def __init__(
        self,
        rule: Rule,
        grid: Grid,
        cells: CellSet = NO_CELLS,
        generation: int = 0,
        area: Box | None = None,
    ) -> None:
        self.rule, self.grid, self.generation = rule, grid, generation
        self._box = area or Box.centred(grid.width, grid.height)
        self._rows = deque([0] * self._box.height, self._box.height)
        self._cycles, self._table = CycleFinder(self._box.height), _truth_table(rule)
        if cells.bounds is not None and (box := cells.bounds.overlap(self._box)):
            for band in bands(box):
                self.write(band.x, band.y, cells.read(band))

    @property
    def population(self) -> int:
        """Only the newest row is counted."""
        return self._rows[-1].bit_count()

    def bounds(self) -> Box | None:
        used = [y for y, row in enumerate(self._rows) if row]
        if not used:
            return None
        columns = reduce(or_, self._rows)
        first, last = (columns & -columns).bit_length() - 1, columns.bit_length() - 1
        return Box.spanning((first, used[0]), (last, used[-1])).moved(self._box.x, self._box.y)

    def step(self, generations: int = 1, deadline: float | None = None) -> None:
        without_left, with_left = self._table & 15, self._table >> 4
        plain, changed_by_left = _GATES[without_left], _GATES[without_left ^ with_left]
        last, row_mask = self._box.width - 1, (1 << self._box.width) - 1
        wraps = self.grid.edge is Edge.WRAPS
        row, append_row = self._rows[-1], self._rows.append
        goal = self.generation + generations
        while self.generation < goal:
            steps = min(CYCLE_CHECK_INTERVAL - self.generation % CYCLE_CHECK_INTERVAL, goal - self.generation)
            for _ in range(steps):
                left, right = row << 1, row >> 1
                if wraps:
                    left, right = left | row >> last, right | (row & 1) << last
                row = (plain(row, right) ^ left & changed_by_left(row, right)) & row_mask
                append_row(row)
            self.generation += steps
            self.generation += self._cycles.skippable_generations(
                lambda: self._rows[-1], self.generation, goal
            )
            if deadline is not None and perf_counter() >= deadline:
                break

    def read(self, box: Box) -> Bitmap:
        part = box.overlap(self._box)
        if part is None:
            return np.zeros((box.height, box.width), np.uint8)
        bitmap = np.unpackbits(self._packed(part, part), axis=1, count=part.width, bitorder="little")
        return reframed(bitmap, part, box)

    def read_zoomed_out(self, box: Box, level: int) -> Shades:
        part = cells_under(box, level).overlap(self._box)
        return (self._blocks(part) if part else NO_BLOCKS).read_zoomed_out(box, level)

    def write(self, x: int, y: int, bitmap: Bitmap) -> None:
        if (part := clipped(bitmap, x, y, self._box)) is None:
            return
        source, rows, columns = part
        self._cycles.reset()
        kept = ~((1 << source.shape[1]) - 1 << columns.start)
        packed = np.packbits(source, axis=1, bitorder="little")
        for index, octets in enumerate(packed, rows.start):
            written = int.from_bytes(octets.tobytes(), "little") << columns.start
            self._rows[index] = self._rows[index] & kept | written

    def cells(self) -> CellSet:
        return CellSet(self._blocks(self._box))

    def _blocks(self, part: Box) -> Blocks:
        """Return the cells in a part of the grid."""
        frame = align_to_blocks(part)
        octets = np.zeros((frame.height, frame.width // 8), np.uint8)
        octets[part.slices_in(frame)[0]] = self._packed(part, frame)
        return Blocks.from_packed_rows(octets, frame)

    def _packed(self, part: Box, frame: Box) -> Bitmap:
        """Return the rows of a part of the grid, eight cells to a byte, across the frame's width."""
        rows, columns = part.slices_in(self._box)
        mask, size = (1 << part.width) - 1, -(-frame.width // 8)
        data = b"".join(
            ((row >> columns.start & mask) << part.x - frame.x).to_bytes(size, "little")
            for row in islice(self._rows, rows.start, rows.stop)
        )
        return np.frombuffer(data, np.uint8).reshape(part.height, size)


MAX_ROW_WIDTH = 250_000
MAX_HISTORY_CELLS = MAX_SIDE**2


def run_endless_row(
    start: Snapshot, generations: int, advance: Callable[[World, int], None], warn: Callable[[str], None]
) -> Snapshot:
    """Run a one-dimensional rule on the plane, where the history grows downward as it does in Golly.

    `advance` steps a world that is so wide that the cells never meet its edges.
    """
    rule = start.rule
    if rule.fills_empty_space:
        raise LifeglowError(
            f"{rule} brings empty squares to life, so it would fill an endless row. "
            "Give it a ring, such as --grid 64x36."
        )
    bounds = start.cells.bounds
    if bounds is None:
        return replace(start, generation=start.generation + generations)
    width, bottom = bounds.width + 2 * generations, start.newest_row + 1
    if width > MAX_ROW_WIDTH:
        raise LifeglowError(
            f"The row could grow to {width:,} squares, and the limit is {MAX_ROW_WIDTH:,}. "
            "Run fewer generations, or give it a ring, such as --grid 1000x500."
        )
    whole_height = bottom - bounds.y + generations
    height = min(whole_height, MAX_HISTORY_CELLS // max(width, 256))
    area = Box(bounds.x - generations, bottom - height, width, height)
    world = RowWorld(rule, PLANE, start.cells, start.generation, area)
    advance(world, generations)
    cells = world.cells()
    if height < whole_height:
        warn(f"The history is too large to keep whole. Only its newest {height:,} rows were kept.")
    empty_rows = bottom - cells.bounds.bottom if cells.bounds else 0
    cells = cells.moved(0, generations)
    return replace(start, cells=cells, generation=world.generation, empty_rows_below=empty_rows)
