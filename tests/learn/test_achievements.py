import json
import shutil

import pytest

from game.base.errors import LifeglowError
from game.learn.achievements import (
    Achievements,
    BestResult,
    read_achievements,
    record_lesson,
    record_win,
    reset_achievements,
)
from game.learn.activities import board_puzzles
from tests.release import FIRST

SAMPLE = FIRST / "progress-1.json"


def test_version_1_is_read_added_to_and_reset(home):
    assert read_achievements() == Achievements()
    home.mkdir()
    shutil.copy(SAMPLE, home / "progress.json")
    record_lesson("gliders")
    assert read_achievements() == Achievements({"neighbours", "gliders"}, {"stand-still": BestResult(2, 5)})
    reset_achievements()
    assert read_achievements() == Achievements()


@pytest.mark.parametrize(
    ("name", "results", "best"),
    [
        ("long-life", [(1, 30), (1, 90), (1, 40), (0, 0)], BestResult(1, 90)),
        ("hit-the-target", [(1, 90), (2, 57), (2, 55), (2, 56), (1, 70), (0, 0)], BestResult(2, 55)),
        ("long-life", [(0, 3)], None),
    ],
)
def test_only_a_better_win_is_kept(name, results, best):
    puzzle = next(each for each in board_puzzles() if each.id == name)
    for stars, score in results:
        record_win(name, BestResult(stars, score), puzzle.aim.sign)
    assert read_achievements().best.get(name) == best


@pytest.mark.parametrize(
    "text",
    [
        '{"version": 1, "lessons": [',
        '{"version": 2}',
        '{"version": 1, "lessons": "abc", "best": {}}',
    ],
)
def test_a_file_that_cannot_be_used_is_kept_aside(home, text):
    home.mkdir()
    (home / "progress.json").write_text(text)
    with pytest.raises(LifeglowError, match="has been kept"):
        read_achievements()
    assert [path.read_text() for path in home.iterdir()] == [text]
    assert read_achievements() == Achievements()


@pytest.mark.parametrize("bad", [{"stars": 9, "score": 1}, {"stars": 1, "score": "1"}, 7])
def test_one_bad_result_is_told_of_and_kept_and_costs_no_other(home, bad):
    home.mkdir()
    path, told = home / "progress.json", []
    path.write_text(json.dumps({"version": 1, "lessons": ["a"], "best": {"bad": bad}}))
    record_win("good", BestResult(1, 2), 1)
    assert read_achievements(told.append) == Achievements({"a"}, {"good": BestResult(1, 2)})
    assert "1 item" in told[0] and json.loads(path.read_text())["best"]["bad"] == bad
