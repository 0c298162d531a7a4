import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.base.errors import LifeglowError
from game.world.analysis.objects.names import entry_for_code
from game.world.patterns.apgcode import apgcode, parse_apgcode
from game.world.rules.families.totalistic import TotalisticRule
from game.world.rules.life import HIGHLIFE, LIFE
from tests.reference import run

PULSAR = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"


@pytest.mark.parametrize(
    ("code", "period"),
    [("xs4_33", 1), ("xs6_696", 1), ("xp2_7", 2), ("xq4_153", 4), ("xq4_6frc", 4), (PULSAR, 3)],
)
def test_a_published_code_comes_back_from_another_phase_and_orientation(code, period):
    turned = {(7 - y, x) for x, y in parse_apgcode(code.upper()).points()}
    assert apgcode([run(turned, LIFE, 1 + n) for n in range(period)], code[1] == "q") == code


@given(st.sets(st.tuples(st.integers(0, 120), st.integers(0, 30)), min_size=1, max_size=12))
def test_wide_gaps_survive_the_round_trip(points):
    code = apgcode([points], False)
    back = parse_apgcode(code)
    assert sorted(back.bounds[2:]) == sorted(max(axis) - min(axis) + 1 for axis in zip(*points, strict=True))
    assert apgcode([back.points()], False) == code


@pytest.mark.parametrize("code", ["", "xs4", "xs4_", "xs5_33", "xp2_7y", "xp0_7", "xq4_1!3", "yl4_33"])
def test_a_bad_code_is_refused(code):
    with pytest.raises(LifeglowError, match="is not an apgcode"):
        parse_apgcode(code)


def test_a_name_crosses_rules_only_where_the_object_runs_the_same():
    assert entry_for_code("xq4_153", HIGHLIFE).name == "Glider"
    assert entry_for_code("xq4_153", TotalisticRule.of([2], [])) is None
    assert entry_for_code(PULSAR, LIFE).name == "Pulsar"
    assert entry_for_code(PULSAR, HIGHLIFE) is None
