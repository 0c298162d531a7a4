import io

import pytest

from game.cli import main
from game.learn.activities import board_puzzles
from game.learn.classroom.sending import pupils_copy, puzzle_text
from game.learn.puzzles.puzzle import changed_cells
from tests.classroom import BLOCK, PUZZLE, pupil_result
from tests.release import FIRST


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "puzzle.toml").write_bytes(pupils_copy(PUZZLE))
    (tmp_path / "puzzle.txt").write_text(puzzle_text(PUZZLE), "utf-8")
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "form.csv").write_text(
        pupil_result("Åsa", BLOCK[:3]) + pupil_result("Bo", []), "utf-8"
    )
    (tmp_path / "cut.txt").write_text(pupil_result("Cy")[:-9], "utf-8")
    (tmp_path / "link.csv").hardlink_to(tmp_path / "puzzle.toml")
    return tmp_path


@pytest.mark.parametrize("puzzle", ["puzzle.toml", "puzzle.txt"])
def test_results_are_judged_again(answer, folder, puzzle):
    rows = answer(f"mark {puzzle} in cut.txt --json --out marks.csv")
    assert [[row[key] for key in ("name", "valid", "passed", "stars", "score")] for row in rows] == [
        ["Åsa", True, True, 2, 3],
        ["Bo", True, False, 0, None],
        ["Cy", False, False, 0, None],
    ]
    assert (folder / "marks.csv").read_text("utf-8-sig").splitlines()[1].startswith('"Åsa","Passed",2,3,')
    assert answer(f"mark {puzzle} in cut.txt").endswith("3 results: 1 passed, 1 not passed, 1 damaged.\n")


def test_a_built_in_puzzle_is_marked_from_standard_input(answer, monkeypatch):
    puzzle = board_puzzles()[0]
    text = pupil_result("Ada", changed_cells(puzzle, puzzle.solution), puzzle)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert answer(f"mark {puzzle.id} - --json")[0]["stars"] == 3


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("puzzle.toml in/form.csv --out in/../in/form.csv", "one of the files to read"),
        ("puzzle.toml in --out in/form.csv", "one of the files to read"),
        ("puzzle.toml in --out link.csv", "one of the files to read"),
        ("puzzle.toml in --out cut.txt", "must end in .csv"),
        ("puzzle.toml in missing.txt --out new.csv", "missing.txt cannot be read"),
        ("missing.toml in", "missing.toml cannot be read"),
        ("cut.txt puzzle.toml", "no puzzle in"),
        ("LESSON in", "is a lesson"),
    ],
)
def test_a_mistake_is_named_and_changes_no_file(folder, capsys, line, cause):
    def files():
        return {path: path.read_bytes() for path in folder.rglob("*.*")}

    before = files()
    words = [str(FIRST / "lesson-1.toml") if word == "LESSON" else word for word in line.split()]
    assert main(["mark", *words]) == 2
    out, err = capsys.readouterr()
    assert (out, cause in err, files()) == ("", True, before)
