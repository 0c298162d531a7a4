import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.base.grid import Edge, Grid
from game.world.analysis.next_step import explain, neighbours, next_cells
from game.world.engines.factory import make_world
from game.world.patterns.starts import current_generation_area, random_start
from game.world.rules.families.elementary import ElementaryRule
from game.world.rules.families.totalistic import TotalisticRule
from game.world.rules.life import LIFE
from tests import reference

counts = st.frozensets(st.integers(0, 8))
rules = st.builds(TotalisticRule, counts, counts) | st.builds(ElementaryRule, st.integers(0, 255))


@given(rules, st.sampled_from([Edge.WRAPS, Edge.WALLS]), st.integers(0, 99))
def test_the_marks_are_what_the_engine_then_does(rule, edge, seed):
    world = make_world(random_start(rule, Grid(7, 5, edge), 0.4, seed))
    box = current_generation_area(rule, world.grid)
    foreseen = next_cells(world, box)
    world.step()
    assert (foreseen == world.read(box)).all()


def test_neighbours_reach_round_the_wrap_but_not_through_a_wall():
    assert (-2, -2) in neighbours(make_world(random_start(LIFE, Grid(4, 4))), (1, 1))
    assert len(neighbours(make_world(random_start(LIFE, Grid(4, 4, Edge.WALLS))), (1, 1))) == 3


@pytest.mark.parametrize(
    ("alive", "count", "words"),
    [
        (True, 1, "too few"),
        (True, 2, "survives"),
        (True, 4, "too many"),
        (False, 3, "born"),
        (False, 2, "stays empty"),
    ],
)
def test_the_reason_in_words(alive, count, words):
    around = np.insert(np.arange(8) < count, 4, alive).astype(np.uint8).reshape(3, 3)
    assert words in LIFE.reason(around)


@given(st.sampled_from([Edge.WRAPS, Edge.WALLS]), st.integers(0, 99), st.integers(-2, 2), st.integers(-2, 2))
def test_the_explanation_counts_the_neighbours_and_not_the_square(edge, seed, x, y):
    world = make_world(random_start(LIFE, Grid(5, 5, edge), 0.5, seed))
    count = len(world.cells().points() & set(reference.neighbours((x, y), world.grid)))
    assert explain(world, (x, y)).startswith(f"It has {count} live neighbour")
