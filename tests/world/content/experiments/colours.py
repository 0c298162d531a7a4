"""Life with colours, or with a trail."""

from .measures import same
from .register import shows
from .shapes import SQUARE, line

TRAIL, WALL = 2, 6


def under_life(board):
    """Return the same live squares on a board of Life."""
    plain = board.copy().rub(board.cells).switch_to("Life")
    return plain.draw(board.cells)


@shows("Immigration", "The same squares live and die as in Life.")
@shows("QuadLife", "The same squares live and die as in Life.")
def colour_changes_nothing(page):
    board = page.start()
    assert same(under_life(board).film(100), board.film(100))


@shows("Immigration", "Each side starts with half the board, and the colours invade each other.")
def the_colours_invade(page):
    board = page.start()
    assert set(board.states[:, :60].flat) == {0, 1} and set(board.states[:, 60:].flat) == {0, 2}
    film = board.state_film(300)
    assert (film[:, :, 8:52] == 2).any() and (film[:, :, 68:112] == 1).any()


@shows("Immigration", "Paint a glider in both colours, and see what becomes of them as it flies.")
def a_mixed_glider_flies(page):
    board = page.clear().add("Glider").draw(SQUARE, 0, 1, state=2)
    assert set(board.states.flat) == {0, 1, 2} and board.run(40).population == 5


@shows(
    "QuadLife",
    "Draw a blinker with each square in another colour, and press Step.",
    "it takes the colour that none of them has",
)
def strangers_make_a_new_colour(page):
    board = page.clear()
    for state in (1, 2, 3):
        board.draw(SQUARE, state, 0, state)
    assert board.run().states[board.cells].tolist() == [4, 2, 4]


@shows("LifeHistory", "Squares live and die just as in Life, but each leaves a trail.")
def the_trail_is_where_life_has_been(page):
    board = page.start()
    film = under_life(board).film(200)
    assert same(board.run(200).states == 1, film[-1]) and same(board.cells, film.any(0))


@shows("LifeHistory", "Their trails cross, and nothing is disturbed.")
def gliders_cross_trails(page):
    board = page.start("Gliders weaving")
    assert ((board.state_film(600) == 1).sum((1, 2)) == 15).all()
    assert (board.states == TRAIL).sum() > 1000


@shows("LifeHistory", "Draw a wall across a glider’s path.", "a wall kills whatever touches it")
def a_wall_stops_a_glider(page):
    board = page.clear().add("Glider").draw(line(30), 0, 8, WALL).run(100)
    assert not (board.states == 1).any() and (board.states == WALL).sum() == 30


NO_TRAIL, REMOVABLE, ORANGE, LABEL, HIDDEN = 13, 16, 17, 18, 24


def states_of(board):
    return set(board.states.flat) - {0}


@shows("LifeSuper", "A ship brushes past hidden labels, and a word lights up.")
def the_ship_develops_the_ink(page):
    board = page.start()
    ink = board.states == HIDDEN
    assert ink.sum() == 136 and not (board.states == LABEL).any()
    assert same(board.run(300).states == LABEL, ink) and (board.states % 2).sum() == 9


@shows(
    "LifeSuper",
    "Draw a glider in orange, and see that it keeps its colour and leaves no trail.",
    "A newborn takes its parents’ colour if they agree.",
)
def an_orange_glider_stays_orange(page):
    board = page.clear()
    for x, y in ((1, 0), (2, 1), (0, 2), (1, 2), (2, 2)):
        board.draw(SQUARE, x, y, ORANGE)
    assert board.run(40).population == 5 and states_of(board) == {ORANGE}


@shows("LifeSuper", "Draw a line of removable label, and put a live square at one end.")
def a_removable_label_burns_like_a_fuse(page):
    board = page.clear().draw(line(21), 0, 0, REMOVABLE)
    assert board.run(5).population == 21
    assert 5 < board.draw(SQUARE, 11, 0, ORANGE).run(10).population < 15 and board.run(15).population == 0


@shows("MazeSuper", "Squares live and die as in Maze")
def colours_do_not_change_a_maze(page):
    board = page.start()
    plain = board.copy().rub(board.cells).switch_to("Maze").draw(board.cells)
    assert same(plain.film(150), board.film(150))


@shows("MazeSuper", "Scribble in one colour, and watch a whole maze grow in it.")
def one_colour_grows_a_maze(page):
    board = page.clear().draw(line(7), 0, 0, ORANGE).draw(line(4), 1, 1, ORANGE).draw(SQUARE, -2, 2, ORANGE)
    assert board.run(200).population > 1000 and states_of(board) == {ORANGE}


@shows("MazeSuper", "Rub out a patch across a seam, and see it grow back.")
def a_seam_heals(page):
    board = page.start().run(400)
    before = board.states.copy()
    for y in range(-6, 6):
        board.rub(line(40), 0, y)
    hole = board.states != before
    assert (before[hole] == NO_TRAIL).any() and board.run(100).cells[hole].mean() > 0.4
