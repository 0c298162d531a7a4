"""With no flag, an answer is true and a written file holds the whole world."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import lifeglow
from game.cli import main
from tests import ROOT

FILES = {
    "marks.rle": "x = 5, y = 1, rule = LifeHistory\nCAEBD!\n",
    "wall.rle": "x = 3, y = 3, rule = LifeHistory\n.A$FA$.A!\n",
    "super.rle": "x = 3, y = 1, rule = R1,C0,M0,S2..3,B3..3,NMSuper\nCAG!\n",
    "two.rle": "x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!\n",
    "torus.rle": "x = 3, y = 3, rule = B3/S23:T3,3\n3o!\n",
    "gliders.rle": "x = 13, y = 3, rule = B3/S23\n3o8bo$o11bo$bo8b3o!\n",
    "rows.rle": "x = 1, y = 6, rule = W90\no$o$o$o$o$o!\n",
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)


@pytest.fixture
def refusal(capsys):
    """Runs a command line that must be refused and change no file, and gives its message."""

    def message(line):
        assert main(line.split()) == 2
        out, err = capsys.readouterr()
        assert (out, {path.name: path.read_text() for path in Path().glob("*.*")}) == ("", FILES)
        return err

    return message


def test_a_history_file_keeps_its_marks(answer):
    answer("run marks.rle --out marks.rle")
    assert Path("marks.rle").read_text().endswith("rule = LifeHistory\nCAEBD!\n")
    assert lifeglow.read_pattern("marks.rle").to_array().array.tolist() == [[3, 1, 5, 2, 4]]


def test_a_two_state_rule_gives_the_live_squares_alone(answer):
    answer("run marks.rle --rule Life --out marks.rle")
    assert Path("marks.rle").read_text().endswith("rule = B3/S23\n3o!\n")


@pytest.mark.parametrize("name", ["wall.rle", "torus.rle"])
def test_identify_runs_the_world_as_its_file_gives_it(answer, name):
    found = answer(f"identify {name} --json")
    assert (found["kind"], found["generation"], found["name"]) == ("dies", 2, None)
    assert lifeglow.identify(lifeglow.read_pattern(name)).kind == "dies"


def test_a_pattern_that_outlives_a_wall_does_not_die(answer):
    Path("block.rle").write_text("x = 6, y = 2, rule = LifeHistory\n2A2.AF$2A!")
    assert answer("identify block.rle --json")["kind"] == "settles"


def test_the_plane_can_be_asked_for(answer):
    assert answer("identify torus.rle --json")["kind"] == "dies"
    assert "Grid    3x3" in answer("identify torus.rle")
    assert answer("identify torus.rle --grid plane --json")["name"] == "Blinker"
    assert (
        lifeglow.identify(lifeglow.World(lifeglow.read_pattern("torus.rle"), grid="plane")).name == "Blinker"
    )


def test_marks_that_change_nothing_leave_codes_and_counts_as_in_life(answer):
    assert answer("identify marks.rle --json")["apgcode"] == "xp2_7"
    assert answer("census marks.rle --json") == answer("census blinker --json")
    assert lifeglow.census(lifeglow.read_pattern("marks.rle")).objects[0].name == "Blinker"


def test_a_census_respects_squares_that_kill(answer):
    left = {"generation": 2, "population": 0, "settled": True, "unlisted": 0, "objects": []}
    assert left.items() <= answer("census wall.rle --json").items()
    assert answer("census wall.rle --rule Life --json")["objects"][0]["name"] == "Blinker"
    assert lifeglow.census(lifeglow.read_pattern("wall.rle")).objects == ()


@pytest.mark.parametrize(("name", "lost"), [("super.rle", "marks"), ("two.rle", "second pattern")])
def test_a_source_is_not_replaced_by_less_than_it_holds(refusal, name, lost):
    assert lost in refusal(f"run {name} --out ./{name}")
    with pytest.raises(lifeglow.LifeglowError, match=lost):
        lifeglow.read_pattern(name).write(name)
    assert main(["run", name, "--out", "other.rle"]) == 0


@pytest.mark.parametrize("name", ["a.cells", "a.lif", "a.cells.gz"])
def test_states_that_a_format_cannot_hold_are_refused(answer, refusal, name):
    with pytest.raises(lifeglow.LifeglowError, match="states"):
        lifeglow.read_pattern("marks.rle").write(name)
    assert ".rle" in refusal(f"run marks.rle --out {name}")
    answer(f"run marks.rle --rule Life --out {name}")


@pytest.mark.parametrize("name", ["a.cells", "a.lif", "a.mc"])
def test_a_row_that_has_died_is_not_brought_back_by_its_file(refusal, name):
    assert ".rle" in refusal(f"run rows.rle --rule W0 --gens 2 --out {name}")


@pytest.mark.parametrize("out", ["far.rle", "far.lif", "-"])
def test_numbers_that_golly_would_misread_are_refused(answer, refusal, out):
    assert ".mc" in refusal(f"run gliders.rle --gens 2^34 --out {out}")
    far = answer("run gliders.rle --gens 2^34 --out far.mc --json")
    assert answer("run far.mc --json") == far


def test_a_history_that_does_not_fit_its_grid_is_refused(answer, refusal):
    assert "6 rows" in refusal("run rows.rle --grid 8x3")
    assert answer("run rows.rle --grid 8x6 --json")["bounds"][3] == 6


def test_redirected_output_is_utf_8_in_any_code_page():
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    Path("Глайдер.txt").write_text("Lifeglow result 1: damaged", "utf-8")
    command = [sys.executable, ROOT / "main.py"]
    puzzle = next(iter((command[1].parent / "assets").glob("**/challenges/*.toml")))
    for arguments in (["run", "Глайдер"], ["mark", puzzle, "Глайдер.txt"]):
        result = subprocess.run([*command, *arguments], env=environment, capture_output=True, check=False)
        assert "Глайдер".encode() in result.stdout + result.stderr


def test_an_identity_prints_and_compares_all_its_fields():
    found = lifeglow.identify(lifeglow.library_pattern("glider"))
    assert "heat=4.0" in repr(found)
    assert found != lifeglow.Identity(**vars(found) | {"heat": 1.0})


def test_comments_keep_their_layout_and_labels_their_squares(answer):
    notes = '#C A diagram:\n#C\n#C     ->\n#C [[ LABEL 1 0 4 "Middle" ]]\n'
    Path("row.rle").write_text(f"{notes}x = 3, y = 1\n3o!\n")
    assert notes in lifeglow.read_pattern("row.rle").to_rle()
    answer("run row.rle --gens 1 --out row.rle")
    assert f"#CXRLE Gen=1 Pos=1,-1\n{notes}" in Path("row.rle").read_text()
    world = lifeglow.World(lifeglow.read_pattern("row.rle"))
    world.step()
    assert "LABEL 1 0 4" in world.to_pattern().to_rle()
