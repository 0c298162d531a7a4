"""Where two worlds differ."""

import numpy as np
from numpy.typing import NDArray

from ...base.geometry import Box
from ..engines.world import World


def only_in(world: World, other: World, box: Box) -> NDArray[np.bool_]:
    """The squares that are alive in one world and not in the other. Trails and dying squares are not."""
    return _alive(world, box) & ~_alive(other, box)


def _alive(world: World, box: Box) -> NDArray[np.bool_]:
    states, squares = world.rule.states, world.read(box)
    return squares != 0 if len(states) == 2 else np.array([state.is_alive for state in states]).take(squares)
