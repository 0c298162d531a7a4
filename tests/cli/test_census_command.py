import pytest

from game.cli import main


def test_a_census_in_words(answer):
    assert (
        answer("census xs8_rr") == "Settled at generation 0, with 8 live squares.\n      2  Block  xs4_33\n"
    )


def test_a_search_runs_the_soup_that_its_seed_names(answer):
    census = answer("census soup --density 0.5 --seed 3 --json")
    search = answer("search --soups 1 --seed 3 --json")
    assert (search["soups"], search["unsettled"], census["settled"]) == (1, 0, True)
    assert len(search["objects"]) == len(census["objects"]) > 0
    assert all({**row, "soup": 3} in search["objects"] for row in census["objects"])
    assert answer("search --soups 1 --seed 3").startswith("1 soup under B3/S23; 0 did not settle.")


@pytest.mark.parametrize("command", ["census glider", "search --soups 1"])
@pytest.mark.parametrize(("rule", "cause"), [("W30", "one-dimensional"), ("B0/S8", "(B0)")])
def test_a_rule_without_objects_is_refused(command, rule, cause, capsys):
    assert main([*command.split(), "--rule", rule]) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert cause in err


def test_identify_answers_for_the_grid_that_is_given(answer):
    found = answer("identify glider --grid 8x8:walls --json")
    assert (found["kind"], found["grid"]) == ("settles", "8x8:walls")


def test_a_census_gives_speeds_and_places(answer):
    assert answer("census glider").endswith("Glider  xq4_153  c/4 diagonal\n")
    box, motion = {"x": 0, "y": 0, "width": 3, "height": 3}, {"period": 4, "dx": 1, "dy": 1}
    assert answer("census bo$2bo$3o! --json")["places"] == [
        {"apgcode": "xq4_153", "name": "Glider", **box, **motion, "heading": "south-east"}
    ]


def test_a_search_lists_one_kind(answer):
    search = "search --soups 5 --seed 1"
    [ship] = answer(f"{search} --kind spaceship --json")["objects"]
    assert (ship["name"], ship["speed"]) == ("Glider", "c/4 diagonal")
    _, _, row, _ = answer(f"{search} --kind spaceship").splitlines()
    assert row.endswith("xq4_153  c/4 diagonal") and "100.000%" not in row
    assert {row["apgcode"][:2] for row in answer(f"{search} --kind still-life --json")["objects"]} == {"xs"}
