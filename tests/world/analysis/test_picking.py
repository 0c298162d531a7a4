import pytest

from game.base.grid import Grid
from game.world.analysis.identify.picking import object_at
from game.world.cells.cell_set import CellSet
from game.world.content.library import find_entry
from game.world.patterns.placing import wrap_onto_grid
from game.world.patterns.snapshot import Snapshot
from game.world.rules.life import LIFE
from tests.reference import run


def picked_object(points, at):
    return object_at(Snapshot(CellSet.from_points(points)), at).points()


@pytest.mark.parametrize(
    ("name", "phases"), [("Pulsar", 3), ("Pentadecathlon", 15), ("Spaceship", 4), ("Glider gun", 9)]
)
def test_an_object_is_whole_in_each_phase(name, phases):
    for phase in range(phases):
        points = run(find_entry(name).cells.points(), LIFE, phase)
        for at in (min(points), max(points)):
            assert picked_object(points, at) == points


def test_a_traffic_light_is_four_blinkers():
    light = run({(0, 0), (1, 0), (2, 0), (1, 1)}, LIFE, 20)
    for points in (light, run(light, LIFE, 1)):
        assert [len(picked_object(points, at)) for at in points] == [3] * 12


def test_a_block_is_apart_from_the_glider_that_will_hit_it():
    block = {(8, 8), (9, 8), (8, 9), (9, 9)}
    glider = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
    assert picked_object(block | glider, (10, 10)) == block
    assert picked_object(block | glider, (1, 1)) == glider


def test_an_object_across_a_corner_comes_unwrapped():
    grid = Grid(40, 30)
    pulsar = find_entry("Pulsar").cells.centred_on((-20, -15))
    world = Snapshot(wrap_onto_grid(grid, pulsar), LIFE, grid)
    assert object_at(world, (-19, -13)) == pulsar
    assert object_at(world, (0, 0)) is None
