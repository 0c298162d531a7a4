"""The puzzles, results and patterns that a release's players sent each other still open."""

from dataclasses import replace

from game.learn.activities import read_activity
from game.learn.classroom.marking import Marker
from game.learn.classroom.results import submissions_in_text
from game.learn.codes import find_codes
from game.learn.homework.homework import read_homework
from game.learn.puzzles.judging import judge
from game.world.patterns.files import read_pattern
from tests.release import SECOND


def test_a_puzzle_of_version_2_keeps_its_key_and_is_judged_as_it_was():
    puzzle = read_activity(SECOND / "challenge-2.toml")
    verdict = judge(puzzle, puzzle.solution)
    assert (puzzle.id, verdict.stars, verdict.score) == ("puzzle:1df37ef179b87466", 3, 3)


def test_a_puzzle_text_of_version_1_gives_the_puzzle_without_its_answer():
    sent = read_homework(find_codes((SECOND / "puzzle-1.txt").read_text("utf-8"))).single_puzzle
    assert sent == replace(read_activity(SECOND / "challenge-2.toml"), solution=None)


def test_a_result_text_of_version_1_is_marked():
    results = submissions_in_text((SECOND / "result-1.txt").read_text("utf-8"))
    (row,) = Marker(read_activity(SECOND / "challenge-2.toml")).mark(results)
    assert (row.name, row.stars) == ("Борис", 3)


def test_a_carried_rule_of_version_1_opens_with_no_rule_file():
    pattern = read_pattern(SECOND / "carried-rule-1.rle")
    assert (str(pattern.rule), pattern.comments, pattern.warnings) == ("Spark", (), ())
    assert [state.name for state in pattern.rule.states] == ["empty", "spark", "ash"]
    assert {state: part.population for state, part in pattern.cells.by_state().items()} == {1: 4, 2: 1}
