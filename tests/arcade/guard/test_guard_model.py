from copy import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.arcade.guard import bots, progress
from game.arcade.guard.aiming import ActionKind, action_at, forecast, intruder_fates, perform
from game.arcade.guard.board import (
    FIELD,
    GLIDER_TYPES,
    HIVE,
    LIGHTWEIGHT_TYPES,
    VIEW,
    clean_offsets,
    gun_aimed_at,
    lanes_to,
    placed,
)
from game.arcade.guard.game import MAX_GUN_SHOTS, EventKind, Guard
from game.arcade.guard.levels import get_wave
from game.arcade.guard.progress import Pace, Result
from game.base.geometry import Box
from game.base.grid import Edge, Grid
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


def place_block(game, intruder, kind=EventKind.CLEAN, age=40):
    x, y = intruder.lane.middle(max(0, game.generation - intruder.start_generation) + age)
    actions = (action_at(game, x, y + aside) for aside in sorted(range(-7, 8), key=abs))
    assert perform(
        game,
        next(
            action for action in actions if (predicted := forecast(game, action)) and predicted.kind is kind
        ),
    )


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
        map(clean_offsets, LIGHTWEIGHT_TYPES)
    )


@pytest.mark.parametrize("number", range(1, 11))
@pytest.mark.parametrize("left", [1, 2, 3])
@pytest.mark.parametrize("is_mirrored", [False, True])
def test_every_lane_costs_just_its_own_hive(number, left, is_mirrored):
    wave = get_wave(number, is_mirrored)
    hives = wave.hives[:left]
    lanes = lanes_to(hives, wave.has_gun) + ((gun_aimed_at(hives[0]).lane,) if wave.has_gun else ())
    assert {lane.hive for lane in lanes} == set(hives) or (wave.has_gun and not wave.attacks)
    for lane in lanes:
        standing = {hive: set(FIELD.points(placed(HIVE, *hive))) for hive in hives}
        start = set(FIELD.points(lane.cells(lane.impact_age // 4 * 4 - 8))).union(*standing.values())
        del standing[lane.hive]
        assert reference.run(start, LIFE, 52) == set().union(*standing.values())


def test_between_arrivals_and_fading_the_board_follows_the_rule():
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


@given(st.integers(0, 999), st.integers(1, 10), st.integers(0, 60), st.integers(16, 70), st.integers(-6, 6))
def test_a_forecast_comes_true_and_changes_nothing(seed, first_wave, wait, ahead, aside):
    game = Guard(seed, first_wave)
    while not game.intruders or (wait := wait - 1) > 0:
        game.step()
    newest = game.intruders[-1]
    x, y = newest.lane.middle(max(0, game.generation - newest.start_generation) + ahead)
    action, before = action_at(game, x, y + aside), vars(game).copy()
    predicted = forecast(game, action)
    assert vars(game) == before
    if predicted:
        perform(game, action)
        while not (found := [h for h in game.events if h.defences & action.cells]):
            game.step()
        assert found[0].kind is predicted.kind


@pytest.mark.parametrize("first_wave", [1, 3])
def test_the_bright_squares_of_a_lane_are_clean_wherever_they_are_clicked(first_wave):
    game, intruder = game_with_first_intruder(2, first_wave)
    squares = [cell for cell, corners in intruder.lane.target_cells(16, 28) if corners == 4]
    places = [(x + dx, y + dy) for x, y in squares for dx in (0.1, 0.9) for dy in (0.1, 0.9)]
    assert places and {forecast(game, action_at(game, *place)).kind for place in places} == {EventKind.CLEAN}


@pytest.mark.parametrize(
    ("kind", "blocks", "streak"),
    [(EventKind.CLEAN, 4, 1), (EventKind.ASH, 3, 0), (EventKind.EXPLOSION, 3, 0)],
)
def test_only_a_clean_hit_gives_the_block_back(kind, blocks, streak):
    game, intruder = game_with_first_intruder()
    assert intruder_fates(game)[intruder.id].reaches_hive
    place_block(game, intruder, kind)
    assert game.blocks_in_hand == 3 and not intruder_fates(game)[intruder.id].reaches_hive
    run_until(game, kind)
    assert (game.blocks_in_hand, game.streak) == (blocks, streak)


def test_an_early_hit_is_worth_double_and_the_multiplier_counts():
    game, intruder = game_with_first_intruder()
    late, game.streak = copy(game), 6
    place_block(game, intruder, age=36)
    place_block(late, intruder, age=intruder.lane.impact_age - 24)
    assert (run_until(game, EventKind.CLEAN).points, run_until(late, EventKind.CLEAN).points) == (600, 100)


def test_ash_fades():
    game, intruder = game_with_first_intruder()
    place_block(game, intruder, EventKind.ASH)
    run_until(game, EventKind.ASH)
    assert game.debris
    for _ in range(26):
        game.step()
    assert not game.debris


def test_a_block_can_be_taken_back_and_none_lands_on_a_hive():
    game = Guard(1)
    assert perform(game, action_at(game, 5, 5)) and game.blocks_in_hand == 3
    assert perform(game, action_at(game, 5, 5)) and (game.blocks_in_hand, game.cells) == (4, game.hive_cells)
    assert not perform(game, action_at(game, *game.hives[0]))


def test_an_eater_is_earned_lines_itself_up_and_eats_until_the_gun_leaves():
    game = Guard(1, 6)
    for _ in range(3):
        while not game.intruders or not intruder_fates(game)[game.intruders[0].id].reaches_hive:
            game.step()
        place_block(game, game.intruders[0], age=24)
        run_until(game, EventKind.CLEAN)
    x, y = game.gun.lane.middle(50)
    while (action := action_at(game, x + 2, y - 1)).kind is not ActionKind.EATER:
        game.step()
    perform(game, action)
    run_until(game, EventKind.WAVE_CLEARED)
    assert (game.streak, len(game.hives)) == (MAX_GUN_SHOTS, 3)
    run_until(game, EventKind.WAVE_STARTED)
    assert game.cells == game.hive_cells


def test_the_gun_is_shielded_at_first_and_breaking_it_brings_a_hive_back():
    game = Guard(1, 6)
    centre = game.gun.box.centre
    assert action_at(game, *centre).kind is ActionKind.SHIELDED
    run_until(game, EventKind.SHIELD_DOWN)
    assert len(game.hives) == 2
    actions = (action_at(game, centre[0] + dx, centre[1]) for dx in range(-9, 9))
    perform(
        game,
        next(
            action
            for action in actions
            if (predicted := forecast(game, action)) and predicted.kind is EventKind.GUN_BROKEN
        ),
    )
    run_until(game, EventKind.GUN_BROKEN)
    run_until(game, EventKind.WAVE_STARTED)
    assert len(game.hives) == 3


def test_skill_decides():
    idle, wall, careless, careful = (
        bots.play_game(b, 1).seconds for b in (bots.idle, bots.wall, bots.careless, bots.careful)
    )
    assert idle < 30 and wall < 90 and 2 * careless < careful < 240


def test_each_pace_keeps_its_ten_best_and_its_stars():
    saved = {"normal": [["bad"], 7]}
    progress.save_result(Result(5, 10, ""), Pace.NORMAL, saved)
    for score in range(10, 130, 10):
        progress.save_result(Result(score, 1, ""), Pace.NORMAL, saved)
    progress.save_result(Result(7, 1, ""), Pace.SLOW, saved)
    assert [each.score for each in progress.best_results(saved, Pace.NORMAL)] == list(range(120, 20, -10))
    assert (progress.stars(saved, Pace.NORMAL), len(progress.best_results(saved, Pace.SLOW))) == (3, 1)


def test_a_hit_that_the_guns_wreck_spoils_costs_nothing():
    start = Guard(1, 6)
    run_until(start, EventKind.SHIELD_DOWN)
    start.streak, (x, y) = 5, start.gun.box.centre
    for dx in range(-9, 9):
        game = copy(start)
        game.step()
        perform(game, action_at(game, *game.gun.lane.middle(16)))
        perform(game, action_at(game, x + dx, y + 2))
        while game.gun and game.generation < start.generation + 8:
            game.step()
        if not game.gun:
            run_until(game, EventKind.WAVE_CLEARED)
            assert game.streak >= 5 or len(game.hives) < len(start.hives)


def test_a_lost_hive_resets_the_multiplier():
    game, _ = game_with_first_intruder()
    game.streak = 9
    assert game.multiplier == 4
    run_until(game, EventKind.HIVE_LOST)
    assert game.multiplier == 1
