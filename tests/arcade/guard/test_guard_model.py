import json
from copy import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.arcade.guard import bots, progress
from game.arcade.guard.aiming import ActionKind, action_at, forecast, look_ahead, perform
from game.arcade.guard.board import (
    FIELD,
    GLIDER_TYPES,
    HEAVYWEIGHT_TYPES,
    HIVE,
    LIGHTWEIGHT_TYPES,
    VIEW,
    bomber_lane,
    clean_offsets,
    gun_aimed_at,
    lanes_to,
    placed,
)
from game.arcade.guard.collisions import EventKind
from game.arcade.guard.game import GUN_WARNING_SHOTS, MAX_GUN_SHOTS, POINTS_PER_SPARE_PIECE, Guard
from game.arcade.guard.levels import WaveSchedule, get_wave
from game.arcade.guard.pieces import Piece, boat_on, crossings_of, periods_to_crossing
from game.arcade.guard.progress import Pace, Result
from game.base.geometry import Box
from game.base.grid import Edge, Grid
from game.base.resources import ASSETS
from game.base.seeded_random import SeededRandom
from game.world.analysis.bit_field import BitField
from game.world.cells.soup import soup
from game.world.rules.life import HIGHLIFE, LIFE
from tests import reference


def run_until(game, *kinds, limit=1500):
    for _ in range(limit):
        game.step()
        if found := [each for each in game.events if each.kind in kinds]:
            return found[0]
    raise AssertionError(f"no {kinds}")


def game_with_first_intruder(seed=1, first_wave=1):
    game = Guard(seed, first_wave)
    return game, run_until(game, EventKind.WARNING).intruders[0]


def forecast_at(game, piece, x, y):
    return forecast(game, action_at(game, piece, x, y), look_ahead(game))


def place_block(game, intruder, kind=EventKind.CLEAN, age=40):
    x, y = intruder.lane.middle(max(0, game.generation - intruder.start_generation) + age)
    for aside in sorted(range(-7, 8), key=abs):
        if (predicted := forecast_at(game, Piece.BLOCK, x, y + aside)) and predicted.kind is kind:
            assert perform(game, action_at(game, Piece.BLOCK, x, y + aside))
            return predicted
    raise AssertionError(f"no {kind}")


def break_gun(game):
    x, y = game.gun.box.centre
    x = next(
        x + dx
        for dx in range(-9, 9)
        if (f := forecast_at(game, Piece.BLOCK, x + dx, y)) and f.kind is EventKind.GUN_BROKEN
    )
    perform(game, action_at(game, Piece.BLOCK, x, y))
    run_until(game, EventKind.GUN_BROKEN)


@given(st.sampled_from([LIFE, HIGHLIFE]), st.integers(3, 20), st.integers(3, 20), st.integers(0, 99))
def test_a_bit_field_steps_as_the_reference_does(rule, width, height, seed):
    box = Box.centred(width, height)
    field, points = BitField(box, rule), soup(box, 0.4, seed).points()
    expected = reference.run(points, rule, 5, Grid(width, height, Edge.WALLS))
    assert set(field.points(field.after(field.pack(points), 5))) == expected


def test_chance_is_the_same_in_every_release():
    chance = SeededRandom(7, "guard")
    assert [chance.below(1000) for _ in range(4)] == [728, 450, 331, 216]


def test_a_glider_has_six_clean_lanes_and_a_ship_some():
    assert {len(clean_offsets(ship)) for ship in GLIDER_TYPES} == {6} and all(
        map(clean_offsets, LIGHTWEIGHT_TYPES + HEAVYWEIGHT_TYPES)
    )


@pytest.mark.parametrize("number", [*range(1, 10), 11, 12])
@pytest.mark.parametrize("is_mirrored", [False, True])
def test_every_lane_costs_just_its_own_hive(number, is_mirrored):
    wave = get_wave(number, is_mirrored)
    hives = wave.hives
    lanes = lanes_to(hives, wave.has_gun) + ((gun_aimed_at(hives[0]).lane,) if wave.has_gun else ())
    assert {lane.hive for lane in lanes} == set(hives) or (wave.has_gun and not wave.attacks)
    for lane in lanes:
        standing = {hive: set(FIELD.points(placed(HIVE, *hive))) for hive in hives}
        start = set(FIELD.points(lane.cells(lane.impact_age // 4 * 4 - 8))).union(*standing.values())
        del standing[lane.hive]
        assert reference.run(start, LIFE, 52) == set().union(*standing.values())


def test_between_arrivals_the_board_follows_the_rule():
    game, intruder = game_with_first_intruder()
    place_block(game, intruder, EventKind.EXPLOSION)
    run_until(game, EventKind.EXPLOSION)
    while game.generation % 12:
        game.step()
    inner = VIEW.grown(-5)
    expected = reference.run(set(FIELD.points(game.cells)), LIFE, 4)
    for _ in range(4):
        game.step()
    assert {p for p in FIELD.points(game.cells) if inner.contains(*p)} == {
        p for p in expected if inner.contains(*p)
    }


def test_a_seed_gives_one_game_and_another_seed_another():
    first, again, other = (bots.play_game(bots.careless, seed) for seed in (3, 3, 4))
    assert (first.score, first.generation, first.cells) == (again.score, again.generation, again.cells)
    assert first.generation != other.generation


@given(
    st.integers(0, 999),
    st.integers(1, 12),
    st.integers(0, 60),
    st.integers(16, 70),
    st.integers(-6, 6),
    st.sampled_from(Piece),
)
def test_a_forecast_comes_true_and_changes_nothing(seed, first_wave, wait, ahead, aside, piece):
    game = Guard(seed, first_wave)
    while not game.intruders or (wait := wait - 1) > 0:
        game.step()
    newest = game.intruders[-1]
    x, y = newest.lane.middle(max(0, game.generation - newest.start_generation) + ahead)
    action, before = action_at(game, piece, x, y + aside), vars(game).copy()
    predicted = forecast(game, action, look_ahead(game))
    assert vars(game) == before
    if predicted and predicted.kind is not EventKind.GUN_BROKEN:
        perform(game, action)
        while not (found := [h for h in game.events if h.defences & action.cells]):
            game.step()
        assert found[0].kind is predicted.kind


@pytest.mark.parametrize("first_wave", [1, 3])
def test_the_bright_squares_of_a_lane_are_clean_wherever_they_are_clicked(first_wave):
    game, intruder = game_with_first_intruder(2, first_wave)
    squares = [cell for cell, corners in intruder.lane.target_cells(16, 28) if corners == 4]
    places = [(x + dx, y + dy) for x, y in squares for dx in (0.1, 0.9) for dy in (0.1, 0.9)]
    assert places and {forecast_at(game, Piece.BLOCK, *place).kind for place in places} == {EventKind.CLEAN}


@pytest.mark.parametrize(
    ("kind", "points", "streak"),
    [(EventKind.CLEAN, 300, 7), (EventKind.ASH, 150, 7), (EventKind.EXPLOSION, 60, 0)],
)
def test_every_hit_spends_its_block_and_an_explosion_resets_the_multiplier(kind, points, streak):
    game, intruder = game_with_first_intruder()
    game.streak, game.schedule = 6, game.schedule._replace(attacks_sent=4)
    assert look_ahead(game).threats == {intruder.id} == place_block(game, intruder, kind).stopped
    assert not look_ahead(game).threats
    assert (run_until(game, kind).points, game.stock, game.streak) == (points, 4, streak)


@pytest.mark.parametrize("seed", range(6))
def test_one_boat_at_a_crossing_stops_both_gliders(seed):
    game, first = game_with_first_intruder(seed, 4)
    second = game.intruders[1]
    place = first.lane.middle(4 * periods_to_crossing(first.lane, second.lane))
    predicted = forecast_at(game, Piece.BOAT, *place)
    assert (predicted.kind, predicted.stopped) == (
        EventKind.TURNED,
        {first.id, second.id},
    ) and predicted.ghost
    perform(game, action_at(game, Piece.BOAT, *place))
    assert run_until(game, EventKind.TURNED).intruders == (first,)
    game.step()
    assert game.turned_gliders.bit_count() == 5
    hit = run_until(game, EventKind.CLEAN, EventKind.ASH, EventKind.EXPLOSION)
    assert (hit.intruders, hit.free_stops, game.stock, game.lives) == ((second,), 1, 3, 3)


@pytest.mark.parametrize("number", [4, 5, 6, 7])
def test_every_crossing_has_a_boat_that_leaves_nothing(number):
    crossings = crossings_of(WaveSchedule.start(1, number, 0).lanes)
    assert crossings
    for first, second, delay, periods in crossings:
        boat = boat_on(first, periods, (-second.ship.dx, -second.ship.dy))
        cells = reference.run(set(FIELD.points(first.cells(0) | boat)), LIFE, max(0, delay))
        assert not reference.run(cells | set(FIELD.points(second.cells(max(0, -delay)))), LIFE, 220)


def test_ash_stays_to_stop_a_twin_and_goes_when_the_wave_ends():
    game, first = game_with_first_intruder(2, 6)
    assert len(place_block(game, first, EventKind.ASH, age=60).stopped) == 2
    run_until(game, EventKind.ASH)
    assert run_until(game, EventKind.CLEAN, EventKind.ASH, EventKind.EXPLOSION).free_stops == 1
    game.schedule = game.schedule._replace(attacks_sent=len(game.schedule.wave.attacks))
    assert game.debris
    run_until(game, EventKind.WAVE_CLEARED)
    assert not game.debris


@pytest.mark.parametrize("number", range(1, 13))
@pytest.mark.parametrize("is_mirrored", [False, True])
def test_every_attack_has_a_lane(number, is_mirrored):
    seed = next(
        s for s in range(99) if WaveSchedule.start(s, number, 0).wave == get_wave(number, is_mirrored)
    )
    schedule = WaveSchedule.start(seed, number, 0)
    expected, sent = schedule.ships_to_come, 0
    while not schedule.has_sent_all:
        schedule, coming = schedule.next_attack(0, schedule.wave.hives, ())
        sent += len(coming)
    assert sent == expected


def test_from_wave_4_ships_outnumber_the_stock_but_for_the_bombers():
    schedules = [WaveSchedule.start(1, number, 0) for number in range(1, 13)]
    short = [s.number for s in schedules if s.ships_to_come + MAX_GUN_SHOTS * s.wave.has_gun > s.wave.stock]
    assert short == [4, 5, 6, 7, 8, 9, 11, 12]


@pytest.mark.parametrize("is_mirrored", [False, True])
def test_a_bomber_flies_by_highlife_and_destroys_its_hive(is_mirrored):
    for hive in get_wave(10, is_mirrored).hives:
        lane, hive_points = bomber_lane(hive), set(FIELD.points(placed(HIVE, *hive)))
        arrived = reference.run(set(FIELD.points(lane.cells(0))) | hive_points, HIGHLIFE, lane.impact_age)
        assert arrived == set(FIELD.points(lane.cells(lane.impact_age))) | hive_points
        assert not hive_points <= reference.run(arrived, HIGHLIFE, 12)
    assert (Guard(1, 10).field.rule, Guard(1, 11).field.rule) == (HIGHLIFE, LIFE)


def test_a_piece_can_be_taken_back_and_none_lands_on_a_hive_or_comes_before_its_wave():
    game, intruder = game_with_first_intruder()
    assert perform(game, action_at(game, Piece.BLOCK, 5, 5)) and game.stock == 4
    assert perform(game, action_at(game, Piece.BLOCK, 5, 5)) and (game.stock, game.cells) == (
        5,
        game.hive_cells,
    )
    assert not perform(game, action_at(game, Piece.BLOCK, *game.hives[0]))
    assert not perform(game, action_at(game, Piece.BOAT, *intruder.lane.middle(60)))


def test_an_eater_lines_itself_up_and_eats_until_the_gun_leaves_with_a_warning():
    game = Guard(1, 8)
    assert perform(game, action_at(game, Piece.EATER, *game.gun.lane.middle(40))) and game.stock == 2
    run_until(game, EventKind.GUN_LEAVING)
    assert game.gun_shots == MAX_GUN_SHOTS - GUN_WARNING_SHOTS and not game.can_take_back(game.defences[0])
    run_until(game, EventKind.GUN_LEFT)
    assert game.gun is None
    assert run_until(game, EventKind.WAVE_CLEARED).points == 8 * 300 + 2 * POINTS_PER_SPARE_PIECE
    assert (game.streak, game.lives) == (MAX_GUN_SHOTS, 3)
    run_until(game, EventKind.WAVE_STARTED)
    assert game.cells == game.hive_cells


def test_the_gun_is_shielded_at_first_and_breaking_it_wins_back_a_life():
    game = Guard(1, 8)
    assert action_at(game, Piece.BLOCK, *game.gun.box.centre).kind is ActionKind.SHIELDED
    run_until(game, EventKind.SHIELD_DOWN)
    assert game.lives == 2
    break_gun(game)
    assert game.lives == 3
    run_until(game, EventKind.WAVE_STARTED)
    assert len(game.hives) == 3


def test_planning_decides():
    idle, middle, planner = (
        bots.play_game(tactic, 0).schedule.number for tactic in (bots.idle, bots.lane_middle, bots.planner)
    )
    assert idle == 1 and 4 <= middle <= 6 and planner >= 2 * middle


def test_scores_and_stars_from_the_old_rules_are_kept_apart():
    file = ASSETS.parent / "tests/release/0.2.0/home/arcade.json"
    saved = json.loads(file.read_text("utf-8"))["games"]["guard"] | {"normal stars": 3}
    old_rows = copy(saved["normal"])
    progress.save_result(Result(50, 1, ""), Pace.NORMAL, saved)
    assert (saved["normal"], progress.best_under_old_rules(saved, Pace.NORMAL)) == (old_rows, 100)
    assert (progress.best_results(saved, Pace.NORMAL), progress.stars(saved, Pace.NORMAL)) == (
        [(50, 1, "")],
        3,
    )


def test_each_pace_keeps_its_ten_best_and_its_stars():
    saved = {"normal with stock": [["bad"], 7]}
    progress.save_result(Result(5, 12, ""), Pace.NORMAL, saved)
    for score in range(10, 130, 10):
        progress.save_result(Result(score, 1, ""), Pace.NORMAL, saved)
    progress.save_result(Result(7, 1, ""), Pace.SLOW, saved)
    assert [each.score for each in progress.best_results(saved, Pace.NORMAL)] == list(range(120, 20, -10))
    assert (progress.stars(saved, Pace.NORMAL), len(progress.best_results(saved, Pace.SLOW))) == (3, 1)


def test_a_lost_hive_costs_a_life_and_resets_the_multiplier():
    game, _ = game_with_first_intruder()
    game.streak = 9
    assert game.multiplier == 4
    run_until(game, EventKind.HIVE_LOST)
    assert (game.multiplier, game.lives) == (1, 2)
