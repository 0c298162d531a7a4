from game.base.geometry import Box
from game.base.grid import DEFAULT_GRID, Edge, Grid, grid_with_room, next_grid_size, widescreen_grid
from game.session.session import Session
from game.session.startup import LaunchOptions, start_up, welcome_pattern
from game.session.storage.document import Document
from game.world.cells.cell_set import CellSet
from game.world.content.library import find_entry
from game.world.engines.factory import make_world
from game.world.patterns.placing import with_distant_walls, wrap_onto_grid
from game.world.patterns.snapshot import Snapshot
from tests import reference


def session_with(*points):
    return Session(Snapshot(CellSet.from_points(points), grid=DEFAULT_GRID))


def test_shrinking_moves_a_pattern_in_rather_than_cut_it():
    session = session_with((29, 0), (30, 0), (31, 0))
    session.set_grid(widescreen_grid(16))
    assert session.world.cells().points() == {(5, 0), (6, 0), (7, 0)}


def test_growing_again_brings_back_what_shrinking_cut_off():
    session = session_with()
    session.randomise(seed=1)
    before = session.world.cells()
    session.set_grid(widescreen_grid(32))
    session.set_grid(widescreen_grid(16))
    assert session.world.cells() == before.inside(widescreen_grid(16).box)
    session.set_grid(DEFAULT_GRID)
    assert session.world.cells() == before


def test_overhanging_cells_wrap_or_stop_at_a_wall():
    cells = CellSet.from_points([(1, 1), (2, 1), (2, 2), (-3, 0)])
    assert wrap_onto_grid(Grid(4, 4), cells).points() == {(1, 1), (-2, 1), (-2, -2), (1, 0)}
    assert wrap_onto_grid(Grid(4, 4, Edge.WALLS), cells).points() == {(1, 1)}


def test_the_grid_grows_only_for_what_needs_it():
    assert grid_with_room(DEFAULT_GRID, Box(0, 0, 36, 9)) == DEFAULT_GRID
    assert grid_with_room(DEFAULT_GRID, Box(0, 0, 5, 40)) == Grid(80, 45)
    assert grid_with_room(DEFAULT_GRID, Box(0, 0, 500, 9)) == Grid(504, 36)


def test_a_source_opens_paused():
    session = start_up(LaunchOptions(find_entry("Acorn").pattern)).tabs.front.session
    assert (session.running, session.world.population) == (False, 7)


def test_the_welcome_scene_lives_for_ever():
    scene = welcome_pattern()
    world = make_world(scene)
    world.step(1920)
    assert world.cells() == scene.cells


def test_a_library_patterns_name_does_not_outlive_it():
    session = Session(find_entry("Acorn").pattern.snapshot(), Document(name="Acorn"))
    session.clear()
    assert session.document.name == ""


def test_what_is_drawn_on_a_smaller_grid_stays_when_it_grows_again():
    session = session_with((0, 0))
    session.set_grid(widescreen_grid(16))
    session.draw([(1, 1)], 1)
    session.set_grid(DEFAULT_GRID)
    assert session.world.cells().points() == {(0, 0), (1, 1)}


def test_a_long_thin_grid_halves_without_getting_thinner():
    assert next_grid_size(Grid(1000, 5), -1) == Grid(500, 5)
    assert next_grid_size(Grid(1000, 20), -1) == Grid(500, 16)


def test_a_pattern_given_room_runs_as_on_the_plane():
    roomy = with_distant_walls(find_entry("R-pentomino").pattern.snapshot(), 40)
    world = make_world(roomy)
    world.step(40)
    assert world.cells().points() == reference.run(roomy.cells.points(), world.rule, 40)
