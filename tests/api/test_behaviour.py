import numpy as np
import pytest

import lifeglow
from lifeglow import LifeglowError, Pattern, World

GLIDER = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("shape", [(9, 14), (70, 5)])
@pytest.mark.parametrize("kind", [bool, np.int64, float])
def test_an_array_fills_a_grid_of_its_size_and_steps_as_numpy_would(shape, kind):
    board = (np.random.default_rng(1).random(shape[::-1]) < 0.4).T
    board[0] = board[:, 0] = False
    world = World(board.astype(kind), grid=f"{shape[1]}x{shape[0]}")
    world.step(np.int64(1))
    block = sum(np.roll(board, (dy, dx), (0, 1)).astype(int) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
    for array, x, y in (world.to_array(), world.to_pattern().to_array()):
        assert (array.dtype, x, y) == (np.uint8, -(shape[1] // 2), -(shape[0] // 2))
        assert np.array_equal(array, (block == 3) | board & (block == 4))


@pytest.mark.parametrize("grid", ["plane", "32x32"])
def test_arrays_and_patterns_are_copies(grid):
    board = np.array(GLIDER, np.uint8)
    world = World(Pattern(board, position=(-7, 2)), grid=grid)
    before = world.to_pattern()
    for array in (board, world.to_array().array, before.to_array().array):
        array[:] = 0
    world.step(4)
    assert (before.bounds, world.bounds) == ((-7, 2, 3, 3), (-6, 3, 3, 3))
    assert before.to_array(before.bounds).array.tolist() == GLIDER
    assert type(world.bounds) is type(before.bounds) is lifeglow.Box


def test_a_world_too_wide_for_an_array_is_read_a_box_at_a_time():
    world = World(lifeglow.parse_pattern("2o$2o5$8bo$9bo$7b3o!"))
    world.step(4 * 10**30)
    for each in (world, world.to_pattern()):
        with pytest.raises(LifeglowError, match="268,435,456"):
            each.to_array()
        assert each.to_array((10**30 + 7, 10**30 + 6, 3, 3)).array.tolist() == GLIDER
    for near in (World(GLIDER), Pattern(GLIDER), World(GLIDER, grid="8x8")):
        assert near.to_array((10**30, -(10**30), 2, 1)).array.tolist() == [[0, 0]]


@pytest.mark.parametrize("shape", [(0, 0), (2, 3)])
def test_an_empty_world(shape):
    world = World(np.zeros(shape))
    world.step(5)
    assert (world.bounds, world.to_array().array.shape, world.generation) == (None, (0, 0), 5)
    assert (lifeglow.identify(world).kind, lifeglow.census(world).objects) == ("dies", ())


def test_an_arrays_bottom_row_is_the_newest_even_if_it_is_empty():
    alive, dead = (World(rows, rule="W90", grid="5x3") for rows in ([[1]], [[1], [0]]))
    alive.step(2)
    assert alive.to_array().array.tolist() == [[0, 0, 1, 0, 0], [0, 1, 0, 1, 0], [1, 0, 0, 0, 1]]
    assert (alive.to_pattern().population, dead.population) == (2, 0)


@pytest.mark.parametrize("name", ["a.rle", "a.MC.gz"])
def test_a_world_comes_back_from_its_file(name, tmp_path):
    world = World(lifeglow.parse_pattern("#N Mine\n#O Zoë\nbo$2bo$3o!"), rule="highlife", grid="9x8:walls")
    world.step(3)
    assert world.to_pattern().write(tmp_path / name) == ()
    read = lifeglow.read_pattern(name)
    assert (read.rule, read.grid, read.generation, read.bounds) == ("B36/S23", "9x8:walls", 3, world.bounds)
    assert (read.name, read.comments) == ("Mine", ("Author: Zoë",))
    assert read.write("a.cells") == () and lifeglow.read_pattern("a.cells") == read


def test_questions_leave_the_world_where_it_was():
    world = World(lifeglow.library_pattern("diehard"))
    assert lifeglow.identify(world).generation == lifeglow.census(world).generation == 130
    assert (world.generation, world.population) == (0, 7)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: lifeglow.parse_rule(110), "must be a str, not int"),
        (lambda: lifeglow.parse_rule("Hihglife"), "HighLife"),
        (lambda: lifeglow.read_pattern("missing.rle"), "missing.rle could not be read"),
        (lambda: lifeglow.read_pattern(None), "not NoneType"),
        (lambda: lifeglow.read_pattern("a\0"), "null"),
        (lambda: lifeglow.parse_pattern(""), "empty"),
        (lambda: lifeglow.parse_pattern(b"o!"), "not bytes"),
        (lambda: lifeglow.library_pattern("no such"), "no library pattern"),
        (lambda: Pattern([[1], [1, 0]]), "one length"),
        (lambda: Pattern([1, 0]), "2 dimensions"),
        (lambda: Pattern([[2]]), "only 0 and 1"),
        (lambda: Pattern([[np.nan]]), "only 0 and 1"),
        (lambda: Pattern([["1"]]), "only 0 and 1"),
        (lambda: Pattern(np.broadcast_to(0, (20_000, 20_000))), "too large"),
        (lambda: Pattern(GLIDER, position=3), r"\(x, y\)"),
        (lambda: Pattern(GLIDER, position=(10**18, 0)), "18 digits"),
        (lambda: Pattern(GLIDER).write("a.png"), "must end in one of"),
        (lambda: Pattern(GLIDER).write("nowhere/a.rle"), "could not be written"),
        (lambda: Pattern(GLIDER).to_array((0, 0, -1, 1)), "0 or more"),
        (lambda: World("glider"), "is a str"),
        (lambda: World(GLIDER, grid=(8, 8)), "not tuple"),
        (lambda: World(np.ones((9, 1)), grid="8x8"), "does not fit"),
        (lambda: World(np.ones((1, 9)), grid="8x8"), "does not fit"),
        (lambda: World(GLIDER, rule="B0/S8Literal"), "bounded grid"),
        (lambda: World(GLIDER, rule="W30"), "bounded grid"),
        (lambda: World(GLIDER).step(-1), "0 or more"),
        (lambda: World(GLIDER).step(True), "not bool"),
        (lambda: World(GLIDER).step(10**60), "60 digits"),
        (lambda: lifeglow.identify(GLIDER), "not list"),
        (lambda: lifeglow.census(Pattern(GLIDER, rule="W30")), "one-dimensional"),
    ],
)
def test_a_bad_argument_names_its_cause(call, cause):
    with pytest.raises(LifeglowError, match=cause):
        call()


def test_identify_answers_for_the_worlds_own_grid():
    world = World(np.tile([1, 1, 0, 0], (6, 2)), grid="8x6")
    found = lifeglow.identify(world)
    assert (found.kind, found.period) == ("oscillator", 2)
    assert lifeglow.identify(World(world.to_pattern(), grid="plane")).kind != "oscillator"
