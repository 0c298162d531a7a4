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
