"""The rules that build walls."""

from game.world.rules.names import rule_name

from .board import SEEDS
from .measures import covers_the_board, cropped, groups, moved, runs, same, straightness
from .register import shows
from .shapes import blob, line, scribble, solid


def is_maze(cells):
    return covers_the_board(cells) and straightness(cells) > 0.3


def finished_mazes(page):
    return [board.run(500) for board in (*page.starts(), *page.random())]


@shows(
    "Maze",
    "Corridors spread from the middle to fill the board.",
    "A small patch grows into a labyrinth.",
    "a growing edge leaves winding corridors behind it",
)
@shows("Mazectric", "Long halls spread from the middle.", "A maze of long, straight corridors.")
def a_patch_grows_into_a_maze(page):
    board = page.start("Grow a maze")
    assert board.run(20).density < 0.1
    assert is_maze(board.run(480).cells)


@shows("Maze", "Noise sets into short passages almost at once.")
@shows("Mazectric", "The whole board sets into corridors.")
@shows("Maze with Mice", "The walls set quickly and leave the mice running.")
def noise_sets_quickly(page):
    board = page.starts()[1].run(25)
    assert is_maze(board.cells)
    assert board.unsettled() < 0.03


@shows("Maze", "Rub out part of a finished maze and watch how much of it heals.")
def a_maze_heals(page):
    for board in finished_mazes(page):
        assert board.rub(solid(10)).run(100).cells[board.under(solid(10))].mean() > 0.4


@shows("Maze", "Turn off survival on 5 for longer, straighter corridors.")
def corridors_straighten(page):
    for board in finished_mazes(page):
        assert straightness(board.cells) + 0.05 < straightness(board.flip("Survives with 5").run(100).cells)


@shows("Maze", "Turn on birth on 7 to let mice loose in it.")
def mice_are_let_loose(page):
    for board in finished_mazes(page):
        assert board.moving().sum() + 25 < board.flip("Born with 7").run(50).moving().sum()


@shows(
    "Mazectric",
    "Turn on survival on 5 to reach Maze, then press Random and compare the corridors.",
    "the walls run straight for longer",
)
def maze_is_more_winding(page):
    for board in page.random():
        maze = board.copy().flip("Survives with 5")
        assert rule_name(maze.world.rule) == "Maze"
        assert straightness(maze.run(100).cells) + 0.05 < straightness(board.run(100).cells)


@shows("Mazectric", "Draw a long straight line and let the maze grow from it.")
def a_line_grows_into_a_maze(page):
    for length in (20, 25, 30, 35, 40, 45):
        assert is_maze(page.drawn(line(length)).run(300).cells)


@shows(
    "Maze with Mice",
    "Wait for the maze to finish, then lower the Speed and follow a mouse.",
    "The maze grows, and specks keep moving in it.",
    "The walls set quickly and leave the mice running.",
    "something scurrying in its corridors",
    "specks flicker and run to and fro inside the finished maze",
)
def mice_run_along_the_corridors(page):
    for board in page.starts():
        assert is_maze(board.run(1000).cells)
        tracks = board.moving(30)
        assert tracks.mean() < 0.1
        assert groups(tracks)[0] >= 5


@shows("Maze with Mice", "Turn off birth on 7 and watch the mice stop.")
def the_mice_stop(page):
    for board in finished_mazes(page):
        assert board.moving().sum() > 30
        assert board.flip("Born with 7").run(20).moving().sum() < 6  # Even Maze may have a blinking spot.


@shows(
    "Electrified Maze",
    "Draw a large scribble and watch it box itself in.",
    "A boxed-in maze",
    "A patch cannot spread, so it squares itself off",
)
def a_scribble_boxes_itself_in(page):
    for seed in SEEDS:
        board = page.drawn(scribble(24, seed))
        box = cropped(board.run(300).cells)
        assert max(board.size) <= 24
        for side in (box, box[::-1], box.T, box.T[::-1]):
            assert max(runs(side[0]) + runs(side[1]) + runs(side[2])) >= 10


@shows("Electrified Maze", "Rub a big hole in the middle of a settled maze to start the current again.")
def a_hole_starts_the_current(page):
    settled = page.start("A live circuit").run(600)
    assert settled.period() == 2
    for x, y in ((0, 0), (3, 1), (-2, 3), (-3, -3), (1, -2)):
        board = settled.copy().rub(solid(10), x, y).run(10)
        assert board.unsettled() * board.cells.size > 20


@shows(
    "Electrified Maze",
    "Straight walls slowly close in on the crackle.",
    "flickers inside as straight walls take over",
)
def the_walls_close_in(page):
    board = page.start("A live circuit")
    early, later, last = (board.run(steps).moving().sum() for steps in (20, 60, 400))
    assert early > later > 2 * last
    assert straightness(board.cells) > 0.7


@shows("Electrified Maze", "With no edge to build from, it crackles for ages before stripes take over.")
def stripes_take_over_in_the_end(page):
    board = page.start("The whole board")
    assert board.run(1500).unsettled() > 0.3
    assert straightness(board.run(2500).cells) > 0.9


@shows("Walled Cities", "Draw a thick road between neighbouring cities and see whether they join.")
def a_road_joins_cities(page):
    for seed in SEEDS:
        board = page.clear().draw(blob(14, seed), -12).draw(blob(14, seed + 5), 12).run(50)
        assert board.size[0] <= 28
        assert board.draw(solid(16, 4)).run(200).size[0] > 32


@shows("Walled Cities", "Scattered squares gather into walled towns.")
def towns_gather(page):
    board = page.start("Cities")
    assert groups(board.cells)[0] < 40
    assert sum(size > 40 for size in groups(board.run(200).cells)) >= 3
    assert 0.05 < board.moving().mean() < 0.3


@shows(
    "Walled Cities",
    "The wall holds still while the streets churn.",
    "Busy towns seethe inside walls that never move.",
    "Patches build a fixed wall round themselves while the inside goes on bustling.",
)
def the_wall_holds(page):
    film = page.start("One great city").run(300).film(100)
    city = film.any(0)
    inside = moved(city, 1) & moved(city, -1) & moved(city, 0, 1) & moved(city, 0, -1)
    assert film[:, city & ~inside].all()
    assert film.all(0)[inside].mean() < 0.3
    assert not same(film[-1], film[-13])
