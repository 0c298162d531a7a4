"""Each family of two-state rules on each quick engine."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.base.geometry import Box
from game.base.grid import PLANE, Edge, Grid, parse_grid
from game.render.pixels.previews import object_preview, rule_preview
from game.world.cells.soup import soup
from game.world.engines.array import ArrayWorld
from game.world.engines.bounded.world import BoundedWorld
from game.world.engines.factory import make_world
from game.world.engines.hashlife.world import HashLifeWorld
from game.world.engines.tiles.world import TileWorld
from game.world.patterns.snapshot import Snapshot
from game.world.rules.families.map_rule import MapRule
from game.world.rules.parse import parse_rule
from game.world.rules.synthesis import synthesise_circuit
from game.world.rules.truth_table import entry_of, make_truth_table
from tests import golly
from tests.strategies import seeds
from tests.two_state_rules import AROUND, FAMILIES, few_rules, random_rule, run

each_family = pytest.mark.parametrize("family", FAMILIES)
each_plane_engine = pytest.mark.parametrize("engine", [TileWorld, HashLifeWorld])
grids = st.builds(
    Grid, st.integers(3, 12), st.sampled_from([3, 8, 65]), st.sampled_from([Edge.WRAPS, Edge.WALLS])
)


@each_family
@settings(max_examples=12)
@given(data=st.data(), b0=st.booleans(), grid=grids, seed=seeds)
def test_grids_follow_the_table_even_with_b0(family, data, b0, grid, seed):
    rule, cells = data.draw(few_rules(family, b0)), soup(grid.box, 0.4, seed)
    world = BoundedWorld(rule, grid, cells)
    world.step(5)
    assert world.cells().points() == run(cells.points(), rule, 5, grid)


@each_family
@each_plane_engine
@settings(max_examples=10)
@given(data=st.data(), steps=st.lists(st.integers(1, 9), min_size=1, max_size=2), seed=seeds)
def test_the_plane_follows_the_table(family, engine, data, steps, seed):
    rule, cells = data.draw(few_rules(family)), soup(Box(-5, -3, 9, 7), 0.4, seed)
    world = engine(rule, cells)
    for generations in steps:
        world.step(generations)
    assert world.cells().points() == run(cells.points(), rule, sum(steps))


@each_family
@pytest.mark.parametrize("seed", range(2))
def test_every_engine_agrees_with_golly(family, seed):
    rule, torus = random_rule(family, seed), Grid(40, 70)
    cells = soup(torus.box, 0.3, seed)
    # Golly has no letters on hexagons.
    for_golly = MapRule(rule.truth_table) if family == "hexagonal letters" else rule
    for world in (BoundedWorld(rule, torus, cells), TileWorld(rule, cells), HashLifeWorld(rule, cells)):
        world.step(100)
        spelling = str(for_golly) if world.grid == PLANE else f"{for_golly}:T40,70"
        assert golly.state_shape(world.cells()) == golly.run_states(cells.read(torus.box), spelling, 100)


@pytest.mark.parametrize("square", AROUND[:6])
def test_a_rule_that_copies_one_neighbour_slides_everything_the_other_way(square):
    rule, cells = (
        MapRule(make_truth_table(lambda entry: bool(entry & entry_of([square])))),
        soup(Box(0, 0, 9, 9), 0.5, 1),
    )
    for world in (
        BoundedWorld(rule, Grid(299, 299), cells),
        TileWorld(rule, cells),
        HashLifeWorld(rule, cells),
    ):
        world.step(101)
        assert world.cells() == cells.moved(-101 * square[0], -101 * square[1])


def test_a_sheet_lies_upright_though_batches_do_not(monkeypatch):
    sheets, step_sheet = [], TileWorld._step_sheet
    monkeypatch.setattr(TileWorld, "_step_sheet", lambda *given: sheets.append(step_sheet(*given)))
    rule, cells = random_rule("map", 0), soup(Box.centred(400, 400), 0.4, 1)
    world, plain = TileWorld(rule, cells), ArrayWorld(rule, Grid(620, 620), cells)
    world.step(100)
    plain.step(100)
    assert sheets and world.cells() == plain.cells()


@pytest.mark.parametrize("grid", ["31x131", "40x130:walls", "33x70:klein", "66x66:sphere", "3001x450"])
def test_a_grid_goes_from_the_block_table_to_a_circuit_without_a_slip(grid):
    rule, grid = parse_rule("B2-a/S12"), parse_grid(grid)
    cells = soup(grid.box, 0.3, 1)
    world, plain = BoundedWorld(rule, grid, cells), ArrayWorld(rule, grid, cells)
    for generations in (1, 2, 100 if grid.width < 100 else 10, 1):
        world.step(generations)
        plain.step(generations)
        assert world.cells() == plain.cells()


def test_no_circuit_is_sought_to_open_a_world_or_to_show_a_preview():
    rule, cells, before = (
        parse_rule("B3-k/S2-i34q7c"),
        soup(Box(0, 0, 8, 8), 0.5, 1),
        synthesise_circuit.cache_info(),
    )
    make_world(Snapshot(cells, rule, PLANE)).cells()
    make_world(Snapshot(cells, rule, Grid(64, 36))).step()
    rule_preview(rule, Grid(32, 20)).advance()
    object_preview(Snapshot(cells, rule, PLANE), 4, moves=True).advance()
    assert synthesise_circuit.cache_info() == before
