"""The rules that see hexagons, sides only, or just where each neighbour is."""

import numpy as np

import lifeglow

from .measures import copies, cropped, is_diamond, moved, same, smoothness
from .register import shows
from .shapes import PAIR, SQUARE, disc, line

LETTER = "o$o$o$o$3o"


def looks_alike_from_six_sides(states):
    """Test a sixth of a turn. On hexagons, top right and bottom left are not neighbours."""
    shape = cropped(states)
    middle = len(shape) // 2
    squares = {(x - middle, y - middle): shape[y, x] for y, x in np.argwhere(shape)}
    return len(squares) > 50 and squares == {(x - y, x): state for (x, y), state in squares.items()}


@shows("Hex Snowflake", "One hexagon grows into a snowflake.")
@shows("Hex Embers", "A burning snowflake")
@shows("Hex Embers", "Press Clear and light one hexagon, to see the same pattern on every side.")
def it_has_six_sides(page):
    assert looks_alike_from_six_sides(page.drawn(SQUARE).run(14).states)


@shows("Hex Snowflake", "Press Step again and again, and watch it switch between plates and branches.")
def plates_and_branches(page):
    born = np.diff(page.start().film(17).sum((1, 2)))
    assert born[7] == born[15] == 6 and min(born[6], born[14]) > 30  # A finished plate sprouts only its tips.


@shows("Hex Snowflake", "Flakes grow until they meet, and then all is still.")
def frost_covers_the_board(page):
    board = page.start("Frost").run(150)
    assert board.density > 0.4 and board.period() == 1


@shows("Honeycomb", "nearly everything that is left keeps moving")
def the_ash_dances(page):
    for board in page.random(0.35):
        film = board.run(400).film(24)
        assert film[0].sum() > 10 and film.all(0).sum() < film[0].sum() / 4


@shows("Honeycomb", "Draw a pair of hexagons side by side, and watch them flip.")
def a_pair_flips(page):
    assert page.drawn(PAIR).period() == 2


@shows(
    "Ulam-Warburton",
    "Press Step, and watch for the moments when the crystal is a full diamond.",
    "a crystal of crystals",
)
def the_crystal_is_made_of_crystals(page):
    small, large = cropped(page.start().run(15).cells), cropped(page.start().run(31).cells)
    assert is_diamond(large) and same(large[:15, 16:47], small[:15])


@shows("Cross Copier", "Any drawing becomes a cross of copies.")
@shows("Cross Copier", "Press Clear, draw a small letter and press Step until it comes back.")
def a_letter_becomes_a_cross(page):
    board = page.drawn(LETTER)
    assert copies(board.cells, board.run(8).cells) == 5


@shows("Corner Copier", "patterns spread only down and to the right")
@shows("Corner Copier", "Press Clear, draw a small letter and press Step until it comes back.")
def a_letter_is_copied_down_and_right(page):
    board = page.drawn(LETTER)
    letter = board.cells
    assert same(board.run(8).cells, letter | moved(letter, 8) | moved(letter, 0, 8))


@shows("tlife", "Draw a T as small as you can, and press Play.", "a little T can fly")
def a_t_flies(page):
    board = page.drawn("3o$bo").run(5)
    assert same(moved(board.cells, 0, 1), board.run(5).cells)


@shows("tlife", "Gliders still fly, but blinkers vanish.")
def gliders_but_no_blinkers(page):
    board = page.clear().add("Glider")
    assert same(moved(board.cells, 1, 1), board.run(4).cells)
    assert page.drawn(line(3)).run(2).population == 0


@shows("Just Friends", "That one exception turns an explosion into a calm world")
def the_exception_calms_it(page):
    for board in page.random():
        assert board.copy().run(400).density < 0.08
        assert board.switch_to("B2/S12").run(400).density > 0.2


@shows("Just Friends", "Draw a straight line, and see it stand still.")
def a_line_stands(page):
    assert all(page.drawn(line(length)).period() == 1 for length in range(2, 20))


@shows(
    "Toom’s Rule",
    "Press Clear and draw the biggest blob you can, to see whether it lasts.",
    "Every island is eaten away from its top right corner, and every hole fills in the same way.",
)
def islands_and_holes_go(page):
    island = page.drawn(disc(32))
    hole, before = page.drawn(~island.cells), island.cells
    rows, columns = np.nonzero(before & ~island.run(5).cells)
    assert rows.mean() < 14 and columns.mean() > 36
    assert island.run(64).population == 0 and hole.run(64).density == 1


@shows("Toom’s Rule", "Patches slide down and to the left as they merge.")
def patches_slide(page):
    board = page.start()
    before, later = board.run(20).cells, board.run(6).cells
    assert (moved(before, -2, 2) == later).mean() > (moved(before, 2, -2) == later).mean() + 0.1
    assert smoothness(later) > 0.5


def ships_from(board):
    """Return how many spaceships the board's cells leave on the plane, and how many other objects."""
    found = lifeglow.census(lifeglow.parse_pattern(rle_of(board))).objects
    ships = sum(each.count for each in found if each.apgcode.startswith("xq"))
    return ships, sum(each.count for each in found) - ships


def rle_of(board):
    rows = "$".join("".join("bo"[cell] for cell in row) for row in cropped(board.states).tolist())
    return f"x = 0, y = 0, rule = {board.world.rule}\n{rows}!"


@shows("22da", "A ring opens into a star, and throws a rocket from each point.")
def a_firework(page):
    assert looks_alike_from_six_sides(page.start().run(40).states)
    assert ships_from(page.start())[0] == 6


@shows("22da", "Rockets burst out of almost nothing.")
@shows("22da", "Just 4 hexagons launch a pair of rockets, back to back.")
def twin_rockets(page):
    assert ships_from(page.start("Twin rockets")) == (2, 0)
    cells = cropped(page.start("Twin rockets").run(25).cells)
    assert same(cells, cells[::-1, ::-1])


@shows("22da", "Most sparks fizzle out, but some fly off as rockets.")
def most_sparks_fizzle(page):
    sparks = np.random.default_rng(1).random((60, 3, 3)) < 0.35
    left = [page.drawn(spark).run(40).population for spark in sparks]
    assert 30 < sum(population <= 3 for population in left) < 60


@shows("22da", "Let every shape of 2 neighbours survive, and see the long dance break.")
def the_dance_needs_its_shapes(page):
    assert page.start("A long dance").run().flip("Survives with 2").period(126) != 126


@shows("Callahan’s Hexagons", "A honeycomb with spaceships")
@shows("Callahan’s Hexagons", "A wheel breaks into 6 spaceships, and leaves nothing behind.")
def a_fleet(page):
    assert ships_from(page.start()) == (6, 0)


@shows("Callahan’s Hexagons", "Let every shape of 2 neighbours give birth, and see the spaceships break up.")
def the_fleet_needs_its_shapes(page):
    assert ships_from(page.start().run(40).flip("Born with 2"))[0] == 0
