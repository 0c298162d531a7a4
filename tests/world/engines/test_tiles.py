import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.base.errors import LifeglowError, OutOfRoomError
from game.base.geometry import Box
from game.world.cells.cell_set import NO_CELLS, CellSet
from game.world.cells.soup import soup
from game.world.engines.tiles.batch import BATCH_TILES
from game.world.engines.tiles.store import HALO, SIDE
from game.world.engines.tiles.world import TileWorld
from game.world.rules.families.totalistic import TotalisticRule
from game.world.rules.life import LIFE
from game.world.rules.parse import parse_rule
from tests import golly, reference
from tests.strategies import boxes, cells_in_box, live_cells_in, rules, seeds

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
BLINKER = {(0, 0), (1, 0), (2, 0)}
BLOCK = {(0, 0), (1, 0), (0, 1), (1, 1)}
plane_rules = st.just(LIFE) | rules.map(lambda rule: TotalisticRule.of(rule.birth - {0}, rule.survival))
corners = st.sampled_from([0, -SIDE, 3 * SIDE, -SIDE * 10**15])
near_corner = st.integers(-2 * HALO - 4, 2 * HALO)
patches = st.builds(Box, near_corner, near_corner, st.integers(1, 7), st.integers(1, 7))


def moved(points, dx, dy):
    return {(x + dx, y + dy) for x, y in points}


def life(points, **options):
    return TileWorld(LIFE, CellSet.from_points(points), **options)


def check(world, expected):
    cells = CellSet.from_points(expected)
    assert world.cells() == cells
    assert (world.population, world.bounds()) == (len(expected), cells.bounds)


@given(
    plane_rules, boxes, corners, corners, seeds, st.lists(st.integers(0, 7), max_size=4), st.integers(0, 1)
)
def test_any_rule_across_the_corners_of_tiles(rule, box, x, y, seed, counts, first):
    expected = moved(soup(box, 0.4, seed).points(), x, y)
    world = TileWorld(rule, CellSet.from_points(expected), first)
    for count in counts:
        world.step(count)
        expected = reference.run(expected, rule, count)
        check(world, expected)
    assert world.generation == first + sum(counts)


@given(plane_rules, st.lists(st.tuples(patches, seeds, st.lists(st.integers(1, 5), max_size=3)), max_size=5))
def test_edits_between_steps(rule, edits):
    world, expected = TileWorld(rule), set()
    for box, seed, counts in edits:
        patch = soup(box, 0.5, seed)
        world.write(box.x, box.y, patch.read(box))
        expected = expected - cells_in_box(box) | patch.points()
        for count in counts:
            world.step(count)
            expected = reference.run(expected, rule, count)
        check(world, expected)
        assert live_cells_in(world.read(box.grown(3)), box.grown(3)) == expected & cells_in_box(box.grown(3))


def test_a_square_drawn_in_a_resting_tile_dies_and_stays_dead():
    world = life(moved(BLOCK, 20, 20))
    world.step(10)
    world.write(30, 30, np.ones((1, 1), np.uint8))
    for _ in range(4):
        world.step()
        check(world, moved(BLOCK, 20, 20))


@pytest.mark.parametrize("stride", [1, 3, 200])
@pytest.mark.parametrize("flip", [(1, 1), (1, -1), (-1, 1), (-1, -1)])
@pytest.mark.parametrize("target", [(0, 0), (0, 20), (20, 1)])
def test_a_glider_wakes_a_resting_blinker(stride, flip, target):
    start = moved(BLINKER | moved(GLIDER, -20, -20), *target)
    start = {(x * flip[0], y * flip[1]) for x, y in start}
    world = life(start)
    while world.generation < 120:
        world.step(min(stride, 120 - world.generation))
    check(world, reference.run(start, LIFE, 120))


@pytest.mark.parametrize("stride", [1, 4])
def test_ash_rests_and_then_any_number_of_generations_is_free(stride):
    ash = moved(BLINKER, -1, 0) | moved(BLOCK, 100, 100)
    world = life(ash)
    world.step(stride)
    world.step(stride)
    assert world.awake_count == 0
    world.step(10**60 + 1)
    assert world.generation == 10**60 + 1 + 2 * stride
    check(world, reference.step(ash, LIFE))


def test_a_glider_leaves_no_tiles_behind():
    world = life(GLIDER)
    world.step(400)
    early = world.nbytes
    world.step(3600)
    check(world, moved(GLIDER, 1000, 1000))
    assert world.tile_count <= 4
    assert world.nbytes == early


def test_a_pass_cut_short_shows_the_last_whole_generation_and_can_be_resumed_shortened_or_edited():
    start = set().union(*(moved(GLIDER, 2 * SIDE * n - 2, 20) for n in range(BATCH_TILES + 1)))
    world = life(start)
    world.step(10**60, deadline=0)
    assert world.generation == 0
    check(world, start)
    while world.generation == 0:
        world.step(10**60, deadline=0)
    world.step(10**60, deadline=0)
    world.step(1)
    assert world.generation == HALO + 1
    world.step(10**60, deadline=0)
    world.write(-SIDE, 20, np.ones((1, 3), np.uint8))
    world.step(5)
    check(world, reference.run(reference.run(start, LIFE, HALO + 1) | moved(BLINKER, -SIDE, 20), LIFE, 5))


def test_a_world_that_outgrows_its_budget_stays_whole():
    rule, start = parse_rule("B1/S"), CellSet.from_points({(20, 20)})
    world = TileWorld(rule, start, budget=20_000)
    for _ in range(2):
        with pytest.raises(OutOfRoomError, match="memory"):
            world.step(1000)
    with pytest.raises(OutOfRoomError):
        world.write(0, 0, np.ones((300, 300), np.uint8))
    assert world.generation > 0
    assert world.nbytes <= 20_000
    check(world, reference.run(start.points(), rule, world.generation))


def test_what_tiles_cannot_hold_is_refused():
    with pytest.raises(LifeglowError, match="whole endless plane"):
        TileWorld(parse_rule("B03/S23"))
    with pytest.raises(LifeglowError, match="too far"):
        TileWorld(LIFE).write(10**30, 0, np.ones((1, 1), np.uint8))
    with pytest.raises(OutOfRoomError):
        TileWorld(LIFE, soup(Box.centred(500, 500), 0.3, 1), budget=50_000)


@given(seeds, boxes, st.sampled_from([0, 0.001, 0.4, 1]))
def test_views_match_those_of_the_cells(seed, box, density):
    cells = soup(Box(-150, -70, 333, 200), density, seed) if density else NO_CELLS
    world = TileWorld(LIFE, cells)
    for view in (box, Box(-2, -2, 4, 4), box.moved(10**30, 0), box.moved(0, -(10**30))):
        assert np.array_equal(world.read(view), cells.read(view))
        for level in (0, 1, 2, 3, 4, 6, 8, 70, 700):
            assert np.array_equal(world.read_zoomed_out(view, level), cells.read_zoomed_out(view, level))


@pytest.mark.parametrize(
    ("rule", "side", "generations"), [("B3/S23", 1000, 301), ("B36/S23", 150, 1001), ("B2/S", 40, 99)]
)
def test_golly_agrees(rule, side, generations):
    box = Box.centred(side, side)
    start = soup(box, 0.3, 4)
    world = TileWorld(parse_rule(rule), start)
    world.step(generations)
    rows = ("".join(row) for row in np.where(start.read(box), "o", "b").tolist())
    theirs = golly.run_text(
        f"x = {side}, y = {side}, rule = {rule}\n" + "$\n".join(rows) + "!\n", generations
    )
    assert golly.shape(world.cells().points()) == golly.shape_in(theirs)
