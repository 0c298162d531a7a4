import json
from pathlib import Path

import pytest

from game.cli import main
from game.world.rules.parse import parse_rule


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("dot.rle").write_text("x = 1, y = 1\no!")


@pytest.fixture
def report(capsys):
    def output(line, *more):
        assert main([*line.split(), *more, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return output


@pytest.mark.parametrize("rule", ["W90", "w90", "Rule 90", "RULE90"])
def test_rule_90_draws_its_triangle_on_the_plane(rule, report):
    answer = report("run dot.rle --gens 63 --rule", rule)
    assert (answer["rule"], answer["population"], answer["bounds"]) == ("W90", 64, [-63, 0, 127, 64])


@pytest.mark.parametrize("position", ["", "#CXRLE Pos=-1,-3\n", "#CXRLE Pos=500,500\n"])
def test_the_sources_bottom_row_is_the_newest(position, report):
    Path("tall.rle").write_text(f"{position}x = 3, y = 9\n3o8$obo!")
    answer = report("run tall.rle --rule W204 --grid 9x9 --gens 1")
    assert (answer["population"], answer["bounds"]) == (2, [-1, 3, 3, 2])


@pytest.mark.parametrize("grid", ["plane", "16x12", "16x12:walls"])
@pytest.mark.parametrize("rule", ["W30", "W0", "W128"])
def test_a_written_history_continues_the_same_world(rule, grid, report):
    start = f"run soup --seed 3 --density 0.6 --rule {rule} --grid {grid}"
    half = report(f"{start} --gens 4 --out half.rle")
    assert report("run half.rle") == half
    assert report("run half.rle --gens 5 --out a.rle") == report(f"{start} --gens 9 --out b.rle")
    assert Path("a.rle").read_text() == Path("b.rle").read_text()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("dot.rle --rule W1 --gens 1", "--grid"),
        ("dot.rle --rule W256", "W0 to W255"),
        ("dot.rle --rule W30 --gens 1000000", "limit is 250,000"),
        ("pulsar --rule W30 --grid 5x20", "does not fit"),
    ],
)
def test_refusals(line, cause, capsys):
    assert main(["run", *line.split()]) == 2
    out, err = capsys.readouterr()
    assert (out, cause in err) == ("", True)


def test_every_listed_rule_can_be_typed_by_name(report, capsys):
    rows = report("list rules")
    assert {"B3/S23", "B36/S23"} <= {row["rule"] for row in rows}
    for row in rows:
        assert {str(parse_rule(name.upper())) for name in (row["name"], *row["aliases"])} == {row["rule"]}
    assert main(["list", "rules"]) == 0
    assert len(capsys.readouterr().out.splitlines()) == len(rows)
