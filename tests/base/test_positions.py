import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.base.counts import format_power_of_two, format_signed
from game.base.errors import LifeglowError
from game.base.positions import format_position, parse_position


@pytest.mark.parametrize(
    "text",
    [
        "10,-20",
        "(10, -20)",
        "x=10 y=-20",
        " 10\t-20 ",
        "[10; −20]",
        "Y: -20, X: +10",
        "1e1 , -20",
        "x 10, y -20",
    ],
)
def test_a_position_is_read_as_people_write_it(text):
    assert parse_position(text) == (10, -20)


def test_commas_may_group_thousands_too():
    assert parse_position("10,200") == (10, 200)
    assert parse_position("1,000,2,000") == parse_position("1,000 2,000") == (1000, 2000)
    assert parse_position("100,200, 300") == (100200, 300)
    assert parse_position("2^70,-1e20") == (2**70, -(10**20))
    assert parse_position("0,0") == (0, 0)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "not a position") for text in ("", "10", "1,000", "1 2 3", "1.5, 2", "x=1 x=2", "--1, 2")),
        ("100,200,300", "more than one way"),
        ("x=a y=2", "not a whole number"),
        ("1" * 61 + ", 2", "too far out"),
    ],
)
def test_what_is_no_position_is_refused(text, cause):
    with pytest.raises(LifeglowError, match=cause):
        parse_position(text)


@given(st.tuples(*[st.integers(-(10**40), 10**40)] * 2))
def test_what_is_shown_can_be_typed_back(cell):
    assert parse_position(format_position(cell)) == cell


def test_long_numbers_keep_their_last_digits_and_powers_stay_exact():
    assert format_signed(-12345678901234567890, 9) == "−12…567890"
    assert [format_signed(number, plus="+") for number in (1200, 0)] == ["+1,200", "0"]
    assert [format_power_of_two(number) for number in (4096, 2**20, 10**6)] == ["4,096", "2^20", "1.00M"]
