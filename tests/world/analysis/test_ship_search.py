from collections import Counter
from functools import cache
from itertools import product

import pytest

from game.base.errors import LifeglowError
from game.base.geometry import ORIENTATIONS
from game.base.grid import PLANE, Edge, Grid
from game.world.analysis.collisions import ship_search
from game.world.analysis.collisions.approaches import Flights
from game.world.analysis.collisions.finder import find_collisions
from game.world.analysis.collisions.results import Source, distinct_results
from game.world.analysis.objects.orbits import at_origin, body_of
from game.world.analysis.objects.tally import objects_now
from game.world.cells.cell_set import CellSet
from game.world.engines.factory import make_world
from game.world.patterns.snapshot import Snapshot, live_cells
from game.world.rules.life import LIFE
from game.world.rules.parse import parse_rule
from game.world.rules.rule import WALL
from tests import golly

GLIDER = frozenset({(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)})
LWSS = frozenset({(1, 0), (4, 0), (0, 1), (0, 2), (4, 2), (0, 3), (1, 3), (2, 3), (3, 3)})
BLOCK = frozenset({(0, 0), (1, 0), (0, 1), (1, 1)})
BLINKER = frozenset({(0, 0), (1, 0), (2, 0)})
PRE_BEEHIVE = frozenset({(0, 0), (1, 0), (2, 0), (3, 0)})
POND_PAIR = frozenset({(x - 13, y - 8) for x, y in GLIDER} | {(2, 1), (1, 2), (2, 2), (1, 3), (3, 3)})
EATER, LONG_BOAT, LONG_BARGE = "xs7_178c", "xs7_25ac", "xs8_25ak8"


def moved(cells, dx, dy):
    return frozenset((x + dx, y + dy) for x, y in cells)


def step(cells):
    counts = Counter((x + i, y + j) for x, y in cells for i in (-1, 0, 1) for j in (-1, 0, 1))
    return frozenset(cell for cell, count in counts.items() if count == 3 or (count == 4 and cell in cells))


def touch(one, other):
    return bool(one & other) or step(one | other) != step(one) | step(other)


@cache
def search(cells, ship=GLIDER, grid=PLANE):
    return search_in(Snapshot(CellSet.from_points(cells), LIFE, grid), ship)


def search_in(world, ship=GLIDER):
    updates = list(find_collisions(world, ship))
    shares = [update.share for update in updates]
    assert shares == sorted(shares) and shares.index(1) == len(shares) - 1
    return [result for update in updates for result in update.found], updates[-1].coverage


def after(start, generations):
    world = make_world(start)
    world.step(generations)
    return live_cells(world.cells(), start.rule)


def census(cells, grid=PLANE):
    return tuple((tally.apgcode, tally.count) for tally in objects_now(Snapshot(cells, LIFE, grid)))


def brute_force(source, ship, last):
    """Map each start in a wide square to the generation at which it first touches, if that is 1 to `last`."""
    past = body_of(source, LIFE)
    frames = {-back: frozenset(past.at(-back)) if past else source for back in range(48, -1, -1)}
    for time in range(last):
        frames[time + 1] = step(frames[time])
    phases = body_of(ship, LIFE).orbit.phases
    found = {}
    for shape in {at_origin(set(turn.apply_to_points(phase))) for turn in ORIENTATIONS for phase in phases}:
        flight = {time: body_of(shape, LIFE).at(time) for time in frames}
        near = {
            time: {(x - u + i, y - v + j) for x, y in cells for u, v in flight[time] for i, j in NEAR}
            for time, cells in frames.items()
        }
        for x, y in set().union(*(near[time] for time in range(1, last + 1))):
            close = (time for time in frames if (x, y) in near[time])
            first = next((time for time in close if touch(frames[time], moved(flight[time], x, y))), 0)
            if first > 0:
                found[moved(shape, x, y)] = first
    return found


NEAR = list(product(range(-2, 3), repeat=2))


@pytest.mark.parametrize(
    ("source", "ship"), [(BLINKER, GLIDER), (PRE_BEEHIVE, GLIDER), (GLIDER, GLIDER), (BLOCK, LWSS)]
)
def test_the_flights_are_those_that_brute_force_finds(source, ship):
    flights = Flights(Source(source, LIFE, PLANE), body_of(ship, LIFE).orbit, lambda: None)
    found, cells = {}, source
    for generation in range(5):
        found |= {
            flights.cells(key): generation for key in flights.first_touching(cells, generation).tolist()
        }
        cells = step(cells)
    assert found == brute_force(source, ship, 4) != {}


def test_the_results_are_those_of_running_every_start_alone():
    # The source is symmetric, so one of the four directions gives every result.
    ships = (
        each
        for each in brute_force(PRE_BEEHIVE, GLIDER, 7)
        if body_of(each, LIFE).orbit.velocity == (1, 1, 4)
    )
    ends = {census(after(Snapshot(CellSet.from_points(PRE_BEEHIVE | ship)), 1300)) for ship in ships}
    results, coverage = search(PRE_BEEHIVE)
    assert sorted(result.objects for result in results) == sorted(ends)
    assert coverage.gaps == ()


def test_a_glider_and_a_block_have_their_six_known_collisions():
    results, coverage = search(BLOCK)
    # Each comes from four sides and in two mirror images. The two that make a pi-heptomino end alike.
    assert coverage.tried == 6 * 8 and coverage.gaps == ()
    assert [result.objects for result in distinct_results(results)][:2] == [(), (("xs4_33", 1),)]


def test_two_gliders_meet_in_the_71_known_ways():
    glider, ways = body_of(GLIDER, LIFE), set()
    flights = Flights(Source(GLIDER, LIFE, PLANE), glider.orbit, lambda: None)
    for time in range(5):
        for key in flights.first_touching(glider.at(time), time).tolist():
            last = flights.cells(key, time) | glider.at(time)
            ways.add(min(tuple(sorted(at_origin(set(turn.apply_to_points(last))))) for turn in ORIENTATIONS))
    assert len(ways) == 71


def test_two_gliders_give_the_known_results_cleanest_first():
    nothing, *rest = (result.objects for result in distinct_results(search(GLIDER)[0]))
    alone = {"xs4_33", "xp2_7", "xs6_696", "xs7_2596", "xs5_253", EATER, "xs8_6996", "xq4_153"}
    assert nothing == () and set(rest[:8]) == {((code, 1),) for code in alone}
    assert {(("xs4_33", 2),), (("xp2_7", 4),), (("xs6_696", 4),), (("xp2_7", 4), ("xq4_153", 1))} < set(rest)


def test_the_pond_pair_gives_three_clean_syntheses():
    results, coverage = search(POND_PAIR)
    assert len(results) == len(distinct_results(results)) and coverage.gaps == ()
    for code in EATER, LONG_BOAT, LONG_BARGE:
        wanted = distinct_results(results, code)
        assert wanted[0].objects == ((code, 1),) and all(result.makes(code) for result in wanted)


def test_every_start_could_have_flown_in():
    pair = [body_of(cells, LIFE) for cells in (moved(GLIDER, -13, -8), POND_PAIR - moved(GLIDER, -13, -8))]
    for result in search(POND_PAIR)[0][::5]:
        earlier = set().union(*(ship.at(-200) for ship in (*pair, body_of(result.cells, LIFE))))
        assert after(Snapshot(CellSet.from_points(earlier)), 200).points() == POND_PAIR | result.cells


def test_golly_ends_with_the_same_objects():
    for result in search(POND_PAIR)[0][::25]:
        cells = at_origin(POND_PAIR | result.cells)
        rows = ("".join("bo"[(x, y) in cells] for x in range(60)) for y in range(60))
        end = golly.run_text(
            f"x = 60, y = 60, rule = B3/S23\n{'$'.join(rows)}!", result.settled_generation + 500
        )
        assert census(CellSet.from_points(golly.shape_in(end))) == result.objects


@pytest.mark.parametrize("grid", [Grid(40, 30), Grid(40, 30, Edge.WALLS)], ids=str)
def test_results_come_true_on_a_grid(grid):
    results, _ = search(BLINKER, grid=grid)
    assert len(results) > 5
    for result in results:
        start = Snapshot(CellSet.from_points(BLINKER | result.cells), LIFE, grid)
        assert census(after(start, result.settled_generation + 500), grid) == result.objects


def test_walls_count_and_marks_do_not():
    history, block = parse_rule("LifeHistory"), CellSet.from_points(BLOCK)
    trail = CellSet.from_points(moved(BLOCK, 3, 0)).in_state(2)
    assert search_in(Snapshot(block.in_state(3) | trail, history))[0] == search(BLOCK)[0]
    cells = block | CellSet.from_points((7, y) for y in range(-1, 2)).in_state(WALL)
    results, _ = search_in(Snapshot(cells, history))
    assert {result.objects for result in results} - {result.objects for result in search(BLOCK)[0]}
    for result in results:
        start = Snapshot(cells | CellSet.from_points(result.cells), history)
        assert census(after(start, result.settled_generation + 240)) == result.objects


def test_a_salvo_is_tried_whole():
    results, _ = search(BLOCK, GLIDER | moved(GLIDER, -12, -12))
    assert {len(result.cells) for result in results} == {10}
    assert (("xq4_153", 1),) in {result.objects for result in results}


def test_what_is_left_out_is_said(monkeypatch):
    assert "had no room" in search(BLOCK, grid=Grid(10, 10, Edge.WALLS))[1].gaps[-1]
    assert "grid's edge" in search(BLOCK, grid=Grid(1024, 1024))[1].gaps[-1]
    monkeypatch.setattr(ship_search, "MAX_PLACINGS", 20)
    assert "reached its limit" in search_in(Snapshot(CellSet.from_points(POND_PAIR)))[1].gaps[-1]
    leaving = BLOCK | moved(GLIDER, 8, 8)
    assert "Later meetings with them" in search_in(Snapshot(CellSet.from_points(leaving)))[1].gaps[0]


def test_a_world_that_is_too_wide_is_refused():
    with pytest.raises(LifeglowError, match="squares across"):
        search(BLOCK | moved(BLOCK, 50_000, 0))
