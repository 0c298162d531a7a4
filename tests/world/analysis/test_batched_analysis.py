"""Checks the numpy paths of the census and the search against plain ones."""

from hashlib import sha256
from random import Random

import numpy as np
import pytest

from game.base.geometry import Box
from game.base.grid import PLANE, Edge, Grid
from game.world.analysis.census import take_census
from game.world.analysis.clusters import clusters
from game.world.analysis.objects.bodies import lasting_bodies
from game.world.analysis.objects.cluster_table import INTERACTION_RANGE, ClusterTable
from game.world.analysis.objects.tally import ObjectCounter, objects_now
from game.world.analysis.search import batch, lone_ships
from game.world.analysis.search.batch import SoupKind, soup_results
from game.world.analysis.search.simple_ash import simple_ash
from game.world.analysis.search.small_tiles import SmallTiles
from game.world.cells.blocks import Blocks
from game.world.cells.cell_set import CellSet
from game.world.cells.soup import parse_symmetry, soup
from game.world.engines.tiles.world import TileWorld
from game.world.patterns.apgcode import parse_apgcode
from game.world.patterns.snapshot import Snapshot
from game.world.rules.life import LIFE
from game.world.rules.parse import parse_rule

# These digests were made by stepping every cell, and finding and running every object by itself.
DIGESTS = {
    "B3/S23": "ed0738aa7751afd6",
    "B36/S23": "636d2562e93fe3e2",
    "B3/S2-i34q": "cb6a8bf2e2228ebf",
    "B2/S34H": "64798e3421ac847a",
}


def digest_under(rule):
    found = []
    for symmetry, count in ("C1", 30), ("C2_4", 6), ("D4_x1", 6):
        results = dict(soup_results(range(count), SoupKind(rule, parse_symmetry(symmetry)), lambda: None))
        found += [sorted(results[seed].items()) for seed in range(count)]
    for seed in range(12):
        grid = Grid(9 + seed, 22 - seed, Edge.WRAPS if seed % 3 else Edge.WALLS)
        census = take_census(Snapshot(soup(grid.box, 0.4, seed), rule, grid))
        rows = [(row.apgcode, row.count, sorted(row.cells.points())) for row in census.objects]
        found.append((census.generation, census.settled, rows))
    return sha256(repr(found).encode()).hexdigest()[:16]


@pytest.mark.parametrize("rule", DIGESTS)
def test_seeded_soups_leave_what_they_always_have(rule):
    assert digest_under(parse_rule(rule)) == DIGESTS[rule]


@pytest.mark.parametrize("seed", range(60))
def test_parts_are_the_flooded_clusters(seed):
    random = Random(seed)
    torus = Grid(random.randint(3, 40), random.randint(3, 40), Edge.WRAPS)
    grid = torus if seed % 2 else PLANE
    points = soup(torus.box, random.choice([0.03, 0.08, 0.2]), seed).points()
    if seed % 4 == 0:
        points |= {(x + 10**18, y - 10**18) for x, y in points}
    parts = ClusterTable(*Blocks.from_points(points).coordinates(), grid, lambda: None)
    flooded = list(clusters(points, INTERACTION_RANGE, grid, lambda: None))
    assert [parts.points(index) for index in range(len(parts.positions))] == flooded

    box = Box(random.randint(-40, 10), random.randint(-40, 10), random.randint(1, 40), random.randint(1, 40))
    owners = {grid.wrapped((x, y)): (index, x, y) for index, part in enumerate(flooded) for x, y in part}
    expected = []
    for x, y in np.ndindex(box.width, box.height):
        if owner := owners.pop(grid.wrapped(spot := (box.x + x, box.y + y)), None):
            expected.append((owner[0], spot[0] - owner[1], spot[1] - owner[2]))
    assert list(parts.touching(box)) == expected


def test_ships_moved_by_arithmetic_end_where_stepping_takes_them():
    random, points = Random(1), set()
    shapes = [parse_apgcode(code).points() for code in ("xq4_153", "xq4_153", "xq4_6frc", "xs4_33")]
    shapes.append({(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)})  # It spreads into the ships' paths.
    for slot in range(150):
        for shape in random.choices(shapes, k=6):
            left, top = slot * lone_ships.SOUP_SPACING + random.randint(-150, 150), random.randint(-150, 150)
            across, down = random.choices([-1, 1], k=2)
            points |= {(left + across * x, top + down * y) for x, y in shape}
    cells, stops = Blocks.from_points(points), [301, 500]
    assert len(lone_ships._lone_ships(cells, LIFE, stops[-1])[0].kinds) > 50
    world = TileWorld(LIFE, CellSet(cells))
    for stop, reached in zip(stops, lone_ships.run_soups(cells, LIFE, stops, lambda: None), strict=True):
        world.step(stop - world.generation)
        assert CellSet(reached) == world.cells()


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S", "B3/S2-i34q", "B2/S34H", "B13/S012V"])
def test_small_tiles_step_as_the_plane_does(rule):
    rule, random = parse_rule(rule), Random(rule)
    boxes = [Box(random.randint(-3000, 3000), random.randint(-300, 300), 20, 30) for _ in range(150)]
    cells = CellSet.joined([soup(box, 0.4, seed) for seed, box in enumerate(boxes)])
    tiles, world = SmallTiles(cells.as_blocks(), rule, lambda: None), TileWorld(rule, cells)
    for generations in 0, 1, 4, 40, 3, 2, 24, 9:
        tiles.step(generations)
        world.step(generations)
        assert tiles.cells() == world.cells().as_blocks()


def test_simple_ash_is_what_the_slow_proof_finds():
    random, counter = Random(2), ObjectCounter(LIFE, lambda: None)
    shapes = [parse_apgcode(code).points() for code in ("xq4_153", "xq4_153", "xq4_6frc", "xs4_33", "xp2_7")]
    worlds = [set() for _ in range(400)]
    for slot, points in enumerate(worlds):
        for shape in random.choices(shapes, k=4):
            left, top = slot * lone_ships.SOUP_SPACING + random.randint(-20, 20), random.randint(-20, 20)
            across, down = random.choices([-1, 1], k=2)
            points |= {(left + across * x, top + down * y) for x, y in shape}
    now = Blocks.from_points(set().union(*worlds))
    simple = simple_ash(now, lone_ships.run_soups(now, LIFE, [1], lambda: None)[0], LIFE)
    assert 100 < len(simple) < 300
    for slot, bodies in simple.items():
        cells = CellSet.from_points(worlds[slot]).moved(-slot * lone_ships.SOUP_SPACING, 0)
        assert set().union(*(body.at() for body in bodies)) == cells.points()
        assert counter.count(bodies) == counter.count(lasting_bodies(cells, LIFE, PLANE, lambda: None))


def test_how_soups_are_grouped_and_when_they_are_proved_changes_no_count(monkeypatch):
    def results():
        return sorted(soup_results(range(60), SoupKind(parse_rule("B3678/S34678")), lambda: None))

    expected = results()
    assert any(code.startswith(("xp10", "xp16")) for _, objects in expected for code in objects)
    for name, value in ("_YOUNG_SOUPS", 25), ("_EARLY_CHECKS", 1), ("_MAX_WAITING_BLOCKS", 200):
        monkeypatch.setattr(batch, name, value)
    monkeypatch.setattr(batch, "_BUSY_CELLS", 0)
    assert results() == expected


def test_a_large_field_of_ash_is_counted_from_the_proof_that_it_has_settled():
    codes = ["xs4_33", "xp2_7", "xs6_696"]
    shapes = [parse_apgcode(code).points() for code in codes]
    points = {(7 * i + x, 7 * j + y) for i, j in np.ndindex(30, 30) for x, y in shapes[(i + j) % 3]}
    world = Snapshot(CellSet.from_points(points), LIFE)
    census = take_census(world)
    assert (census.generation, census.settled, census.unlisted) == (0, True, 0)
    assert {row.apgcode: row.count for row in census.objects} == dict.fromkeys(codes, 300)
    assert census.objects == objects_now(world)
