"""A bounded grid, 64 cells to a word.

The grid is cut into up to 64 horizontal strips, laid on top of each other: bit k of the word in row r is
the cell in row k·depth + r. All eight neighbours of a word's cells are then in the eight words round it,
and only the halo, one word wide, needs a shift.
"""

from time import perf_counter

import numpy as np

from ....base.geometry import Bitmap, Box, Coordinates, Words
from ....base.grid import Edge, Grid
from ...cells.cell_set import NO_CELLS, CellSet
from ...cells.density import Shades
from ...rules.rule import Rule
from ..block_table import BlockLookup, is_slower_than_table
from ..byte_grid import clipped
from ..cycles import CycleFinder
from ..kernel import Call, Kernel, run, word
from . import stacked

_WORDS_WORTH_A_SEARCH = 200_000  # summed over one step's generations
_FEWEST_WORDS = 2000  # a smaller grid takes as long as one of this size


class BoundedWorld:
    """For a rule that has a truth table."""

    def __init__(self, rule: Rule, grid: Grid, cells: CellSet = NO_CELLS, generation: int = 0) -> None:
        self.rule, self.grid, self.generation = rule, grid, generation
        self._box = Box.centred(grid.width, grid.height)
        self._depth = -(-grid.height // 64)
        self._words = np.zeros((self._depth + 2, grid.width + 2), np.uint64)
        self._spare = np.zeros_like(self._words)
        self._plans: list[list[Call]] = []
        self._has_circuit = False
        self._cycles = CycleFinder()
        strips_in_row = [len(range(row, grid.height, self._depth)) for row in range(self._depth)]
        self._used_bits = np.array([[(1 << strips) - 1] for strips in strips_in_row], np.uint64)
        if cells.bounds is not None:
            stacked.fill(
                self._inner, self._box, cells if self._box.covers(cells.bounds) else cells.inside(self._box)
            )

    @property
    def _inner(self) -> Words:
        return self._words[1:-1, 1:-1]

    @property
    def population(self) -> int:
        return int(np.bitwise_count(self._inner).sum())

    def bounds(self) -> Box | None:
        columns = np.flatnonzero(np.bitwise_or.reduce(self._inner, axis=0))
        if not len(columns):
            return None
        strips = np.arange(64, dtype=np.uint64)[:, None]
        rows = np.flatnonzero(np.bitwise_or.reduce(self._inner, axis=1) >> strips & np.uint64(1))
        box = Box.spanning((int(columns[0]), int(rows[0])), (int(columns[-1]), int(rows[-1])))
        return box.moved(self._box.x, self._box.y)

    def step(self, generations: int = 1, deadline: float | None = None) -> None:
        if not self._has_circuit:
            self._choose_plans(generations)
        goal = self.generation + generations
        while self.generation < goal:
            run(self._plans[0])
            self._plans.reverse()
            self._words, self._spare = self._spare, self._words
            self.generation += 1
            self.generation += self._cycles.skippable(self.state, self.generation, goal)
            if deadline is not None and perf_counter() >= deadline:
                break
        if self.grid.height % 64:
            np.bitwise_and(self._words[1:-1], self._used_bits, out=self._words[1:-1])

    def read(self, box: Box) -> Bitmap:
        return stacked.read(self._inner, self._box, box)

    def coarse(self, box: Box, level: int) -> Shades:
        return stacked.coarse(self._inner, self._box, box, level) if level else self.read(box) * np.uint8(255)

    def write(self, x: int, y: int, bitmap: Bitmap) -> None:
        if (part := clipped(bitmap, x, y, self._box)) is None:
            return
        source, rows, columns = part
        self._cycles.forget()
        stacked.write(self._inner, rows, columns, source)

    def cells(self) -> CellSet:
        return CellSet(stacked.gathered(self._inner, self._box))

    def state(self) -> bytes:
        """Equal just when the cells are, on one grid, and far quicker to get."""
        return (self._inner & self._used_bits).tobytes()

    def _choose_plans(self, generations: int) -> None:
        """A block table starts at once, so a circuit is sought only for a step long enough to gain."""
        table, circuit = self.rule.truth_table, self.rule.prebuilt_circuit
        assert table is not None
        if circuit is None and generations * max(self._words.size, _FEWEST_WORDS) >= _WORDS_WORTH_A_SEARCH:
            circuit = self.rule.circuit
        self._has_circuit = circuit is not None
        way: Kernel | BlockLookup
        if circuit and not is_slower_than_table(circuit):
            way = Kernel(circuit, self._words.size)
        elif self._plans:
            return
        else:
            way = BlockLookup(table, self._words.shape)
        self._plans = [self._plan(way, self._words, self._spare), self._plan(way, self._spare, self._words)]

    def _plan(self, way: Kernel | BlockLookup, source: Words, target: Words) -> list[Call]:
        if isinstance(way, BlockLookup):
            return plan_halo(source, self.grid) + way.plan(source, target)
        row, flat = source.shape[1], source.ravel()
        generation = way.plan(
            flat[: -2 * row], flat[row:-row], flat[2 * row :], target.ravel()[row + 1 : -row - 1]
        )
        return plan_halo(source, self.grid) + generation


def plan_halo(words: Words, grid: Grid) -> list[Call]:
    """For one plane of bits, contiguous and a word larger than the grid all round. Each plane has its own."""
    wraps, is_gathered = grid.edge is Edge.WRAPS, not grid.is_usual
    sides, depth = words[1:-1, :: grid.width + 1], len(words) - 2
    calls: list[Call] = [(sides.fill, (0,))]
    if wraps:
        calls = [(np.copyto, (sides, words[1:-1, grid.width : 0 : 1 - grid.width]))]
    elif is_gathered:
        ys = np.arange(-(-grid.height // depth) * depth).reshape(-1, depth, 1)
        bits, calls = _gather(words, grid, np.array([-1, grid.width]), ys, ys // depth)
        calls.append((np.bitwise_or.reduce, (bits, 0, None, sides)))
    calls += [
        (np.left_shift, (words[-2], word(1), words[0])),
        (np.right_shift, (words[1], word(1), words[-1])),
    ]

    # The grid may end inside a strip. Whatever is born past its last row is overwritten or ignored.
    strip, row = divmod(grid.height - 1, depth)
    last_row, row_past_last = words[row + 1], words[row + 2]
    if grid.height % 64:
        calls.append((np.bitwise_and, (row_past_last, ~word(1 << strip), row_past_last)))
    if wraps:
        calls += _copy_bit(last_row, strip, words[0], 0) + _copy_bit(words[1], 0, row_past_last, strip)
    elif is_gathered:
        xs, ys = np.arange(-1, grid.width + 1), np.array([[-1], [grid.height]])
        bits, gathering = _gather(words, grid, xs, ys, np.array([[0], [strip]]))
        ends = zip((words[0], row_past_last), bits, strict=True)
        calls += [*gathering, *((np.bitwise_or, (end, its_bits, end)) for end, its_bits in ends)]
    return calls


def _gather(
    words: Words, grid: Grid, xs: Coordinates, ys: Coordinates, to_bit: Coordinates
) -> tuple[Words, list[Call]]:
    """A word for each place, counted from the grid's corner, and calls that put its cell in one bit of it."""
    left, top = -(grid.width // 2), -(grid.height // 2)
    xs, ys = grid.wrap_coordinates(*np.broadcast_arrays(xs + left, ys + top))
    strips, rows = np.divmod(ys - top, len(words) - 2)
    bits = np.zeros(xs.shape, np.uint64)
    return bits, [
        (words.ravel().take, ((rows + 1) * words.shape[1] + xs - left + 1, None, bits, "clip")),
        (np.right_shift, (bits, strips.astype(np.uint64), bits)),
        (np.bitwise_and, (bits, word(1), bits)),
        (np.left_shift, (bits, np.broadcast_to(to_bit, xs.shape).astype(np.uint64), bits)),
    ]


def _copy_bit(source: Words, source_bit: int, target: Words, target_bit: int) -> list[Call]:
    """Calls that copy one bit of each word to a bit that is clear."""
    moved = np.zeros_like(source)
    shift = np.left_shift if target_bit > source_bit else np.right_shift
    distance = abs(target_bit - source_bit)
    calls: list[Call] = [(shift, (source, word(distance), moved))]
    if distance < 63:
        calls.append((np.bitwise_and, (moved, word(1 << target_bit), moved)))
    return [*calls, (np.bitwise_or, (target, moved, target))]
