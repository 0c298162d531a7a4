"""A stepper so short that it is plainly right. Every engine is held to it."""

from collections import Counter
from functools import cache

from game.base.grid import PLANE, Edge


def neighbours(cell, grid):
    x, y = cell
    around = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    if grid.edge is not Edge.WRAPS:
        return around
    left, top, width, height = grid.box
    return [((x - left) % width + left, (y - top) % height + top) for x, y in around]


def step(cells, rule, grid=PLANE):
    counts = Counter(neighbour for cell in cells for neighbour in neighbours(cell, grid))
    if box := grid.box:
        candidates = {(x, y) for x in range(box.x, box.right) for y in range(box.y, box.bottom)}
    else:
        assert 0 not in rule.birth, "B0 fills the endless plane, which a set cannot hold"
        candidates = cells | set(counts)
    return {cell for cell in candidates if counts[cell] in (rule.survival if cell in cells else rule.birth)}


def run(cells, rule, generations, grid=PLANE):
    for _ in range(generations):
        cells = step(cells, rule, grid)
    return cells


# The rest is for more states and wider ranges. A world is {(x, y): state}, and a transition is a function
# from a cell's own state and its neighbours' states to its next state.


def step_states(states, offsets, transition, grid=PLANE):
    if box := grid.box:
        candidates = [(x, y) for x in range(box.x, box.right) for y in range(box.y, box.bottom)]
    else:
        candidates = {(x - dx, y - dy) for x, y in states for dx, dy in [(0, 0), *offsets]}
    wrapped = cache(grid.wrapped)
    after = {
        (x, y): transition(
            states.get((x, y), 0), [states.get(wrapped((x + dx, y + dy)), 0) for dx, dy in offsets]
        )
        for x, y in candidates
    }
    return {cell: state for cell, state in after.items() if state}


def offsets_within(reach, outline="M"):
    is_inside = {
        "M": lambda x, y: True,
        "H": lambda x, y: abs(x - y) <= reach,
        "A": lambda x, y: x == y or x * y == 0,
        "3": lambda x, y: x == y > 0 or (x * y == 0 and x + y < 0),
        "+": lambda x, y: x * y == 0,
        "X": lambda x, y: x in (y, -y),
        "*": lambda x, y: x in (y, -y) or x * y == 0,
        "#": lambda x, y: 1 in (abs(x), abs(y)),
        "B": lambda x, y: (x + y) % 2 == 1,
        "D": lambda x, y: (x + y) % 2 == 0,
        "2": lambda x, y: x * x + y * y <= reach * reach,
        "N": lambda x, y: abs(x) + abs(y) <= reach,
        "C": lambda x, y: x * x + y * y <= reach * reach + reach,
    }[outline]
    span = range(-reach, reach + 1)
    return [(x, y) for y in span for x in span if (x or y) and is_inside(x, y)]


def fading_transition(birth, survival, count, counts_itself=False):
    """Return the transition of a Generations or Larger than Life rule."""

    def transition(own, near):
        if own == 0:
            return int(near.count(1) in birth)
        return 1 if own == 1 and near.count(1) + counts_itself in survival else (own + 1) % count

    return transition


def history_transition(birth, survival):
    def transition(own, near):
        alive = sum(state % 2 for state in near)
        if own % 2:
            return own if alive in survival and 6 not in near else 2 if own == 1 else 4
        return {0: 1, 2: 1, 4: 3, 6: 6}[own] if alive in birth else own

    return transition


def colours_transition(own, near):
    """Return a cell's next state under Immigration or QuadLife."""
    parents = [state for state in near if state]
    if own or len(parents) != 3:
        return own if len(parents) in (2, 3) else 0
    return max(parents, key=parents.count) if len(set(parents)) < 3 else 1 + 2 + 3 + 4 - sum(parents)
