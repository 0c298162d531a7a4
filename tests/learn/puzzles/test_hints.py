"""What the puzzles' goals and hints claim, put to the engine."""

from itertools import combinations

import numpy as np
import pytest

from game.learn.puzzles.judging import judge
from game.learn.puzzles.preview import make_preview, neighbour_counts
from game.learn.puzzles.puzzle import changed_cells, milestones_reached
from tests.learn.puzzles.test_puzzles import BY_ID, cells_of, toggled

GLIDER, BLOCK, BOAT, EATER = ".o./..o/ooo", "oo/oo", ".o./o.o/oo.", "oo/o/.ooo/...o"


def drawn(rows, left, top):
    return [
        (left + x, top + y) for y, row in enumerate(rows.split("/")) for x, c in enumerate(row) if c == "o"
    ]


def verdict(name, points):
    return judge(BY_ID[name], toggled(BY_ID[name].start, points))


@pytest.mark.parametrize(
    ("name", "points", "stars"),
    [
        ("good-company", drawn("oo", -1, 0), 3),
        ("stand-still", drawn(".o./o.o/.o.", -2, -2), 1),
        ("tick-tock", drawn("ooo", -2, 0), 1),
        ("tick-tock", drawn("oo/oo/..oo/..oo", -2, -2), 3),
        ("bullseye", drawn(GLIDER, -10, -10), 1),
        ("bullseye", drawn(GLIDER, -7, -4), 0),
        ("stop-that-glider", drawn(BLOCK, -1, -2), 2),
        ("stop-that-glider", drawn("oo/o", -1, -2), 3),
        ("clean-sweep", drawn(BLOCK, -9, -1) + drawn(BLOCK, 1, -1) + drawn(BLOCK, 7, -1), 1),
        ("set-sail", drawn("o..o/....o/o...o/.oooo", -3, 2), 1),
        ("set-sail", drawn(".oo/oooo/oo.oo/..oo", -3, 2), 3),
        ("two-steps-back", changed_cells(BY_ID["one-step-back"], BY_ID["one-step-back"].solution), 3),
        ("slow-poison", [(-4, -4), (0, 0), (4, 4)], 2),
        ("full-house", drawn("oo.oo/oo.oo//oo.oo/oo.oo", -3, -3), 2),
        ("round-the-corner", drawn(BOAT, 16, 0), 3),
        ("round-the-corner", drawn(BOAT, 11, -5), 0),
        ("save-the-gun", drawn(BLOCK, 10, 2), 0),
        ("save-the-gun", drawn(EATER, 9, 2), 0),
        ("save-the-gun", drawn(EATER, 10, 2), 3),
    ],
)
def test_following_a_hint_earns_what_it_should(name, points, stars):
    assert verdict(name, points).stars == stars


def test_one_of_a_gliders_four_shapes_hits_the_target_first():
    shapes = "ooo/..o/.o.", "oo./.oo/o..", ".oo/o.o/..o", ".o./.oo/o.o"
    assert sorted(verdict("hit-the-target", drawn(shape, -9, 6)).stars for shape in shapes) == [2, 2, 2, 3]


def test_each_hint_for_the_ring_comes_nearer_and_leaves_one_square_to_find():
    five, three = drawn("ooooo", -2, 0), drawn("ooo", -1, -1)
    assert verdict("ring-maker", five).shortfall > verdict("ring-maker", five + three).shortfall
    rest = set(cells_of(BY_ID["ring-maker"].area)) - {*five, *three}
    assert [cell for cell in rest if verdict("ring-maker", [*five, *three, cell]).stars == 3] == [(0, -2)]
    reached = milestones_reached(2, BY_ID["ring-maker"].start.rule)
    assert all(hint.until not in reached for hint in BY_ID["ring-maker"].hints[1:])


def test_rubbing_out_the_wingman_is_no_way_to_mend_it():
    puzzle = BY_ID["wingman"]
    broken = puzzle.start.cells.inside(puzzle.area).points()
    assert len(broken) == 5
    assert not any(verdict("wingman", some).stars for n in range(1, 6) for some in combinations(broken, n))


def test_two_quarters_of_the_pulsar_are_whole():
    puzzle = BY_ID["weak-spot"]
    assert len({(x > 0, y > 0) for x, y in changed_cells(puzzle, puzzle.solution)}) == 2


def test_the_pulsars_seed_is_mirrored_across_the_column_beside_the_frame():
    puzzle = BY_ID["sow-a-pulsar"]
    mirrored = [(2 * (puzzle.area.x - 1) - x, y) for x, y in puzzle.start.cells.points()]
    assert verdict("sow-a-pulsar", mirrored).stars == 3


@pytest.mark.parametrize(("name", "extra"), [("lost-ancestor", 0), ("three-steps-back", 1)])
def test_the_goal_counts_the_missing_squares_and_the_extra_ones(name, extra):
    flaws = set(changed_cells(BY_ID[name], BY_ID[name].solution))
    assert (len(flaws), len(flaws & BY_ID[name].start.cells.points())) == (3, extra)


@pytest.mark.parametrize(("name", "count"), [("snowflake", 1), ("fade-out", 3), ("deep-freeze", 3)])
def test_the_ringed_empty_squares_have_the_number_in_the_hint(name, count):
    start = BY_ID[name].start
    now, then = make_preview(BY_ID[name], start).steps[:2]
    ringed = (then.cells != then.expected) & (now.cells == 0)
    assert np.unique(neighbour_counts(start, now.cells)[ringed]).tolist() == [count]


@pytest.mark.parametrize(("rows", "early", "ticked"), [("", [], []), (BLOCK, [1], []), ("ooo", [], [2])])
def test_the_small_pictures_tick_only_an_answer_that_passes(rows, early, ticked):
    puzzle = BY_ID["tick-tock"]
    thumbnails = make_preview(puzzle, toggled(puzzle.start, drawn(rows, -1, -1))).thumbnails
    assert [each.step for each in thumbnails if each.is_early_return] == early
    assert [each.step for each in thumbnails if each.expected is not None and not each.is_wrong] == ticked
