import time
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.base.errors import LifeglowError, OutOfRoomError
from game.base.geometry import Box
from game.world.cells.cell_set import CellSet
from game.world.cells.soup import soup
from game.world.content.library import find_entry
from game.world.engines.chooser import EngineChooser
from game.world.engines.factory import make_world, snapshot
from game.world.engines.hashlife.world import HashLifeWorld
from game.world.engines.integer import IntegerWorld
from game.world.engines.plane import PlaneWorld
from game.world.engines.tiles.world import TileWorld
from game.world.patterns.formats.rle import write_rle
from game.world.patterns.pattern import Pattern
from game.world.patterns.snapshot import Snapshot
from game.world.rules.abilities import why_not_on_plane
from game.world.rules.families.totalistic import TotalisticRule
from game.world.rules.life import HIGHLIFE, LIFE
from game.world.rules.literal import literal
from tests import golly, reference
from tests.strategies import boxes, cells_in_box, live_cells_in, point_sets, rules, seeds

GLIDER = CellSet.from_points([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
SEEDS = TotalisticRule.of([2], [])
plane_rules = rules.map(lambda rule: TotalisticRule(rule.birth - {0}, rule.survival)) | st.just(LIFE)
moves = st.tuples(st.integers(0, 20), st.booleans(), st.none() | st.tuples(boxes, seeds))


def points(world):
    return world.cells().points()


def step_with_interruptions(world, generations):
    goal = world.generation + generations
    while world.generation < goal:
        world.step(goal - world.generation, deadline=0)


@settings(max_examples=60, deadline=None)
@given(point_sets, plane_rules, st.lists(moves, min_size=1, max_size=3))
def test_the_engines_agree(live, rule, moves):
    cells = CellSet.from_points(live)
    worlds = [kind(rule, cells, 7, 10**9) for kind in (TileWorld, HashLifeWorld, PlaneWorld)]
    worlds.append(IntegerWorld(rule, cells, 7))
    generation, view, chance = 7, Box(-37, -29, 70, 61), Random(len(live))
    with pytest.MonkeyPatch.context() as patch:
        # This changes engine all the time.
        for question in ("should_jump", "should_check", "record_check"):
            patch.setattr(EngineChooser, question, lambda *_: chance.random() < 0.5)
        worlds.append(PlaneWorld(rule, worlds[1].cells(), 7))
        for generations, is_interrupted, edit in moves:
            live, generation = reference.run(live, rule, generations), generation + generations
            if edit:
                box, seed = edit
                bitmap = np.random.default_rng(seed).integers(0, 2, (box.height, box.width), np.uint8)
                live = live - cells_in_box(box) | live_cells_in(bitmap, box)
            expected = CellSet.from_points(live)
            for world in worlds:
                step_with_interruptions(world, generations) if is_interrupted else world.step(generations)
                if edit:
                    world.write(box.x, box.y, bitmap)
                assert (points(world), world.generation) == (live, generation)
                assert (world.population, world.bounds()) == (len(live), expected.bounds)
                assert (world.read(view) == expected.read(view)).all()
                assert ((world.read_zoomed_out(view, 2) > 0) == (expected.read_zoomed_out(view, 2) > 0)).all()


@pytest.mark.parametrize(("rule", "generations"), [(LIFE, 5000), (HIGHLIFE, 3333), (SEEDS, 150)])
@pytest.mark.parametrize("kind", [HashLifeWorld, PlaneWorld])
def test_a_soup_goes_as_in_golly(kind, rule, generations):
    cells = soup(Box.centred(40, 40), 0.3, seed=3)
    world = kind(rule, cells)
    world.step(generations)
    theirs = golly.run_text(write_rle(Pattern(cells, rule)), generations)
    assert golly.shape(points(world)) == golly.shape_in(theirs)


def test_the_breeder_jumps_and_its_snapshot_goes_on():
    world = make_world(find_entry("Breeder").pattern.snapshot())
    world.step(2**19)
    world = make_world(snapshot(world))
    world.step(2**19)
    assert (world.generation, world.population) == (2**20, 1_432_547_841)


def test_a_glider_is_exact_however_far_it_flies():
    world, far = PlaneWorld(LIFE, GLIDER), 10**60 // 4
    world.step(10**60)
    assert (world.generation, world.bounds()) == (10**60, Box(far, far, 3, 3))
    assert (world.read(world.bounds()) == GLIDER.read(GLIDER.bounds)).all()
    assert np.count_nonzero(world.read_zoomed_out(Box(-8, -8, 300, 300), 190)) == 1


def test_squares_can_be_drawn_and_pasted_far_out():
    world, far = PlaneWorld(LIFE, GLIDER), 2**200
    there = Box(far, -far, 3, 3)
    assert not world.read(there).any() and not world.read_zoomed_out(there, 5).any()
    world.write(far, -far, GLIDER.read(GLIDER.bounds))
    pasted = PlaneWorld(LIFE, GLIDER | GLIDER.moved(far, -far))
    for each in (world, pasted):
        each.step(4)
        assert each.cells().inside(there.grown(1)).moved(-far - 1, far - 1) == GLIDER
        assert each.cells().without(there.grown(1)) == GLIDER.moved(1, 1)


def test_with_a_deadline_the_generation_at_most_doubles():
    world = PlaneWorld(LIFE, GLIDER, 100)
    for _ in range(40):
        before = world.generation
        world.step(10**40, time.perf_counter() + 60)
        assert before < world.generation <= 2 * before


def test_a_settled_soup_moves_to_hashlife():
    world = PlaneWorld(LIFE, soup(Box.centred(100, 100), 0.9, seed=1))
    assert not world.is_jumping
    world.step(10**12)
    assert world.is_jumping


def test_a_soup_gets_no_trial_of_hashlife_for_a_short_run():
    world = PlaneWorld(LIFE, soup(Box.centred(512, 512), 0.25, seed=1))
    world.step(1000, deadline=0)
    assert not world.is_jumping


def test_a_jump_that_goes_badly_moves_to_tiles():
    cells = soup(Box.centred(600, 600), 0.3, seed=1)
    world, tiles = PlaneWorld(SEEDS, HashLifeWorld(SEEDS, cells).cells()), TileWorld(SEEDS, cells, 0, 10**9)
    while world.is_jumping and world.generation < 1000:
        world.step(16)
    tiles.step(world.generation)
    assert not world.is_jumping and world.cells() == tiles.cells()


def test_garbage_is_collected_within_the_budget():
    cells, budget = soup(Box.centred(48, 48), 0.3, seed=3), 200_000
    cramped, roomy = HashLifeWorld(LIFE, cells, budget=budget), HashLifeWorld(LIFE, cells)
    roomy.step(1500)
    while cramped.generation < 1500:
        cramped.step(1500 - cramped.generation, deadline=0)
        assert cramped.nbytes <= budget
    assert roomy.nbytes > 3 * budget and points(cramped) == points(roomy)


@pytest.mark.parametrize("kind", [HashLifeWorld, PlaneWorld])
def test_a_world_that_outgrows_its_budget_stays_whole(kind):
    cells = soup(Box.centred(20, 20), 0.3, seed=1)
    world, tiles = kind(SEEDS, cells, 0, 200_000), TileWorld(SEEDS, cells, 0, 10**9)
    for _ in range(2):
        with pytest.raises(OutOfRoomError, match="memory"):
            world.step(10**6)
    tiles.step(world.generation)
    assert world.generation > 0 and world.cells() == tiles.cells()


def test_births_from_nothing_are_refused_with_the_reason():
    assert why_not_on_plane(LIFE) is None
    with pytest.raises(LifeglowError, match=r"no neighbours is born \(B0\).*bounded grid"):
        make_world(Snapshot(GLIDER, literal(TotalisticRule.of([0, 3], [2, 3]))))


def test_tiles_get_their_turn_when_hashlife_has_no_room(monkeypatch):
    monkeypatch.setattr(EngineChooser, "should_jump", lambda *_: True)
    with pytest.raises(OutOfRoomError):
        HashLifeWorld(LIFE, GLIDER.moved(10**5, 0), 0, 10_000).step()
    world = PlaneWorld(LIFE, GLIDER.moved(10**5, 0), 0, 20_000)
    world.step(20)
    assert world.cells() == GLIDER.moved(10**5 + 5, 5)


def test_hashlife_gets_its_turn_when_tiles_have_no_room(monkeypatch):
    def no_room(*_):
        raise OutOfRoomError("No room.")

    cells = GLIDER | GLIDER.moved(500, 500)  # They are too far apart for one integer.
    world = PlaneWorld(LIFE, cells)
    monkeypatch.setattr(TileWorld, "step", no_room)
    monkeypatch.setattr(EngineChooser, "should_check", lambda *_: True)
    world.step(1)
    assert points(world) == reference.step(cells.points(), LIFE)


def test_a_world_that_is_too_wide_is_not_said_to_lack_memory():
    world = PlaneWorld(LIFE, GLIDER | GLIDER.moved(2**398, 0))
    with pytest.raises(OutOfRoomError, match="2\\^400 squares wide"):
        world.step()
