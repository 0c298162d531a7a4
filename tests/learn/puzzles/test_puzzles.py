import re
from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.base.errors import LifeglowError
from game.base.grid import PLANE, parse_grid
from game.base.resources import ASSETS
from game.learn.activities import board_puzzles, read_activity
from game.learn.puzzles.goals import GOALS, Becomes
from game.learn.puzzles.judging import count_changed_cells, count_changed_switches, judge
from game.learn.puzzles.preview import make_preview, neighbour_counts
from game.learn.puzzles.puzzle import changed_cells, format_answer, parse_answer
from game.world.cells.cell_set import CellSet
from game.world.cells.soup import soup
from game.world.engines.factory import make_world
from game.world.patterns.formats.rle import rle_cells
from game.world.patterns.snapshot import Snapshot
from game.world.rules.families.elementary import ElementaryRule
from game.world.rules.families.totalistic import TotalisticRule
from game.world.rules.life import HIGHLIFE
from tests import ROOT

BY_ID = {puzzle.id: puzzle for puzzle in board_puzzles()}
every_puzzle = pytest.mark.parametrize("puzzle", BY_ID.values(), ids=BY_ID)


def toggled(pattern, points):
    return replace(pattern, cells=CellSet.from_points(pattern.cells.points() ^ set(points)))


def cells_of(box):
    return [(x, y) for y in range(box.y, box.bottom) for x in range(box.x, box.right)]


def test_there_are_plenty_and_each_has_hints():
    assert len(BY_ID) == len(board_puzzles()) == len(list((ASSETS / "challenges").iterdir())) >= 35
    assert all(len(puzzle.hints) >= 2 for puzzle in board_puzzles())


@every_puzzle
def test_the_words_name_no_colour(puzzle):
    verdicts = [judge(puzzle, answer).message for answer in (puzzle.start, puzzle.wrong_answer)]
    message = " ".join(
        [puzzle.summary, puzzle.instructions, *(hint.text for hint in puzzle.hints), *verdicts]
    )
    assert not re.search(r"\b(amber|green|yellow|blue|red)\b", message)


@pytest.mark.parametrize(
    "puzzle", [each for each in board_puzzles() if each.changes_rule], ids=lambda c: c.id
)
def test_reading_the_first_ring_each_time_leads_to_three_stars(puzzle):
    answer = puzzle.start
    for _ in range(puzzle.thresholds[2]):
        preview = make_preview(puzzle, answer)
        wrong, before = preview.first_wrong, preview.steps[preview.first_wrong.step - 1].cells
        at = tuple(np.argwhere(wrong.cells != wrong.expected)[0])
        name = f"{'Survives' if before[at] else 'Born'} with {neighbour_counts(answer, before)[at]}"
        answer = replace(answer, rule=next(s.flipped for s in answer.rule.switches() if s.name == name))
    assert judge(puzzle, answer).stars == 3


@pytest.mark.parametrize(
    "name", ["one-too-many", "mend-the-rings", "lost-ancestor", "three-steps-back", "weak-spot"]
)
def test_each_right_square_of_a_mending_puzzle_comes_nearer_in_any_order(name):
    puzzle = BY_ID[name]
    for order in permutations(changed_cells(puzzle, puzzle.solution)):
        misses = [
            judge(puzzle, toggled(puzzle.start, order[:n])).shortfall or 0 for n in range(len(order) + 1)
        ]
        assert misses == sorted(set(misses), reverse=True)


@pytest.mark.parametrize(
    ("name", "generation"), [("stop-that-glider", 27), ("save-the-gun", 50), ("one-too-many", 1)]
)
def test_the_verdict_comes_as_soon_as_it_is_known(name, generation):
    assert judge(BY_ID[name], BY_ID[name].solution).generation == generation


@pytest.mark.parametrize("kind", ["hits", "keeps"])
@given(st.integers(0, 500), st.integers(1, 3))
def test_stopping_at_a_repeat_never_changes_the_result(kind, seed, period):
    grid, target = parse_grid("8x8:walls"), (0, 0)
    start = Snapshot(soup(grid.box, 0.3, seed) | CellSet.from_points([target] * (kind == "keeps")), grid=grid)
    goal = GOALS[kind](60, period if kind == "keeps" else 1)
    puzzle = replace(
        BY_ID["stop-that-glider"],
        start=start,
        board=grid.box,
        target=CellSet.from_points([target]),
        goal=goal,
    )
    world, lit = make_world(start), []
    for _ in range(61):
        lit.append(target in world.cells().points())
        world.step()
    assert bool(judge(puzzle, start).stars) == (any(lit) if kind == "hits" else all(lit[:: goal.period]))


@every_puzzle
def test_an_answer_comes_back_from_its_text(puzzle):
    assert parse_answer(puzzle, format_answer(puzzle, puzzle.solution)) == puzzle.solution


@pytest.mark.parametrize("text", ["1,2,3", "a,b", "900,0"])
def test_a_damaged_answer_is_refused(text):
    with pytest.raises(LifeglowError, match="The answer"):
        parse_answer(BY_ID["stand-still"], text)


@every_puzzle
def test_the_solution_earns_three_stars(puzzle):
    verdict = judge(puzzle, puzzle.solution)
    assert verdict.stars == 3, verdict.message
    assert 1 <= verdict.generation <= puzzle.goal.steps


@every_puzzle
def test_doing_nothing_and_the_wrong_answer_fail(puzzle):
    assert judge(puzzle, puzzle.start).stars == 0
    assert judge(puzzle, puzzle.wrong_answer).stars == 0
    assert count_changed_cells(puzzle, puzzle.wrong_answer) or puzzle.wrong_answer.rule != puzzle.start.rule


@every_puzzle
def test_breaking_the_terms_fails_and_says_why(puzzle):
    solution, area = puzzle.solution, puzzle.area
    not_allowed = [
        (toggled(solution, [puzzle.board[:2]]), "outside the frame" if area else "Only the rule"),
        (replace(solution, grid=PLANE), "on the grid"),
        (
            replace(solution, rule=HIGHLIFE if area else ElementaryRule(30)),
            "B3/S23" if area else "one-dimensional",
        ),
    ]
    if area:
        not_allowed.append((toggled(puzzle.start, cells_of(area)[: puzzle.budget + 1]), "Too many squares"))
    for answer, why in not_allowed:
        verdict = judge(puzzle, answer)
        assert verdict.stars == 0 and why in verdict.message


@pytest.mark.parametrize(
    ("name", "rle", "stars", "message"),
    [
        ("stand-still", "2o$2o!", 1, "It stands still. You used 4 squares. For another star: at least 5"),
        ("stand-still", "2o$obo$bo!", 2, "It stands still."),
        ("stand-still", "b2o$o2bo$b2o!", 3, "It stands still."),
        ("stand-still", "3o!", 0, "differed from the start in 4 squares."),
        ("stand-still", "2o$o!", 0, "in 1 square."),
        ("stand-still", "2o!", 0, "It died out at step 1."),
        ("tick-tock", "b3o$3o!", 2, "It repeats every 2 steps."),
        ("tick-tock", "2o$2o!", 0, "It stands still."),
        ("last-gasp", "3o$bo!", 0, "from step 9 it repeats every 2 steps."),
        ("last-gasp", "2o$o!", 0, "It never dies out: from step 1 it stands still."),
        ("baby-boom", "3o$bo!", 0, "At step 1 it had 7 live squares. For a star: at least 8"),
        ("ring-maker", "2o$2o!", 0, "At step 1 it had 8 squares missing and 2 squares too many."),
    ],
)
def test_other_answers_get_what_they_earn(name, rle, stars, message):
    puzzle = BY_ID[name]
    verdict = judge(puzzle, replace(puzzle.start, cells=rle_cells(rle).moved(-2, -2)))
    assert verdict.stars == stars and message in verdict.message


def test_an_empty_board_is_not_the_end_where_squares_are_born_from_nothing():
    puzzle = BY_ID["snowflake"]
    cells = CellSet.from_points(cells_of(puzzle.board))
    full = replace(puzzle.start, cells=cells, rule=TotalisticRule.of([0], []))
    verdict = judge(replace(puzzle, start=full, target=full.cells, goal=Becomes(2)), full)
    assert verdict.stars == 3 and "matched" in verdict.message


@pytest.mark.parametrize(
    "puzzle", [each for each in board_puzzles()[22:] if each.area], ids=lambda each: each.id
)
def test_scribbling_seldom_wins_a_later_puzzle(puzzle):
    random, squares = np.random.default_rng(1), cells_of(puzzle.area)
    picks = (random.choice(len(squares), puzzle.budget, replace=False) for _ in range(12))
    answers = [toggled(puzzle.start, [squares[index] for index in pick]) for pick in picks]
    assert sum(judge(puzzle, answer).stars > 0 for answer in answers) <= 2


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("budget = 6", "budget = 99", "budget: this must be from 1 to 16"),
        ("budget = 6", "budget = 6\nbudjet = 1", '"budjet" means nothing here'),
        ("area = [-2, -2", "area = [5, -2", "area: this does not fit"),
        ('"12x12:walls"', '"plane"', "grid: a challenge needs a grid"),
        ('"12x12:walls"', '"12x12:walls"\nrule = "QuadLife"', "rule: QuadLife has 5 states"),
        ('"repeats"', '"dances"', 'test, it: "dances" is not one of'),
        ('"repeats"', '"hits"', "target: this needs at least one piece"),
        ("steps = 30", "steps = 99999", "test, steps: this must be from 1 to 5,000"),
        ("[4, 5, 6]", "[6, 5, 4]", "stars: give the scores"),
        ('"most squares"', '"fewest switches"', "aim: the player changes squares"),
        ('until = "one star"', 'until = "later"', 'hint 1, until: "later" is not one of'),
        ("version = 2", "version = 3", "version: this Lifeglow reads a challenge of version 2"),
        ("solution = [{ rle", "solution = [{ rel", "solution 1: a piece needs"),
    ],
)
def test_a_mistake_in_a_file_names_the_place(tmp_path, old, new, message):
    path, text = tmp_path / "mine.toml", (ASSETS / "challenges/stand-still.toml").read_text("utf-8")
    path.write_text(text.replace(old, new), "utf-8")
    with pytest.raises(LifeglowError, match=rf"^mine\.toml.*{message}"):
        read_activity(path)


def test_the_manual_s_example_works(tmp_path):
    manual = (ROOT / "docs/reference/lessons.md").read_text("utf-8")
    path = tmp_path / "mine.toml"
    path.write_text(manual.partition("## Challenges")[2].split("```")[1].removeprefix("toml"), "utf-8")
    puzzle = read_activity(path)
    answers = puzzle.solution, puzzle.wrong_answer, puzzle.start
    assert [judge(puzzle, answer).stars for answer in answers] == [3, 0, 0]


def test_a_switch_counts_whether_it_is_turned_on_or_off():
    puzzle = BY_ID["copy-machine"]
    assert count_changed_switches(puzzle, replace(puzzle.start, rule=TotalisticRule.of([6], [3, 4]))) == 4


@pytest.mark.parametrize("rule", ["B3/S23V", "B6/SH", "B3i/S4c", "R2,C0,M0,S20..20,B20..20,NM"])
def test_a_rule_that_the_switches_cannot_make_wins_nothing(rule):
    puzzle = BY_ID["fade-out"]
    verdict = judge(puzzle, parse_answer(puzzle, rule))
    assert verdict.stars == 0 and "switches can make" in verdict.message
