import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.base.grid import Grid
from game.render.pixels.previews import Preview
from game.world.patterns.starts import random_start, single_cell_start
from game.world.rules.families.elementary import ElementaryRule
from game.world.rules.families.totalistic import TotalisticRule
from game.world.rules.literal import literal

GRID = Grid(32, 24)
counts = st.frozensets(st.integers(0, 8))


def changes(film, steps):
    """For each step, the share of the picture that turned on or off, and the change in brightness."""
    lit = [film.shades() > 0]
    for _ in range(steps):
        film.advance()
        lit.append(film.shades() > 0)
    return np.mean(np.diff(lit, axis=0), axis=(1, 2)), np.abs(np.diff(np.mean(lit, axis=(1, 2))))


@given(counts, counts, st.sampled_from([0, 0.02, 0.25, 0.9]))
def test_no_b0_rule_flashes_the_board(birth, survival, density):
    rule = TotalisticRule(birth | {0}, survival)
    flipped, brightened = changes(Preview(random_start(literal(rule), GRID, density, 1)), 12)
    assert (flipped + brightened).max() <= 1.25
    assert density > 0 or flipped.max() == 0
    assert changes(Preview(random_start(rule, GRID, 0, 1)), 3)[0].max() == 0


@pytest.mark.parametrize("number", [1, 7, 51, 127])
def test_the_stripes_of_an_odd_rule_do_not_flicker(number):
    flipped, _ = changes(Preview(single_cell_start(ElementaryRule(number), GRID)), 40)
    assert flipped.max() < 0.1
