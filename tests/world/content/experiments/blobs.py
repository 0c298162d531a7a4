"""The rules in which noise gathers into solid patches."""

import numpy as np

from game.world.rules.names import rule_name

from .board import SEEDS
from .measures import core, covers_the_board, cropped, groups, is_diamond, same, smoothness
from .register import shows
from .shapes import SQUARE, blob, disc, line, scribble, solid, speckles


@shows(
    "Day & Night",
    "Light and dark obey the same law",
    "Swap every live square for an empty one and the pattern behaves just the same, in negative.",
)
@shows("Holstein", "live and empty squares obey the same law")
def light_and_dark_are_alike(page):
    for board in page.random(0.5):
        assert same(~page.drawn(~board.cells).run(30).cells, board.run(30).cells)


@shows(
    "Day & Night",
    "Press Random with the density at a half, and guess whether light or dark will take more of the board.",
)
@shows(
    "Holstein", "Press Random with the density at a half, and guess which side will take more of the board."
)
def either_side_may_lead(page):
    shares = [board.run(800).density for board in page.random(0.5)]
    assert min(shares) < 0.3
    assert max(shares) > 0.7


@shows("Day & Night", "Noise gathers into land and sea.", "continents of light and dark with fizzing coasts")
@shows("Anneal", "Specks merge into large, smooth pools.", "Noise melts into smooth")
@shows("Holstein", "Small patches vanish and large ones merge.", "Noise gathers into solid patches")
def noise_gathers(page):
    board = page.start()
    early = len(groups(core(board.run(15).cells)))
    assert smoothness(board.run(200).cells) > 0.6
    assert len(groups(core(board.cells))) < early / 2
    assert 0.2 < board.density < 0.8
    assert board.unsettled() > 0.01


@shows("Holstein", "Draw a thick band right round the board, and see whether it outlasts a blob.")
def a_band_outlasts_a_blob(page):
    for seed in SEEDS:
        assert page.drawn(solid(64, 10)).draw(speckles(64, seed)[:12]).run(500).size[0] == 64
        assert page.drawn(blob(16, seed)).run(500).density < 0.01


@shows("Diamoeba", "Press Random at different densities, and find where the board tips from empty to full.")
def the_board_tips(page):
    assert all(board.run(600).density < 0.02 for board in page.random(0.45))
    assert all(board.run(600).density > 0.98 for board in page.random(0.5))


@shows(
    "Diamoeba",
    "A ragged patch becomes a quivering diamond.",
    "Solid diamonds with restless, crumbling edges.",
    "Big patches pull into diamonds",
)
def a_patch_becomes_a_diamond(page):
    board = page.start("A diamond")
    assert not is_diamond(board.cells)
    assert is_diamond(board.run(100).cells)
    assert core(board.cells).sum() > 0.75 * board.population
    assert board.unsettled() > 0.005


@shows("Anneal", "Draw a perfect solid rectangle, which holds still, then roughen its edges.")
def only_a_perfect_rectangle_holds_still(page):
    for seed in SEEDS:
        board = page.drawn(solid(12 + 2 * seed, 12))
        assert board.period() == 1
        assert board.draw(speckles(14 + 2 * seed, seed)[:14]).run(500).population < 60


@shows(
    "Anneal",
    "Turn off birth on 4, turn on birth on 5, turn off survival on 3 and turn on survival on 4: "
    "the borders freeze.",
    "That keeps the borders jiggling",
)
def the_borders_freeze(page):
    for board in page.random(0.5):
        assert board.run(30).unsettled() > 0.02
        board.flip("Born with 4", "Born with 5", "Survives with 3", "Survives with 4")
        assert board.run(30).unsettled() == 0
        assert 0 < board.density < 1


@shows("Anneal", "The corners round off and the drop shrinks.", "slowly shrinking blobs")
def the_slab_melts(page):
    board = page.start("A melting slab")
    slab, drop = cropped(board.run(20).cells), cropped(board.run(480).cells)
    assert drop.mean() < 0.85 < slab.mean()
    assert drop.sum() < slab.sum() / 2


@shows("Vote", "Press Random at densities either side of a half, and see a small lead become a landslide.")
def a_small_lead_grows(page):
    for density, low, high in ((0.4, 0, 0.15), (0.45, 0, 0.31), (0.55, 0.69, 1), (0.6, 0.85, 1)):
        assert all(low <= board.run(60).density <= high for board in page.random(density))


@shows("Vote", "Draw a thin line and a thick one, and see which lasts.")
def only_a_thick_line_lasts(page):
    assert page.drawn(line(20)).run().population == 0
    assert page.drawn(solid(20, 4)).run(50).population > 70


@shows("Vote", "Noise clumps into patches in a few steps, and then the borders freeze.")
def patches_form_and_freeze(page):
    for board in page.random(0.5):
        assert smoothness(board.run(5).cells) > 0.3
        assert board.run(50).unsettled() == 0


@shows(
    "Iceballs",
    "Press Random at a low density, then draw a big solid lump in the storm.",
    "Balls of ice grow out of a blizzard.",
    "any large enough clump grows until the storm is gone",
)
def a_lump_freezes_the_storm(page):
    for board in (*page.random(0.05), *page.random(0.1)):
        assert covers_the_board(board.run(30).cells)
        assert board.density < 0.35
        assert board.draw(disc(12)).run(400).density > 0.99


@shows("Iceballs", "Rub a hole in the ice and see whether it closes.")
def only_small_holes_close(page):
    ice = page.start("Freezing over").run(1000)
    assert [ice.copy().rub(solid(size)).run(50).density == 1 for size in (3, 6)] == [True, False]


@shows(
    "Bugs",
    "Press Random with the density at about a third, and guess where a mass will start.",
    "a large mass grows until it has swallowed nearly everything",
)
def a_mass_starts_somewhere(page):
    for board in page.random(0.35):
        assert core(board.run(5).cells).mean() < 0.1
        assert board.run(300).density > 0.95


@shows("Bugs", "A mass forms among the specks and engulfs them.", "Solid masses swallow a scatter of specks.")
def a_mass_engulfs_the_specks(page):
    board = page.start("Specks and masses")
    mass, *specks = groups(board.run(100).cells)
    assert mass > 200
    assert len(specks) > 20
    assert board.run(400).density > 0.99


@shows("Bugs", "Rub holes in a mass and see which stay open.")
def pinholes_stay_open(page):
    mass = page.start("One mass").run(400)
    left = [mass.population - mass.copy().rub(hole, 20).run(100).population for hole in (SQUARE, solid(6))]
    assert left == [1, 0]


@shows("Stains", "Scribble on the edge of a dry stain to set it running again.")
def a_dry_stain_runs_again(page):
    dry = page.start("A spill").run(1500)
    for seed, (dx, dy) in enumerate(((0, -1), (0, 1), (1, 0), (-1, 0))):
        edge = next(n for n in range(48) if not dry.cells[dry.under(SQUARE, n * dx, n * dy)].any())
        board = dry.copy().draw(scribble(8, seed), edge * dx, edge * dy)
        assert board.population + 10 < board.run(300).population


@shows(
    "Stains",
    "Load the spill and turn off birth on 6 before you press Play: under Coagulations it covers the board.",
)
def the_spill_spreads_under_coagulations(page):
    board = page.start("A spill").flip("Born with 6")
    assert rule_name(board.world.rule) == "Coagulations"
    assert covers_the_board(board.run(600).cells)


@shows(
    "Stains", "Blots spread a little way, then dry.", "Its edge seeps outwards for a while, and then stops."
)
def blots_spread_and_dry(page):
    for seed in SEEDS:
        board = page.drawn(scribble(10, seed))
        assert board.population < board.run(1000).population < board.cells.size / 2
        assert board.unsettled() < 0.005


@shows("Stains", "Scattered drops run together.")
def drops_run_together(page):
    board = page.start("Splashes")
    assert groups(board.run(20).cells)[0] < 300
    assert groups(board.run(500).cells)[0] > 2000


@shows("Coagulations", "Turn on birth on 6 to reach Stains: more births, yet less spreading.")
def stains_spread_less(page):
    for board in (page.start("Clotting"), page.start("Clotting").run(30)):
        stain = board.copy().flip("Born with 6")
        assert rule_name(stain.world.rule) == "Stains"
        assert covers_the_board(board.run(600).cells)
        assert core(~stain.run(600).cells).mean() > 0.3


@shows(
    "Coagulations",
    "Froth covers the board, then begins to clot.",
    "Clots appear all over the board.",
    "A spreading froth in which solid clots form.",
    "solid clots slowly thicken within it",
)
def the_froth_clots(page):
    for board in page.starts():
        assert covers_the_board(board.run(250).cells)
        assert core(board.cells).mean() < 0.2
        assert board.unsettled() > 0.2
        assert all(half.mean() > 0.3 for half in np.hsplit(core(board.run(1000).cells), 2))


@shows(
    "Amoeba",
    "Scribble a small patch, then one as tall as the board, and see which lasts longer.",
    "Small patches fade, and only very large ones tend to last.",
)
def only_a_huge_patch_lasts(page):
    for seed in SEEDS:
        assert page.drawn(scribble(10, seed)).run(600).density < 0.01
        assert page.drawn(scribble(36, seed)).run(1000).density > 0.1


@shows("Amoeba", "Press Random with the density at a fifth, and watch colonies form and join up.")
def colonies_form_and_join(page):
    for board in page.random(0.2):
        early, later = board.run(10).cells, board.run(100).moving(4)
        assert sum(size > 30 for size in groups(early)) >= 2
        assert groups(later)[0] > later.sum() / 2 > 200


@shows(
    "Amoeba",
    "A large patch keeps changing its outline.",
    "Seething blobs that wander, swell and shrink.",
    "its edge pushes out here and draws back there",
)
def the_amoeba_keeps_changing(page):
    board = page.start("An amoeba")
    body = board.moving()
    for _ in range(5):
        before, body = body, board.run(1000).moving()
        assert body.mean() > 0.3
        assert (body & ~before).sum() > 100
        assert (before & ~body).sum() > 100
