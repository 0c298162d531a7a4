"""Paints a world from so far off that one dot stands for many cells."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...base.geometry import Bitmap, Box
from ...world.cells.cell_set import CellSet
from ...world.cells.density import cells_under, pixels_over
from ...world.engines.world import SampledWorld, World
from .painter import Pixels, pack_colours
from .palette import NEWBORN, OLDEST, SHADE_OF_STATE, Palette

_MAX_READ_AREA = 4096 * 4096
_MAX_UNSAMPLED_AREA = 1100 * 1100
_MAX_LISTED_CELLS = 200_000
_MAX_BIT_PLANES = 5  # With more, a huge world shows only state 1 apart from all the rest.


class ZoomedOutView(NamedTuple):
    """How full each dot is and, under a rule with more than two states, which state it shows."""

    density: Bitmap
    states: Bitmap | None = None  # Each dot shows its lowest state, so that life shows over its trail.

    @classmethod
    def of_world(cls, world: World, dots: Box, level: int) -> "ZoomedOutView":
        density = world.read_zoomed_out(dots, level)
        if len(world.rule.states) == 2:
            return cls(density)
        states = np.zeros_like(density)
        if used := (bounds := world.bounds()) and pixels_over(bounds, level).overlap(dots):
            states[used.slices_in(dots)] = _states_of(world, used, level, density[used.slices_in(dots)])
        return cls(density, states)

    @classmethod
    def of_cells(cls, cells: CellSet, dots: Box, level: int) -> "ZoomedOutView":
        density = cells.read_zoomed_out(dots, level)
        return cls(density, lowest_states(cells, dots, level) if cells.planes else None)

    def painted(self, palette: Palette, out: Pixels | None = None) -> Pixels:
        if not palette.states:
            return paint_density(self.density, palette, out)
        states = np.minimum(self.density, 1) if self.states is None else self.states
        keys = states.astype(np.uint16) << np.uint16(8) | self.density
        pixels: Pixels = state_ramps(palette).take(keys, out=out, mode="clip")
        return pixels


@lru_cache(maxsize=4)
def state_ramps(palette: Palette) -> Pixels:
    """Return the pixel for each state and density. The fuller a dot is, the stronger its colour."""
    colours = palette.shades[SHADE_OF_STATE[: len(palette.states) + 1]]
    colours[0] = palette.background
    strength = np.interp(np.arange(256), [0, 150, 255], [0.68, 1, 1])[:, None]
    return pack_colours(colours[:, None] * strength + np.array(palette.background) * (1 - strength))


def _states_of(world: World, dots: Box, level: int, density: Bitmap) -> Bitmap:
    are_only_colours = all(state.is_alive and not state.colour for state in world.rule.states[1:])
    cell_box, pool = cells_under(dots, level), _pool_first if are_only_colours else _pool_lowest
    if cell_box.area > _MAX_UNSAMPLED_AREA and isinstance(world, SampledWorld):
        sample_level = min(1, level - 1)  # Sample up to four cells of each dot.
        states = pool(world.sample(cell_box, 1 << level - sample_level), sample_level)
        commonest = 1 + np.bincount(states[::8].ravel(), minlength=2)[1:].argmax()
        states += ((states == 0) & (density != 0)) * np.uint8(commonest)
        return states
    if cell_box.area <= _MAX_READ_AREA:
        return pool(world.read(cell_box), level)
    return lowest_states(world.cells(), dots, level)


def lowest_states(cells: CellSet, dots: Box, level: int) -> Bitmap:
    """Return the lowest state other than 0 in each dot."""
    cell_box = cells_under(dots, level)
    if not cells.planes:
        return np.minimum(cells.read_zoomed_out(dots, level), 1)
    if cell_box.area <= _MAX_READ_AREA // 16:
        return _pool_lowest(cells.read(cell_box), level)
    cells, states = cells.inside(cell_box), np.zeros((dots.height, dots.width), np.uint8)
    if cells.population <= _MAX_LISTED_CELLS and not cells.is_tree and level < 32:
        xs, ys, each = cells.coordinates()
        order = np.argsort(each, kind="stable")[::-1]
        states[(ys[order] >> level) - dots.y, (xs[order] >> level) - dots.x] = each[order]
        return states
    if len(cells.planes) > _MAX_BIT_PLANES:
        first = cells.occupied
        for plane in cells.planes:
            first -= plane
        parts = {1: first, 2: cells.occupied}
    else:
        parts = cells.by_state()
    for state, part in reversed(parts.items()):
        states[part.read_zoomed_out(dots, level) != 0] = state
    return states


def _pool_lowest(states: Bitmap, level: int) -> Bitmap:
    least = states - np.uint8(1)  # Empty cells wrap round to 255, so that the minimum skips them.
    for _ in range(level):
        least = np.minimum(least[::2], least[1::2])
    for _ in range(level):
        least = np.minimum(least[:, ::2], least[:, 1::2])
    return least + np.uint8(1)


def _pool_first(states: Bitmap, level: int) -> Bitmap:
    """Return the first live state in each dot. This suits states that are only colours: it favours none."""
    for _ in range(level):
        states = states[::2] + (states[::2] == 0) * states[1::2]
    for _ in range(level):
        states = states[:, ::2] + (states[:, ::2] == 0) * states[:, 1::2]
    return states


def paint_density(density: Bitmap, palette: Palette, out: Pixels | None = None) -> Pixels:
    """Return a pixel for each density: 0 is empty, and 1 to 255 run from a lone cell to a solid patch."""
    if out is None:
        out = np.empty(density.shape, np.uint32)
    _density_colours(palette).take(density, out=out, mode="clip")
    return out


@lru_cache(maxsize=4)
def _density_colours(palette: Palette) -> Pixels:
    # Ash is about 3% alive and a fresh soup 30%, so most of the ramp is spent below a half.
    stops = [0, 0.03, 0.45, 1]
    old, newborn = palette.shades[[OLDEST, NEWBORN]]
    solid = newborn / 2 if palette.is_pale else (newborn + 255) / 2
    colours = np.array([0.8 * old + 0.2 * np.array(palette.background), old, newborn, solid])
    ramp = np.stack([np.interp(np.linspace(0, 1, 255), stops, channel) for channel in colours.T], axis=1)
    return pack_colours(np.vstack([palette.background, ramp]))
