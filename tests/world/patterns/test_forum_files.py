"""A small file of each kind that forums post. `expected.json` gives each result, and where it comes from."""

import json
from pathlib import Path

import pytest

from game.cli import main
from tests import golly

FORUM = Path(__file__).parent / "forum"
EXPECTED = json.loads((FORUM / "expected.json").read_text("utf-8"))
# These populations are from bgolly 5.
MORE_POPULATIONS = [
    ("b0s8.rle", 4, 5),
    ("wall-super.rle", 4, 5),
    ("viewer.rle", 4, 8),
    ("viewer-pos.rle", 4, 4),
    ("two-symmetries/p.rle", 1, 5),
    ("colours-only/p.rle", 2, 5),
]


def answer(capsys, *arguments):
    assert main([*map(str, arguments), "--json"]) == 0, capsys.readouterr().err
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("name", EXPECTED)
def test_each_file_gives_its_result(name, tmp_path, capsys):
    path, expected, written = FORUM / name, EXPECTED[name], tmp_path / "out.rle"
    if "refused_naming" in expected:
        assert main(["run", str(path)]) == 2
        assert expected["refused_naming"] in capsys.readouterr().err.replace(str(path), "")
        return
    result = answer(capsys, "run", path, "--gens", expected["gens"], "--out", written)
    assert result["population"] == expected["population"]
    if "rle" in expected:
        assert golly.states_in(written.read_text().partition("!\n")[0]) == golly.states_in(expected["rle"])
    if "identify" in expected:
        assert expected["identify"].items() <= answer(capsys, "identify", path).items()


@pytest.mark.parametrize(("name", "generations", "population"), MORE_POPULATIONS)
def test_the_other_files_have_gollys_population(name, generations, population, capsys):
    assert answer(capsys, "run", FORUM / name, "--gens", generations)["population"] == population


def test_no_file_is_left_out():
    tested = {*EXPECTED, *(Path(name).parts[0] for name, _, _ in MORE_POPULATIONS), "expected.json"}
    assert {path.name for path in FORUM.iterdir()} == tested
