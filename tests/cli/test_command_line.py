import io
import json
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from game.base.grid import Edge, Grid
from game.base.version import __version__
from game.cli import main
from game.world.engines.bounded.world import BoundedWorld
from game.world.rules.life import HIGHLIFE
from tests import ROOT

MAIN = ROOT / "main.py"
GLIDER = "#N Mine\nx = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("g.rle").write_text(GLIDER)
    Path("bad.rle").write_text("x = 1, y = 1\nk!")


def test_a_glider_goes_once_round_its_files_torus(answer):
    assert answer("run g.rle --gens 32 --json") == {
        "rule": "B3/S23",
        "grid": "8x8",
        "generation": 32,
        "population": 5,
        "bounds": [-1, -1, 3, 3],
        "background": "empty",
    }


def test_options_replace_the_files_rule_and_grid(answer):
    report = answer("run g.rle --gens 1 --rule B/S --grid 9x9:walls --json")
    assert (report["rule"], report["grid"], report["bounds"]) == ("B/S", "9x9:walls", None)


def test_a_run_goes_on_from_the_file_that_it_wrote(answer):
    assert "Generation  3" in answer("run g.rle --gens 3 --out g.rle")
    expected = "#CXRLE Pos=0,0 Gen=4\n#N Mine\nx = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!\n"
    assert answer("run g.rle --gens 1 --out -") == expected


def test_standard_input_converts_without_a_grid(answer, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"ooo!")))
    assert answer("run - --out -") == "#CXRLE Pos=0,0 Gen=0\nx = 3, y = 1, rule = B3/S23\n3o!\n"


def test_soup(answer):
    assert answer("run soup --grid 9x7 --density 1 --json")["population"] == 63
    first, again, other = (answer(f"run soup --grid 20x20 --seed {seed} --out -") for seed in (1, 1, 2))
    assert first == again != other


def test_library_patterns_are_listed_and_run_by_name(answer):
    assert {"name": "Glider", "rule": "B3/S23"}.items() <= next(
        row for row in answer("list patterns --json") if row["name"] == "Glider"
    ).items()
    assert "Pulsar" in answer("list patterns")
    assert answer("run GLIDER --grid 16x16 --gens 9 --json")["population"] == 5


def test_version(answer):
    assert answer("--version") == f"lifeglow {__version__}\n"


def test_a_warning_goes_to_standard_error(capsys):
    Path("f.rle").write_text("x = 2, y = 1, rule = R1,C0,M0,S2..3,B3..3,NMSuper\nAB!")
    assert main(["run", "f.rle", "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["population"] == 1
    assert "keeps no marks" in err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run", "SOURCE"),
        ("run nothing.rle", "nothing.rle"),
        ("run .", "folder"),
        ("run bad.rle --out g.rle", "bad.rle: Line 2"),
        ("run g.rle --gens -1", "--gens"),
        ("run g.rle --gens many", "many"),
        ("run g.rle --rule B9/S", "B9/S"),
        ("run g.rle --grid 2x2", "2x2"),
        ("run g.rle --rule B0/SLiteral --grid plane --gens 1", "bounded"),
        ("run g.rle --gens 999999999999 --out a.doc", "a.doc"),
        ("run g.rle --gens 999999999999 --out no/a.rle", "folder"),
        ("run g.rle --out - --json", "standard output"),
        ("run g.rle --seed 1", "soup"),
        ("run soup --density 25", "0 to 1"),
        ("run soup --density nan", "0 to 1"),
        ("list planets", "planets"),
        ("--speed 61", "1 to 60"),
        ("--window 640x480", "800x600"),
        ("--colour", "--colour"),
    ],
)
def test_bad_input_gets_one_message_and_harms_nothing(line, cause, capsys):
    assert main(line.split()) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), Path("g.rle").read_text()) == ("", 1, GLIDER)
    assert cause in err


def test_the_window_gets_the_pattern_as_read_and_the_options_apart(monkeypatch):
    opened = []
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setitem(sys.modules, "game.app", SimpleNamespace(play=opened.append))
    for line in ("g.rle --rule highlife --grid 20x10:walls --speed 5 --window 800x600", "soup", ""):
        assert main(line.split()) == 0
    file, soup, bare = opened
    assert (file.pattern.grid, file.path, file.rule) == (Grid(8, 8), Path("g.rle"), HIGHLIFE)
    assert (file.grid, file.speed, file.window) == (Grid(20, 10, Edge.WALLS), 5, (800, 600))
    assert soup.pattern.grid == Grid(64, 36)
    assert bare.pattern is None


def test_a_run_on_a_terminal_gives_the_same_result(answer, monkeypatch):
    expected = answer("run g.rle --gens 7 --json")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr("game.cli.run._SECONDS_BETWEEN_UPDATES", 0)
    assert answer("run g.rle --gens 7 --json") == expected


def test_ctrl_c_ends_quietly(capsys, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(BoundedWorld, "step", interrupt)
    assert main(["run", "g.rle", "--gens", "5", "--out", "g.rle"]) == 130
    assert (*capsys.readouterr(), Path("g.rle").read_text()) == ("", "", GLIDER)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX pipes")
def test_a_closed_pipe_ends_quietly():
    command = [sys.executable, MAIN, "run", "soup", "--grid", "1000x1000", "--out", "-"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.read(6) == b"#CXRLE"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_each_lesson_is_listed_with_a_name_and_its_opening_rule(answer):
    rows = answer("list lessons --json")
    assert all(row["name"] == row["title"] for row in rows)
    assert rows[0]["rule"] == "B3/S23"
    assert "B36/S23" in {row["rule"] for row in rows}


def test_an_author_is_kept_through_macrocell(answer):
    Path("mine.rle").write_text("#O Somebody\n" + GLIDER)
    answer("run mine.rle --out mine.mc")
    assert "#O Somebody\n" in Path("mine.mc").read_text()
    assert "#O Somebody\n" in answer("run mine.mc --out -")
