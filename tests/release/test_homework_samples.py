"""The homework, results and class lists of a release still open."""

import shutil

from game.learn.classroom.results import submissions_in_text
from game.learn.codes import find_codes
from game.learn.homework.homework import read_homework, read_homework_or_activity
from game.learn.homework.table import HomeworkMarker
from game.learn.homework.teacher_storage import stored_class_list
from tests.release import FIRST

THIRD = FIRST.with_name("0.3.0")


def test_a_homework_keeps_its_key_and_its_marks(home):
    home.mkdir(exist_ok=True)
    shutil.copy(THIRD / "class-lists-1.json", home / "class-lists.json")
    homework = read_homework_or_activity(THIRD / "homework-1.toml")
    sent = read_homework(find_codes((THIRD / "puzzle-2.txt").read_text("utf-8")))
    assert homework.key == sent.key == "236f5d63d2c18113"
    results = submissions_in_text((THIRD / "result-2.txt").read_text("utf-8"))
    missing, row = HomeworkMarker(homework).mark(results, stored_class_list(homework)).rows
    assert (missing.name, missing.status.value) == ("Ann Lee", "Missing")
    assert (row.name, row.done, [mark.stars for mark in row.marks]) == ("Борис", 4, [0, 0, 3, 3, 3])
