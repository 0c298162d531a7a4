"""HashLife gives the same cells whichever of its levels are computed depth first."""

import gc
import subprocess
import tracemalloc
import weakref
from pathlib import Path

import numpy as np
import pytest

from game.base.geometry import Box
from game.base.work import run_to_end
from game.world.cells.cell_set import CellSet
from game.world.cells.quadtree.node_table import NodeTable
from game.world.cells.soup import soup
from game.world.content.library import find_entry
from game.world.engines.hashlife import algorithm, depth_first
from game.world.engines.hashlife.level_split import LevelSplit
from game.world.engines.hashlife.signatures import INDEX, LeafFutures, Nodes
from game.world.engines.hashlife.world import HashLifeWorld
from game.world.engines.tiles.world import TileWorld
from game.world.patterns.files import read_pattern
from game.world.rules.life import LIFE
from game.world.rules.parse import parse_rule
from tests.programs import require

RULER = Path("/usr/share/golly/Patterns/HashLife/ruler.mc")
ACORN = find_entry("Acorn").cells
# It is Life with a few cases changed, so that it has no symmetry.
LOPSIDED = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAaaIDogIAAgACAAIAAAAAAAA"


@pytest.fixture
def force_top_level(monkeypatch):
    def force(choose):
        monkeypatch.setattr(algorithm, "_WORK_BETWEEN_REVIEWS", 300)
        monkeypatch.setattr(LevelSplit, "review", lambda split: setattr(split, "top_level", choose()))

    return force


def entries_of(world):
    return world._hashlife._depth_first.entries


def ruler(budget=10**9):
    require("bgolly")
    return HashLifeWorld(LIFE, read_pattern(RULER).cells, budget=budget)


@pytest.mark.parametrize("rule", ["Life", "HighLife", "B2/S34H", "B3/S2-i34q", "B2/S013V", LOPSIDED])
def test_any_split_and_any_pause_give_the_cells_of_the_tile_engine(monkeypatch, force_top_level, rule):
    random, rule = np.random.default_rng(5), parse_rule(rule)
    force_top_level(lambda: int(random.choice([0, 5, 6, 8, 40])))
    monkeypatch.setattr(depth_first, "_ENTRIES_PER_PAUSE", 3)
    cells = soup(Box(-9, 3, 24, 20), 0.4, seed=2)
    world, plain = HashLifeWorld(rule, cells), TileWorld(rule, cells)
    while world.generation < 200:
        for _ in range(random.integers(200)):
            world.step(32 - world.generation % 32, deadline=0)
        plain.step(world.generation - plain.generation)
        assert world.cells() == plain.cells()
    assert entries_of(world) > 100


@pytest.mark.parametrize("rule", ["Life", "B2/S34H", LOPSIDED])
def test_leaves_that_share_signatures_have_the_same_future(rule):
    """Each leaf is the same soup with two more cells."""
    random, rule = np.random.default_rng(1), parse_rule(rule)
    leaves, start, rows = LeafFutures(rule), random.random((16, 16)) < 0.15, set()
    for _ in range(600):
        cells = start.copy()
        cells[tuple(random.integers(16, size=(2, 2)))] = True
        rows.add(row := np.packbits(cells, bitorder="little").tobytes())
        key = tuple(leaves.nodes[index][corner] for corner, index in enumerate(leaves.quarters_of(row)))
        future = leaves.cache.get(key) or leaves.compute(key, 0)
        plain = TileWorld(rule, CellSet.from_states(cells.astype(np.uint8)))
        plain.step(4)
        expected = np.packbits(plain.read(Box(4, 4, 8, 8)), bitorder="little").tobytes()
        assert leaves.row_of((future[INDEX],) * 4)[:16:2] == expected
    assert len(leaves.cache) < len(rows)


def test_a_cell_that_dies_near_a_corner_is_ignored_only_in_that_corner():
    leaves = LeafFutures(LIFE)
    nodes, cells = Nodes(leaves), np.zeros((16, 16), bool)
    empty = nodes.add(leaves.quarters_of(bytes(32)), 0)
    cells[1, 1] = True
    dotted = nodes.add(leaves.quarters_of(np.packbits(cells, bitorder="little").tobytes()), 0)
    assert [ours == theirs for ours, theirs in zip(dotted, empty, strict=True)] == [True] + [False] * 4


def test_the_ruler_goes_depth_first_and_ends_as_in_golly(tmp_path):
    world, out = ruler(), tmp_path / "out.mc"
    world.step(2**17)
    command = ["bgolly", "-a", "HashLife", "-m", str(2**17), "-i", str(2**17), "-o", out, RULER]
    subprocess.run(command, check=True, capture_output=True)
    assert world._hashlife._split.top_level >= 12
    assert world.cells().centred_on() == read_pattern(out).cells.centred_on()


@pytest.mark.parametrize("cells", [ACORN, soup(Box.centred(128, 128), 0.4, seed=1)])
def test_chaos_stays_in_batches(cells):
    world = HashLifeWorld(LIFE, cells)
    world.step(2**13)
    assert entries_of(world) == 0


def test_a_pattern_that_widens_goes_back_to_batches():
    split = LevelSplit()
    for level in 5, 6, 7:
        split.record(level, 1000, 3000)
    split.record(8, 100, 9000)
    split.review()
    assert split.top_level == 7
    split.record(5, 100, 20_000)
    split.review()
    assert split.top_level == 0


def test_its_memory_is_counted_in_full():
    world = ruler()
    world.step(2**13)
    before = world.nbytes
    tracemalloc.start()
    try:
        world.step(2**17 - 2**13)
        taken, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert taken / 2 < world.nbytes - before and taken < world.nbytes


def test_levels_are_given_up_to_keep_within_a_small_budget():
    small, large = ruler(16_000_000), ruler()
    while left := 2**18 - small.generation:
        small.step(left, deadline=0)
        assert small.nbytes <= 16_000_000
    large.step(2**18)
    assert small.cells() == large.cells()
    assert 0 < entries_of(small) < entries_of(large) / 2


def test_a_world_that_is_dropped_frees_its_tables_at_once(force_top_level):
    force_top_level(lambda: 40)
    world = HashLifeWorld(LIFE, ACORN)
    world.step(256)
    table = weakref.ref(world._hashlife._levels.table(5))
    assert entries_of(world)
    gc.disable()
    try:
        del world
        assert table() is None
    finally:
        gc.enable()


def test_the_deepest_jump_fits_in_the_stack(force_top_level):
    force_top_level(lambda: 40)
    glider, hashlife = find_entry("Glider").cells, algorithm.HashLife(LIFE, 10**9)
    root = run_to_end(hashlife.jump(run_to_end(hashlife.load(glider)), 396))
    assert hashlife.cells(root).centred_on() == glider.centred_on()


@pytest.mark.parametrize(("dtype", "width"), [(np.int32, 4), (np.uint16, 16)])
def test_one_row_gets_the_number_that_it_would_get_in_a_batch(dtype, width):
    rows = np.random.default_rng(3).integers(0, np.iinfo(dtype).max, (200, width), dtype)
    table = NodeTable(rows, 512)
    run_to_end(table.initialise())
    singly = [table.intern_one(row.tobytes()) for row in rows[:100]]
    together = table.intern(rows).tolist()
    assert together[:100] == singly and table.count == 201
    assert [table.intern_one(row.tobytes()) for row in rows] == together
