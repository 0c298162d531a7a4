"""HashLife stays exact while it works on whole arrays, and the plane chooses the quicker engine."""

import copy
import gc
import itertools
import pickle
import platform
import subprocess
import sys
import weakref
from pathlib import Path

import numpy as np
import pytest

from game.base import work
from game.base.geometry import Box
from game.base.grid import PLANE
from game.base.work import run_to_end
from game.world.cells.cell_set import CellSet
from game.world.cells.quadtree.nodes import leaf_bitmaps, leaves_of
from game.world.cells.soup import soup
from game.world.content.library import find_entry
from game.world.engines import budget, plane
from game.world.engines.chooser import EngineChooser
from game.world.engines.factory import make_world
from game.world.engines.hashlife import algorithm, levels
from game.world.engines.hashlife import world as hashlife_world
from game.world.engines.hashlife.leaves import BitLeaves
from game.world.engines.hashlife.world import HashLifeWorld
from game.world.engines.patchwork.world import PatchworkWorld
from game.world.engines.plane import PlaneWorld
from game.world.engines.tiles.world import TileWorld
from game.world.patterns.files import read_pattern
from game.world.patterns.snapshot import Snapshot
from game.world.rules.life import LIFE
from game.world.rules.parse import parse_rule
from tests import ROOT
from tests.programs import require

ACORN = find_entry("Acorn").cells
TURING_MACHINE = Path("/usr/share/golly/Patterns/Life/Signal-Circuitry/Turing-Machine-3-state.rle")
BRAIN = parse_rule("Brian's Brain")
BRAIN_SOUP = CellSet.from_states(np.random.default_rng(1).integers(0, 3, (20, 20), np.uint8), -7, 3)


@pytest.mark.parametrize(
    ("name", "generations", "algorithm"),
    [
        ("HashLife/metapixel-galaxy.mc.gz", 3000, "HashLife"),
        ("HashLife/metacatacryst.mc", 2**15 + 5, "HashLife"),
        ("WireWorld/primes.mc", 5001, "RuleLoader"),
        ("Loops/Langtons-Loops.rle", 1500, "RuleLoader"),
        ("Generations/Lava.mcl", 200, "Generations"),
    ],
)
def test_gollys_machines_end_as_in_golly(tmp_path, name, generations, algorithm):
    path, out = Path("/usr/share/golly/Patterns", name), tmp_path / "out.mc"
    command = [require("bgolly"), "-a", algorithm, "-s", "/usr/share/golly/Rules/", "-m", str(generations)]
    subprocess.run([*command, "-o", out, path], check=True, capture_output=True)
    start = read_pattern(path).snapshot()
    world = HashLifeWorld(start.rule, start.cells)
    world.step(generations)
    assert world.cells().centred_on() == read_pattern(out).cells.centred_on()


@pytest.mark.parametrize(
    ("rule", "cells", "stepper"), [(LIFE, ACORN, TileWorld), (BRAIN, BRAIN_SOUP, PatchworkWorld)]
)
def test_a_jump_can_be_left_at_any_pause(monkeypatch, rule, cells, stepper):
    """A new goal, a read or an edit may interrupt it, even while a table is growing."""
    monkeypatch.setattr(algorithm, "_CHUNK_NODES", 5)
    world, plain = HashLifeWorld(rule, cells), stepper(rule, cells)
    for turn in range(60):
        for _ in range(turn * 7 % 23):
            world.step(1 + turn % 5 * 8, deadline=0)
        plain.step(world.generation - plain.generation)
        assert world.cells() == plain.cells()
        if turn % 6 == 5:
            for each in (world, plain):
                each.write(turn - 30, 2, np.array([[1, 1, 0, len(rule.states) - 1]], np.uint8))
    assert world.generation > 30


@pytest.mark.parametrize("rule", ["B1357/S1357", "/1/3"])
def test_one_long_jump_leaves_room_for_the_speed_of_light(rule):
    rule, square = parse_rule(rule), CellSet.from_points([(0, 0)])
    hashlife, plain = algorithm.HashLife(rule, 10**9), plane.make_stepper(rule, square, 0, 10**9)
    root = run_to_end(hashlife.jump(run_to_end(hashlife.load(square)), 7))
    plain.step(2**7)
    assert plain.bounds().width == 257 and hashlife.cells(root) == plain.cells()


@pytest.mark.parametrize("pauses", range(5))
def test_an_edit_survives_a_change_of_engine_that_is_under_way(monkeypatch, pauses):
    monkeypatch.setattr(EngineChooser, "should_check", lambda *_: True)
    monkeypatch.setattr(EngineChooser, "should_jump", lambda *_: False)
    monkeypatch.setattr(EngineChooser, "record_check", lambda *_: True)
    world, block = PlaneWorld(LIFE, CellSet(ACORN.as_tree())), np.ones((2, 2), np.uint8)
    for _ in range(pauses):
        world.step(40, deadline=0)
    world.write(500, 0, block)
    world.step(40)
    assert world.read(Box(500, 0, 2, 2)).all()


def test_a_snapshot_outlives_steps_edits_and_collections():
    world = HashLifeWorld(LIFE, ACORN, budget=400_000)
    world.step(100)
    kept, points = world.cells(), world.cells().points()
    world.write(0, 0, np.ones((9, 9), np.uint8))
    world.step(3000)
    assert kept.points() == points and kept.nbytes < 5000


def test_strokes_with_no_step_between_take_no_room():
    world = HashLifeWorld(LIFE, ACORN)
    world.step(64)
    before, tree = world.nbytes, world.cells()
    for state in (1, 0):
        for x in range(200):
            world.write(1000 + x, 7 * x % 50, np.array([[state]], np.uint8))
    assert world.nbytes == before and world.cells() == tree and world.cells().nbytes < 3 * tree.nbytes


def test_a_world_that_is_dropped_in_mid_jump_frees_its_tables_at_once():
    world = PlaneWorld(LIFE, CellSet(ACORN.as_tree()))
    for _ in range(30):
        world.step(2**20, deadline=0)
    tables = weakref.ref(world._hashlife)
    gc.disable()
    try:
        del world
        assert tables() is None
    finally:
        gc.enable()


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda world: pickle.loads(pickle.dumps(world))])
def test_a_jumping_world_can_be_copied(clone):
    world = make_world(Snapshot(BRAIN_SOUP.moved(10**30, 0), BRAIN, PLANE))
    world.step(9)
    other = clone(world)
    for each in (world, other):
        each.step(20)
    assert (other.generation, other.cells()) == (29, world.cells())


@pytest.mark.parametrize(
    ("rule", "cells"), [(LIFE, soup(Box(-70, -50, 150, 90), 0.3, 1)), (BRAIN, BRAIN_SOUP)]
)
def test_a_stepper_is_built_from_a_tree_piece_by_piece(monkeypatch, rule, cells):
    monkeypatch.setattr(plane, "_MAX_PIECE_CELLS", 100)
    monkeypatch.setattr(plane, "_MAX_PIECE_AREA", 100)
    tree = CellSet(cells.as_tree(), tuple(CellSet(plane.as_tree()) for plane in cells.planes)).moved(3, -5)
    built = run_to_end(plane.build_stepper(rule, tree, 7, 10**9))
    whole = plane.make_stepper(rule, cells.moved(3, -5), 7, 10**9)
    for generations in (0, 11):
        built.step(generations)
        whole.step(generations)
        assert (built.generation, built.cells()) == (whole.generation, whole.cells())


def simulated_seconds(stepping, jumping, goal, population=20_000, is_repetitive=True, slowness=1):
    """Return a simulated run's nominal seconds. The paces are functions of the generation."""
    chooser, generation, seconds, is_jumping = EngineChooser(population), 0.0, 0.0, False
    while (remaining := int(goal - generation)) > 0:
        if chooser.is_loan_worthwhile(remaining):
            chooser.consider_loan(is_repetitive, remaining)
        if is_jumping and chooser.should_check():
            seconds += 0.01
            is_jumping = not chooser.record_check(slowness * stepping(generation), slowness * 0.01, remaining)
        elif not is_jumping and chooser.should_jump(remaining):
            is_jumping = True
            chooser.reset_totals()
        gained = 0.02 / (jumping if is_jumping else stepping)(generation)
        timing = slowness * 0.02, int(generation + gained) - int(generation)
        chooser.record_jumps(*timing, 0.02) if is_jumping else chooser.record_steps(*timing)
        generation, seconds = generation + gained, seconds + 0.02
    return seconds


@pytest.mark.parametrize("slower", [1.3, 3, 10, 100])
@pytest.mark.parametrize("run", [5, 30, 600])
@pytest.mark.parametrize("is_repetitive", [False, True])
@pytest.mark.parametrize("slowness", [0.5, 1, 4])
def test_chaos_costs_at_most_about_a_tenth_more_than_stepping(slower, run, is_repetitive, slowness):
    seconds = simulated_seconds(
        lambda _: 1e-4, lambda _: 1e-4 * slower, run * 10_000, is_repetitive=is_repetitive, slowness=slowness
    )
    assert run <= seconds < run / 0.87


def test_a_short_run_of_chaos_gets_only_one_loan():
    assert simulated_seconds(lambda _: 1e-4, lambda _: 3e-4, 8000) < 0.8 + 0.2


def test_one_slow_timing_of_the_stepper_does_not_hand_chaos_to_hashlife():
    chooser = EngineChooser(20_000)
    for seconds in (0.1, 0.1, 5):
        chooser.record_steps(seconds, 1000)
    assert chooser.should_jump(10**6)
    for _ in range(25):
        chooser.record_jumps(0.02, 20, 0.02)
    assert chooser.should_check()


@pytest.mark.parametrize(("tick", "stall_at"), [(1e-5, 0), (1e-3, 0), (1e-4, 400), (1e-4, 3000)])
def test_the_turing_machine_stays_with_hashlife_whatever_the_clock_says(monkeypatch, tick, stall_at):
    """HashLife loses for 300 generations and then wins. Each reading of this clock takes one tick."""
    require("bgolly")  # The pattern comes with it.
    readings = itertools.count(1)

    def clock():
        return (reading := next(readings)) * tick + 5 * (reading > stall_at)

    for module in (plane, algorithm, hashlife_world, work):
        monkeypatch.setattr(module, "perf_counter", clock)
    monkeypatch.setattr(plane, "build_stepper", lambda *_: pytest.fail("HashLife was doubted."))
    world = make_world(read_pattern(TURING_MACHINE).snapshot())
    while world.generation < 2**12:
        world.step(2**17 - world.generation, clock() + 0.25)
        assert world.is_jumping


def test_the_jumps_are_the_same_on_a_slow_clock(monkeypatch):
    def generations_reached(tick):
        readings = itertools.count()
        for module in (algorithm, hashlife_world, work):
            monkeypatch.setattr(module, "perf_counter", lambda: next(readings) * tick)
        world, reached = HashLifeWorld(LIFE, ACORN), set()
        while world.generation < 1024:
            world.step(1024 - world.generation, deadline=-1)
            reached.add(world.generation)
        return reached - {0}

    assert generations_reached(1e-6) == generations_reached(1) == {2**power for power in range(3, 11)}


@pytest.mark.parametrize(
    ("cells", "generations", "first"),
    [(ACORN, 2**12, 2**12), (ACORN, 2**11, 8), (soup(Box.centred(300, 300), 0.4, seed=1), 2**12, 8)],
    ids=["quick", "short run", "too slow"],
)
def test_a_tree_opens_a_long_run_with_one_long_jump_if_that_is_quick(cells, generations, first):
    world, plain = HashLifeWorld(LIFE, CellSet(cells.as_tree())), TileWorld(LIFE, cells)
    while not world.generation:
        world.step(generations, deadline=-1)
    plain.step(first)
    assert (world.generation, world.cells()) == (first, plain.cells())


def test_a_machine_that_is_slow_to_learn_is_given_the_time():
    assert simulated_seconds(lambda _: 3e-4, lambda at: 4e-3 if at < 300 else 1e-6, 2**20) < 1.1 * (
        1.2 + 1.05
    )


def test_hashlife_lets_go_soon_after_a_world_turns_to_chaos():
    seconds = simulated_seconds(lambda _: 1e-4, lambda at: 1e-6 if at < 10**8 else 1e-2, 10**8 + 20_000)
    assert seconds < 100 + 2 + 1.2


def test_hashlife_lets_go_of_a_world_that_has_become_quicker_to_step():
    assert simulated_seconds(lambda at: 1e-3 if at < 2000 else 1e-4, lambda _: 5e-4, 300_000) < 1.1 * 31


def test_the_budget_follows_the_machine_unless_it_is_chosen(monkeypatch):
    monkeypatch.setattr(budget, "_chosen_bytes", 0)
    for memory, chosen, expected in ((2, 0, 1), (32, 0, 8), (32, 500, 0.5), (4, 24_000, 4)):
        monkeypatch.setattr(budget, "machine_memory", lambda memory=memory: memory * 10**9)
        budget.choose_budget(chosen)
        assert budget.engine_budget() == expected * 10**9


@pytest.mark.parametrize("spelling", ["B3/S23", "B2/S34H", "B2ce3ai/S1e23-a"])
@pytest.mark.parametrize("count", [1, 2, 27, 28, 29, 1025])
def test_leaves_step_as_the_rule_does_however_many_come_together(spelling, count):
    rule = parse_rule(spelling)
    squares = np.random.default_rng(count).integers(0, 2, (count, 32, 32), np.uint8)
    fours = leaves_of(squares.reshape(count, 2, 16, 2, 16).swapaxes(2, 3)).reshape(count, 4, 16)
    for generations in (0, 1, 8):
        found = leaf_bitmaps(BitLeaves(rule).centres(fours, generations))
        for index in {0, count // 2, count - 1}:
            square = squares[index, 8 - generations : 24 + generations, 8 - generations : 24 + generations]
            for _ in range(generations):
                square = rule.next(square)
            assert (found[index] == square).all()


def test_freed_memory_is_given_back_as_the_tables_grow(monkeypatch):
    releases = []
    monkeypatch.setattr(levels, "_BYTES_BETWEEN_RELEASES", 500_000)
    monkeypatch.setattr(levels, "release_freed_memory", lambda: releases.append(world.nbytes))
    world = HashLifeWorld(LIFE, ACORN)
    world.step(4096)
    assert len(releases) >= 2 and world.nbytes // 500_000 == releases[-1] // 500_000


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="Only glibc keeps freed memory like this.")
def test_releasing_shrinks_a_process_whose_heap_has_holes():
    program = """
import numpy, psutil
from game.world.engines.budget import release_freed_memory
arrays = [numpy.ones(100_000, numpy.uint8) for _ in range(1000)][::50]
before = psutil.Process().memory_info().rss
release_freed_memory()
print(before - psutil.Process().memory_info().rss)
"""
    assert int(subprocess.check_output([sys.executable, "-c", program], cwd=ROOT)) > 50_000_000
