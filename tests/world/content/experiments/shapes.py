"""What a player might draw, as bitmaps."""

import numpy as np

from game.base.geometry import Box
from game.world.cells.soup import soup

SQUARE, PAIR = "o", "2o"


def solid(width, height=None):
    return np.ones((height or width, width), bool)


def line(length):
    return solid(length, 1)


def disc(across):
    y, x = np.indices((across, across)) - (across - 1) / 2
    return np.hypot(x, y) <= across / 2


def speckles(across, seed, density=0.5):
    box = Box.centred(across, across)
    return soup(box, density, seed).read(box).astype(bool)


def blob(across, seed):
    """Return a filled disc with a ragged rim."""
    return np.pad(disc(across - 2), 1) | disc(across) & speckles(across, seed)


def scribble(across, seed):
    """Return straight lines between random points of a square."""
    corners = np.random.PCG64(seed).random_raw((2 * across, 2)) % across
    path = np.linspace(corners[:-1], corners[1:], across).round().astype(int)
    bitmap = np.zeros((across, across), bool)
    bitmap[path[..., 0], path[..., 1]] = True
    return bitmap
