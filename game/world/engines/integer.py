"""Steps a small pattern on the plane as one Python integer.

A numpy call takes as long as a gate on thousands of cells of an integer, so this beats tiles until the
pattern outgrows `_MAX_CELLS`.
"""

from collections.abc import Callable
from functools import lru_cache
from math import inf
from time import perf_counter

import numpy as np

from ...base.errors import OutOfRoomError
from ...base.geometry import Bitmap, Box, reframed
from ...base.grid import PLANE
from ..cells.cell_set import CellSet
from ..cells.density import Shades, pixels_over
from ..rules.abilities import check_plane_engine, plane_circuit
from ..rules.circuit import INPUTS, Op
from ..rules.rule import Rule
from . import byte_grid

_MAX_CELLS = 160 * 160
_MARGIN = 10  # A new frame leaves this many empty cells round the pattern.
_CHECK_INTERVAL = 32  # After this many generations, it looks at the clock and at whether it has settled.

_FORMULAS = {
    Op.AND: "wire{0} & wire{1}",
    Op.OR: "wire{0} | wire{1}",
    Op.XOR: "wire{0} ^ wire{1}",
    Op.NOT: "wire{0} ^ ones",
    Op.LEFT: "wire{0} << 1",
    Op.RIGHT: "wire{0} >> 1",
}
_SOURCE = """
def stepper(row_bits, ones, mask):
    def step(cells):
        wire0, wire1, wire2 = cells << row_bits, cells, cells >> row_bits
        {gates}
        return wire{last} & mask
    return step
"""

IntegerStep = Callable[[int], int]


def integer_stepper(rule: Rule, row_bits: int, ones: int = -1, mask: int = -1) -> IntegerStep:
    """Return a function that steps a board whose cell (x, y) is bit `y * row_bits + x` of an integer.

    A NOT gate flips the bits in `ones`, and the result is cut to `mask`. Positive values are quicker.
    """
    return _stepper_factory(rule)(row_bits, ones, mask)


@lru_cache(maxsize=64)
def _stepper_factory(rule: Rule) -> Callable[[int, int, int], IntegerStep]:
    """Write the rule's circuit as Python, which runs twice as fast as a loop over its gates."""
    gates = dict(enumerate(plane_circuit(rule), len(INPUTS)))
    statements = (f"wire{wire} = {_FORMULAS[op].format(a, b)}" for wire, (op, a, b) in gates.items())
    names: dict[str, Callable[[int, int, int], IntegerStep]] = {}
    exec(_SOURCE.format(gates="; ".join(statements), last=max(gates)), names)
    return names["stepper"]


class IntegerWorld:
    """Its integer holds the rows of a frame, which is chosen again whenever a cell nears its edge.

    It raises `OutOfRoomError`, and stays whole, if the pattern would become too large.
    """

    grid = PLANE

    def __init__(self, rule: Rule, cells: CellSet, generation: int = 0) -> None:
        check_plane_engine(rule)
        self.rule, self.generation = rule, generation
        frame = _frame_round(cells.bounds)
        self._load(cells.read(frame), frame)

    @property
    def population(self) -> int:
        return self._bits.bit_count()

    def bounds(self) -> Box | None:
        if not (bits := self._bits):
            return None
        x, y, width, rows = self._frame
        top, bottom = _lowest_bit(bits) // width, (bits.bit_length() - 1) // width
        while rows > 1:  # This lays all the rows on top of each other.
            rows = (rows + 1) // 2
            bits = bits >> rows * width | bits & (1 << rows * width) - 1
        left = _lowest_bit(bits)
        return Box(x + left, y + top, bits.bit_length() - left, bottom + 1 - top)

    def step(self, generations: int = 1, deadline: float | None = None) -> None:
        goal, deadline = self.generation + generations, inf if deadline is None else deadline
        while self.generation < goal:
            if self._bits & self._edge:
                frame = _frame_round(self.bounds())
                self._load(self.read(frame), frame)
            self._step_in_frame(goal)
            if perf_counter() >= deadline:
                break

    def read(self, box: Box) -> Bitmap:
        return reframed(self._bitmap(), self._frame, box)

    def read_zoomed_out(self, box: Box, level: int) -> Shades:
        if level <= 3:  # Larger pixels are quicker to count by blocks.
            return byte_grid.read_zoomed_out(self.read, self._frame, box, level)
        pixels = pixels_over(self._frame, level)
        return reframed(self.cells().read_zoomed_out(pixels, level), pixels, box)

    def write(self, x: int, y: int, bitmap: Bitmap) -> None:
        box = Box(x, y, bitmap.shape[1], bitmap.shape[0])
        if box.area:
            frame = _frame_round(box.union(self.bounds() or box))
            states = self.read(frame)
            states[box.slices_in(frame)] = bitmap
            self._load(states, frame)

    def cells(self) -> CellSet:
        return CellSet.from_bitmap(self._bitmap(), self._frame.x, self._frame.y)

    def _load(self, bitmap: Bitmap, frame: Box) -> None:
        self._bits = int.from_bytes(np.packbits(bitmap, bitorder="little").tobytes(), "little")
        self._frame = frame
        self._step: IntegerStep | None = None
        self._edge = _masks(frame.width, frame.height)[2]

    def _bitmap(self) -> Bitmap:
        _, _, width, height = self._frame
        packed = np.frombuffer(self._bits.to_bytes(-(-width * height // 8), "little"), np.uint8)
        return np.unpackbits(packed, count=width * height, bitorder="little").reshape(height, width)

    def _step_in_frame(self, goal: int) -> None:
        """Step a little, or until a cell nears the edge. A pattern that has settled goes to the goal."""
        _, _, width, height = self._frame
        step = self._step = self._step or integer_stepper(self.rule, width, *_masks(width, height)[:2])
        before_last, last, bits, edge = -1, -1, self._bits, self._edge
        generation, stop = self.generation, min(goal, self.generation + _CHECK_INTERVAL)
        while generation < stop and not bits & edge:
            before_last, last, bits = last, bits, step(bits)
            generation += 1
        if bits == before_last:
            bits, generation = last if (goal - generation) % 2 else bits, goal
        self._bits, self.generation = bits, generation


def _frame_round(bounds: Box | None) -> Box:
    frame = (bounds or Box(0, 0, 0, 0)).grown(_MARGIN)
    if frame.area > _MAX_CELLS:
        raise OutOfRoomError("The pattern is too large to be held as one integer.")
    return frame


@lru_cache(maxsize=64)
def _masks(width: int, height: int) -> tuple[int, int, int]:
    """Return a frame's cells, all but its outermost, and its two outermost rings.

    Each row runs on into the next, so the outermost ring must stay empty.
    """
    whole = (1 << width * height) - 1
    first_column = whole // ((1 << width) - 1)

    def inside(rings: int) -> int:
        rows = first_column >> 2 * rings * width << rings * width
        return (rows << width - rings) - (rows << rings)

    return whole, inside(1), whole ^ inside(2)


def _lowest_bit(bits: int) -> int:
    return (bits & -bits).bit_length() - 1
