import json
from itertools import pairwise, permutations

import pytest

from game.arcade.golf import board as golf_board
from game.arcade.golf import progress
from game.arcade.golf.aiming import (
    Effect,
    hit_of,
    is_undisturbed,
    neighbours_in_ghost,
    object_name,
    preview_frames,
    result_of,
)
from game.arcade.golf.board import ALL_SHOTS, Shot, board_after, fire, objects
from game.arcade.golf.book import hits_before, read_book
from game.arcade.golf.game import FREE_UNDOS, Attempt, Score, SpecialMove
from game.arcade.golf.levels import HOLES_PER_ROUND, course, endless_hole, read_holes
from game.arcade.golf.playback import ShotPlayback
from game.arcade.golf.progress import Round
from game.arcade.golf.solver import hint_for, solve
from game.base.errors import LifeglowError
from game.base.seeded_random import SeededRandom
from game.world.analysis.gliders import NE, NW, SE, SW, heading_of
from game.world.rules.life import HIGHLIFE, LIFE
from tests import reference
from tools.bots.golf import random_success_rate

HOLES = {hole.title: hole for hole in course()}


def result_of_shot(hole, shot, board=None):
    hit = hit_of(hole.field, board or hole.board, shot)
    return hit and result_of(hole.field, hit.contact.ship, hit.target)


def objects_struck(hole, shot, board=None):
    """Name the objects that a shot strikes, in order. It must take them away and leave the others."""
    board = board or hole.board
    flight = fire(hole.field, board, shot)
    struck = ShotPlayback(hole.field, board, flight).advance(1000)
    rest = board ^ sum(struck)
    assert not flight.is_out_of_bounds and flight.final_cells in (rest, hole.field.step(rest))
    return [object_name(hole.field, each) for each in struck]


def objects_struck_by_trick(hole):
    attempt, struck = Attempt(hole), []
    for shot in hole.trick:
        struck.append(objects_struck(hole, shot, attempt.board))
        attempt.play(shot)
    return struck


def bounces(hole, shot, board=None):
    """Count how often the lone glider changes its heading."""
    board = board or hole.board
    pieces = objects(hole.field, board)
    frames = fire(hole.field, board, shot).frames
    moving = (cells ^ sum(each for each in pieces if each & cells == each) for cells in frames)
    headings = [heading for cells in moving if (heading := heading_of(hole.field, cells))]
    return sum(a != b for a, b in pairwise(headings))


def effects(hole, name, headings=(SE, SW, NW, NE)):
    """Return the effect of each lane that hits such an object, with nothing else near."""
    alone = next(each for each in objects(hole.field, hole.board) if object_name(hole.field, each) == name)
    results = (result_of_shot(hole, shot, alone) for shot in ALL_SHOTS if shot.heading in headings)
    return [each.effect for each in results if each]


def clean_in_the_middle(hole, lanes):
    clean = [effect is Effect.CLEAN for effect in effects(hole, "block", [SE])]
    sides = [False] * ((12 - lanes) // 2)
    return clean == sides + [True] * lanes + sides


def flag_clears(hole, *names):
    return [objects_struck(hole, shot) for shot in hole.flags] == [list(names)]


def blasts(hole, first, count):
    shot, struck = hole.trick[0], objects_struck_by_trick(hole)[0]
    is_blast = result_of_shot(hole, shot).effect is Effect.EXPLODES
    ringed = neighbours_in_ghost(hole.field, hit_of(hole.field, hole.board, shot))
    return is_blast and (struck[0], len(struck), 1 + len(ringed)) == (first, count, count)


def clean_hits_in_book(hole, name):
    entries = read_book(hits_before(course().index(hole) + 1))
    return sum((e.field, e.name, e.result.effect) == (hole.field, name, Effect.CLEAN) for e in entries)


def bounces_in_life(hole):
    return result_of_shot(hole._replace(field=course()[0].field), hole.trick[0]).effect is Effect.BOUNCES


CLAIMS = {
    "First putt": lambda h: clean_in_the_middle(h, 6),
    "Clip the hive": lambda h: flag_clears(h, "beehive") and effects(h, "beehive").count(Effect.CLEAN) == 16,
    "Bank shot": lambda h: flag_clears(h, "boat", "block") and bounces(h, h.flags[0]) == 1,
    "Double bank": lambda h: (
        objects_struck_by_trick(h) == [["boat", "boat", "block"]] and bounces(h, h.trick[0]) == 2
    ),
    "Fresh bread": lambda h: (
        clean_hits_in_book(h, "loaf") == 2 and objects_struck_by_trick(h) == [["loaf"], ["boat", "loaf"]]
    ),
    "Big bang": lambda h: blasts(h, "block", 3) and h.par == 3 and h.flags == h.trick,
    "Bath time": lambda h: ["boat", "tub"] in objects_struck_by_trick(h),
    "The eater": lambda h: clean_hits_in_book(h, "eater") and Effect.EATEN in effects(h, "eater"),
    "Pinball": lambda h: (
        h.three_star_strokes == 1
        and bounces(h, h.trick[0]) == 3
        and objects_struck_by_trick(h)[0][0] == "boat"
    ),
    "Blink": lambda h: ["boat", "blinker"] in objects_struck_by_trick(h),
    "The long boat": lambda h: (
        objects_struck_by_trick(h)[0][0] == "long boat"
        and result_of_shot(h, h.trick[0]).effect is Effect.BOUNCES
    ),
    "Pond life": lambda h: blasts(h, "pond", 3),
    "High ground": lambda h: h.field.rule == HIGHLIFE and clean_in_the_middle(h, 4) and blasts(h, "block", 2),
    "No bounce": lambda h: h.field.rule == HIGHLIFE and bounces_in_life(h) and blasts(h, "boat", 3),
    "Wildfire": lambda h: h.field.rule == HIGHLIFE and blasts(h, "beehive", 4) and h.par == 4,
    "Two rallies": lambda h: (
        h.field.rule == LIFE
        and h.three_star_strokes == 2
        and bounces(h, h.trick[0])
        and bounces(h, h.trick[1], board_after(h.field, h.board, h.trick[0]))
    ),
    "Red herring": lambda h: bounces(h, h.trick[0]) == 3 and objects_struck_by_trick(h)[1:] == [["boat"]],
    "Grand tour": lambda h: (
        h.three_star_strokes == 1
        and bounces(h, h.trick[0]) == 5
        and objects_struck_by_trick(h)[0][-1] == "block"
    ),
}


@pytest.mark.parametrize("title", HOLES)
def test_a_holes_line_is_true_and_its_par_and_three_stars_can_be_won(title):
    hole = HOLES[title]
    assert CLAIMS[title](hole)
    plain = Attempt(hole, solve(hole.field, hole.board))
    assert (plain.board, plain.strokes) == (0, hole.par)
    assert Attempt(hole, hole.trick or plain.moves).score == Score(hole.three_star_strokes, hole.par, 3)
    assert not hole.trick or (hole.three_star_strokes < hole.par and plain.score.stars == 2)


def test_there_are_eighteen_and_luck_is_not_enough():
    assert len(HOLES) == HOLES_PER_ROUND
    assert random_success_rate(course()[0], 40) > 0.3 and random_success_rate(course()[3], 40) < 0.2


@pytest.mark.parametrize("title", ["Big bang", "Wildfire", "Pinball"])
def test_a_flight_is_the_true_rule(title):
    hole = HOLES[title]
    frames = fire(hole.field, hole.board, hole.trick[0]).frames
    cells = set(hole.field.points(hole.board)) | set(hole.trick[0].glider)
    for frame in frames:
        assert set(hole.field.points(frame)) == cells
        cells = reference.step(cells, hole.field.rule)


@pytest.mark.parametrize("title", ["Blink", "No bounce"])
def test_forecasts_agree_with_the_shot(title):
    hole = HOLES[title]
    for shot in SeededRandom(1).shuffled(ALL_SHOTS)[:70]:
        flight, hit = fire(hole.field, hole.board, shot), hit_of(hole.field, hole.board, shot)
        if hit is None:
            assert flight.final_cells in (hole.board, hole.field.step(hole.board))
            continue
        assert board_after(hole.field, hole.board, shot) == (
            None if flight.is_out_of_bounds else flight.final_cells
        )
        shown, known = preview_frames(hole.field, hit), result_of_shot(hole, shot)
        assert len(shown) == 7
        assert all(a & b == a for a, b in zip(shown, flight.frames[hit.contact.generation :], strict=False))
        if known.effect is Effect.CLEAN and is_undisturbed(hole.field, hit, known):
            assert len(objects_struck(hole, shot)) == 1


def test_a_hit_that_is_learnt_is_known_from_every_side():
    hole, by_key = course()[1], {}
    for shot in ALL_SHOTS:
        if hit := hit_of(hole.field, hole.board, shot):
            by_key.setdefault(hit.key, set()).add((shot.heading, result_of_shot(hole, shot).effect))
    assert len(by_key) == 13 and all(len(seen) == 4 == len({h for h, _ in seen}) for seen in by_key.values())
    assert all(len({effect for _, effect in seen}) == 1 for seen in by_key.values())


def out_of_bounds(hole):
    return next(shot for shot in ALL_SHOTS if fire(hole.field, hole.board, shot).is_out_of_bounds)


def test_only_a_teaching_hole_offers_free_undos_and_only_the_first_few():
    assert [number for number, hole in enumerate(course(), 1) if Attempt(hole).free_undos] == [1, 2, 3, 6]
    hole, undo = HOLES["Clip the hive"], SpecialMove.FREE_UNDO
    attempt = Attempt(hole, [undo, *[hole.flags[0], undo] * FREE_UNDOS])
    assert (attempt.board, attempt.strokes, attempt.free_undos) == (hole.board, 0, 0)
    assert attempt.play(hole.flags[0]) and attempt.play(undo)
    assert (attempt.board, attempt.strokes) == (hole.board, 1)


def test_a_free_undo_that_an_earlier_release_saved_stays_free():
    saved = {"course": {"seed": None, "card": [], "moves": ["NW -7", "undo", "NW -7", "take back"]}}
    attempt = Attempt(HOLES["Bath time"], progress.last_round(saved).moves)
    assert (attempt.board, attempt.strokes) == (attempt.hole.board, 1)


def test_an_explosion_that_the_fields_wall_puts_out_is_not_called_clean():
    hole = HOLES["The long boat"]
    board = board_after(hole.field, hole.board, hole.trick[0])
    assert result_of_shot(hole, Shot(SE, 2), board).effect is Effect.EXPLODES


def test_out_of_bounds_costs_a_shot_and_a_hole_ends_at_six_over():
    hole = course()[1]
    attempt = Attempt(hole, [out_of_bounds(hole)] * 20)
    assert attempt.board == hole.board and attempt.score == Score(8, 2, 0)
    assert Attempt(hole, [SpecialMove.GIVE_UP]).score == attempt.score


def test_a_miss_is_refused_and_hints_cost_a_shot_each_and_lead_to_the_end():
    hole = HOLES["Two rallies"]
    attempt = Attempt(hole, [next(s for s in ALL_SHOTS if not hit_of(hole.field, hole.board, s))])
    for _ in hole.trick:
        assert attempt.play(SpecialMove.HINT) and not attempt.play(SpecialMove.HINT)
        attempt.play(hint_for(hole, attempt.board))
    assert attempt.score == Score(4, 5, 2)


@pytest.mark.parametrize("number", [1, 2, 4, 9, 40])
def test_endless_holes_follow_from_their_seed_and_are_fair(number):
    hole = endless_hole(5, number)
    assert hole == endless_hole.__wrapped__(5, number) and hole.board != endless_hole(6, number).board
    assert Attempt(hole, solve(hole.field, hole.board)).score == Score(hole.par, hole.par, 2)
    assert Attempt(hole, hole.trick).score.stars == 3
    assert f"take {len(objects_struck_by_trick(hole)[0])} of" in hole.hint_line
    effect = Effect.BOUNCES if "bouncing" in hole.hint_line else Effect.EXPLODES
    assert result_of_shot(hole, hole.trick[0]).effect is effect and not hole.flags


@pytest.mark.parametrize("number", [1, 2, 5, 11])
def test_making_an_endless_hole_flies_no_shot_twice(monkeypatch, number):
    flown, run = [], golf_board._run

    def recorded_run(field, cells, first_generation, max_generations):
        flight = run(field, cells, first_generation, max_generations)
        flown.append(flight.frames)
        return flight

    monkeypatch.setattr(golf_board, "_run", recorded_run)
    board_after.cache_clear()
    endless_hole.__wrapped__(0, number)
    # A shot that is run from its first contact is the tail of the same shot run from its tee.
    assert flown and not any(one == other[-len(one) :] for one, other in permutations(flown, 2))


def test_rounds_and_bests_are_kept_apart_and_only_improve():
    saved, par = {}, Score(3, 3, 2)
    half = Round(None, (par,), (Shot(NE, 20), SpecialMove.UNDO, SpecialMove.HINT))
    for played in (
        Round(None, (Score(2, 3, 3),) * HOLES_PER_ROUND),
        Round(None, (par,) * HOLES_PER_ROUND),
        Round(0, (par,)),
        half,
    ):
        progress.save_round(played, saved)
    progress.save_stars(2, 3, saved)
    progress.save_stars(2, 1, saved)
    saved = json.loads(json.dumps(saved))
    assert progress.last_round(saved) == half and progress.saved_round(saved, True) == Round(0, (par,))
    assert (
        progress.best_over_par(saved),
        progress.best_endless_stars(saved),
        progress.hole_stars(saved)[1],
    ) == (-18, 2, 3)


def test_a_damaged_card_is_kept_as_far_as_it_makes_sense():
    saved = {"course": {"seed": "x", "card": [[1, 1, 3], [0, 2, 9], [2, 2, 3]], "moves": ["SE 3"]}}
    assert progress.last_round(saved) == Round(None, (Score(1, 1, 3),))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ('pieces = [{ pattern = "Block", at = [24, 0] }]', "not on the green"),
        ('pieces = [{ pattern = "Glider" }]', "keep still"),
        ('pieces = [{ pattern = "Block" }]\ntrick = ["up 3"]', "SE 12"),
        ('pieces = [{ pattern = "Block" }]\npar = 3', "par"),
        ('pieces = [{ pattern = "Block" }]\nprize = [{ pattern = "Tub", shots = ["SE 40"] }]', "must hit"),
    ],
)
def test_a_bad_hole_is_refused_by_name(tmp_path, fields, cause):
    (path := tmp_path / "holes.toml").write_text(f'[[hole]]\ntitle = "A"\nline = "B"\n{fields}')
    with pytest.raises(LifeglowError, match=f"hole 1.*{cause}"):
        read_holes(path)


def test_an_empty_course_is_refused(tmp_path):
    (path := tmp_path / "holes.toml").touch()
    with pytest.raises(LifeglowError, match="there is no"):
        read_holes(path)
