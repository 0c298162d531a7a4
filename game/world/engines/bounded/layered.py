"""The engine for a bounded grid under a rule with more than two states and a `Layering`.

It holds a layer of stacked words for each bit of the states' codes, as `layer_codes.py` explains.
"""

from time import perf_counter

import numpy as np

from ....base.geometry import Bitmap, Box, Words
from ....base.grid import Grid
from ...cells.cell_set import NO_CELLS, CellSet
from ...rules.rule import Rule
from ..byte_grid import clipped
from ..formulas import FormulaPlanner
from ..kernel import BAND_WORDS, Call, Kernel, run_calls
from ..layer_codes import LayerCodes, layer_codes
from . import stacked
from .world import BoundedWorld


class LayeredWorld(BoundedWorld):
    def __init__(self, rule: Rule, grid: Grid, cells: CellSet = NO_CELLS, generation: int = 0) -> None:
        super().__init__(rule, grid, cells.occupied, generation)
        planes = np.zeros((1 + len(cells.planes), *self._words.shape), np.uint64)
        planes[0] = self._words
        for words, plane in zip(planes[1:], cells.planes, strict=True):
            stacked.fill(words[1:-1, 1:-1], self._box, plane.inside(self._box))
        self._fill_layers(layer_codes(rule).widened_for_planes(planes), planes)

    def _fill_layers(self, codes: LayerCodes, planes: Words) -> None:
        self._codes, self._layers = codes, codes.from_planes(planes)
        self._words = self._layers[0]
        self._calls: list[Call] = []

    @property
    def _inner_layers(self) -> Words:
        return self._layers[:, 1:-1, 1:-1]

    def __reduce__(self) -> tuple[object, ...]:
        """Copy by way of the cells, because the plans hold views that a plain copy would detach."""
        return type(self), (self.rule, self.grid, self.cells(), self.generation)

    def step(self, generations: int = 1, deadline: float | None = None) -> None:
        self._calls = self._calls or self._plan_generation()
        goal = self.generation + generations
        while self.generation < goal:
            run_calls(self._calls)
            self.generation += 1
            self.generation += self._cycles.skippable_generations(self.state, self.generation, goal)
            if deadline is not None and perf_counter() >= deadline:
                break
        if self.grid.height % 64:
            self._layers[:, 1:-1] &= self._used_bits

    def read(self, box: Box) -> Bitmap:
        return self._codes.decode(lambda index: stacked.read(self._inner_layers[index], self._box, box))

    def sample(self, box: Box, step: int) -> Bitmap:
        layers = self._inner_layers
        return self._codes.decode(lambda index: stacked.sample(layers[index], self._box, box, step))

    def write(self, x: int, y: int, bitmap: Bitmap) -> None:
        if (part := clipped(bitmap, x, y, self._box)) is None:
            return
        source, rows, columns = part
        if (codes := self._codes.widened_for_bitmap(source)) is not self._codes:
            planes = self._codes.to_planes(self._inner_layers)
            self._fill_layers(codes, np.pad(planes, ((0, 0), (1, 1), (1, 1))))
        self._cycles.reset()
        for layer, bits in zip(self._inner_layers, codes.encode(source), strict=True):
            stacked.write(layer, rows, columns, bits)

    def cells(self) -> CellSet:
        planes = self._codes.to_planes(self._inner_layers)[1:]
        return super().cells().with_planes(CellSet(stacked.to_blocks(plane, self._box)) for plane in planes)

    def state(self) -> bytes:
        return (self._inner_layers & self._used_bits).tobytes()

    def _plan_generation(self) -> list[Call]:
        """Plan the circuits, which read neighbours and change no cell, and then the layers' formulas."""
        planner = FormulaPlanner(self._codes.formulas, min(self._words.size, BAND_WORDS))
        results = [np.zeros(self._words.shape, np.uint64) for _ in planner.circuit_bits]
        calls: list[Call] = []
        for bit, target in zip(planner.circuit_bits, results, strict=True):
            calls += self._plan(Kernel(bit.circuit, target.size), self._layers[bit.layer.index], target)
        return calls + planner.plan(list(map(_flat, self._layers)), list(map(_flat, results)))


def _flat(words: Words) -> Words:
    return words[1:-1].ravel()
