"""The figures and the usual names, as the command line and the API give them."""

import dataclasses
import json
import pickle

import pytest

import lifeglow
from game.world.content.library import display_name, find_entry, library

KEYS = ("heat", "volatility", "strict_volatility", "mod", "min_population", "max_population", "box")
RULES = ("min_rule", "max_rule")


def test_the_json_and_the_api_agree(answer):
    said, found = answer("identify beacon --json"), lifeglow.identify(lifeglow.library_pattern("beacon"))
    assert [said[key] for key in KEYS] == [2, 0.25, 0.25, 2, 6, 8, [4, 4]]
    assert json.loads(json.dumps(dataclasses.asdict(found))).items() <= said.items()
    assert pickle.loads(pickle.dumps(found)).box == (4, 4)
    assert answer(f"identify beacon --rule {said['max_rule']} --json")["apgcode"] == said["apgcode"]


def test_what_does_not_apply_is_null(answer):
    said = answer("identify diehard --json")
    assert [said[key] for key in (*KEYS, *RULES)] == [None] * 9
    assert said["emits"] == [] and "Heat" not in answer("identify diehard")


def test_the_text_has_them_too(answer):
    lines = {" ".join(line.split()) for line in answer("identify lwss").splitlines()}
    assert {"Name Spaceship (Lightweight spaceship)", "Heat 11", "Population 9 to 12", "Box 5 x 4"} <= lines
    assert answer("identify xs8_rr --json")["detail"] == "pseudo still life"


def test_on_a_grid_they_are_the_grids(answer):
    said = answer("identify glider --grid 8x8:klein --json")
    assert (said["kind"], said["heat"], said["volatility"], said["box"]) == ("oscillator", 4, 1, [8, 8])


def test_a_turned_object_has_the_same_code_and_another_box():
    wide, tall = (
        lifeglow.identify(lifeglow.parse_pattern(rle)) for rle in ("b2o$o2bo$b2o!", "bo$obo$obo$bo!")
    )
    assert (wide.box, tall.box) == ((4, 3), (3, 4))
    assert wide.apgcode == tall.apgcode and wide != tall


def test_a_pattern_has_its_library_name_and_its_usual_one(answer):
    said = answer("identify lwss --json")
    assert (said["name"], said["usual_name"]) == ("Spaceship", "Lightweight spaceship")
    assert answer("census lwss --json")["objects"][0]["name"] == "Spaceship"
    assert "Lightweight spaceship" in answer("census lwss")


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Glider", "Glider"),
        ("Glider gun", "Gosper glider gun"),
        ("Spacefiller", "Spacefiller (Max)"),
        (None, None),
    ],
)
def test_a_full_name_says_nothing_twice(name, shown):
    assert display_name(name) == shown


def test_no_pattern_is_known_by_its_kind_alone():
    kinds = {entry.kind for entry in library()} | {"glider gun", "cordership", "bouncer", "bumper"}
    for entry in library():
        assert (entry.usual_name or entry.name).lower() not in kinds
        assert not entry.usual_name or find_entry(entry.usual_name) is entry
