import json

import pytest

import lifeglow
from game.cli import main
from tests import golly


def test_a_ship_gives_each_result_once_and_the_api_gives_the_same(answer):
    entries = answer("collide block --with glider --json")
    counts = [{row["apgcode"]: row["count"] for row in entry["objects"]} for entry in entries]
    assert counts[:2] == [{}, {"xs4_33": 1}] and {"xs6_696": 4} in counts
    assert all(counts.count(each) == 1 for each in counts) and not any(e["survives"] for e in entries)
    results = lifeglow.collide(lifeglow.library_pattern("block"), lifeglow.library_pattern("glider"))
    assert [lifeglow.parse_pattern(entry["start"]) for entry in entries] == [each.start for each in results]
    assert all(lifeglow.census(each.start).objects == each.objects for each in results)
    assert results.tried >= len(results) and results.scope and not results.gaps


@pytest.mark.parametrize("want", ["BEEHIVE", "xs6_696", "xs6_2552"])
def test_a_wanted_object_is_a_name_or_any_spelling_of_its_code(answer, want):
    [entry] = answer(f"collide block --with glider --want {want} --json")[:1]
    assert entry["objects"] == [{"apgcode": "xs6_696", "name": "Beehive", "count": 4}]


def test_a_start_keeps_the_rule_the_place_and_the_marks(tmp_path, capsys):
    source = tmp_path / "marked.rle"
    rows = ["15D"] * 7 + ["6D3C6D", "7DC7D"] + ["15D"] * 6
    source.write_text(f"#CXRLE Pos=100,-50 Gen=7\nx = 15, y = 15, rule = LifeHistory\n{'$'.join(rows)}!\n")
    assert main(["collide", str(source), "--with", "block", "--want", "block", "--json"]) == 0
    entry = next(entry for entry in json.loads(capsys.readouterr().out) if entry["survives"])
    start = lifeglow.parse_pattern(entry["start"])
    assert (start.rule, start.generation, start.bounds) == ("LifeHistory", 7, (100, -50, 15, 15))
    states = start.to_array().array
    assert (states == 3).sum() == 8 and (states == 4).sum() == 217
    end = golly.states_in(golly.run_text(entry["start"], 2000, "-a", "RuleLoader", "-s", golly.RULES))
    assert [row["apgcode"] for row in entry["objects"]] == ["xs4_33"]
    assert sum(state % 2 for state in end.values()) == 4 * entry["objects"][0]["count"]


def test_the_plain_report_says_what_was_covered_and_its_rows_can_be_rebuilt(answer):
    report = answer("collide glider --with block --grid 12x12:walls")
    assert "Every place, orientation and phase" in report
    rows = report.split("Results, cleanest first:\n")[1].splitlines()
    x, y, piece, _, *left = rows[1].split()
    world = lifeglow.World(lifeglow.library_pattern("glider"), grid="12x12:walls")
    world.paste(lifeglow.parse_pattern(piece), (int(x), int(y)))
    assert world.population == 9
    world.step(500)
    assert (left, world.population) == (["nothing"], 0)


def test_gaps_are_in_the_report_or_else_are_warnings(capsys):
    line = ["collide", "glider", "--with", "block"]
    assert main(line) == 0
    assert "Not covered: The pattern's ships fly on" in capsys.readouterr().out
    assert main([*line, "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out) and "ships fly on" in err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("block", "--with"),
        ("block --with r-pentomino", "a spaceship, a still life or an oscillator"),
        ("block --with soup", "a soup is random"),
        ("block --with nonesuch", "no file or library pattern"),
        ("- --with -", "Only one"),
        ("b! --with glider", "nothing to aim at"),
        ("block --with glider --want nonesuch", "neither"),
        ("block --with glider --want r-pentomino", "is not one"),
        ("block --with glider --want xs8_rr", "counted as 2 blocks"),
        ("block --with glider --rule WireWorld", "states"),
    ],
)
def test_a_refusal_names_its_cause(line, cause, capsys):
    assert main(["collide", *line.split()]) == 2
    out, err = capsys.readouterr()
    assert not out and cause in err


def test_the_api_refuses_arguments_of_the_wrong_type():
    block = lifeglow.library_pattern("block")
    for arguments, cause in ((None, block), "source"), ((block, 3), "piece"), ((block, block, 3), "wanted"):
        with pytest.raises(lifeglow.LifeglowError, match=cause):
            lifeglow.collide(*arguments)
