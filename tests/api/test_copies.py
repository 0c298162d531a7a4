import copy
import pickle

import pytest

import lifeglow
from lifeglow import World

WAYS = {
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "pickle": lambda value: pickle.loads(pickle.dumps(value)),
    "oldest pickle": lambda value: pickle.loads(pickle.dumps(value, 0)),
}
WORLDS = {
    "torus": ("R-pentomino", {"grid": "40x70"}, 7),
    "walls and B0": ("R-pentomino", {"grid": "12x9:walls", "rule": "B017/S1"}, 3),
    "row": ("R-pentomino", {"grid": "31x9", "rule": "W30"}, 20),
    "plane": ("R-pentomino", {}, 50),
    "empty": ("Diehard", {}, 200),
    "after a jump": ("Gosper glider gun", {}, 2**30),
}


@pytest.fixture(params=WAYS.values(), ids=WAYS)
def copied(request):
    return request.param


@pytest.fixture(params=WORLDS.values(), ids=WORLDS)
def world(request):
    name, options, generations = request.param
    world = World(lifeglow.library_pattern(name), **options)
    world.step(generations)
    return world


def seen(subject):
    middle = subject.to_array((-60, -60, 120, 120)).array.tobytes()
    return subject.rule, subject.grid, subject.generation, subject.population, subject.bounds, middle


def test_a_copy_of_a_world_runs_the_same_and_on_its_own(world, copied):
    before, twin = seen(world), copied(world)
    assert seen(twin) == before
    twin.step(37)
    assert seen(world) == before
    world.step(37)
    assert seen(twin) == seen(world)
    assert twin.to_pattern().name == world.to_pattern().name != ""


def test_a_copy_of_a_pattern_starts_the_same_world(world, copied):
    twin = copied(world.to_pattern())
    assert seen(twin) == seen(world)
    restarted = World(twin)
    restarted.step(37)
    world.step(37)
    assert seen(restarted) == seen(world)


def test_a_tree_two_hundred_levels_deep_is_copied():
    world = World(lifeglow.library_pattern("R-pentomino"))
    world.step(10**59)
    for copied in WAYS.values():
        assert seen(copied(world)) == seen(copied(world.to_pattern())) == seen(world)


def test_a_copy_of_a_loose_pattern_is_still_centred_by_a_grid(copied):
    pattern = lifeglow.Pattern([[1, 1, 1]])
    assert World(copied(pattern), grid="9x9").bounds == (-1, 0, 3, 1)


class Tagged(World):
    tag = ""


def test_a_subclass_keeps_its_own_attributes(copied):
    world = Tagged([[1]])
    world.tag = "mine"
    assert copied(world).tag == "mine"
