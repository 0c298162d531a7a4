"""The rules that race outwards: explosions, lace and copies."""

import numpy as np

from .board import SEEDS
from .measures import copies, covers_the_board, cropped, is_diamond, is_symmetrical, same
from .register import shows
from .shapes import PAIR, SQUARE, scribble, speckles

INITIALS = ("o$o$o$o$3o", "b2o$o2bo$4o$o2bo$o2bo", "5o$2bo$2bo$2bo$2bo$2bo")


@shows("Seeds", "Try to draw something that neither dies nor fills the board.")
def something_neither_dies_nor_fills(page):
    assert page.drawn("o$bo").period() == 2


@shows("Seeds", "almost everything explodes", "most shapes burst outwards in a shower of sparks")
def scribbles_explode(page):
    assert all(covers_the_board(page.drawn(scribble(6, seed)).run(150).cells) for seed in SEEDS)


@shows("Seeds", "A small block bursts into a diamond of sparks.")
@shows("Live Free or Die", "A block opens into a studded diamond.")
@shows("Serviettes", "A block grows into a patterned diamond.", "A tiny block weaves")
def a_block_bursts_into_a_diamond(page):
    board = page.start().run(20)
    assert min(board.size) > 30
    assert is_diamond(board.cells)
    assert is_symmetrical(board.cells)


@shows("Iceballs", "A block bursts into a symmetrical flurry.")
def a_block_bursts_into_a_flurry(page):
    board = page.start("A frost flower").run(20)
    assert board.population > 150
    assert is_symmetrical(board.cells)


@shows(
    "Live Free or Die",
    "Draw squares well apart, then put a pair side by side among them.",
    "Scattered squares sit still until a spark reaches them.",
)
def a_pair_sets_off_the_dots(page):
    board = page.clear()
    for x, y in ((-12, -6), (9, -9), (1, 8), (-7, 3), (14, 5), (0, -7)):
        board.draw(SQUARE, x, y)
    assert board.period() == 1
    assert covers_the_board(board.draw(PAIR).run(150).cells)


@shows("Live Free or Die", "Turn off survival on 0 and compare the burst with that of Seeds.")
def the_burst_differs_from_that_of_seeds(page):
    seeds = page.start().flip("Survives with 0")
    assert seeds.world.rule == page.clear().switch_to("Seeds").world.rule
    assert not same(seeds.run(20).cells, page.start().run(20).cells)


@shows(
    "Serviettes",
    "Use Step to look at the rugs one at a time.",
    "A different middle gives a different weave.",
    "A symmetrical start stays symmetrical, so each step is a new and larger rug.",
)
def each_step_is_a_larger_rug(page):
    block, ring = (board.film(25) for board in page.starts())
    for film in (block, ring):
        assert all(map(is_symmetrical, film))
        assert (np.diff([len(cropped(rug)) for rug in film]) > 0).all()
    assert not any(same(ring[20], rug) for rug in block)


@shows("Serviettes", "Draw a few stray squares on a rug and watch the flaws spread.")
def a_flaw_spreads(page):
    rug = page.start().run(15)
    perfect = rug.copy().run(25).cells
    for seed in SEEDS:
        assert (rug.copy().draw(speckles(15, seed, 0.03)).run(25).cells != perfect).sum() > 150


@shows(
    "Gnarl",
    "It unfolds into knotted lace.",
    "Square frames bloom and collapse in turn.",
    "the pattern races outwards, filling in and clearing again",
)
@shows("Replicator", "It makes a carpet that keeps thinning out and filling in.")
@shows("Fredkin", "It grows into ever larger tiled carpets.")
def the_lace_fills_and_clears(page):
    for board in page.starts():
        if board.population <= 2:
            film = board.film(32)
            full, cleared = film[[7, 15, 31]].sum((1, 2)), film[[8, 16, 32]].sum((1, 2))
            assert (full > 4 * cleared).all()
            assert (np.diff(full) > 0).all()
            assert len(cropped(film[31])) >= 63


@shows(
    "Replicator",
    "Press Clear, draw your initial, small, and press Step until it comes back.",
    "Anything you draw turns into copies of itself.",
    "comes back as a ring of perfect copies",
)
def an_initial_comes_back_as_a_ring(page):
    for letter in INITIALS:
        board = page.drawn(letter)
        drawing = board.cells
        assert copies(drawing, board.run(8).cells) == 8
        assert not board.cells[drawing].any()


@shows("Replicator", "Draw a stray square beside the face, and see it copied too.")
def a_stray_square_is_copied(page):
    for x, y in ((4, 0), (-4, 1), (0, 3), (3, -3)):
        board = page.start("A face").draw(SQUARE, x, y)
        assert copies(board.cells, board.run(8).cells) == 8


@shows(
    "Fredkin",
    "Press Clear, draw a small shape and press Step until it comes back.",
    "Copies of your drawing, with the original kept in the middle.",
    "one copy stays where you drew it",
)
def a_shape_comes_back_in_place(page):
    for letter in INITIALS:
        board = page.drawn(letter)
        drawing = board.cells
        assert copies(drawing, board.run(8).cells) == 9
        assert board.cells[drawing].all()


@shows("Fredkin", "Guess how many faces there will be at step 16.")
def the_faces_can_be_counted(page):
    board = page.start("A face")
    assert copies(board.cells, board.run(16).cells) == 9
