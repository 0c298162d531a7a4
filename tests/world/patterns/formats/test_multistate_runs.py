import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.base.errors import LifeglowError
from game.world.cells.cell_set import CellSet
from game.world.patterns.formats.rle import read_rle, write_rle
from game.world.patterns.pattern import Pattern
from game.world.rules.parse import parse_rule
from tests import golly
from tests.strategies import seeds


@given(st.sampled_from([3, 4, 25, 26, 256]), seeds, st.integers(0, 60))
def test_every_state_is_written_in_gollys_letters_and_read_back(count, seed, side):
    random = np.random.default_rng(seed)
    states = (random.integers(0, count, (side, side), np.uint8) * (random.random((side, side)) < 0.5)).repeat(
        2, 1
    )
    cells = CellSet.from_states(states, -3, 5)
    text = write_rle(Pattern(cells, parse_rule(f"/2/{count}")))
    assert golly.states_in(text) == golly.state_shape(cells) and max(map(len, text.split("\n"))) <= 70
    assert read_rle(text).cells == read_rle(text.replace("p", "p\n")).cells == cells


@pytest.mark.parametrize(("body", "stray"), [("AB$\nC!", "C"), ("A\npA!", "pA"), ("A\np!", "p")])
def test_a_state_that_the_rule_lacks_is_refused_with_its_line(body, stray):
    with pytest.raises(LifeglowError, match=f'Line 3: "{stray}" is not one of this rule’s 3 states'):
        read_rle(f"x = 2, y = 2, rule = /2/3\n{body}")
