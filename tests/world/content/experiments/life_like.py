"""Life, and the rules whose soups thin out as Life's do."""

import numpy as np

from game.world.content.library import library
from game.world.rules.life import LIFE
from game.world.rules.names import rule_name

from .board import SEEDS
from .measures import copies, covers_the_board, cropped, dots, groups, halo, moved, same
from .register import shows
from .shapes import PAIR, SQUARE, scribble, speckles


def works_as_in_life(board, steps=30):
    return same(board.copy().switch_to("Life").run(steps).cells, board.run(steps).cells)


def time_to_calm(board):
    while board.run(188).unsettled() > 0.002:
        assert board.world.generation < 10_000
    return board.world.generation


@shows(
    "Conway’s Life",
    "Add a pattern, such as the glider gun, and draw something in its line of fire.",
    "It fires a glider every 30 steps, until they come round and wreck it.",
)
def the_gun_fires_until_it_is_wrecked(page):
    gun = page.clear().add("Glider gun")
    assert [gun.run(30).population for _ in range(3)] == [41, 46, 51]
    board = page.start("The glider gun")
    whole = board.cells
    assert board.run(150).cells[whole].all()
    assert not board.run(1500).film(30)[:, whole].all(1).any()


@shows("Conway’s Life", "Just 5 squares spill across the board.", "long surprises from tiny starts")
def the_r_pentomino_spills(page):
    board = page.start("The R-pentomino").run(300)
    assert min(board.size) > 40
    assert board.unsettled() > 0


@shows("Conway’s Life", "The crowd thins to scattered still and blinking shapes.", "Crowds churn, thin out")
def a_soup_ends_still_and_blinking(page):
    assert page.start("A random soup").run(3000).period() == 2


@shows("Conway’s Life", "Turn on birth on 6 to reach HighLife, and look for what changes.")
def highlife_is_a_switch_away(page):
    for board in page.random():
        assert rule_name(board.flip("Born with 6").world.rule) == "HighLife"
        assert not works_as_in_life(board)


@shows(
    "HighLife",
    "Guess how many copies there will be at step 24, then use Step to find out.",
    "lets a small pattern copy itself",
    "make copies of itself, which make copies in their turn",
)
def the_copies_can_be_counted(page):
    board = page.start()
    shape = board.cells
    assert [copies(shape, board.run(12).cells) for _ in range(3)] == [2, 2, 4]


@shows("HighLife", "Load the self-copying pattern and turn off birth on 6: under Life it settles by step 23.")
def life_does_not_copy(page):
    board = page.start("The self-copying pattern").flip("Born with 6")
    assert board.world.rule == LIFE
    assert board.run(23).period() == 2


@shows("HighLife", "Draw one more square touching the pattern, and see whether it still copies itself.")
def one_more_square_spoils_the_copying(page):
    board = page.start()
    for y, x in np.argwhere(halo(board.cells)):
        assert not copies(board.cells, board.copy().toggle(x, y).run(36).cells)


@shows("HighLife", "Guess whether the soup leaves more behind here or under Life, then run it both ways.")
def the_soup_leaves_less_than_under_life(page):
    here, life = page.start("A random soup"), page.start("A random soup").switch_to("Life")
    assert here.run(6000).population < 0.8 * life.run(6000).population


def is_blocky(cells):
    grids = (moved(cells, dx, dy) for dx in (0, 1) for dy in (0, 1))
    return any(same(grid, grid[::2, ::2].repeat(2, 0).repeat(2, 1)) for grid in grids)


@shows(
    "2x2",
    "Patterns made of small blocks stay made of blocks.",
    "A shape built from lined-up square blocks stays built from blocks for ever.",
)
def blocks_stay_blocks(page):
    for seed in SEEDS:
        film = page.drawn(speckles(8, seed).repeat(2, 0).repeat(2, 1)).film(10)
        assert film[-1].any()
        assert all(map(is_blocky, film))


@shows("2x2", "Draw one extra square on the bar and see the blocks crumble.")
def an_extra_square_crumbles_the_bar(page):
    for x in range(-10, 10):
        assert not is_blocky(page.start("A bar of blocks").draw(SQUARE, x, 1).run(8).cells)


@shows("2x2", "The fizz slowly dies down to small scraps.", "Soups fizz and settle")
def the_fizz_dies_down(page):
    board = page.start("A random soup")
    assert board.run(200).unsettled() > 0.05
    assert board.run(2000).unsettled() < 0.005
    assert groups(board.cells)[0] < 15


@shows("Morley", "Press Random a few times and see how little is left.", "Soups clear quickly")
def little_is_left(page):
    assert all(board.run(400).density < 0.02 for board in page.random())


@shows("Morley", "little spaceships of its own")
def its_gliders_are_not_lifes(page):
    board = page.start("Gliders")
    assert not works_as_in_life(board.copy())
    assert same(moved(board.cells, 1, 1), board.run(7).cells)


@shows(
    "34 Life",
    "Draw bigger and bigger scribbles until one fills the board.",
    "big ones boil over",
    "a large scribble swells until it covers the board",
)
def big_scribbles_boil_over(page):
    for seed in SEEDS:
        assert page.drawn(scribble(4, seed)).run(400).density < 0.02
        assert covers_the_board(page.drawn(scribble(14, seed)).run(400).cells)


@shows("Long Life", "Scribble a small patch and see whether you can catch it repeating.")
def small_patches_repeat(page):
    periods = [page.drawn(scribble(10, seed)).run(100).period() for seed in SEEDS]
    assert sum(period not in (None, 1) for period in periods) >= 3


@shows(
    "Long Life",
    "Lower the Speed to see the stripes trade places.",
    "It churns without spreading far.",
    "Patches shimmer with stripes and do not spread far.",
)
def the_stripes_trade_places(page):
    board = page.start("A shimmering patch")
    film = board.film(600)
    assert max(cropped(film.any(0)).shape) <= 26
    now, following, after = film[100:103]
    assert (now & following).sum() < 0.25 * now.sum()
    assert (now & after).sum() > 0.6 * now.sum()


@shows("Long Life", "take an age to repeat", "Some run for a very long time before they repeat.")
def some_patches_take_an_age(page):
    assert any(page.drawn(speckles(22, seed)).run(1000).period(500) is None for seed in SEEDS)


@shows(
    "AntiLife",
    "Press Random, and look for Life’s blocks and blinkers.",
    "The holes in that full world then behave exactly as live squares do in Life.",
)
def the_holes_are_life(page):
    for board in page.random(0.25):
        life = page.drawn(board.cells).switch_to("Life")
        holes = board.run(500).cells
        assert same(holes, life.run(500).cells)
        assert {3, 4} <= set(groups(holes))


@shows(
    "AntiLife",
    "Press Clear and then Step: with no holes, the world stays full.",
    "empty space fills at once and stays full",
)
def a_full_world_gains_no_holes(page):
    assert not page.clear().run().film(3).any()
    assert page.clear().switch_to("B0123478/S01234678Literal").run().film(3).all()


@shows("Flock", "Draw a pair of touching squares: here that is enough to last.")
def a_pair_lasts(page):
    assert [page.drawn(pair).period() for pair in (PAIR, "o$o", "o$bo")] == [1, 1, 1]


@shows(
    "Flock",
    "Press Random at different densities and compare what is left.",
    "Crowds scatter into tiny groups.",
    "Any crowd breaks up quickly, leaving pairs and other tiny shapes",
)
def crowds_scatter(page):
    for middling, dense in zip(page.random(0.35), page.random(0.75), strict=True):
        sizes = groups(middling.run(150).cells)
        assert sizes[0] < 15
        assert sizes.count(2) > len(sizes) / 2
        assert dense.run(150).population < middling.population / 2


@shows(
    "DryLife",
    "Turn off birth on 7 part-way through a soup, and see whether it calms down.",
    "slower to settle",
    "a large soup usually flares up for longer",
)
def soups_calm_sooner_without_the_extra_birth(page):
    boards = [board.run(100) for board in page.random(0.35, range(1, 10))]
    sooner = [time_to_calm(board.copy().flip("Born with 7")) < time_to_calm(board) for board in boards]
    assert np.mean(sooner) > 0.6


@shows("DryLife", "It looks like Life, but takes longer to calm down.")
def the_soup_takes_longer_than_under_life(page):
    assert time_to_calm(page.start()) > 1.4 * time_to_calm(page.start().switch_to("Life"))


@shows("DryLife", "The familiar small shapes are still here")
def the_familiar_shapes_work(page):
    for name in ("Block", "Blinker", "Beehive", "Loaf", "Boat", "Glider"):
        assert works_as_in_life(page.clear().add(name))


@shows(
    "Pseudo Life",
    "Add a pattern from Life and guess whether it will work.",
    "Turn off birth on 5 and try the same pattern again.",
    "Life’s machines break",
    "most of Life’s carefully built patterns fall apart",
)
def most_patterns_break_by_birth_on_5(page):
    kinds = ("oscillator", "spaceship", "gun")
    small = [e for e in library() if e.rule == LIFE and e.kind in kinds and e.box.width + e.box.height < 30]
    boards = [page.drawn(entry.rle) for entry in small]
    mended = np.mean([works_as_in_life(board.copy().flip("Born with 5")) for board in boards])
    assert 0 < np.mean([works_as_in_life(board) for board in boards]) < 0.3
    assert mended > 0.5


@shows("Pseudo Life", "At a glance you would take it for Life.", "The churning looks much the same")
def the_soup_looks_like_life(page):
    here, life = page.start().run(300), page.start().switch_to("Life").run(300)
    assert 0.5 < here.density / life.density < 2
    assert here.unsettled() > 0.03


@shows("Pseudo Life", "Here it falls to pieces.")
def the_gun_falls_to_pieces(page):
    board = page.start("Life’s glider gun").run(500)
    assert board.period() == 2
    assert groups(board.cells)[0] < 8


@shows("DotLife", "Turn off survival on 0 and watch the dots vanish.", "a lone square lives on")
def the_dots_vanish(page):
    for board in page.starts():
        lone = dots(board.run(300).cells)
        assert lone.sum() > 20
        assert board.copy().run().cells[lone].all()
        assert not board.flip("Survives with 0").run().cells[lone].any()


@shows("DotLife", "A patch scatters dots and keeps on burning.", "the dots keep stirring up")
def the_fire_keeps_burning(page):
    board = page.start("A spreading fire").run(5000)
    assert dots(board.cells).sum() > 20
    assert board.unsettled() > 0.1
