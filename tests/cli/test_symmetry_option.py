import json

import pytest

import lifeglow
from game.cli import main
from game.world.analysis.search.batch import SoupKind
from game.world.cells.soup import SYMMETRIES, parse_symmetry
from game.world.rules.life import LIFE

# What each name means, about the soup's centre.
TURNS = {
    "half": lambda x, y: (-x, -y),
    "quarter": lambda x, y: (-y, x),
    "across": lambda x, y: (-x, y),
    "over": lambda x, y: (x, -y),
    "falling": lambda x, y: (y, x),
    "rising": lambda x, y: (-y, -x),
}
KEPT = {
    "C1": set(),
    "C2_": {"half"},
    "C4_": {"half", "quarter"},
    "D2_+": {"over"},
    "D2_x": {"falling"},
    "D4_+": {"half", "across", "over"},
    "D4_x": {"half", "falling", "rising"},
    "D8_": set(TURNS),
}
NAMES = "C1 C2_1 C2_2 C2_4 C4_1 C4_4 D2_+1 D2_+2 D2_x D4_+1 D4_+2 D4_+4 D4_x1 D4_x4 D8_1 D8_4"


def report(capsys, *words):
    assert main([*words, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_names_are_catagolues():
    assert [each.name for each in SYMMETRIES] == NAMES.split()
    assert parse_symmetry(" d4_X1 ").name == "D4_x1"


@pytest.mark.parametrize("symmetry", SYMMETRIES, ids=lambda each: each.name)
def test_a_soup_has_its_symmetry_and_no_more(symmetry):
    cells, name = SoupKind(LIFE, symmetry).start(3).cells, symmetry.name
    box = cells.bounds
    doubled = {(2 * x - box.x - box.right + 1, 2 * y - box.y - box.bottom + 1) for x, y in cells.points()}
    kept = {word for word, turn in TURNS.items() if {turn(*each) for each in doubled} == doubled}
    assert kept == next(turns for start, turns in KEPT.items() if name.startswith(start))
    assert 0.35 < cells.population / box.area < 0.65
    squares_at_centre = (2 - box.width % 2) * (2 - box.height % 2)
    if name.startswith("D2_+"):
        assert str(2 - box.height % 2) == name[-1]
    elif name not in ("C1", "D2_x"):
        assert str(squares_at_centre) == name[-1]


def test_a_find_is_run_again_from_its_seed(capsys):
    found = report(capsys, "search", "--soups", "6", "--symmetry", "d8_1", "--jobs", "1")
    rarest = found["objects"][0]
    assert found["symmetry"] == "D8_1"
    again = ["census", "soup", "--density", "0.5", "--symmetry", "D8_1", "--seed", str(rarest["soup"])]
    assert rarest["apgcode"] in [row["apgcode"] for row in report(capsys, *again)["objects"]]
    by_api = lifeglow.search(6, symmetry="D8_1")
    assert [vars(find) for find in by_api.objects] == found["objects"]
    assert lifeglow.census(by_api.soup(rarest["soup"])).population == report(capsys, *again)["population"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("search --soups 1 --symmetry D3", "no symmetry called"),
        ("run glider --symmetry C1", "only with the source soup"),
        ("run soup --symmetry D8_4 --grid 20x20", "does not fit"),
        ("run soup --symmetry D8_4 --rule W110", "one row"),
        ("--play golf --symmetry D8_4", "does not go with --play"),
    ],
)
def test_a_mistake_is_named(line, cause, capsys):
    assert main(line.split()) != 0
    assert cause in capsys.readouterr().err
