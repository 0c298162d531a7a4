import pickle

import pytest

import lifeglow

MARKED = "x = 5, y = 1, rule = LifeHistory\nDACEB!"


def test_marks_are_kept_until_a_two_state_rule_is_given():
    marked = lifeglow.parse_pattern(MARKED)
    assert (marked.rule, marked.population, marked.warnings) == ("LifeHistory", 5, ())
    assert marked.to_array().array.tolist() == [[4, 1, 3, 5, 2]]
    assert lifeglow.World(marked, rule="HighLife").population == 3


def test_an_array_of_states_runs_and_comes_back():
    world = lifeglow.World([[2, 1, 3, 3]], rule="WireWorld")
    world.step()
    for each in (
        world,
        pickle.loads(pickle.dumps(world)),
        lifeglow.parse_pattern(world.to_pattern().to_rle()),
    ):
        assert each.to_array().array.tolist() == [[3, 2, 1, 3]]
        assert (each.population, len(each.states)) == (4, 4)
    assert lifeglow.Pattern([[1]]).states == ("empty", "alive")


@pytest.mark.parametrize("value", [3, -1, 257, 0.5, float("nan"), "1"])
def test_an_array_holds_only_the_rules_states(value):
    with pytest.raises(lifeglow.LifeglowError, match="from 0 to 2"):
        lifeglow.Pattern([[value]], rule="/2/3")


def test_a_rule_with_too_few_states_is_refused():
    with pytest.raises(lifeglow.LifeglowError, match=r"state 3.*made for 345/2/4"):
        lifeglow.World(lifeglow.Pattern([[3]], rule="345/2/4"), rule="/2/3")
