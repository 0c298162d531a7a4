import pytest

from game.base.errors import LifeglowError
from game.base.grid import Grid, parse_grid
from game.world.analysis.identify import on_grid
from game.world.analysis.identify.identify import identify
from game.world.analysis.identify.on_grid import identify_on_grid, identify_part
from game.world.cells.cell_set import CellSet
from game.world.cells.soup import soup
from game.world.content.library import find_entry
from game.world.patterns.snapshot import Snapshot
from game.world.rules.life import LIFE
from game.world.rules.literal import literal
from game.world.rules.parse import parse_rule
from tests.world.analysis.test_settling import first_repeat


def placed(name, grid):
    return Snapshot(find_entry(name).cells.centred_on(), LIFE, parse_grid(grid))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("grid", ["7x6", "3x8", "9x8:walls"])
@pytest.mark.parametrize("rule", ["B3/S23", "B0123478/S01234678", "B01/S"])
def test_a_soup_does_what_the_reference_does_on_its_grid(rule, grid, seed):
    rule, grid = parse_rule(rule), parse_grid(grid)
    cells = soup(grid.box, 0.3, seed)
    found = identify_on_grid(Snapshot(cells, literal(rule), grid))
    start, period = first_repeat(cells.points(), rule, grid)
    assert (found.generation or 0) == start
    assert period % found.period == 0 if found.dx or found.dy else (found.period or 1) == period


def test_an_agar_is_an_oscillator_only_on_its_torus():
    grid = Grid(8, 6)
    blinds = CellSet.from_points((x, y) for x in (-4, -3, 0, 1) for y in range(-3, 3))
    found = identify_on_grid(Snapshot(blinds, LIFE, grid))
    assert (found.kind, found.period, found.apgcode, found.grid) == ("oscillator", 2, None, "8x6")
    assert identify(blinds, LIFE).kind != "oscillator"


@pytest.mark.parametrize("name", ["Block", "Pulsar", "Glider", "Diehard"])
@pytest.mark.parametrize("grid", ["64x64", "16384x16384"])
def test_with_room_the_planes_answer_holds(name, grid):
    world = placed(name, grid)
    assert identify_on_grid(world) == identify(world.cells, LIFE)._replace(grid=grid)


def test_a_blinker_on_a_wall_is_no_blinker():
    world = Snapshot(CellSet.from_points([(0, -4), (1, -4), (2, -4)]), LIFE, parse_grid("8x8:walls"))
    for found in (identify_on_grid(world), identify_part(world.cells, world)):
        assert (found.kind, found.generation, found.name) == ("dies", 2, None)


def test_a_glider_between_walls_is_a_ship_but_its_world_settles():
    world = placed("Glider", "20x20:walls")
    assert identify_part(world.cells, world).kind == "spaceship"
    found = identify_on_grid(world)
    assert (found.kind, found.name) == ("settles", "Glider")
    assert (found.generation, found.period) == first_repeat(world.cells.points(), LIFE, world.grid)


def test_a_gun_that_shoots_itself_keeps_only_its_name():
    world = placed("Gosper glider gun", "44x20")
    found = identify_part(world.cells, world)
    assert found.name == "Glider gun"
    assert (found.generation, found.period or 1) == first_repeat(world.cells.points(), LIFE, world.grid)


def test_a_run_that_shows_nothing_stops_at_its_limit(monkeypatch):
    monkeypatch.setattr(on_grid, "MAX_RUN_GENERATIONS", 101)
    found = identify_on_grid(placed("R-pentomino", "200x200"))
    assert (found.kind, found.looked) == ("unknown", 101)


def test_a_one_dimensional_rule_is_refused():
    with pytest.raises(LifeglowError, match="one-dimensional"):
        identify_on_grid(Snapshot(CellSet.from_points([(0, 3)]), parse_rule("W30"), Grid(8, 8)))
