import json

import pytest

from game.cli import main


def report(capsys, *arguments):
    assert main(["run", *map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("gens", ["1000000", "1,000,000", "1e6", "10^6"])
def test_a_source_with_no_grid_runs_on_the_plane(gens, capsys):
    result = report(capsys, "acorn", "--gens", gens)
    assert (result["grid"], result["generation"], result["population"]) == ("plane", 10**6, 633)


def test_a_world_too_large_for_rle_is_sent_to_macrocell(tmp_path, capsys):
    assert main(["run", "breeder", "--gens", "2^20", "--out", str(tmp_path / "a.rle")]) == 2
    assert ".mc" in capsys.readouterr().err and not list(tmp_path.iterdir())
    report(capsys, "breeder", "--gens", "2^19", "--out", tmp_path / "a.mc")
    assert report(capsys, tmp_path / "a.mc", "--gens", "2^19")["population"] == 1_432_547_841


def test_births_from_nothing_need_a_grid(capsys):
    assert main(["run", "glider", "--rule", "B03/S23Literal", "--gens", "1"]) == 2
    assert "bounded grid" in capsys.readouterr().err
