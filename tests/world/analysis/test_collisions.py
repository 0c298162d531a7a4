import random
from collections import Counter
from itertools import islice

import pytest

from game.base.errors import LifeglowError
from game.base.geometry import ORIENTATIONS
from game.base.grid import PLANE, Edge, Grid
from game.world.analysis.bit_field import WrappedField
from game.world.analysis.collisions.finder import find_collisions
from game.world.analysis.collisions.forecast import CollisionKind, forecast_collision
from game.world.analysis.collisions.reflections import find_reflections
from game.world.analysis.collisions.reflector_placings import all_placements, plan_meeting
from game.world.analysis.collisions.ships import lane_segments, without_ships
from game.world.analysis.collisions.surroundings import Surroundings
from game.world.analysis.collisions.wording import describe_objects
from game.world.analysis.objects.orbits import body_of
from game.world.analysis.objects.tally import Tally, objects_now
from game.world.cells.cell_set import NO_CELLS, CellSet
from game.world.content.library import find_entry
from game.world.engines.factory import make_world
from game.world.patterns.snapshot import Snapshot
from game.world.rules.life import LIFE
from game.world.rules.parse import parse_rule
from tests import golly, reference

GLIDER = {(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)}
BLOCK = {(0, 0), (1, 0), (0, 1), (1, 1)}


def moved(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


def entry(name):
    return find_entry(name).cells.centred_on().points()


def board(cells, grid=PLANE, rule=LIFE):
    return Surroundings(cells, rule, grid, (0, 0), lambda: None)


def run(cells, generations, grid=PLANE, rule=LIFE):
    world = make_world(Snapshot(CellSet.from_points(cells), rule, grid))
    world.step(generations)
    return world.cells().points()


def survivors(cells, held):
    updates = find_collisions(Snapshot(CellSet.from_points(cells)), held)
    return (result for update in updates for result in update.found if result.survives)


def test_a_wrapped_field_steps_as_a_torus():
    grid, chance = Grid(9, 7), random.Random(1)
    cells = {(x, y) for x in range(-4, 5) for y in range(-3, 4) if chance.random() < 0.4}
    field = WrappedField(grid.box, LIFE)
    for bits in islice(field.frames(field.pack(cells)), 12):
        assert set(field.points(bits)) == cells
        cells = reference.step(cells, LIFE, grid)


@pytest.mark.parametrize("grid", [PLANE, Grid(64, 36), Grid(64, 50, Edge.WALLS), Grid(150, 150)], ids=str)
@pytest.mark.parametrize("rule", [LIFE, parse_rule("B36/S23")], ids=str)
def test_forecasts_come_true(grid, rule):
    chance, met = random.Random(str(grid)), 0
    for _ in range(7):
        target = entry(chance.choice(["Block", "Blinker", "Glider", "Spaceship", "Eater", "Boat"]))
        cells = set(chance.choice(ORIENTATIONS).apply_to_points(target)) | moved(BLOCK, 24, -12)
        held = moved(GLIDER, -10 + chance.randint(-3, 3), -10)
        forecast = forecast_collision(board(cells, grid, rule), held, limit=800)

        def is_apart(generation, cells=cells, held=held):
            apart = run(cells, generation, grid, rule) | run(held, generation, grid, rule)
            return run(cells | held, generation, grid, rule) == apart

        if forecast.contact_generation is None:
            assert is_apart(800)
            continue
        assert is_apart(forecast.contact_generation - 1) and not is_apart(forecast.contact_generation)
        if forecast.kind is CollisionKind.UNKNOWN:
            continue
        met += 1
        assert forecast.cells <= run(cells | held, forecast.shown_generation, grid, rule)
        later = run(cells | held, forecast.settled_generation + 1200, grid, rule)
        if grid.box:
            assert golly.run(cells | held, rule, forecast.settled_generation + 1200, grid) == golly.shape(
                later
            )
        if grid.edge is not Edge.WALLS:
            found = objects_now(Snapshot(CellSet.from_points(later), rule, grid))
            counts, named = (
                Counter({each.apgcode: each.count for each in found}),
                Counter(dict(forecast.objects)),
            )
            # Two objects were there at the start.
            assert named <= counts and (counts - named).total() <= 2
    assert met >= 2


def test_an_eater_is_put_in_a_gliders_way():
    best = next(each for each in survivors(GLIDER, entry("Eater")) if each.objects == (("xs7_178c", 1),))
    assert forecast_collision(board(GLIDER), best.cells).summary == "Eats the glider, and is unharmed"
    assert reference.run(best.cells | GLIDER, LIFE, 150) == best.cells


@pytest.mark.parametrize("name", ["Snark", "Buckaroo", "Bouncer", "Bumper", "Rectifier", "Boojum reflector"])
def test_each_reflector_turns_its_glider_and_shows_the_lane_onward(name):
    cells = entry(name)
    standing = without_ships(cells, LIFE, lambda: None)
    forecast = forecast_collision(board(cells - standing), standing, with_legs=True)
    assert forecast.summary == "Turns the glider, and is unharmed"
    assert (
        forecast_collision(board(standing), cells - standing).summary
        == "The glider is turned, and harms nothing"
    )
    [onward] = [each for each in forecast.legs if each.is_open]
    assert run(cells, 600) == run(standing, 600) | onward.ship.at(600)


def test_the_edges_count():
    block = moved(BLOCK, -8, -8)
    assert forecast_collision(board(block), GLIDER).summary == "Misses"
    wrapped = forecast_collision(board(block, Grid(30, 30)), GLIDER, with_legs=True)
    assert wrapped.contact_generation > 60
    assert len(list(lane_segments(wrapped.legs[0], wrapped.contact_generation, Grid(30, 30)))) >= 2
    walled = forecast_collision(board(block, Grid(30, 40, Edge.WALLS)), GLIDER)
    assert (walled.summary, walled.detail) == ("Misses", "What is left of it at the wall: block.")


def test_what_is_far_away_counts_only_if_it_can_come_into_it():
    near, far = moved(BLOCK, 8, 8), 10**9
    assert forecast_collision(board(near), GLIDER).summary == "Nothing is left"
    spread = board(near | moved(GLIDER, far, 0) | moved(BLOCK, 0, far))
    assert forecast_collision(spread, GLIDER).summary == "Nothing new is left"
    assert forecast_collision(board(moved(BLOCK, far, far)), GLIDER).kind is CollisionKind.UNKNOWN


def test_a_world_that_never_settles_gets_no_answer():
    forecast = forecast_collision(board(entry("Glider gun")), moved(GLIDER, 60, -40), limit=320)
    assert (forecast.summary, forecast.detail) == (
        "No answer within 320 steps",
        "It touches nothing in that time.",
    )


def test_what_cannot_be_tried_is_refused():
    for cells, held, why in (
        (BLOCK, moved(BLOCK, 9, 9), "no ship"),
        (GLIDER, entry("Acorn"), "a still life"),
    ):
        with pytest.raises(LifeglowError, match=why):
            next(find_reflections(board(cells), held))


def test_objects_are_listed_in_plain_english():
    def summary(*counts):
        return describe_objects([Tally(code, None, count, NO_CELLS) for code, count in counts], 0, LIFE)

    assert summary(("xs4_33", 2), ("xq4_153", 1)) == "2 blocks and a glider"
    assert summary(("xs7_2596", 3), ("xs14_g88m952z121", 2), ("xs7_178c", 1)) == (
        "3 loaves, 2 half-bakeries and an eater"
    )


@pytest.mark.parametrize("age", [0, 60])
def test_an_eater_is_found_for_a_guns_stream(age):
    gun, eater = run(entry("Glider gun"), age), moved(entry("Eater"), 20, 24)
    surroundings, held = board(gun), body_of(eater, LIFE)
    placings = (
        each.body.at() for each in all_placements(surroundings, held, plan_meeting(surroundings, held))
    )
    forecasts = ((cells, forecast_collision(surroundings, cells, limit=400)) for cells in placings)
    cells, forecast = next(each for each in forecasts if each[1].kind is CollisionKind.EATEN)
    assert forecast.summary == "Eats the gliders, and is unharmed"
    assert run(gun | cells, 300) == run(gun | cells, 330) >= entry("Glider gun")


def test_it_says_when_more_is_left_than_it_names():
    target = moved(BLOCK, 8, 8)
    assert "not listed" not in forecast_collision(board(target), GLIDER).detail
    beside = forecast_collision(board(target | moved(BLOCK, 40, 0)), GLIDER)
    assert beside.summary == "Nothing new is left" and "not listed" in beside.detail


def test_what_dies_by_itself_eats_nothing():
    highlife, doomed = parse_rule("B36/S23"), entry("Pentadecathlon")
    assert not run(doomed, 300, rule=highlife)
    near = (moved(GLIDER, x, y) for x in range(-12, 0) for y in (-6, -7, -8))
    said = {forecast_collision(board(doomed, rule=highlife), held, limit=64).summary for held in near}
    assert "Nothing is left" in said and "The glider is eaten" not in said


def test_a_stream_that_reaches_something_far_away_is_not_said_to_touch_nothing():
    gun, block = find_entry("Glider gun").cells.points(), moved(BLOCK, 528, 514)
    assert not block <= set(run(gun | block, 2200))
    forecast = forecast_collision(board(block), gun, limit=2200)
    assert (forecast.kind, forecast.detail) == (CollisionKind.UNKNOWN, "Something far away may come into it.")
