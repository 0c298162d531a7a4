import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.world.cells.quadtree import node_table
from game.world.cells.quadtree.node_table import NodeTable, distinct_rows
from tests.strategies import seeds

KINDS = [(np.int32, 2), (np.int32, 4), (np.uint16, 16), (np.uint8, 16), (np.int32, 16)]


def some_rows(random, kind, count):
    dtype, width = kind
    pool = random.integers(0, 3, (count // 2 + 1, width)).astype(dtype) * dtype(127)
    pool[0] = 0
    return pool[random.integers(0, len(pool), count)]


@pytest.mark.parametrize("hashes_alike", [False, True])
@settings(max_examples=25, deadline=None)
@given(seed=seeds, kind=st.sampled_from(KINDS), counts=st.lists(st.integers(0, 300), min_size=1, max_size=4))
def test_numbers_are_those_of_a_dictionary_through_every_growth(hashes_alike, seed, kind, counts):
    random = np.random.default_rng(seed)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(node_table, "_ROWS_PER_PAUSE", 16)
        if hashes_alike:  # Every probe starts just before the table's ends meet.
            patch.setattr(node_table, "_MULTIPLIERS", np.full(16, -1))
        table, known = NodeTable(some_rows(random, kind, 0), 0), {}
        for count in counts:
            rows, old = some_rows(random, kind, count), table
            table = NodeTable(rows, 1 << (old.count + count).bit_length())
            list(table.initialise(old))
            numbers = table.intern(rows)
            assert (table.rows[numbers] == rows).all() and ((numbers == 0) == ~rows.any(axis=1)).all()
            for row, number in zip(rows, numbers, strict=True):
                assert known.setdefault(row.tobytes(), number) == number
            assert table.count == len({0, *known.values()})


@given(seeds, st.sampled_from(KINDS), st.integers(0, 100))
def test_distinct_rows_start_with_zeros(seed, kind, count):
    rows = some_rows(np.random.default_rng(seed), kind, count)
    kept, numbers = distinct_rows(rows)
    assert (kept[numbers] == rows).all() and not kept[0].any()
    assert len(kept) == len(np.unique(kept, axis=0)) == len({0, *numbers.tolist()})
