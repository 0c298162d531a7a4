"""The rules in which a patch creeps outwards and sets."""

import numpy as np

from .board import SEEDS
from .measures import core, covers_the_board, groups, is_diamond, is_symmetrical, moved, runs
from .register import shows
from .shapes import SQUARE, blob, disc, scribble, solid


@shows("Coral", "Draw blobs of different sizes, and find the smallest that keeps growing.")
def only_larger_blobs_grow(page):
    for seed in SEEDS:
        assert page.drawn(blob(4, seed)).run(300).density < 0.01
        assert page.drawn(blob(12, seed)).run(300).density > 0.2


@shows("Coral", "Press Random at a low density and then at a half, and compare what survives.")
def only_a_dense_soup_makes_a_reef(page):
    assert all(board.run(300).density < 0.01 for board in page.random(0.1))
    assert all(board.run(300).density > 0.7 for board in page.random(0.5))


@shows(
    "Coral",
    "A lump slowly grows a ragged, pitted crust.",
    "A reef creeps outwards, slowly and solidly.",
    "The inside of a patch sets hard while its rim flickers and creeps outwards",
)
def the_reef_creeps(page):
    board = page.start("A reef").run(100)
    young, inside = board.population, board.under(disc(14))
    assert max(board.size) < 40
    assert board.run(200).population > 2 * young
    assert 0.6 < board.cells[inside].mean() < 0.95
    assert board.moving()[inside].mean() < 0.1


def ladder_length(cells):
    """Return the longest straight strip, a few squares wide, that has open ground on both sides."""
    lengths = [0]
    for way in (cells, cells.T):
        open_ground = core(~way)
        strip = (way | moved(way, 1)) & moved(open_ground, 6) & moved(open_ground, -6)
        strip &= moved(open_ground, 9) & moved(open_ground, -9)
        lengths += [length for column in strip.T for length in runs(column)]
    return max(lengths)


@shows(
    "Life without Death",
    "Draw something in the path of a ladder and see what happens when they meet.",
    "It spreads unevenly and sends out a ladder.",
    "now and then shoots out a straight ladder that runs ahead of the rest",
)
def the_blot_sends_out_a_ladder(page):
    board = page.start("An ink blot").run(100)
    assert ladder_length(board.cells) < 8
    assert ladder_length(board.run(120).cells) >= 12


@shows(
    "Life without Death",
    "Draw small symmetrical shapes: many grow into little snowflakes and then stop.",
)
def small_shapes_make_snowflakes(page):
    for shape in ("bo$3o$bo", "obo$bo$obo", "3o$obo$3o", solid(3), solid(5), solid(6), disc(6), disc(8)):
        board = page.drawn(shape)
        assert board.population + 10 < board.run(60).population < 200
        assert is_symmetrical(board.cells)
        assert board.period() == 1


@shows("Life without Death", "A tiny seed grows the same way on every side.")
def the_seed_grows_evenly(page):
    board = page.start("A snowflake").run(60)
    assert min(board.size) > 30
    assert is_symmetrical(board.cells)


@shows(
    "H-Trees",
    "The corners branch, and then the branches do.",
    "One square grows into a branching crystal.",
    "they fork again and again without filling it",
)
def the_crystal_branches(page):
    film = page.start("A crystal").film(31)
    tips = [len(groups(film[step] & ~film[step - 1])) for step in (2, 6, 14, 30)]
    assert tips[0] == 4
    assert (np.diff(tips) > 0).all()
    assert core(film[-1]).sum() < film[-1].sum() / 10


@shows(
    "H-Trees",
    "Draw a few squares far apart and watch their crystals meet.",
    "Each one stops where it meets another.",
)
def crystals_meet_and_stop(page):
    drawn = page.clear().draw(SQUARE, -20, -5).draw(SQUARE, 1, 8).draw(SQUARE, 19, -6)
    for board in (drawn, page.start("Rival crystals")):
        assert len(groups(board.run(5).cells)) == 3
        assert len(groups(board.run(100).cells)) == 1
        assert board.period() == 1


@shows(
    "Assimilation",
    "Draw a thick bridge between diamonds and watch them become one.",
    "Diamonds that touch grow into a larger one.",
)
def bridged_diamonds_become_one(page):
    for seed in SEEDS:
        board = page.clear().draw(blob(10, seed), -9).draw(blob(10, seed + 5), 9).run(60)
        apart = groups(board.cells)
        joined = groups(board.draw(solid(12, 3)).run(200).cells)
        assert (len(apart), len(joined)) == (2, 1)
        assert joined[0] > 2 * sum(apart)


@shows("Assimilation", "Rub out the middle of a diamond and see it heal.")
def a_diamond_heals(page):
    for size in (4, 8, 12):
        board = page.start("One diamond").run(100).rub(disc(size))
        assert board.run(100).cells[board.under(disc(size))].mean() > 0.6


@shows(
    "Assimilation",
    "The patches meet and fill out into one diamond.",
    "It grows its corners and stops.",
    "Patches harden into speckled diamonds.",
    "A patch fills out into a diamond and then stops.",
)
def patches_harden_into_a_diamond(page):
    for board in page.starts():
        assert is_diamond(board.run(200).cells)
        assert len(groups(board.cells)) == 1
        assert board.unsettled() == 0


@shows("Bacteria", "Draw bigger and bigger scribbles until one takes hold.", "A large enough colony")
def only_big_scribbles_take_hold(page):
    for seed in SEEDS:
        assert page.drawn(scribble(6, seed)).run(300).density < 0.01
        assert page.drawn(scribble(18, seed)).run(400).density > 0.3


@shows("Bacteria", "Cut a colony in half and watch the wound close.")
def the_wound_closes(page):
    for width in (1, 2, 4):
        board = page.start("A colony").run(150).rub(solid(width, 54))
        assert groups(board.cells)[1] > 200
        assert board.run(60).cells[board.under(solid(width, 20))].mean() > 0.5


@shows("Bacteria", "It slowly covers the board.", "A colony creeps across the dish.")
def the_colony_creeps(page):
    board = page.start("A colony")
    assert board.run(100).density < 0.2
    assert covers_the_board(board.run(600).cells)


@shows("Bacteria", "Most specks come to nothing, but some take hold.")
def some_specks_take_hold(page):
    board = page.start("A dirty dish")
    specks = len(groups(board.cells))
    assert len(groups(board.run(100).cells)) < specks / 10
    assert covers_the_board(board.run(700).cells)


@shows(
    "Land Rush",
    "Draw patches far apart and watch their frontiers meet.",
    "A patch spreads to claim the whole board.",
    "leaving a dense, restless tangle",
)
def frontiers_meet(page):
    for seed in SEEDS:
        board = page.clear().draw(scribble(8, seed), -16).draw(blob(8, seed), 16)
        assert groups(board.run(15).cells)[1] > 30
        assert covers_the_board(board.run(200).cells)
        assert board.unsettled() > 0.3


@shows("Land Rush", "Clear a field in the middle by rubbing it out, and see it reclaimed.")
def a_field_is_reclaimed(page):
    for size in (6, 12, 24):
        board = page.start().run(400).rub(solid(size))
        assert board.run(100).cells[board.under(solid(size))].mean() > 0.4
