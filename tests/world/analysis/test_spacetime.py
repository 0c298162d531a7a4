import numpy as np

from game.world.analysis.spacetime import spacetime
from game.world.content.library import find_entry


def test_the_replicators_copies_make_a_sierpinski_triangle():
    rows = spacetime(find_entry("replicator").pattern.snapshot(), 12).rows
    middle = np.flatnonzero(rows[0]).mean()
    for k, row in enumerate(rows):
        lit = np.flatnonzero(row)
        copies = np.array([middle + 2 * j - k for j in range(k + 1) if j & k == j])  # odd binomials
        assert np.abs(lit[:, None] - copies).min(axis=1).max() <= 1.5
        assert np.abs(lit[:, None] - copies).min(axis=0).max() <= 1.5
