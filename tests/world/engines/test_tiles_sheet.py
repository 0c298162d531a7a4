import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.base.errors import OutOfRoomError
from game.base.geometry import Box
from game.base.grid import Edge, Grid
from game.world.cells.cell_set import CellSet
from game.world.cells.soup import soup
from game.world.engines.bounded.world import BoundedWorld
from game.world.engines.tiles import world as tiles
from game.world.engines.tiles.sheet import TileSheet
from game.world.engines.tiles.store import SIDE
from game.world.engines.tiles.world import TileWorld
from game.world.rules.families.totalistic import TotalisticRule
from game.world.rules.life import LIFE
from tests import reference
from tests.strategies import boxes, rules, seeds

plane_rules = st.just(LIFE) | rules.map(lambda rule: TotalisticRule.of(rule.birth - {0}, rule.survival))
CROWD = soup(Box(-301, -277, 610, 590), 0.3, 1)


def always_use_sheets(patch):
    patch.setattr(tiles, "_MIN_SHEET_GENERATIONS", 2)
    patch.setattr(tiles, "_MIN_SHEET_TILES", 1)
    patch.setattr(tiles, "_SHEET_CELLS_PER_TILE", 10**9)


@pytest.fixture
def sheets(monkeypatch):
    made = []
    monkeypatch.setattr(tiles, "TileSheet", lambda *arguments: made.append(TileSheet(*arguments)) or made[-1])
    return made


def walled(rule, cells, generations):
    world = BoundedWorld(rule, Grid(1400, 1400, Edge.WALLS), cells)
    world.step(generations)
    return world.cells()


@settings(max_examples=40, deadline=None)
@given(
    plane_rules, boxes, st.sampled_from([0, -SIDE * 10**15]), seeds, st.lists(st.integers(1, 6), max_size=4)
)
def test_sheets_and_tiles_take_turns(rule, box, far, seed, counts):
    expected = {(x + far, y - far) for x, y in soup(box, 0.4, seed).points()}
    world = TileWorld(rule, CellSet.from_points(expected), seed % 2)
    with pytest.MonkeyPatch.context() as patch:
        always_use_sheets(patch)
        for count in counts:
            world.step(count)
            expected = reference.run(expected, rule, count)
            assert (world.cells().points(), world.population) == (expected, len(expected))


@pytest.mark.parametrize("rule", [LIFE, TotalisticRule.of([1], []), TotalisticRule.of([2], [])])
def test_a_crowd_outgrows_one_sheet_after_another(rule, sheets):
    world = TileWorld(rule, CROWD)
    world.step(301)
    world.step(9)
    assert len(sheets) > 1
    assert (world.generation, world.cells()) == (310, walled(rule, CROWD, 310))


@pytest.mark.parametrize("left", [set(), {(0, 0), (1, 0), (2, 0)}])
def test_what_settles_on_a_sheet_rests_and_frees_its_tiles(left, sheets):
    lone = {(x, y) for x in range(10, 600, 7) for y in range(10, 600, 7)}
    world = TileWorld(LIFE, CellSet.from_points(lone | left))
    world.step(10**60 + 1)
    assert (len(sheets), world.awake_count, world.tile_count) == (1, 0, 2 if left else 0)
    assert world.cells().points() == reference.step(left, LIFE)


def test_a_deadline_cuts_a_sheet_short(sheets, monkeypatch):
    ticks = iter(range(10**6))
    monkeypatch.setattr(tiles, "perf_counter", lambda: next(ticks))
    world = TileWorld(LIFE, CROWD)
    world.step(200, deadline=30)
    assert sheets and 2 < world.generation < 60
    assert world.cells() == walled(LIFE, CROWD, world.generation)


def test_no_sheet_is_made_without_time_or_room(sheets):
    TileWorld(LIFE, CROWD).step(200, deadline=0)
    with pytest.raises(OutOfRoomError):
        TileWorld(TotalisticRule.of([2], []), CROWD, budget=600_000).step(1000)
    assert not sheets
