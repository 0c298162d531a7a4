"""A torus has no edge, so where one is drawn must change no answer."""

import random

import pytest

from game.base.grid import PLANE, Grid
from game.world.analysis.census import take_census
from game.world.analysis.grid_edges import shifted, standard_shift
from game.world.analysis.identify.on_grid import identify_on_grid, identify_part
from game.world.analysis.identify.picking import object_at
from game.world.analysis.objects.tally import objects_now
from game.world.analysis.settling import Settled, SettlingRun
from game.world.cells.cell_set import CellSet
from game.world.cells.soup import soup
from game.world.content.library import find_entry
from game.world.engines.factory import make_world, snapshot
from game.world.patterns.apgcode import parse_apgcode
from game.world.patterns.placing import wrap_onto_grid
from game.world.patterns.snapshot import Snapshot
from game.world.rules.life import LIFE
from tests import reference

CODES = ["xs4_33", "xs4_33", "xp2_7", "xs6_696", "xq4_153", "xp2_318c", "xp3_32aczy0354c", "xp15_4r4z4r4"]
GUN = find_entry("Gosper glider gun").cells
EATER = CellSet.from_points([(0, 0), (1, 0), (0, 1), (2, 1), (2, 2), (2, 3), (3, 3)])


def gun_with_eater(further):
    return GUN.moved(-GUN.bounds.x, -GUN.bounds.y) | EATER.moved(28 + further, 14 + further)


def on_torus(cells, width, height):
    grid = Grid(width, height)
    return Snapshot(wrap_onto_grid(grid, cells), LIFE, grid)


def random_torus(rng):
    """Return a soup, its ash, objects dropped at random, or a tile repeated right round."""
    grid, kind = Grid(rng.randint(3, 24), rng.randint(3, 18)), rng.randrange(4)
    if kind < 2:
        world = make_world(Snapshot(soup(grid.box, 0.35, rng.randrange(10**6)), LIFE, grid))
        world.step(60 * kind)
        return snapshot(world)
    if kind == 2:
        points = set()
        for code in rng.choices(CODES, k=rng.randint(1, 3)):
            points |= parse_apgcode(code).moved(rng.randrange(24), rng.randrange(18)).points()
        return on_torus(CellSet.from_points(points), grid.width, grid.height)
    across, down, slant = rng.randint(1, 6), rng.randint(1, 6), rng.randrange(3)
    tile = [(x, y) for x in range(across) for y in range(down) if rng.random() < 0.4]
    copies = [(across * i + slant * j, down * j) for i in range(4) for j in range(3)]
    return on_torus(
        CellSet.from_points((x + u, y + v) for x, y in tile for u, v in copies), 4 * across, 3 * down
    )


def cases(seed):
    """Return a world, and shifted copies of it with how far each was moved."""
    rng = random.Random(seed)
    world = random_torus(rng)
    moves = [(rng.randrange(world.grid.width), rng.randrange(world.grid.height)) for _ in range(3)]
    return world, [(shifted(world, *move), move) for move in moves]


def counts(objects):
    return {tally.apgcode: tally.count for tally in objects}


def census_of(world):
    census = take_census(world)
    return census.generation, census.settled, census.population, census.unlisted, counts(census.objects)


@pytest.mark.parametrize("seed", range(40))
def test_a_shift_changes_neither_the_census_nor_the_settling(seed):
    world, others = cases(seed)

    def answers(world):
        standard = shifted(world, *standard_shift(world, lambda: None))
        return standard, counts(objects_now(world)), census_of(world), SettlingRun(world).run_until(100)

    expected = answers(world)
    assert all(answers(other) == expected for other, _ in others)
    for tally in objects_now(world):
        assert tally.cells - world.cells == CellSet.from_points([])

    seen, points = {}, frozenset(world.cells.points())
    while points not in seen and len(seen) < 100:
        seen[points] = len(seen)
        points = frozenset(reference.step(set(points), LIFE, world.grid))
    if points in seen:
        settled = SettlingRun(world).run_until(400)
        assert settled.generation == world.generation + seen[points]
        assert settled.period == len(seen) - seen[points]


@pytest.mark.parametrize("seed", range(16))
def test_a_shift_does_not_change_what_pointing_says(seed):
    world, [(other, (dx, dy)), *_] = cases(seed)
    assert identify_on_grid(other) == identify_on_grid(world)
    for x, y in sorted(world.cells.points())[:1]:
        there = other.grid.wrapped((x + dx, y + dy))
        ours, theirs = object_at(world, (x, y)), object_at(other, there)
        assert ours.moved(-x, -y) == theirs.moved(-there[0], -there[1])
        assert wrap_onto_grid(world.grid, ours).population == ours.population
        assert identify_part(ours, world) == identify_part(theirs, other)


@pytest.mark.parametrize("dx", [0, 1, 2, 30])
def test_two_blocks_that_touch_across_the_wrap_become_a_pond(dx):
    blocks = CellSet.from_points((x, y) for x in (-32, -31, 30, 31) for y in (0, 1))
    world = shifted(on_torus(blocks, 64, 36), dx, 0)
    assert census_of(world) == (1, True, 8, 0, {"xs8_6996": 1})
    assert SettlingRun(world).run_until(50) == Settled(1, "frozen", 1)


@pytest.mark.parametrize("generation", [120, 127, 135, 142])
def test_a_machine_is_found_though_its_widest_gap_is_inside_it(generation):
    cells = CellSet.from_points(reference.run(gun_with_eater(8).points(), LIFE, generation))
    expected = counts(objects_now(Snapshot(cells)))
    assert [code[:4] for code in expected] == ["xp30"]
    assert counts(objects_now(on_torus(cells, 43, 40))) == expected


@pytest.mark.parametrize("grid", [PLANE, Grid(100, 90)], ids=str)
def test_a_machine_and_the_block_beside_it_are_counted_once(grid):
    points = (gun_with_eater(0) | parse_apgcode("xs4_33").moved(10, -6)).points()
    cells = CellSet.from_points(reference.run(points, LIFE, 60))
    assert [tally.count for tally in objects_now(Snapshot(cells, grid=grid))] == [1, 1]


def test_a_stripe_right_round_is_no_blinker():
    stripe = on_torus(CellSet.from_points([(0, 0), (1, 0), (2, 0)]), 3, 9)
    assert objects_now(stripe) == []


def test_a_ring_of_still_lifes_is_counted():
    ring = CellSet.from_points((3 * n + x, y) for n in range(4) for x in (0, 1) for y in (0, 1))
    assert census_of(on_torus(ring, 12, 9)) == (0, True, 16, 0, {"xs4_33": 4})


def test_pointing_finds_all_of_a_gun_that_is_wider_than_half_the_torus():
    gun = GUN.centred_on()
    assert object_at(on_torus(gun, 64, 36), min(gun.points())) == gun
