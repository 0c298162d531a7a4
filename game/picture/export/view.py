"""One box of a world as pixels, at a size fit to share."""

from dataclasses import replace

import numpy as np

from ...base.geometry import Bitmap, Box
from ...cells.cell_set import CellSet
from ...engines.world import World
from ..density import paint_density
from ..painter import SMALLEST_TILE, Pixels, paint
from ..palette import NEWBORN, NIGHT, OLDEST
from ..shading import Shading

USUAL_SIDE = 960  # pixels
LONGEST_SIDE = 1280
LARGEST_SQUARE = 64

# The painter keeps its tiles by palette, and is not safe across threads. These equal none of the window's.
_GRIDDED = replace(NIGHT, held=NIGHT.newborn)
_PLAIN = _GRIDDED.without_grid


class ExportView:
    def __init__(self, box: Box) -> None:
        self._box, self._level = box, 0
        while max(self._box.width, self._box.height) > LONGEST_SIDE:
            self._level += 1
            x, y = box.x >> self._level, box.y >> self._level
            self._box = Box.spanning(
                (x, y), ((box.right - 1) >> self._level, (box.bottom - 1) >> self._level)
            )
        self._size = _square_size(self._box.width, self._box.height)
        self._shading = Shading()

    def see(self, world: World, older: bool = True) -> None:
        """Let the squares age. From far off, age does not show."""
        if not self._level:
            self._shading.see(world, self._box, older)

    def of_world(self, world: World) -> Pixels:
        """The world as it was last seen."""
        if not self._level:
            return paint_shades(self._shading.shades(self._box))
        density = world.coarse(self._box, self._level)
        if not world.rule.is_one_dimensional and world.rule.fills_empty_space and density.mean() > 127:
            density = ~density  # or all empty space would flash
        return paint_density(density, NIGHT)

    def of_cells(self, cells: CellSet) -> Pixels:
        if self._level:
            return paint_density(cells.coarse(self._box, self._level), NIGHT)
        return paint_shades(cells.read(self._box) * np.uint8(NEWBORN))

    def sample(self) -> Pixels:
        """A picture with every kind of colour that this shot can have."""
        if self._level:
            return paint_density(np.arange(256, dtype=np.uint8)[None], NIGHT)
        random = np.random.default_rng(0)
        alive = random.random((24, 24)) < np.linspace(-0.1, 0.9, 24)
        return _painted(
            (random.integers(NEWBORN, OLDEST + 1, alive.shape) * alive).astype(np.uint8), self._size
        )


def paint_shades(shades: Bitmap) -> Pixels:
    return _painted(shades, _square_size(*shades.shape))


def _square_size(*sides: int) -> int:
    return max(1, min(LARGEST_SQUARE, round(USUAL_SIDE / max(sides))))


def _painted(shades: Bitmap, size: int) -> Pixels:
    return paint(shades, size, _PLAIN if size < 2 * SMALLEST_TILE else _GRIDDED)
