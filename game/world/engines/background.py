"""The engine for a B0 rule under Golly's convention. It wraps an engine that runs `engine_rule`."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ...base.geometry import Bitmap, Box
from ..cells.cell_set import CellSet
from ..cells.density import Shades
from ..patterns.snapshot import Snapshot
from ..rules.background import (
    background_alternates,
    background_at,
    engine_rule,
    engine_states,
    hides_background,
)
from .world import World


def as_run(world: Snapshot) -> Snapshot:
    """Return the world under a rule that needs no background, and that does not depend on the generation."""
    rule, cells = world.rule, world.cells
    if not hides_background(rule):
        return world
    if background_alternates(rule) and background_at(rule, world.generation):
        cells = cells.recoded(engine_states(rule, world.generation))
    return replace(world, cells=cells, rule=engine_rule(rule))


class BackgroundWorld:
    def __init__(self, start: Snapshot, make_engine: Callable[[Snapshot], World]) -> None:
        self.rule, self.grid = start.rule, start.grid
        self._engine = make_engine(as_run(start))
        count = len(self.rule.states)
        self._own_states = np.array([*range(count), *range(1, count)], np.uint8)

    @property
    def generation(self) -> int:
        return self._engine.generation

    @property
    def population(self) -> int:
        return self._engine.population

    def bounds(self) -> Box | None:
        return self._engine.bounds()

    def step(self, generations: int = 1, deadline: float | None = None) -> None:
        self._engine.step(generations, deadline)

    def read(self, box: Box) -> Bitmap:
        return self._own_states.take(self._engine.read(box))

    def read_zoomed_out(self, box: Box, level: int) -> Shades:
        return self._engine.read_zoomed_out(box, level)

    def write(self, x: int, y: int, bitmap: Bitmap) -> None:
        self._engine.write(x, y, np.array(engine_states(self.rule, self.generation), np.uint8).take(bitmap))

    def cells(self) -> CellSet:
        cells = self._engine.cells()
        return cells.occupied if len(self.rule.states) == 2 else cells.recoded(self._own_states.tolist())
