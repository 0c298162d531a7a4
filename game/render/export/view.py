"""Paints one box of a world at a size that suits an exported picture."""

from copy import deepcopy

import numpy as np

from ...base.geometry import Bitmap, Box
from ...world.cells.cell_set import CellSet
from ...world.cells.density import pixels_over
from ...world.engines.world import World, alive_only_in
from ...world.rules.background import fills_board
from ...world.rules.rule import Rule
from ..pixels.hexagons import hexagon_picture, slanted
from ..pixels.painter import MIN_TILE_PIXELS, Pixels, paint
from ..pixels.palette import HELD, NEWBORN, NIGHT, OLDEST, SHADE_OF_STATE, Palette, palette_for
from ..pixels.shading import Shading, shades_of
from ..pixels.zoomed_out import ZoomedOutView, paint_density, state_ramps

TARGET_SIDE_PIXELS = 960
MAX_SIDE_PIXELS = 1280
MAX_CELL_PIXELS = 64


class ExportView:
    def __init__(
        self, box: Box, rule: Rule, palette: Palette = NIGHT, shading: Shading | None = None
    ) -> None:
        """Begin with the ages in `shading`, if there is one. It is copied, and not changed."""
        self._box, self._level, self._palette = box, 0, palette_for(rule, palette)
        while max(self._box.width, self._box.height) > MAX_SIDE_PIXELS:
            self._level += 1
            self._box = pixels_over(box, self._level)
        self._cell_pixels = max(1, min(MAX_CELL_PIXELS, round(TARGET_SIDE_PIXELS / max(self._box.size))))
        self._is_hexagonal = rule.neighbourhood.is_hexagonal
        self._shading = deepcopy(shading) or Shading()
        # Whether a step is shown inverted depends on all that is looked at.
        self._aged_box = shading.box if shading and shading.box.covers(box) else box

    def observe(self, world: World, has_stepped: bool = True) -> None:
        """Update the cells' ages, unless the picture is zoomed out too far to show them."""
        if not self._level:
            self._shading.observe(world, self._aged_box, has_stepped)

    def of_world(self, world: World, other: World | None = None) -> Pixels:
        """Paint the world as it was last observed. Cells that the `other` world lacks are marked."""
        if not self._level:
            shades = self._shading.shades(self._box)
            if other:
                shades[alive_only_in(world, other, self._box)] = HELD
            return self._painted(shades)
        if self._palette.states:
            dots = self._without_flashing(ZoomedOutView.of_world(world, self._box, self._level), world)
            return self._slanted_if_hexagonal(dots.painted(self._palette))
        density = world.read_zoomed_out(self._box, self._level)
        if not world.rule.is_one_dimensional and fills_board(world.rule) and density.mean() > 127:
            density = ~density  # Otherwise all empty space would flash.
        return self._slanted_if_hexagonal(paint_density(density, self._palette))

    def of_cells(self, cells: CellSet) -> Pixels:
        if self._level:
            dots = ZoomedOutView.of_cells(cells, self._box, self._level)
            return self._slanted_if_hexagonal(dots.painted(self._palette))
        return self._painted(shades_of(cells.read(self._box)))

    @property
    def shows_cells(self) -> bool:
        return not self._level

    def sample(self, marked: bool = False) -> Pixels:
        """Return a picture with every kind of colour that this view can paint."""
        if self._level and self._palette.states:
            return state_ramps(self._palette)
        if self._level:
            return paint_density(np.arange(256, dtype=np.uint8)[None], self._palette)
        random = np.random.default_rng(0)
        if self._palette.states:  # Each state has a band of its own, so that its glow shows too.
            used = np.array([*SHADE_OF_STATE[1 : len(self._palette.states) + 1], *[HELD] * marked], np.uint8)
            bands = used.repeat(max(1, 24 // len(used)))[:, None]
            alive = random.random((len(bands), 12)) < np.linspace(-0.1, 1.1, 12)
            return paint(bands * alive, min(self._cell_pixels, 16), self._shown_palette)
        alive = random.random((24, 24)) < np.linspace(-0.1, 0.9, 24)
        shades = random.integers(NEWBORN, (HELD if marked else OLDEST) + 1, alive.shape)
        return self._painted((shades * alive).astype(np.uint8))

    def _slanted_if_hexagonal(self, dots: Pixels) -> Pixels:
        return slanted(dots, self._palette) if self._is_hexagonal else dots

    def _painted(self, shades: Bitmap) -> Pixels:
        if self._is_hexagonal:
            return hexagon_picture(shades, self._cell_pixels, self._shown_palette)
        return paint(shades, self._cell_pixels, self._shown_palette)

    @property
    def _shown_palette(self) -> Palette:
        return self._palette.without_grid if self._cell_pixels < 2 * MIN_TILE_PIXELS else self._palette

    @staticmethod
    def _without_flashing(dots: ZoomedOutView, world: World) -> ZoomedOutView:
        """Leave out the commonest state if all space changes state together, because it would flash."""
        if dots.states is None or not fills_board(world.rule):
            return dots
        return dots._replace(states=dots.states * (dots.states != np.bincount(dots.states.ravel()).argmax()))
