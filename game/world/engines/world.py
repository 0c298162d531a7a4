"""The `World` protocol, which every engine implements, and helpers that work on any world."""

from time import perf_counter
from typing import Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from ...base.geometry import Bitmap, Box
from ...base.grid import Grid
from ...base.work import Heartbeat
from ..cells.cell_set import CellSet
from ..cells.density import Shades
from ..rules.rule import Rule


class World(Protocol):
    """Cells under a rule on a grid, which step from one generation to the next."""

    @property
    def rule(self) -> Rule: ...

    @property
    def grid(self) -> Grid: ...

    @property
    def generation(self) -> int: ...

    @property
    def population(self) -> int:
        """The number of cells that are not in state 0."""

    def bounds(self) -> Box | None:
        """Return the smallest box round the cells that are not empty, or None if there are none."""

    def step(self, generations: int = 1, deadline: float | None = None) -> None:
        """Advance. Once `perf_counter()` passes the deadline, it may stop short at a whole generation.

        A huge world may stop at the generation that it began with. The next call resumes its unfinished work.
        """

    def read(self, box: Box) -> Bitmap:
        """Return the states in any box. Cells off the grid are empty."""

    def read_zoomed_out(self, box: Box, level: int) -> Shades:
        """Return a zoomed-out picture of `box`, in which a pixel covers 2^level cells a side.

        A pixel is 0 exactly when it is empty, but its density may be estimated from a sample.
        """

    def write(self, x: int, y: int, bitmap: Bitmap) -> None:
        """Replace the cells under a bitmap whose top left is at (x, y). Cells off the grid are dropped."""

    def cells(self) -> CellSet:
        """Return the current cells, as a value that later steps do not change."""


@runtime_checkable
class SampledWorld(Protocol):
    """A world that is slow to read whole, and so offers a quicker sample."""

    def sample(self, box: Box, step: int) -> Bitmap:
        """Return `read(box)[::step, ::step]`."""


def run_to(world: World, generation: int, heartbeat: Heartbeat, slice_seconds: float = 0.02) -> None:
    """Step to a generation in slices of time, and call `heartbeat` before each slice."""
    while world.generation < generation:
        heartbeat()
        world.step(generation - world.generation, perf_counter() + slice_seconds)


def alive_only_in(world: World, other: World, box: Box) -> NDArray[np.bool_]:
    """Mark the cells that are alive in `world` but not in `other`. Trails and dying cells are not alive."""
    return _alive(world, box) & ~_alive(other, box)


def _alive(world: World, box: Box) -> NDArray[np.bool_]:
    states, cells = world.rule.states, world.read(box)
    return cells != 0 if len(states) == 2 else np.array([state.is_alive for state in states]).take(cells)
