"""The workshop's models under History and Super rules: they follow the live squares, and respect walls."""

import random
from collections import Counter

import numpy as np
import pytest

from game.base.geometry import ORIENTATIONS, Box
from game.base.grid import PLANE, Edge, Grid
from game.session.clip import Clip
from game.session.clip_forecast import forecast_clip
from game.world.analysis.census import census_now, take_census
from game.world.analysis.collisions.forecast import CollisionKind
from game.world.analysis.identify import on_grid
from game.world.analysis.identify.effort import USUAL_EFFORT
from game.world.analysis.identify.figures import measure
from game.world.analysis.identify.on_grid import identify_on_grid, identify_part
from game.world.analysis.identify.picking import object_at
from game.world.analysis.past import past_of
from game.world.analysis.player_made import objects_made_by
from game.world.analysis.search.batch import SoupKind
from game.world.analysis.search.soup_search import search
from game.world.cells.cell_set import CellSet
from game.world.cells.soup import ASYMMETRIC
from game.world.content.library import find_entry
from game.world.engines.factory import make_world, snapshot
from game.world.patterns.converting import convert_to_rule
from game.world.patterns.marks import empty_marks, overlaid
from game.world.patterns.snapshot import Snapshot
from game.world.rules.life import LIFE
from game.world.rules.parse import parse_rule
from tests import golly

HISTORY, SUPER = parse_rule("LifeHistory"), parse_rule("LifeSuper")
GLIDER = {(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)}  # It flies south-east.
BLOCK, BLINKER = {(0, 0), (1, 0), (0, 1), (1, 1)}, {(-1, 0), (0, 0), (1, 0)}
GRIDS = [PLANE, Grid(40, 36), Grid(40, 36, Edge.WALLS)]


def moved(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


def states(**by_letter):
    cells = CellSet.from_points([])
    for letter, points in by_letter.items():
        cells |= CellSet.from_points(points).in_state(golly.LETTERS.index(letter))
    return cells


def world_of(grid=PLANE, rule=HISTORY, **by_letter):
    return Snapshot(states(**by_letter), rule, grid)


def live_after(start, generations):
    world = make_world(start)
    world.step(generations)
    return snapshot(world).live().cells.points()


def forecast(world, held, limit=1500):
    clip = Clip.of(held, held.bounds.centre, world.rule)
    after = Snapshot(clip.pasted_into(world), world.rule, world.grid)
    return forecast_clip(world, clip, limit, lambda: None).forecast, after


def counts(census):
    return {tally.apgcode: tally.count for tally in census.objects}


def assert_lasts(points, start, generation):
    """Check that the cells do in the world what they would do under Life, alone on the grid."""
    world = make_world(start)
    world.step(generation)
    alone = make_world(Snapshot(CellSet.from_points(points), LIFE, start.grid))
    for _ in range(12):
        assert alone.cells().points() <= snapshot(world).live().cells.points()
        world.step(7)
        alone.step(7)


def random_board(chance, grid, rule):
    target = find_entry(chance.choice(["Block", "Blinker", "Eater", "Boat", "Pond"])).cells.centred_on()
    live = moved(chance.choice(ORIENTATIONS).apply_to_points(target.points()), chance.randint(-2, 2), 0)
    walls, marks = (
        {(chance.randint(-7, 9), chance.randint(-7, 9)) for _ in range(count)}
        for count in (chance.randint(1, 4), 12)
    )
    return world_of(
        grid, rule, B=moved(marks, 1, 0), D=marks, F=walls, **{"Q" if rule == SUPER else "C": live}
    )


def collisions(grid, count):
    chance = random.Random(str(grid))
    for _ in range(count):
        board = random_board(chance, grid, chance.choice([HISTORY, SUPER]))
        yield board, *forecast(board, states(A=moved(GLIDER, -13 + chance.randint(-3, 3), -13)))


@pytest.mark.parametrize("grid", GRIDS, ids=str)
def test_forecasts_between_walls_come_true(grid):
    kinds = Counter()
    for board, found, after in collisions(grid, 12):
        held = after.live().cells.points() - board.live().cells.points()
        flight = Snapshot(CellSet.from_points(held), LIFE, grid)

        def apart(generation, board=board, flight=flight):
            return live_after(board, generation) | live_after(flight, generation)

        kinds[found.kind] += 1
        if contact := found.contact_generation:
            assert live_after(after, contact - 1) == apart(contact - 1)
            assert live_after(after, contact) != apart(contact)
        if found.kind is CollisionKind.MISSES:
            assert live_after(after, 400) == apart(400)
        assert found.cells <= live_after(after, found.shown_generation)
        named = census_now(Snapshot(CellSet.from_points(found.cells), LIFE, grid))
        if found.objects and counts(named) == dict(found.objects) and not named.unlisted:
            assert_lasts(found.cells, after, found.shown_generation)
            kinds["named"] += 1
    assert kinds[CollisionKind.LEAVES] >= 6
    assert kinds["named"] >= 2


def test_golly_leaves_what_a_forecast_between_walls_says():
    box, checked, options = Box.centred(60, 60), 0, ("-a", "RuleLoader", "-s", golly.RULES)
    for _, found, after in collisions(PLANE, 12):
        if found.cells:
            cells = convert_to_rule(after, HISTORY).cells
            # Golly gives no position, so the first wall serves as the origin.
            result = golly.run_states(cells.read(box), "LifeHistory", found.shown_generation, *options)
            x, y = min(point for point, state in result.items() if state == 6)
            wall_x, wall_y = min(after.cells.by_state()[6].points())
            live = moved({point for point, state in result.items() if state % 2}, wall_x - x, wall_y - y)
            assert found.cells <= live == live_after(after, found.shown_generation)
            checked += 1
    assert checked >= 3


def test_marks_do_not_change_a_forecast():
    glider, block = states(A=moved(GLIDER, -10, -10)), moved(BLOCK, 1, 0)
    marked, _ = forecast(world_of(B=moved(BLOCK, -5, -5), D=moved(BLOCK, -10, -10), E=block), glider)
    assert marked == forecast(world_of(rule=LIFE, A=block), glider)[0]
    assert marked.contact_generation


def test_a_forecast_says_that_a_ship_meets_a_wall():
    found, after = forecast(world_of(F={(10, 10)}), states(A=GLIDER))
    assert found.detail.startswith(f"It meets a wall at step {found.contact_generation}")
    assert found.cells == live_after(after, found.shown_generation)
    assert forecast(world_of(F={(40, 10)}), states(A=GLIDER))[0].kind is CollisionKind.MISSES


def test_a_distant_wall_is_never_said_to_be_missed():
    found, _ = forecast(world_of(F={(9000, 9000)}), states(A=GLIDER), 600)
    assert found.kind is CollisionKind.UNKNOWN


def test_a_held_wall_gets_a_forecast():
    found, after = forecast(world_of(A=GLIDER), states(F={(10, 10)}))
    assert found.kind is CollisionKind.LEAVES
    assert found.cells == live_after(after, found.shown_generation)


def test_a_label_that_stops_a_birth_is_allowed_for():
    world = world_of(rule=SUPER, A=BLINKER, F={(0, 2)}, R={(0, 1)})
    assert forecast(world, states(A=moved(GLIDER, 20, 20)))[0].summary == "No forecast"
    assert take_census(world).population == len(live_after(world, 50)) == 0


@pytest.mark.parametrize("grid", GRIDS, ids=str)
def test_a_census_between_walls_names_only_what_lasts(grid):
    chance, named = np.random.default_rng(4), 0
    for _ in range(4):
        soup = chance.choice([0, 1, 6], (8, 8), p=[0.58, 0.4, 0.02]).astype(np.uint8)
        start = Snapshot(CellSet.from_states(soup, -4, -4), HISTORY, grid)
        census = take_census(start)
        assert census.settled
        assert census.population == len(live_after(start, census.generation))
        assert_lasts(set().union(*(each.cells.points() for each in census.objects)), start, census.generation)
        named += len(census.objects)
    assert named >= 3


def test_walls_out_of_the_way_change_no_census():
    live = find_entry("R-pentomino").cells.centred_on().points()
    plain, walled = (take_census(w) for w in (world_of(rule=LIFE, A=live), world_of(C=live, F={(300, 0)})))
    assert walled == plain


def gun_at_a_wall():
    gun = find_entry("Gosper glider gun").cells.centred_on().points()
    return {"A": gun, "F": {(x, 30) for x in range(10, 40)}}


@pytest.mark.parametrize("grid", [PLANE, Grid(120, 120)], ids=str)
def test_a_gun_that_leans_on_a_wall_is_no_object_nor_are_its_parts(grid):
    parts = gun_at_a_wall()
    parts["A"] |= moved(BLOCK, -40, -40)
    census = take_census(world_of(grid, **parts))
    assert census.settled
    assert counts(census) == {"xs4_33": 1}
    assert census.unlisted > 30


def test_a_ship_may_leave_something_that_leans_on_a_wall():
    start = world_of(**gun_at_a_wall(), C=moved(GLIDER, 50, -30))
    census = take_census(start)
    assert (census.settled, counts(census)) == (True, {"xq4_153": 1})
    assert identify_on_grid(start)[:2] == ("settles", 30)


def test_a_shape_that_a_wall_is_killing_is_not_counted_as_it_stands():
    assert counts(census_now(world_of(A=BLOCK | moved(BLINKER, 9, 0), F={(2, 0)}))) == {"xp2_7": 1}


@pytest.mark.parametrize("grid", GRIDS[:2], ids=str)
def test_what_the_walls_never_touch_keeps_its_name_and_figures(grid):
    # The blinker's tip is born beside the wall, and would have died in the next step anyway.
    for live, wall, code in (BLINKER, (0, 2), "xp2_7"), (BLOCK, (3, 0), "xs4_33"):
        start = world_of(grid, A=live, F={wall})
        found = identify_on_grid(start)
        assert found == identify_on_grid(start.live()) == identify_part(start.cells, start)
        assert found.apgcode == code
        assert measure(start, found).figures == measure(start.live(), found).figures


def test_a_ship_is_one_only_if_no_wall_stops_it():
    assert identify_on_grid(world_of(A=GLIDER, F={(30, 0)})).apgcode == "xq4_153"
    stopped = identify_on_grid(world_of(A=GLIDER, F={(30, 30)}))
    assert (stopped.kind, stopped.apgcode, stopped.name) in {("dies", None, None), ("settles", None, None)}


def test_a_gun_is_one_only_if_it_fires_past_the_walls(monkeypatch):
    monkeypatch.setattr(on_grid, "MAX_RUN_GENERATIONS", 600)
    gun = gun_at_a_wall()["A"]
    assert identify_on_grid(world_of(A=gun, F={(-40, -40)})) == identify_on_grid(world_of(A=gun))
    far_wall = {(x, 5000) for x in range(4980, 5020)}
    assert on_grid._between_walls(world_of(A=gun, F=far_wall), lambda _: None, USUAL_EFFORT) is None


@pytest.mark.parametrize("grid", GRIDS, ids=str)
@pytest.mark.parametrize("live", [BLOCK, BLOCK - {(0, 0)}], ids=["whole", "chipped"])
def test_a_block_whose_corner_blinks_beside_a_wall_is_no_block(grid, live):
    start = world_of(grid, A=live, F={(-1, -1)})
    census = take_census(start)
    assert (census.settled, census.objects, census.unlisted) == (True, [], len(live))
    assert census_now(start).objects == objects_made_by(live, start) == []
    for found in identify_on_grid(start), identify_part(object_at(start, (1, 1)), start):
        assert (found.kind, found.period, found.apgcode, found.name) == ("oscillator", 2, None, None)


def test_a_forecast_does_not_name_a_block_that_would_lean_on_a_wall():
    found, _ = forecast(world_of(A=moved(GLIDER, 10, -10), F={(-1, -1)}), states(A=BLOCK))
    assert (found.kind, found.objects) == (CollisionKind.LEAVES, ())
    assert found.summary == "3 squares"


def test_an_oscillator_that_leans_on_a_wall_has_no_apgcode():
    world = make_world(world_of(**gun_at_a_wall()))
    world.step(300)
    found = identify_on_grid(snapshot(world))
    assert (found.kind, found.period, found.apgcode, found.name) == ("oscillator", 30, None, None)


def test_pointing_picks_the_live_squares_and_only_the_walls_that_touch_them():
    trail = {(x, 3) for x in range(-9, 9)}
    assert object_at(world_of(A=BLOCK, B=trail, F={(3, 0)}), (0, 0)) == states(A=BLOCK)
    assert object_at(world_of(A=BLOCK, B=trail, F={(2, 0)}), (0, 0)) == states(A=BLOCK, F={(2, 0)})
    assert object_at(world_of(F=trail), (0, 3)) == states(F=trail)


def test_a_drawn_shape_is_made_unless_a_wall_kills_it_or_only_a_mark_was_drawn():
    def made(stroke, **parts):
        return [each.apgcode for each in objects_made_by(stroke, world_of(**parts))]

    assert made(BLOCK, A=BLOCK, F={(3, 0)}) == ["xs4_33"]
    assert made(BLOCK, A=BLOCK, F={(2, 0)}) == []
    assert made({(2, 0)}, A=BLOCK, D={(2, 0)}) == []


def test_a_search_under_a_history_rule_is_its_base_rules():
    assert search(2, HISTORY, jobs=1) == search(2, LIFE, jobs=1)
    assert SoupKind(SUPER, ASYMMETRIC).start(1).cells == SoupKind(LIFE, ASYMMETRIC).start(1).cells


def test_a_ship_steps_back_among_walls_but_not_out_of_one():
    past = past_of(states(A=GLIDER, F={(6, 0)}), HISTORY)
    assert live_after(Snapshot(past, HISTORY), 1) == GLIDER
    assert past.by_state()[6].points() == {(6, 0)}
    assert past_of(states(A=BLOCK, F={(2, 0)}), HISTORY) is None


@pytest.mark.parametrize(
    ("added", "results"),
    [(1, [1, 1, 1, 3, 3, 5, 6, 7, 7]), (2, [2, 1, 2, 3, 4, 5, 6, 7, 8]), (4, [4] * 9), (6, [6] * 9)],
)
def test_what_is_put_down_rubs_out_no_mark_unless_it_brings_one(added, results):
    row = CellSet.from_states(np.arange(9, dtype=np.uint8)[None])
    on_top = CellSet.from_states(np.full((1, 9), added, np.uint8))
    assert overlaid(row, on_top, SUPER).read(Box(0, 0, 9, 1))[0].tolist() == results


def test_empty_marks_are_what_is_left_without_the_live_squares_and_trails():
    row = CellSet.from_states(np.arange(19, dtype=np.uint8)[None])
    expected = [0, 0, 0, 4, 4, 4, 6, 8, 8, 0, 0, 0, 0, 0, 14, 0, 16, 0, 18]
    assert empty_marks(row, SUPER).read(Box(0, 0, 19, 1))[0].tolist() == expected
