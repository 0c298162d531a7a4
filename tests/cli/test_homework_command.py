import csv

import pytest

from game.cli import main
from game.learn.classroom.sending import teachers_copy
from game.learn.codes import find_codes
from game.learn.homework.homework import parse_homework, read_homework
from game.learn.homework.result import homework_result_text
from tests.classroom import PUZZLE, pupil_result

MAKE = "homework gliders own.toml light-the-lamp --title Week --out"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own.toml").write_bytes(teachers_copy(PUZZLE))
    return tmp_path


def test_a_homework_is_made_and_marked(answer, folder):
    answer(f"{MAKE} week.txt")
    homework = read_homework(find_codes((folder / "week.txt").read_text("utf-8")))
    answers = dict(zip(homework.task_keys, ["finished", "-1,-1"], strict=False))
    (folder / "in.txt").write_text(
        homework_result_text(homework, "Ann", answers) + pupil_result("Bo"), "utf-8"
    )
    (folder / "class.txt").write_text("Ann\nBo\nCy")
    rows = answer("mark week.txt in.txt --class class.txt --json --out marks.csv")
    assert [[row[key] for key in ("name", "puzzle", "passed", "stars", "status")] for row in rows] == [
        ["Ann", "Things that fly", True, 0, "marked"],
        ["Ann", PUZZLE.title, False, 0, "marked"],
        ["Bo", PUZZLE.title, True, 3, "marked"],
        ["Cy", None, False, 0, "missing"],
    ]
    assert [line[:7] for line in csv.reader((folder / "marks.csv").read_text("utf-8-sig").splitlines())][
        1:
    ] == [
        ["Ann", "Handed in", "Finished", "0", "", "1", "0"],
        ["Bo", "Handed in", "", "3", "", "1", "3"],
        ["Cy", "Missing", "", "", "", "", ""],
    ]
    assert "Bo       Handed in  -         ***         -  1/3   3/6\n" in answer("mark week.txt in.txt")


@pytest.mark.parametrize(("flag", "solution"), [("", None), ("--answers", PUZZLE.solution)])
def test_a_file_has_solutions_only_if_asked(answer, folder, flag, solution):
    answer(f"{MAKE} week.toml {flag}")
    assert parse_homework((folder / "week.toml").read_bytes()).tasks[1].solution == solution


@pytest.mark.parametrize("flag", ["", "--answers"])
def test_a_worksheet_has_answers_only_if_asked(answer, folder, flag):
    answer(f"{MAKE} week.html {flag}")
    page = (folder / "week.html").read_text("utf-8")
    assert (f"2. {PUZZLE.title}" in page, "Answers: Week" in page) == (True, bool(flag))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"{MAKE} own.toml", "one of the files to read"),
        (f"{MAKE} week.pdf", "must end in"),
        (f"{MAKE} week.txt --answers", "no answers"),
        ("homework glidres --title T --out week.txt", "not a file or a built-in puzzle"),
        ("homework gliders --title= --out week.txt", "a title"),
        (f"homework gliders --title {'x' * 41} --out week.txt", "40 characters"),
    ],
)
def test_a_mistake_is_named_and_changes_no_file(capsys, folder, line, cause):
    assert main(line.split()) == 2
    assert cause in capsys.readouterr().err
    assert {path.name: path.read_bytes() for path in folder.glob("*.*")} == {
        "own.toml": teachers_copy(PUZZLE)
    }
