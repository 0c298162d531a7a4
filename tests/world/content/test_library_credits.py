"""Credits that are easily cut short, because the Life Lexicon names more than one finder."""

import pytest

from game.world.content.library import find_entry


@pytest.mark.parametrize(
    ("name", "finders", "year"),
    [
        # Goucher completed Rokicki's partial ship.
        ("Sir Robin", ("Adam P. Goucher", "Tomas Rokicki"), 2018),
        ("Achim's p144", ("Achim Flammenkamp", "David Bell"), 1994),  # The form with blocks is Bell's.
    ],
)
def test_a_shared_find_credits_both_finders(name, finders, year):
    assert find_entry(name).credit == f"{' and '.join(finders)}, {year}"
