"""What every engine can do."""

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
    @property
    def rule(self) -> Rule: ...

    @property
    def grid(self) -> Grid: ...

    @property
    def generation(self) -> int: ...

    @property
    def population(self) -> int:
        """The squares that are not in state 0."""

    def bounds(self) -> Box | None:
        """The smallest box round the live cells; None when there are none."""

    def step(self, generations: int = 1, deadline: float | None = None) -> None:
        """Advance. Once `perf_counter()` passes the deadline it may stop short, at a whole generation.

        A huge world may stop at the generation that it began with. Its work so far is kept for the next call.
        """

    def read(self, box: Box) -> Bitmap:
        """The states in any box. Squares off the grid are empty."""

    def coarse(self, box: Box, level: int) -> Shades:
        """As `Cells.coarse`. What is empty is exact, but the density may be judged from a sample."""

    def write(self, x: int, y: int, bitmap: Bitmap) -> None:
        """Replace the cells from (x, y) on. Those off the grid are dropped."""

    def cells(self) -> CellSet:
        """The live cells now, as a value that later steps leave alone."""


@runtime_checkable
class SampledWorld(Protocol):
    """A world whose states are slow to read whole."""

    def sample(self, box: Box, step: int) -> Bitmap:
        """`read(box)[::step, ::step]`."""


def run_to(world: World, generation: int, pulse: Heartbeat, turn: float = 0.02) -> None:
    """Step to a generation, `turn` seconds at a time, with a pulse before each turn."""
    while world.generation < generation:
        pulse()
        world.step(generation - world.generation, perf_counter() + turn)


def alive_only_in(world: World, other: World, box: Box) -> NDArray[np.bool_]:
    """The squares that are alive in one world and not in the other. Trails and dying squares are not."""
    return _alive(world, box) & ~_alive(other, box)


def _alive(world: World, box: Box) -> NDArray[np.bool_]:
    states, squares = world.rule.states, world.read(box)
    return squares != 0 if len(states) == 2 else np.array([state.is_alive for state in states]).take(squares)
