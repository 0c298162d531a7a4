"""An arena that also shows fire: glowing discs, the embers behind them, and tinted ground."""

from enum import IntEnum
from functools import lru_cache

import numpy as np
import pygame

from ...base.geometry import Bitmap, Point
from ...render.canvas import Canvas
from ...render.pixels.palette import NIGHT, Colour, blend
from ...render.surfaces import opaque_surface
from ...render.theme import Theme
from ..arena import Arena, cell_image, halo_image
from ..sides import Side

_EMBER_SHARES = (0.05, 0.1, 0.17, 0.26)  # An ember has so much of the fire's colour as it cools.
_EMBER_SECONDS = 0.7
_HEAT_LEVELS = 4
_SALMON = (255, 150, 125)  # Anything nearer to yellow could be taken for a crop.


class Ground(IntEnum):
    """The tints of empty cells. Lower numbers than these are embers."""

    SCORCHED = 2
    SOWN = 5
    FOOTPRINT = 6
    CROWDED = 7
    LANE = 8


class FireArena(Arena):
    """Crops are the arena's own cells. Fire is drawn apart, because it must show at once."""

    def __init__(self, columns: int, rows: int) -> None:
        super().__init__(columns, rows, pop_seconds=0.16, fade_seconds=0.16)
        self.ground: Bitmap = np.zeros((rows, columns), np.uint8)
        self.fire: Bitmap = self.ground.copy()
        self._warmth = np.zeros((rows, columns), np.float32)

    def clear(self) -> None:
        self._warmth[:] = 0
        self.fire, self.ground = np.zeros_like(self.fire), np.zeros_like(self.fire)
        self.show(np.zeros_like(self.fire), animate=False)

    def update(self, seconds: float) -> bool:
        np.maximum(self._warmth - seconds / _EMBER_SECONDS, self.fire, out=self._warmth)
        return super().update(seconds)

    def draw_grid(self, canvas: Canvas, margin: Point = (0, 0)) -> None:
        super().draw_grid(canvas, margin)
        self.draw_ground(canvas)

    def draw_ground(self, canvas: Canvas) -> None:
        embers = np.ceil(self._warmth * len(_EMBER_SHARES)).astype(np.uint8)
        is_tinted = (self.ground > 0) & (embers < 3)
        shades = np.where(is_tinted, np.maximum(self.ground, embers), embers)
        self._blit_each(canvas, shades, _ground_tiles(canvas.theme, self.cell_pixels))

    def draw_cells(self, canvas: Canvas) -> None:
        theme, pixels = canvas.theme, self.cell_pixels
        padded = np.pad(self.fire, 2)
        across = np.add.reduce([padded[:, dx : dx + self.box.width] for dx in range(5)])
        crowd = np.add.reduce([across[dy : dy + self.box.height] for dy in range(5)])
        heat = self.fire * np.clip((crowd.astype(np.int8) - 1) // 3, 1, _HEAT_LEVELS).astype(np.uint8)
        colours = [fire_colour(theme, level / (_HEAT_LEVELS - 1)) for level in range(_HEAT_LEVELS)]
        if glow := theme.palette.glow_strength * (0.2 if theme.reduced_motion else 0.3):
            halo = halo_image(blend(theme.enemy, (255, 60, 20), 0.5 * _is_night(theme)), pixels, glow, 5)
            self._blit_each(canvas, self.fire, [halo], pygame.BLEND_RGB_ADD)
        self._blit_each(canvas, heat, [cell_image(Side.FOE, colour, pixels, 1.04) for colour in colours])
        super().draw_cells(canvas)

    def _blit_each(
        self, canvas: Canvas, shades: Bitmap, images: list[pygame.Surface], blending: int = 0
    ) -> None:
        """Centre image n − 1 on each cell whose shade is n."""
        ys, xs = np.nonzero(shades)
        left, top = (edge - (images[0].width - self.cell_pixels) // 2 for edge in self.pixel_of(0, 0))
        corners = zip(
            (xs * self.cell_pixels + left).tolist(), (ys * self.cell_pixels + top).tolist(), strict=True
        )
        chosen = map(images.__getitem__, (shades[ys, xs] - 1).tolist())
        canvas.surface.fblits(zip(chosen, corners, strict=True), blending)


def fire_colour(theme: Theme, heat: float) -> Colour:
    """Return the colour of fire, from 0 at its edge to 1 in its heart."""
    hottest = _SALMON if _is_night(theme) else blend(theme.enemy, theme.text, 0.3)
    return blend(blend(theme.enemy, (255, 70, 100), 0.6 * _is_night(theme)), hottest, heat)


def _is_night(theme: Theme) -> bool:
    return theme.enemy == NIGHT.rival


@lru_cache(maxsize=12)
def _ground_tiles(theme: Theme, pixels: int) -> list[pygame.Surface]:
    palette = theme.palette
    tints = [(fire_colour(theme, 0), share) for share in _EMBER_SHARES]
    tints += [(palette.newborn, 0.07), (palette.newborn, 0.17), (theme.muted, 0.16), (theme.enemy, 0.13)]
    tiles = []
    for colour, share in tints:
        tiles.append(tile := opaque_surface((pixels, pixels)))
        tile.fill(blend(palette.background, colour, share * (1 if pixels < 5 else 0.45)))
        tile.blit(cell_image(Side.NOBODY, blend(palette.dead, colour, share), pixels))
    return tiles
