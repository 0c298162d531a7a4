"""The Generations rules, whose squares fade."""

import numpy as np

from .measures import (
    core,
    covers_the_board,
    cropped,
    groups,
    is_diamond,
    is_one_ring,
    is_symmetrical,
    racing,
    same,
    smoothness,
    straightness,
    turns_round,
)
from .register import shows
from .shapes import PAIR, SQUARE, disc, solid


@shows("Brian’s Brain", "Ships race in every direction, and their crashes launch more.", "racing ships")
@shows("Star Wars", "Ships race among the fortresses.", "Fleets of ships")
def ships_keep_racing(page):
    board = page.start().run(400)
    assert board.population > 500 and racing(board) > 0.15


@shows("Brian’s Brain", "No square stays lit, so nothing ever stands still.")
def nothing_stays_lit(page):
    lit = page.start().state_film(30) == 1
    assert lit[-1].any() and not (lit[1:] & lit[:-1]).any()


@shows("Brian’s Brain", "Press Clear, draw a pair of squares side by side, and watch a storm grow.")
def a_pair_grows(page):
    assert page.drawn(PAIR).run(17).population > 100


@shows("Star Wars", "fortresses that build themselves", "solid walls")
def fortresses_form(page):
    assert groups((page.start().run(400).state_film(20) == 1).all(0))[0] > 15


@shows("Star Wars", "Draw a small cross, and see it stand firm.")
def a_cross_stands(page):
    assert page.drawn("bo$3o$bo").period() == 1


@shows("Spirals", "A single arm winds out from the middle.", "a loose end curls round and round")
def one_arm_winds_out(page):
    film = page.start().run(80).state_film(19)
    assert [abs(turns_round(film, 60, 34, radius)) for radius in (8, 25)] == [1, 1]


@shows("Spirals", "Noise winds itself into square spirals.")
def noise_makes_spirals(page):
    film = page.start("Rival spirals").run(400).state_film(59)
    assert sum(turns_round(film, x, y, 5) != 0 for x in range(10, 150, 10) for y in range(10, 80, 10)) > 3


@shows("Spirals", "Press Clear and draw a block, to send out one diamond.")
@shows("Xtasy", "Press Clear and draw a block, to send out one broad diamond.")
def a_block_sends_out_a_diamond(page):
    board = page.drawn(solid(2)).run(16)
    assert is_one_ring(board) and is_diamond(board.cells)


@shows("Fireworks", "Press Clear, draw one square and press Play.", "one spark is enough to start a burst")
def one_spark_bursts(page):
    assert page.drawn(SQUARE).run(15).population > 500


@shows("Fireworks", "The burst leaves a dark heart")
def a_burst_is_hollow(page):
    cells = cropped(page.start("One rocket").run(40).cells)
    assert cells[30:-30, 30:-30].mean() < 0.3 < 0.6 < cells.mean()


@shows("Fireworks", "Bursts keep breaking out among the embers.", "a stray ember can start another")
def the_display_goes_on(page):
    assert (page.start().run(600).states == 1).sum() > 100


@shows(
    "Bloomerang",
    "The bands meet round the edges, and stay symmetrical.",
    "a symmetrical start stays symmetrical",
)
def a_kaleidoscope(page):
    states = page.start("A kaleidoscope").run(400).states[1:, 1:]
    assert (states != 0).mean() > 0.2 and same(states, states[::-1]) and same(states, states[:, ::-1])


@shows("Bloomerang", "Press Random, and see the specks merge into rolling clouds.")
def specks_merge(page):
    for board in page.random():
        assert smoothness(board.cells) < 0.15 and core(board.run(100).cells).mean() > 0.15
        assert board.unsettled() > 0.1


@shows("Faders", "Press Clear and draw a block, to launch a comet each way.", "draws a long tail")
def a_block_launches_comets(page):
    board = page.drawn(solid(2)).run(14)
    assert is_symmetrical(board.cells) and board.size == (30, 30) and board.population < 130
    assert len(set(board.states.flat)) > 12


@shows("Xtasy", "most of the board is always aglow", "keeps on turning")
def the_board_stays_aglow(page):
    film = page.start().run(200).state_film(60)
    assert (film != 0).mean((1, 2)).min() > 0.5 and (film[-1] != film[-2]).mean() > 0.5


@shows("ThrillGrill", "A few squares open into a glowing flower.", "woven from stripes")
def a_flower_of_stripes(page):
    board = page.start().run(100)
    assert min(board.size) > 40 and straightness(board.states == 1) > 0.3


@shows("ThrillGrill", "Draw a block, and see that it is too cosy to grow.")
def a_block_stays(page):
    assert page.drawn(solid(2)).period() == 1


@shows(
    "Lines",
    "Noise combs itself into straight lines.",
    "Press Random with the density at about a third, and wait for the stripes.",
    "Patches of upright and level stripes share out the board.",
)
def noise_becomes_stripes(page):
    for board in (page.start(), *page.random(0.35)):
        assert straightness(board.cells) < 0.15
        assert straightness(board.run(500).states == 1) > 0.55 and covers_the_board(board.cells)


@shows("SediMental", "Islands rise from a sea of sparks.", "sparks fly over open water")
def islands_rise(page):
    board = page.start()
    assert core(board.cells).sum() < 10
    lit = board.run(100).state_film(20) == 1
    assert core(lit.all(0)).sum() > 100 and np.count_nonzero(lit[-1] & ~lit[-2]) > 50


@shows("SediMental", "Press Clear and draw a solid island, and see it last.", "solid land stays put")
def an_island_lasts(page):
    board = page.drawn(disc(14))
    inland = core(board.cells)
    assert (board.run(200).states[inland] == 1).all()
