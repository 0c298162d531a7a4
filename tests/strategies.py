"""Values for property tests."""

from hypothesis import strategies as st

from game.base.geometry import Box
from game.world.rules.families.totalistic import TotalisticRule

_counts = st.integers(0, 511).map(lambda mask: [n for n in range(9) if mask >> n & 1])
rules = st.builds(TotalisticRule.of, _counts, _counts)
offsets = st.integers(-20, 20)
points = st.tuples(offsets, offsets)
point_sets = st.sets(points, max_size=60)
boxes = st.builds(Box, offsets, offsets, st.integers(1, 30), st.integers(1, 30))
seeds = st.integers(0, 2**32)


def cells_in_box(box):
    return {(x, y) for x in range(box.x, box.right) for y in range(box.y, box.bottom)}


def live_cells_in(bitmap, box):
    return {(box.x + int(x), box.y + int(y)) for y, x in zip(*bitmap.nonzero(), strict=True)}
