import math
from itertools import combinations
from zlib import crc32

import pytest

from game.arcade.golf.aiming import Aim, LaneSurvey, hit_of, result_of
from game.arcade.golf.board import ALL_SHOTS, VIEW
from game.arcade.golf.book import entry_of, hits_before, hits_taught, read_book
from game.arcade.golf.levels import course
from game.arcade.golf.marks import marks_for
from game.world.analysis.gliders import HEADINGS
from tools.bots.golf import elimination_stars, reasoned_attempts

UNFLAGGED = [number for number, hole in enumerate(course(), 1) if number > 1 and not hole.flags]


def test_only_three_holes_have_a_flag():
    assert {n: len(hole.flags) for n, hole in enumerate(course(), 1) if hole.flags} == {2: 1, 3: 1, 6: 1}


def test_the_holes_are_those_that_stored_stars_and_moves_were_won_on():
    boards = [(str(hole.field.rule), sorted(hole.field.points(hole.board))) for hole in course()]
    assert crc32(repr(boards).encode()) == 3769946475


@pytest.mark.parametrize("number", UNFLAGGED)
def test_a_hole_can_be_reasoned_out_from_the_hits_taught_before_it(number):
    hole, book = course()[number - 1], hits_before(number)
    assert set(hits_taught(hole)) - set(hole.prize) <= book
    assert {attempt.score.stars for attempt in reasoned_attempts(hole, book)} == {3}
    assert {attempt.score.stars for attempt in reasoned_attempts(hole, hits_before(3))} == {0}


def test_trying_lanes_and_undoing_does_not_win_the_stars():
    stars = [elimination_stars(course()[number - 1], seed) for number in UNFLAGGED for seed in range(3)]
    assert sum(each >= 2 for each in stars) < len(stars) / 5


@pytest.mark.parametrize("number", [8, 10, 15])
def test_the_book_shows_the_hit_that_its_key_stands_for(number):
    hole = course()[number - 1]
    for hit in filter(None, (hit_of(hole.field, hole.board, shot) for shot in ALL_SHOTS)):
        if hit.target in hole.field.groups(hit.contact.board):
            entry = entry_of(hit.key)
            assert entry.field is hole.field and entry.target.bit_count() == hit.target.bit_count()
            assert entry.result.effect is result_of(hole.field, hit.contact.ship, hit.target).effect


def test_damaged_keys_are_left_out_of_the_book():
    keys = ["", "B3/S23", "B3/S23 0.0", "B3/S23 zz.1", "B2/S 1.6.33.30", "B3/S23 " + "ffff." * 15 + "ffff"]
    assert [entry.name for entry in read_book([*keys, "B3/S23 1.6.33.30"])] == ["block"]


@pytest.mark.parametrize("number", range(4, 19))
def test_marks_touch_their_objects_and_keep_clear_of_the_label_and_each_other(number):
    hole, book = course()[number - 1], hits_before(19)
    lanes = tuple(LaneSurvey(Aim(hole.field, hole.board, book, ALL_SHOTS[0]), book).finish())
    for heading in HEADINGS.values():
        marks = marks_for(hole.field, lanes, heading)
        assert marks
        for mark in marks:
            cells = hole.field.points(hit_of(hole.field, hole.board, mark.shot).target)
            assert 1.1 < min(math.dist(mark.position, (x + 0.5, y + 0.5)) for x, y in cells) < 1.2
            assert mark.position[1] > VIEW.y + 3  # The label lies in the top two rows.
        assert all(math.dist(a.position, b.position) >= 1.4 for a, b in combinations(marks, 2))
