"""The engine for a bounded grid under a two-state rule of range 1. `stacked.py` explains its layout.

It starts on the block table, and changes to the rule's circuit at its first long step.
"""

from time import perf_counter

import numpy as np

from ....base.geometry import Bitmap, Box, Coordinates, Words
from ....base.grid import Edge, Grid
from ...cells.cell_set import NO_CELLS, CellSet
from ...cells.density import Shades
from ...rules.rule import Rule
from ..byte_grid import clipped
from ..cycles import CycleFinder
from ..kernel import Call, run_calls, word
from . import stacked

# A step must compute this many words, over all its generations, to repay the search for a circuit.
_MIN_WORDS_FOR_CIRCUIT = 200_000
_MIN_WORDS = 2000  # A smaller grid takes as long as one of this size.


class BoundedWorld:
    """A grid of stacked words. Its rule must have a truth table."""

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
            on_grid = cells if self._box.covers(cells.bounds) else cells.inside(self._box)
            stacked.fill(self._inner, self._box, on_grid)

    @property
    def _inner(self) -> Words:
        return self._words[1:-1, 1:-1]

    @property
    def population(self) -> int:
        return int(np.bitwise_count(self._inner).sum())

    def bounds(self) -> Box | None:
        box = stacked.bounds(self._inner)
        return box and box.moved(self._box.x, self._box.y)

    def step(self, generations: int = 1, deadline: float | None = None) -> None:
        if not self._has_circuit:
            self._choose_plans(generations)
        goal = self.generation + generations
        while self.generation < goal:
            run_calls(self._plans[0])
            self._plans.reverse()
            self._words, self._spare = self._spare, self._words
            self.generation += 1
            self.generation += self._cycles.skippable_generations(self.state, self.generation, goal)
            if deadline is not None and perf_counter() >= deadline:
                break
        if self.grid.height % 64:
            np.bitwise_and(self._words[1:-1], self._used_bits, out=self._words[1:-1])

    def read(self, box: Box) -> Bitmap:
        return stacked.read(self._inner, self._box, box)

    def read_zoomed_out(self, box: Box, level: int) -> Shades:
        if not level:
            return self.read(box) * np.uint8(255)
        return stacked.read_zoomed_out(self._inner, self._box, box, level)

    def write(self, x: int, y: int, bitmap: Bitmap) -> None:
        if (part := clipped(bitmap, x, y, self._box)) is None:
            return
        source, rows, columns = part
        self._cycles.reset()
        stacked.write(self._inner, rows, columns, source)

    def cells(self) -> CellSet:
        return CellSet(stacked.to_blocks(self._inner, self._box))

    def state(self) -> bytes:
        """Return bytes that are equal exactly when the cells are. This is far quicker than `cells`."""
        return (self._inner & self._used_bits).tobytes()

    def _choose_plans(self, generations: int) -> None:
        """Plan both directions between the two buffers. Search for a circuit only if the step is long."""
        table, circuit = self.rule.truth_table, self.rule.prebuilt_circuit
        assert table is not None
        if circuit is None and generations * max(self._words.size, _MIN_WORDS) >= _MIN_WORDS_FOR_CIRCUIT:
            circuit = self.rule.circuit
        self._has_circuit = circuit is not None
        if self._has_circuit or not self._plans:
            planner = stacked.choose_planner(table, circuit, self._words.shape)
            words, spare = self._words, self._spare
            self._plans = [self._plan(planner, words, spare), self._plan(planner, spare, words)]

    def _plan(self, planner: stacked.Planner, source: Words, target: Words) -> list[Call]:
        return _plan_halo(source, self.grid) + stacked.plan_generation(planner, source, target)


def _plan_halo(words: Words, grid: Grid) -> list[Call]:
    """Return the calls that fill the halo with the neighbours beyond each strip and each edge of the grid.

    `words` is one contiguous layer of bits, a word larger than the grid on every side.
    """
    wraps, has_unusual_edges = grid.edge is Edge.WRAPS, not grid.has_plain_edges
    sides, depth = words[1:-1, :: grid.width + 1], len(words) - 2
    calls: list[Call] = [(sides.fill, (0,))]
    if wraps:
        calls = [(np.copyto, (sides, words[1:-1, grid.width : 0 : 1 - grid.width]))]
    elif has_unusual_edges:
        ys = np.arange(-(-grid.height // depth) * depth).reshape(-1, depth, 1)
        bits, calls = _gather(words, grid, np.array([-1, grid.width]), ys, ys // depth)
        calls.append((np.bitwise_or.reduce, (bits, 0, None, sides)))
    calls += stacked.plan_strip_halo(words)

    # The grid may end inside a strip. Whatever is born past its last row is overwritten or ignored.
    strip, row = divmod(grid.height - 1, depth)
    last_row, row_past_last = words[row + 1], words[row + 2]
    if grid.height % 64:
        calls.append((np.bitwise_and, (row_past_last, ~word(1 << strip), row_past_last)))
    if wraps:
        calls += _copy_bit(last_row, strip, words[0], 0) + _copy_bit(words[1], 0, row_past_last, strip)
    elif has_unusual_edges:
        xs, ys = np.arange(-1, grid.width + 1), np.array([[-1], [grid.height]])
        bits, gathering = _gather(words, grid, xs, ys, np.array([[0], [strip]]))
        ends = zip((words[0], row_past_last), bits, strict=True)
        calls += [*gathering, *((np.bitwise_or, (end, row_bits, end)) for end, row_bits in ends)]
    return calls


def _gather(
    words: Words, grid: Grid, xs: Coordinates, ys: Coordinates, to_bit: Coordinates
) -> tuple[Words, list[Call]]:
    """Return a word for each position, and calls that put that position's cell in bit `to_bit` of it.

    The positions are measured from the grid's top left corner.
    """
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
    """Return calls that copy one bit of each source word to a clear bit of the target word."""
    moved = np.zeros_like(source)
    shift = np.left_shift if target_bit > source_bit else np.right_shift
    distance = abs(target_bit - source_bit)
    calls: list[Call] = [(shift, (source, word(distance), moved))]
    if distance < 63:
        calls.append((np.bitwise_and, (moved, word(1 << target_bit), moved)))
    return [*calls, (np.bitwise_or, (target, moved, target))]
