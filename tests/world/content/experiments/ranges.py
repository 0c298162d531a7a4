"""The Larger than Life rules."""

import numpy as np

from .measures import core, cropped, groups, is_one_ring, smoothness, turns_round
from .register import shows
from .shapes import disc, line, solid, speckles

HEART = np.array(
    [
        [c == "o" for c in row]
        for row in [".oo.oo.", "o..o..o", "o.....o", "o.....o", ".o...o.", "..o.o..", "...o..."]
    ]
)


@shows("Bosco’s Rule", "Random squares melt into hollow bugs that swim about.", "blobs swim")
def bugs_swim_out(page):
    board = page.start().run(200)
    assert sum(size > 40 for size in groups(board.cells)) >= 3
    assert (board.cells & board.copy().run(30).cells).sum() < board.population / 2


@shows("Bosco’s Rule", "Add a glider from Life, and see it vanish.")
def a_glider_is_too_small(page):
    assert page.clear().add("Glider").run().population == 0


@shows(
    "Ripples",
    "Each loose end winds up into a spiral, and they turn opposite ways.",
    "a broken wave curls into spirals",
)
def loose_ends_curl(page):
    film = page.start().run(100).state_film(59)
    assert sorted(turns_round(film, column, 67, 30) for column in (60, 180)) == [-1, 1]


@shows("Ripples", "Press Clear and draw a small blob, to send out one ring.", "wipe each other out")
def a_ring_spreads_and_meets_itself(page):
    board = page.drawn(disc(4)).run(9)
    assert is_one_ring(board)
    assert board.run(60).population == 0


@shows("Soldier Bugs", "Bugs that march round in circles.", "keeps turning as it swims")
def the_bug_goes_round(page):
    board = page.start("One bug")
    places = np.array([np.argwhere(board.run(23).cells).mean(0) for _ in range(24)])
    radii = np.hypot(*(places - places.mean(0)).T)
    assert radii.min() > 15 and radii.max() < 1.5 * radii.min()


@shows("Soldier Bugs", "Rub out half of a bug, and see whether it lives.")
def half_a_bug_dies(page):
    assert page.clear().add("Soldier bug").rub(solid(10, 20), 5).run(30).population == 0


@shows("Waffle", "a round blob keeps opening new holes", "A disc swells")
def the_disc_opens_holes(page):
    board = page.start()
    assert len(groups(~board.cells)) == 1
    assert len(groups(~board.run(32).cells)) > 8


@shows("Waffle", "Press Clear and draw a thin line, to see that it is too little to live.")
def a_thin_line_dies(page):
    assert page.drawn(line(40)).run().population == 0


@shows("Oil and Water", "Noise separates into smooth pools.", "Specks vanish at once")
def noise_separates(page):
    board = page.start()
    assert smoothness(board.cells) < 0.05 and smoothness(board.run(3).cells) > 0.6


@shows("Oil and Water", "Press Clear and draw a solid square, to see its corners melt.")
def corners_melt(page):
    board = page.drawn(solid(24)).run(2)
    assert board.size == (24, 24) and board.population < 24 * 24 - 20 and core(board.cells).any()


@shows("Heart Copier", "one square turns into a heart, and later into a heart made of hearts")
def a_square_becomes_hearts(page):
    board = page.start()
    assert np.array_equal(board.world.rule.neighbourhood.mask[::-1] & HEART, HEART)
    assert np.array_equal(cropped(board.run().cells), HEART)
    assert np.array_equal(cropped(board.run(8).cells), cropped(np.kron(HEART, np.pad(HEART, (0, 1)))))


@shows("Heart Copier", "Press Clear, draw a tiny picture and press Step 8 times.", "the copies make a heart")
def copies_make_a_heart(page):
    picture = speckles(8, 1) != 0
    assert np.array_equal(
        cropped(page.start().rub("o").draw(picture).run(8).cells), cropped(np.kron(HEART, picture))
    )


@shows("Spiderweb", "It spins an octagon of fine threads.", "the web grows into an octagon")
def the_web_is_an_octagon(page):
    board = page.start().run(20)
    offsets = np.argwhere(board.cells) - np.argwhere(board.cells).mean(0)
    far, near = np.abs(offsets).max(1), np.abs(offsets).min(1)
    assert (far.max(), (far + near).max(), near[far == far.max()].max()) == (60, 80, 20)


@shows("Spiderweb", "Rub a hole in the web, and watch it being mended.")
def a_hole_is_mended(page):
    board = page.start().run(60).rub(disc(20), 30)
    assert board.run(10).cells[board.under(disc(20), 30)].mean() > 0.2


@shows("Snails", "it comes back to its own shape, a square further on")
def the_snail_moves_on(page):
    board = page.start()
    assert np.array_equal(np.roll(board.cells, (1, -1), (0, 1)), board.run(68).cells)


@shows("Snails", "Rub out the snail’s top row, and see that it stops travelling.")
def a_hurt_snail_stops(page):
    board = page.start()
    cells = np.argwhere(board.cells)
    for row, column in cells[cells[:, 0] == cells[0, 0]]:
        board.toggle(column, row)
    assert board.run(200).period() is not None
