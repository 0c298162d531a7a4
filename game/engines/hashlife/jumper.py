"""Gosper's recursion: the future of a square's centre, from the remembered futures of its parts."""

import weakref
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import inf
from time import perf_counter

from ...cells.quadtree.nodes import (
    EMPTY,
    LEAF_LEVEL,
    LEAF_SIDE,
    STRIDE,
    Node,
    NodeTable,
    Quarters,
    corner_mask,
    side_by_side,
)
from ...rules.abilities import plane_circuit, refuse, why_not_on_plane
from ...rules.rule import Rule
from .leaves import leaf_stepper
from .memory import Dictionary, discard, emptying

Memo = dict[Quarters, Node]
Advance = Callable[[Quarters], Node]

# With a key and a share of a dictionary each.
_NODE_BYTES, _RESULT_BYTES = 260, 140
# A dictionary stops everything while it grows, for longer the larger it is. This is just short of a growth.
_LARGEST_MEMO = 1_390_000
_RESULTS_BETWEEN_AUDITS = 256
_NOTHING = (EMPTY, EMPTY, EMPTY, EMPTY)
_WHOLE_LEAF = corner_mask(LEAF_SIDE, LEAF_SIDE)
_TO_CENTRE = (STRIDE + 1) * LEAF_SIDE // 2


class OutOfTimeError(Exception):
    """The jump can be tried again, and will find all that it had worked out."""


class FullError(Exception):
    """The jump can go on only after a collection."""


@dataclass(slots=True)
class _Meter:
    """What the recursion must know of its jumper. Holding the jumper itself would make a cycle."""

    table: NodeTable
    budget: int
    deadline: float = inf
    results: int = 0
    next_audit: int = 0

    @property
    def nbytes(self) -> int:
        return self.table.size * _NODE_BYTES + self.results * _RESULT_BYTES

    def check(self, memo: Memo) -> None:
        if self.results >= self.next_audit:
            self.next_audit = self.results + _RESULTS_BETWEEN_AUDITS
            if self.nbytes > self.budget or len(memo) > _LARGEST_MEMO:
                raise FullError
        if perf_counter() > self.deadline:
            raise OutOfTimeError


class Jumper:
    """All that has been worked out under one rule. Its nodes need not be its own: others only cost time."""

    def __init__(self, rule: Rule, budget: int) -> None:
        refuse(why_not_on_plane(rule))
        self._rule, self.table = rule, NodeTable()
        self._meter = _Meter(self.table, budget)
        self._steppers: dict[tuple[int, int], tuple[Memo, Advance]] = {}
        weakref.finalize(self, _discard, self._steppers, self.table).atexit = False

    @property
    def nbytes(self) -> int:
        return self._meter.nbytes

    @property
    def budget(self) -> int:
        return self._meter.budget

    @budget.setter
    def budget(self, budget: int) -> None:
        self._meter.budget = budget

    def jump(self, root: Node, power: int, deadline: float) -> Node:
        """The root's centre after 2^power generations, which may be up to a quarter of its side."""
        self._meter.deadline = deadline
        memo, advance = self._stepper(root.level - 1, power)
        quarters = root.nw, root.ne, root.sw, root.se
        return memo.get(quarters) or advance(quarters)

    def collecting(self, root: Node) -> Iterator[None]:
        """Forget all but the root's own nodes, a little at a time."""
        self._meter.results = self._meter.next_audit = 0
        yield from emptying(_surrender(self._steppers, self.table))
        yield from self.table.adopting(root)

    def _stepper(self, level: int, power: int) -> tuple[Memo, Advance]:
        """For four squares of a level. Results are keyed by the four, so their parent is never made."""
        power = min(power, level - 1)
        if (level, power) not in self._steppers:
            memo = {_NOTHING: EMPTY}
            if level == LEAF_LEVEL:
                advance = _of_leaves(memo, self._meter, leaf_stepper(plane_circuit(self._rule), 1 << power))
            else:
                make = _in_two_halves if power == level - 1 else _in_one_go
                advance = make(memo, self._meter, level, *self._stepper(level - 1, power))
            self._steppers[level, power] = memo, advance
        return self._steppers[level, power]


def _surrender(steppers: dict[tuple[int, int], tuple[Memo, Advance]], table: NodeTable) -> list[Dictionary]:
    """Take away every dictionary, in an order in which they can be freed bit by bit."""
    memos: list[Dictionary] = [steppers[key][0] for key in sorted(steppers, reverse=True)]
    steppers.clear()
    return memos + table.surrender()


def _discard(steppers: dict[tuple[int, int], tuple[Memo, Advance]], table: NodeTable) -> None:
    discard(_surrender(steppers, table))


def _of_leaves(memo: Memo, meter: _Meter, step: Callable[[int, int, int, int], int]) -> Advance:
    leaf = meter.table.leaf

    def advance(four: Quarters) -> Node:
        a, b, c, d = four
        node = memo[four] = leaf(step(a.bits, b.bits, c.bits, d.bits))
        meter.results += 1
        return node

    return advance


def _in_two_halves(memo: Memo, meter: _Meter, level: int, below: Memo, work_out: Advance) -> Advance:
    """The longest jump that the level allows: nine overlapping squares go half way, then four the rest."""
    known, nodes, check = below.get, meter.table.branches(level), meter.check

    def advance(four: Quarters) -> Node:
        a, b, c, d = four
        nw = known(key := (a.nw, a.ne, a.sw, a.se)) or work_out(key)
        north = known(key := (a.ne, b.nw, a.se, b.sw)) or work_out(key)
        ne = known(key := (b.nw, b.ne, b.sw, b.se)) or work_out(key)
        west = known(key := (a.sw, a.se, c.nw, c.ne)) or work_out(key)
        middle = known(key := (a.se, b.sw, c.ne, d.nw)) or work_out(key)
        east = known(key := (b.sw, b.se, d.nw, d.ne)) or work_out(key)
        sw = known(key := (c.nw, c.ne, c.sw, c.se)) or work_out(key)
        south = known(key := (c.ne, d.nw, c.se, d.sw)) or work_out(key)
        se = known(key := (d.nw, d.ne, d.sw, d.se)) or work_out(key)
        a = known(key := (nw, north, west, middle)) or work_out(key)
        b = known(key := (north, ne, middle, east)) or work_out(key)
        c = known(key := (west, middle, sw, south)) or work_out(key)
        d = known(key := (middle, east, south, se)) or work_out(key)
        node = nodes.get(key := (a, b, c, d))
        if node is None:
            population = a.population + b.population + c.population + d.population
            node = nodes[key] = Node(level, population, 0, a, b, c, d)
        memo[four] = node
        meter.results += 1
        check(below)  # only now, so that every try gets something done
        return node

    return advance


def _in_one_go(memo: Memo, meter: _Meter, level: int, below: Memo, work_out: Advance) -> Advance:
    """A shorter jump: the nine squares are only trimmed, and the four go all the way."""
    known, join, leaf, check = below.get, meter.table.join, meter.table.leaf, meter.check

    def centre_of_leaves(a: Node, b: Node, c: Node, d: Node) -> Node:
        return leaf(side_by_side(a.bits, b.bits, c.bits, d.bits) >> _TO_CENTRE & _WHOLE_LEAF)

    def centre_of_branches(a: Node, b: Node, c: Node, d: Node) -> Node:
        return join(a.se, b.sw, c.ne, d.nw)

    centre = centre_of_leaves if level == LEAF_LEVEL + 1 else centre_of_branches

    def advance(four: Quarters) -> Node:
        a, b, c, d = four
        nw = centre(a.nw, a.ne, a.sw, a.se)
        north = centre(a.ne, b.nw, a.se, b.sw)
        ne = centre(b.nw, b.ne, b.sw, b.se)
        west = centre(a.sw, a.se, c.nw, c.ne)
        middle = centre(a.se, b.sw, c.ne, d.nw)
        east = centre(b.sw, b.se, d.nw, d.ne)
        sw = centre(c.nw, c.ne, c.sw, c.se)
        south = centre(c.ne, d.nw, c.se, d.sw)
        se = centre(d.nw, d.ne, d.sw, d.se)
        node = memo[four] = join(
            known(key := (nw, north, west, middle)) or work_out(key),
            known(key := (north, ne, middle, east)) or work_out(key),
            known(key := (west, middle, sw, south)) or work_out(key),
            known(key := (middle, east, south, se)) or work_out(key),
        )
        meter.results += 1
        check(below)
        return node

    return advance
