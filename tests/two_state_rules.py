"""Random two-state rules of range 1, and a stepper that reads their truth tables in the plainest way."""

from random import Random

from hypothesis import strategies as st

from game.base.grid import PLANE, Edge
from game.world.rules.families.isotropic import IsotropicRule, arrangements
from game.world.rules.families.map_rule import MapRule
from game.world.rules.families.totalistic import TotalisticRule
from game.world.rules.neighbourhood import HEXAGONAL, MOORE, VON_NEUMANN

FAMILIES = ("isotropic", "map", "hexagonal", "hexagonal letters", "von Neumann")
AROUND = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]


def random_rule(family, seed, b0=False):
    rng = Random(seed)
    share = rng.choice([0.15, 0.3, 0.5])
    if family == "map":
        return MapRule(bytes([b0, *(rng.random() < share for _ in range(511))]))
    if near := {"isotropic": MOORE, "hexagonal letters": HEXAGONAL}.get(family):
        names = sorted(arrangements(near))
        birth, survival = ({name for name in names if rng.random() < share} for _ in "bs")
        return IsotropicRule.of(birth | {"0"} if b0 else birth - {"0"}, survival, near)
    near = HEXAGONAL if family == "hexagonal" else VON_NEUMANN
    birth, survival = ({n for n in range(len(near.offsets) + 1) if rng.random() < 0.4} for _ in "bs")
    return TotalisticRule.of(birth | {0} if b0 else birth - {0}, survival, near)


def few_rules(family, b0=False):
    """Return a strategy of only two rules, since each takes a while to become a circuit."""
    return st.integers(0, 1).map(lambda seed: random_rule(family, seed, b0))


def run(cells, rule, generations, grid=PLANE):
    wrap = grid.wrapped if grid.edge is Edge.WRAPS else lambda cell: cell
    table = rule.truth_table
    for _ in range(generations):
        if box := grid.box:
            candidates = {(x, y) for x in range(box.x, box.right) for y in range(box.y, box.bottom)}
        else:
            candidates = {(x + dx, y + dy) for x, y in cells for dx, dy in AROUND}
        cells = {
            (x, y)
            for x, y in candidates
            if table[sum(256 >> n for n, (dx, dy) in enumerate(AROUND) if wrap((x + dx, y + dy)) in cells)]
        }
    return cells
