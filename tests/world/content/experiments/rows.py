"""The one-dimensional rules. A picture here is many rows, the oldest at the top."""

from itertools import pairwise

import numpy as np

from .measures import copies, moved, places, runs, same
from .register import shows
from .shapes import SQUARE, line


def triangle_sizes(rows):
    """Return the widths at which empty triangles begin: empty stretches with something alive above them."""
    sizes = set()
    for above, row in pairwise(rows):
        edges = np.flatnonzero(np.diff(np.pad(~row, 1)))
        sizes |= {b - a for a, b in edges.reshape(-1, 2).tolist() if b - a > 2 and above[a:b].any()}
    return sizes


def repeats(values):
    """Return the shortest period of a sequence, if it goes round at least twice."""
    return next((n for n in range(1, len(values) // 2) if same(values[n:], values[:-n])), None)


def is_nested(rows):
    """Return whether every other square of every other row makes the same triangle again."""
    apex = np.flatnonzero(rows[0])[0]
    rows = np.roll(rows, 32 - apex, 1)
    return same(rows[:32:2, :65:2], rows[:16, 16:49])


@shows("Rule 30", "Follow the middle column down and try to guess each next square.", "looks like chance")
def the_middle_column_has_no_pattern(page):
    rows = page.start("One square").rows(400)
    column = rows[:, rows[0]][:, 0]
    assert repeats(column[100:]) is None
    assert 0.4 < column.mean() < 0.6
    assert 0.4 < (column[1:] == column[:-1]).mean() < 0.6


@shows(
    "Rule 30",
    "Order on the left, disorder on the right.",
    "the left side falls into stripes while the right looks random",
)
def the_left_is_ordered(page):
    rows = page.start("One square").rows(59)
    steps = np.arange(30, 60)
    assert all(repeats(rows[steps, 60 - steps + depth]) for depth in range(20))
    assert not any(repeats(rows[steps, 60 + steps - depth]) for depth in range(8, 20))


@shows("Rule 30", "Triangles of many sizes appear without pattern.")
@shows("Rule 90", "Noise, pierced by empty triangles.")
@shows("Rule 150", "Noise, with small light and dark triangles.")
@shows("Rule 22", "Empty triangles of many sizes.", "a random row never finds that order")
@shows("Rule 60", "Noise, full of leaning triangles.")
def a_random_row_makes_triangles(page):
    rows = page.start("A random row").run(50).rows(68)
    assert len(triangle_sizes(rows)) >= 5
    assert repeats(rows) is None


@shows("Rule 150", "Noise, with small light and dark triangles.")
def some_triangles_are_light(page):
    assert len(triangle_sizes(~page.start("A random row").rows(68))) >= 5


@shows("Rule 90", "One square draws the Sierpiński triangle.", "made of smaller copies of itself")
@shows("Rule 150", "A nested triangle", "the same motif at every scale")
@shows("Rule 60", "The Sierpiński triangle")
def one_square_makes_a_nested_triangle(page):
    assert is_nested(page.start("One square").rows(32))


@shows("Rule 90", "Use Step, and guess which rows will be almost empty.")
def some_rows_are_almost_empty(page):
    counts = page.start("One square").rows(40).sum(1)
    assert np.flatnonzero(counts == 2).tolist() == [1, 2, 4, 8, 16, 32]


@shows(
    "Rule 90",
    "Start from a pair of squares some way apart. "
    "With an odd number of empty squares between them, the triangles cancel where they overlap.",
)
def triangles_cancel_across_an_odd_gap(page):
    one = page.drawn(SQUARE).rows(24)
    for gap in range(5, 17):
        other, both = moved(one, gap + 1), page.drawn(SQUARE).draw(SQUARE, gap + 1).rows(24)
        assert same(both, one ^ other)
        assert (one & other).any() == (gap % 2 == 1)


def flaws_in_110(rows):
    """Where the weave, which repeats every 7 rows and every 14 squares, is broken."""
    return rows[7:] != rows[:-7]


@shows(
    "Rule 110",
    "Press Random, pick out a flaw in the weave and follow it to a collision.",
    "A weave forms, crossed by drifting particles.",
    "Particles drift and collide on a woven background.",
    "A fine repeating weave appears, with flaws that travel through it and collide.",
)
def flaws_travel_and_collide(page):
    for board in (page.start("A random row"), *page.random()):
        early, late = flaws_in_110(board.rows(40)), flaws_in_110(board.run(400).rows(100))
        assert 0 < late.mean() < min(0.35, early.mean())  # Collisions have used some up.
        assert late.any(0).mean() > 2 * late.mean()


@shows("Rule 110", "It grows to the left only.")
def growth_is_to_the_left(page):
    rows = page.start("One square").rows(60)
    apex, reached = np.flatnonzero(rows[0])[0], np.flatnonzero(rows.any(0))
    assert (reached[0], reached[-1]) == (apex - 60, apex)


def jams(rows):
    """Return the cars that have another right in front."""
    return rows & moved(rows, -1)


@shows(
    "Rule 184",
    "Press Random at densities either side of a half, and see which jams clear.",
    "No car is ever made or lost",
)
def jams_clear_below_a_half(page):
    cleared = []
    for board in (*page.random(0.4), *page.random(0.6)):
        cars = board.density
        cleared.append(not jams(board.run(64).cells).any())
        assert board.density == cars
        assert cleared[-1] == (cars <= 0.5)
    assert sum(cleared[:5]) >= 4
    assert sum(cleared[5:]) <= 1


@shows("Rule 184", "Draw a solid queue and watch the cars leave from its front.")
def cars_leave_from_the_front(page):
    for step, row in enumerate(page.drawn(line(12)).rows(10)):
        assert runs(row) == [12 - step] + [1] * step


@shows("Rule 184", "The jams never clear, and drift to the left.", "jams travel backwards")
def heavy_traffic_stays_jammed(page):
    board = page.start("Heavy traffic").run(120)
    assert jams(board.cells).any()
    assert same(moved(board.cells, -1), board.run().cells)


@shows("Rule 184", "The early jams dissolve and every car runs freely.")
def light_traffic_runs_freely(page):
    board = page.start("Light traffic")
    assert jams(board.cells).any()
    assert not jams(board.run(60).cells).any()


@shows("Rule 150", "Compare its triangle with the one from Rule 90.", "richer than Rule 90’s")
@shows("Rule 22", "Compare its triangle with the one from Rule 90.")
def the_triangle_is_fuller_than_rule_90s(page):
    board = page.start("One square")
    assert board.copy().rows(31).sum() > 1.3 * board.switch_to("Rule 90").rows(31).sum()


@shows("Rule 150", "Draw a small shape and watch for copies of it in later rows.")
def a_shape_is_copied(page):
    for shape in ("2obo", "3o", "ob2o2bo"):
        board = page.drawn(shape)
        assert copies(board.cells, board.run(16).cells) == 3


@shows(
    "Rule 54",
    "Press Random and follow one seam down the board.",
    "Seams wander and meet in the weave.",
    "A regular weave forms, with seams that stand still, move and collide.",
)
def seams_run_down_the_weave(page):
    for board in (page.start("A random row"), *page.random()):
        rows = board.run(20).rows(100)
        weave = rows[2:] == moved(rows[:-2], 2)  # It comes back every 2 rows, 2 squares along.
        assert 0.5 < weave.mean() < 1
        assert (~weave).any(1).all()
    rows = page.start("A random row").rows(100)
    assert 0 < (rows[54:] != rows[50:-4]).mean() < 0.5  # What stands still repeats every 4 rows.


@shows(
    "Rule 54",
    "Press Clear, draw a few squares far apart and watch their weaves meet.",
    "It makes a perfectly regular triangle.",
)
def squares_spread_a_weave(page):
    rows = page.start("One square").rows(50)
    for step, row in enumerate(rows):
        assert runs(row) == [3 if step % 2 else 1] * (step // 2 + 1)
    board = page.clear().draw(SQUARE, -20).draw(SQUARE, 1).draw(SQUARE, 18)
    assert board.run(15).rows(4).any(0).all()


@shows(
    "Rule 22",
    "Nested triangles with thick edges.",
    "A bold fractal from one square",
    "One square draws nested triangles",
)
def the_triangle_is_rule_90s_thickened(page):
    board = page.start("One square")
    rows, thin = board.copy().rows(31), board.switch_to("Rule 90").rows(31)
    assert same(rows[::2], thin[::2])
    assert all(set(runs(row)) == {3} for row in rows[1::2])


@shows("Rule 22", "Draw small groups of squares and see whether the nesting survives.")
def only_some_groups_stay_nested(page):
    def thins_out(shape):
        return page.drawn(shape).run(10).rows(14).sum(1).min() <= 6

    assert {thins_out(shape) for shape in ("2o", "3o", "obo", "2obo", "o2b2obo", "2obob3o")} == {True, False}


@shows(
    "Rule 60",
    "Use Step to find the rows that are completely filled.",
    "Nothing can spread to the left, so the nested triangle has one upright side.",
)
def some_rows_are_filled(page):
    rows = page.start("One square").rows(40)
    apex = np.flatnonzero(rows[0])[0]
    assert [step for step, row in enumerate(rows) if runs(row) == [step + 1]] == [0, 1, 3, 7, 15, 31]
    assert rows[:, apex].all()
    assert not rows[:, :apex].any()


def rooms(board):
    """Return the columns between each wall and the next, narrowest first. A wall's gaps belong to it."""
    row = board.cells
    walls = np.flatnonzero(places([[0, 1, 1]], row) & places([[1, 0, 0, 1]], ~row))
    ends = [*walls[1:], walls[0] + row.size]
    found = [np.arange(wall + 4, end) % row.size for wall, end in zip(walls, ends, strict=True)]
    return sorted((room for room in found if len(room)), key=len)


@shows(
    "Rule 73",
    "Press Random and compare how soon narrow and wide rooms repeat.",
    "Upright walls, with a different pattern in each room.",
    "Walls divide the ring into separate rooms.",
    "is a wall for ever, and each room between walls repeats by itself",
)
def wide_rooms_take_longer_to_repeat(page):
    longer = []
    for board in (page.start(), *page.random()):
        found, rows = rooms(board.run(100)), board.rows(200)
        walls = np.delete(rows, np.concatenate(found), 1)
        assert repeats(walls) == 1
        narrow, wide = (repeats(rows[:, room]) or len(rows) for room in (found[0], found[-1]))
        longer.append(wide > narrow)
    assert sum(longer) >= 4


@shows("Rule 73", "Draw in the middle of a wide room, and see that the others never notice.")
def other_rooms_never_notice(page):
    for board in (page.start(), *page.random()):
        room = rooms(board.run(20))[-1]
        drawn = board.copy().toggle(room[len(room) // 2], 0)
        noticed = (drawn.rows(60) != board.rows(60)).any(0)
        assert set(np.flatnonzero(noticed)) <= set(room)
