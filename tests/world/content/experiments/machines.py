"""The rules in which things are built: wires, loops, ants and von Neumann's arm."""

import numpy as np

from game.world.content.library import find_entry
from game.world.content.rule_catalogue import entry_for
from game.world.rules.life import HIGHLIFE

from .board import Page
from .measures import copies, cropped, same
from .register import shows
from .shapes import SQUARE, line

HEAD, GROW_SIGNAL, EAST, EAST_WITH_PULSE, JUNCTION = 1, 7, 9, 13, 25


def holds(states, name):
    cells = find_entry(name).cells
    shape = cells.read(cells.bounds)
    return int((np.lib.stride_tricks.sliding_window_view(states, shape.shape) == shape).all((2, 3)).sum())


@shows("WireWorld", "The wires never change", "electrons run along them")
def wires_stay(page):
    film = page.start().state_film(80)
    assert ((film != 0) == (film[0] != 0)).all() and same((film == HEAD).any(0), film[0] != 0)


@shows("WireWorld", "Cut the trunk of the tree, and watch it go dark.")
def a_cut_tree_goes_dark(page):
    board = page.start().run(80)
    assert (board.states[:28] == HEAD).sum() > 50
    assert not (board.rub(line(3), 0, 8).run(80).state_film(8)[:, :28] == HEAD).any()


@shows(
    "WireWorld",
    "The upper diode lets every electron through. The lower one faces the other way, and stops them all.",
)
def diodes_work_one_way(page):
    board = page.start("Diodes").run(40)
    end = np.flatnonzero(board.cells.any(0))[-1]
    heads = board.state_film(79)[:, :, end] == HEAD
    assert (heads[:, :11].sum(), heads[:, 11:].sum()) == (10, 0)


@shows("Langton’s Loops", "builds a copy of itself", "a new loop with the same signals inside")
def a_loop_has_a_child(page):
    board = page.start("One birth, close up")
    assert holds(board.run(151).states, "Langton’s loop") == 1 and board.population > 160


@shows("Langton’s Loops", "A loop with no room left dies, so the colony grows like coral.")
def the_middle_dies(page):
    board = page.start().run(700)
    moving = np.ptp(board.state_film(30), axis=0) > 0
    assert board.cells[40:50, 73:83].sum() > 60 and not moving[40:50, 73:83].any() and moving.sum() > 300


@shows(
    "Langton’s Loops",
    "Rub out one of the signals before you press Play, and see whether the child is still perfect.",
)
def a_damaged_loop_has_no_perfect_child(page):
    for row, column in np.argwhere(page.start("One birth, close up").states == GROW_SIGNAL):
        board = page.start("One birth, close up")
        board.rub(SQUARE, column - 28, row - 16)
        assert board.population == 85 and not holds(board.run(151).states, "Langton’s loop")


@shows("Langton’s Ant", "scribbles for ages, then suddenly builds a road")
@shows("Langton’s Ant", "This ant has been scribbling for ages. Keep watching: it is about to find its road.")
def the_ant_builds_a_road(page):
    board = page.start()
    gains = np.diff([board.run(104).population for _ in range(12)])
    assert set(gains[:3]) != {12} and set(gains[4:]) == {12}


@shows("Langton’s Ant", "scribbles for ages")
def the_first_start_is_one_ants_work(page):
    assert same(cropped(page.start().states), cropped(page.start("The whole story").run(9600).states))


@shows(
    "Langton’s Ant", "Draw a little paint near the ant before it starts, and see how the scribble changes."
)
def paint_changes_the_scribble(page):
    plain, painted = page.start("Close up"), page.start("Close up").draw(SQUARE, 1, 0)
    assert (plain.run(200).cells != painted.run(200).cells).sum() > 20


@shows("Langton’s Ant", "They all turn alike, so their picture stays the same from every side.")
def a_ring_of_ants_is_symmetrical(page):
    board = page.start("Ants in a ring").run(1500)
    assert board.population > 200 and same(cropped(board.cells), np.rot90(cropped(board.cells)))


@shows("Von Neumann’s Rule", "a machine can build another machine", "reaches out, builds, and withdraws")
def the_constructor_beside_the_replicator(page):
    board = page.start("A machine builds a machine")
    assert board.population == 958 and not (board.states >= JUNCTION).any()
    assert (board.run(471).states >= JUNCTION).sum() == 1
    replicator = Page(entry_for(HIGHLIFE)).clear().add("Self-Copying Pattern")
    shape = replicator.cells
    assert shape.sum() == 12 and copies(shape, replicator.run(12).cells) == 2


@shows("Von Neumann’s Rule", "Rub out one pulse on a tape, and see whether the word is still right.")
def one_pulse_matters(page):
    board = page.start()
    row, column = np.argwhere(board.states == EAST_WITH_PULSE)[100]
    damaged = board.copy().draw(SQUARE, column - 48, row - 27, EAST)
    assert (board.states != damaged.states).sum() == 1
    assert not same(board.run(1458).states == JUNCTION, damaged.run(1458).states == JUNCTION)
