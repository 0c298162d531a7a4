"""Tiles with layers, held to the patchwork engine, which steps by `Rule.next`."""

import base64

import numpy as np
import pytest

from game.base.errors import OutOfRoomError
from game.base.geometry import Box
from game.world.cells.cell_set import CellSet
from game.world.engines import plane
from game.world.engines.patchwork.world import PatchworkWorld
from game.world.engines.plane import PlaneWorld, make_stepper
from game.world.engines.tiles import world as tiles
from game.world.engines.tiles.layered import LayeredTileWorld
from game.world.rules.background import engine_rule
from game.world.rules.parse import parse_rule

BRAIN, STAR_WARS, HISTORY = map(parse_rule, ["/2/3", "345/2/4", "LifeHistory"])
# This rule has no symmetry, so it tells x from y.
LOPSIDED = "MAP" + base64.b64encode(bytes([0x34, 0x9A, 0x61, 0xC5])).decode()[:6]
NOTATIONS = "/2/3", "345/2/4", "23/2/25", "345/2/256", "245/2/4H", "12/2-a/5", f"{LOPSIDED}/4"
NOTATIONS += "LifeHistory", f"{LOPSIDED}History", "LifeSuper", "Immigration", "QuadLife"
NOTATIONS += "B026/S1", "B017/S18History"
RULES = [engine_rule(parse_rule(notation)) for notation in NOTATIONS]
GLIDER = np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]], np.uint8)
CROWD = CellSet.from_states(np.tile(GLIDER, (60, 60)))


def soup(random, highest_state, side):
    states = random.integers(1, highest_state + 1, (side, side), np.uint8)
    states[random.random(states.shape) < 0.7] = 1
    return states * (random.random(states.shape) < 0.4)


@pytest.mark.parametrize("rule", RULES, ids=str)
def test_a_large_world_steps_in_layers_whose_weights_add_up_to_each_state(rule):
    assert isinstance(make_stepper(rule, CROWD, 0, 10**9), LayeredTileWorld)
    codes, _, weights = rule.layering
    sums = [sum(weight for index, weight in enumerate(weights) if code >> index & 1) for code in codes]
    assert sums == list(range(len(rule.states)))


@pytest.mark.parametrize("rule", RULES, ids=str)
def test_it_runs_and_is_edited_as_patches_are_while_more_states_come_into_use(rule):
    random, view = np.random.default_rng(1), Box(-101, -75, 190, 160)
    cells = CellSet.from_states(soup(random, 1, 70), -40, -30)
    ours, plain = LayeredTileWorld(rule, cells, 3), PatchworkWorld(rule, cells, 3)
    for turn, steps in enumerate((1, 2, 9, 1, 1, 17, 3, 8)):
        highest_state = min(len(rule.states) - 1, (2, 4, 5, 6, 9, 17, 255, 255)[turn])
        edit = *random.integers(-70, 50, 2).tolist(), soup(random, highest_state, 20)
        for world in ours, plain:
            world.step(steps)
            world.write(*edit)
        assert (ours.cells(), ours.population, ours.bounds()) == (
            plain.cells(),
            plain.population,
            plain.bounds(),
        )
        assert np.array_equal(ours.read(view), plain.read(view))


@pytest.mark.parametrize("rule", [STAR_WARS, HISTORY], ids=str)
def test_a_wide_batch_runs_as_patches_do(rule):
    cells = CellSet.from_states(soup(np.random.default_rng(2), len(rule.states) - 1, 330))
    ours, plain = LayeredTileWorld(rule, cells), PatchworkWorld(rule, cells)
    for world in ours, plain:
        world.step(19)
    assert ours.cells() == plain.cells()


@pytest.mark.parametrize(
    ("notation", "engine"),
    [
        ("LifeHistory", LayeredTileWorld),
        ("QuadLife", LayeredTileWorld),
        ("LifeSuper", PatchworkWorld),
        ("12/2-a/5", PatchworkWorld),
    ],
)
def test_a_small_world_steps_in_layers_unless_they_are_many_or_need_a_search(notation, engine):
    assert isinstance(make_stepper(parse_rule(notation), CellSet.from_states(GLIDER), 0, 10**9), engine)


def test_a_small_world_of_many_states_changes_to_layers_as_it_grows(monkeypatch):
    monkeypatch.setattr(plane, "_HASHLIFE_SLICE_SECONDS", 0)  # The cells are then counted at every step.
    monkeypatch.setattr(plane, "_MIN_LARGE_CELLS", 1000)
    rule, cells = parse_rule("345/2/12"), CellSet.from_states(soup(np.random.default_rng(1), 1, 30))
    world, plain, engines = PlaneWorld(rule, cells), PatchworkWorld(rule, cells), []
    for _ in range(10):
        world.step(8)
        engines.append(type(world._engine))
    plain.step(80)
    assert (engines[0], engines[-1]) == (PatchworkWorld, LayeredTileWorld)
    assert world.cells() == plain.cells()


@pytest.mark.parametrize("rule", [HISTORY, parse_rule("345/2/256")], ids=str)
def test_small_strokes_and_a_moving_view_read_as_patches_do(rule):
    random = np.random.default_rng(6)
    cells = CellSet.from_states(soup(random, 1, 150), -75, -75)
    ours, plain = LayeredTileWorld(rule, cells), PatchworkWorld(rule, cells)
    for turn in range(120):
        edit = *random.integers(-120, 120, 2).tolist(), soup(random, len(rule.states) - 1, turn % 5 + 1)
        for world in ours, plain:
            if turn % 3 == 0:
                world.write(*edit)
            elif turn % 10 == 0:
                world.step(1)
        for box in Box(*edit[:2], 5, 3), Box(*random.integers(-150, 0, 2).tolist(), 170, 130):
            states = ours.read(box)
            assert np.array_equal(states, plain.read(box))
            states.fill(1)  # A caller may change what it was given.
    assert ours.cells() == plain.cells()


def test_a_new_state_may_be_drawn_in_the_middle_of_a_pass(monkeypatch):
    monkeypatch.setattr(tiles, "BATCH_TILES", 2)
    cells = CellSet.from_states(soup(np.random.default_rng(3), 2, 100))
    ours, plain = LayeredTileWorld(HISTORY, cells), PatchworkWorld(HISTORY, cells)
    ours.step(8, deadline=0)
    assert (ours.generation, ours.cells()) == (0, cells)
    for world in ours, plain:
        world.write(50, 50, np.array([[6, 5, 4]], np.uint8))
        world.step(8)
    assert ours.cells() == plain.cells()


def test_still_lifes_and_blinkers_sleep_and_keep_their_marks_when_layers_are_added():
    ash = CellSet.from_states(np.tile(np.pad(np.array([[1, 1, 1]], np.uint8), 9), (9, 9)))
    ours, plain = LayeredTileWorld(HISTORY, ash), PatchworkWorld(HISTORY, ash)
    for world in ours, plain:
        world.step(9)
    assert ours.awake_count == 0
    for world in ours, plain:
        world.write(-200, -200, np.array([[6]], np.uint8))
        world.step(3)
    assert ours.cells() == plain.cells()


def test_a_ship_leaves_no_tiles_behind():
    ship = CellSet.from_states(np.array([[2, 1], [2, 1]], np.uint8))
    world = LayeredTileWorld(BRAIN, ship, budget=60_000)
    world.step(2000)
    assert world.cells() == ship.moved(2000, 0)


def test_out_of_room_it_is_still_whole_and_within_its_budget():
    cells = CellSet.from_states(soup(np.random.default_rng(4), 3, 40))
    world, plain = LayeredTileWorld(STAR_WARS, cells, budget=100_000), PatchworkWorld(STAR_WARS, cells)
    with pytest.raises(OutOfRoomError):
        world.step(1000)
    plain.step(world.generation)
    assert world.cells() == plain.cells()
    assert world._store.pages[12:].nbytes < world.nbytes <= 100_000


def test_hashlife_takes_a_stroke_whose_layers_would_not_fit():
    cells, wall = CROWD, np.array([[6]], np.uint8)
    world = PlaneWorld(HISTORY, cells, budget=600_000)
    assert not world.is_jumping
    world.write(5, 5, wall)
    assert world.is_jumping and world.cells() == cells | CellSet.from_states(wall, 5, 5)
