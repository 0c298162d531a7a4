import pytest

from game.base.counts import format_short, parse_count
from game.base.errors import LifeglowError


@pytest.mark.parametrize(
    ("count", "text"),
    [
        (0, "0"),
        (99_999, "99,999"),
        (999_999, "999k"),
        (1_432_547_841, "1.43B"),
        (12_345_678, "12.3M"),
        (2**60, "1.1e18"),
    ],
)
def test_brief(count, text):
    assert format_short(count) == text


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("1000000", 10**6),
        ("1,000,000", 10**6),
        (" 1 000 ", 1000),
        ("1e6", 10**6),
        ("2.5E3", 2500),
        ("2^30", 2**30),
        ("1e30", 10**30),
        ("0", 0),
    ],
)
def test_a_count_is_read_exactly(text, count):
    assert parse_count(text) == count


@pytest.mark.parametrize(
    "text", ["", "-1", "1.5", "1,5", "1.25e1", "ten", "9^999999999", "1e999999999", "9" * 5000, "٣"]
)
def test_what_is_no_count_is_refused(text):
    with pytest.raises(LifeglowError):
        parse_count(text)
