import numpy as np
import pytest
from hypothesis import given, settings

from game.base.errors import OutOfRoomError
from game.base.geometry import Box
from game.base.grid import Edge, Grid
from game.world.cells.cell_set import CellSet
from game.world.engines.array import ArrayWorld
from game.world.engines.patchwork.world import PatchworkWorld
from game.world.rules.parse import parse_rule
from tests import golly
from tests.strategies import seeds
from tests.world.rules.test_adding_a_family import Parity

STAR_WARS = parse_rule("345/2/4")


def soup(rule, seed, side=40):
    random = np.random.default_rng(seed)
    return random.integers(0, len(rule.states), (side, side), np.uint8) * (random.random((side, side)) < 0.6)


@pytest.mark.parametrize(
    "rule", [*map(parse_rule, ["Life", "/2/3", "345/2/256", "Immigration"]), Parity()], ids=str
)
@settings(max_examples=5)
@given(seeds)
def test_it_runs_and_is_edited_as_a_wide_grid_is(rule, seed):
    cells = CellSet.from_states(soup(rule, seed), -20, -20)
    worlds = PatchworkWorld(rule, cells), ArrayWorld(rule, Grid(200, 200, Edge.WALLS), cells)
    for world in worlds:
        world.step(15)
        world.write(29, -34, soup(rule, seed, 5))
        world.step(15)
    ours, theirs = ((w.cells(), w.population, w.read(Box(-50, -9, 90, 50)).tolist()) for w in worlds)
    assert ours == theirs


def test_it_agrees_with_golly():
    states = soup(STAR_WARS, 1)
    world = PatchworkWorld(STAR_WARS, CellSet.from_states(states))
    world.step(60)
    assert golly.state_shape(world.cells()) == golly.run_states(states, STAR_WARS, 60, "-a", "Generations")


def test_out_of_room_it_is_still_whole():
    cells = CellSet.from_states(soup(STAR_WARS, 1))
    world, roomy = PatchworkWorld(STAR_WARS, cells, budget=40_000), PatchworkWorld(STAR_WARS, cells)
    with pytest.raises(OutOfRoomError):
        world.step(1000)
    roomy.step(world.generation)
    assert world.cells() == roomy.cells()
