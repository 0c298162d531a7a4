"""From a table to a tree. A node is what remains of the transitions that the squares so far still allow."""

from collections import defaultdict
from functools import lru_cache

import numpy as np

from .table import StateSet, Table, Transition
from .tree import DecisionTree, Level, merged

# Its place in the table, its result, whether its squares may come in any order, and what they must be.
_Remainder = tuple[int, int, bool, tuple[StateSet, ...]]
_Node = tuple[int, ...]  # remainders by number, the first in the table first
MAX_WORK = 3_000_000  # steps, which bound both time and memory: about a second, and 100 MB
_COST_OF_REMAINDER, _COST_OF_BRANCH = 6, 2


class _TooIntricate(Exception):
    pass


def tree_of(table: Table) -> DecisionTree | None:
    """None if it tells apart too many cases."""
    try:
        return DecisionTree(table.neighbourhood, ((0, 0), *table.ring), merged(_Grower(table).levels()))
    except _TooIntricate:
        return None


@lru_cache(maxsize=4096)
def _members(states: StateSet) -> list[int]:
    return [state for state in range(states.bit_length()) if states >> state & 1]


class _Grower:
    def __init__(self, table: Table) -> None:
        self._table, self._any = table, (1 << table.state_count) - 1
        self._work = 0

    def levels(self) -> list[Level]:
        table = self._table
        anything = {(self._any,) * len(table.ring)}
        stays = [Transition(1 << state, anything, False, state) for state in range(table.state_count)]
        remainders: list[_Remainder] = []
        self._spend(_COST_OF_REMAINDER * sum(len(each.rings) for each in table.transitions))
        rank, before = 0, None
        for own, rings, in_any_order, becomes in (*table.transitions, *stays):
            rank, before = rank + (becomes != before), becomes  # neighbours with one result need no order
            remainders += [(rank, becomes, in_any_order, (own, *ring)) for ring in rings]
        nodes, levels = [tuple(range(len(remainders)))], []
        for depth in range(len(table.ring) + 1):
            moves, remainders = self._moves(remainders, is_own=not depth)
            level, nodes = self._level(nodes, moves, remainders)
            levels.append(level)
        levels[-1] = np.array([remainders[node[0]][1] for node in nodes], np.int32)[levels[-1]]
        return levels

    def _moves(
        self, remainders: list[_Remainder], is_own: bool
    ) -> tuple[list[list[tuple[StateSet, int]]], list[_Remainder]]:
        """For each remainder, the states that the next square may have, and what then remains."""
        numbers: dict[_Remainder, int] = {}  # they arrive in the table's order
        moves = []
        for rank, becomes, in_any_order, sets in remainders:
            places = {states: n for n, states in enumerate(sets if in_any_order and not is_own else sets[:1])}
            self._spend(_COST_OF_REMAINDER * len(places))
            rests = [(rank, becomes, in_any_order, sets[:n] + sets[n + 1 :]) for n in places.values()]
            moves.append(
                [
                    (states, numbers.setdefault(rest, len(numbers)))
                    for states, rest in zip(places, rests, strict=True)
                ]
            )
        return moves, list(numbers)

    def _level(
        self, nodes: list[_Node], moves: list[list[tuple[StateSet, int]]], remainders: list[_Remainder]
    ) -> tuple[Level, list[_Node]]:
        count = self._table.state_count
        certain = {n for n, (*_, sets) in enumerate(remainders) if sets.count(self._any) == len(sets)}
        children: dict[_Node, int] = {}
        rows = []
        self._spend(len(nodes) * count // _COST_OF_BRANCH)
        for node in nodes:
            by_states: dict[StateSet, list[int]] = defaultdict(list)
            for remainder in node:
                for states, rest in moves[remainder]:
                    by_states[states].append(rest)
            row, work = [0] * count, len(node)
            for alike in self._alike(list(by_states)):
                left = sorted(
                    {rest for states, rests in by_states.items() if states & alike for rest in rests}
                )
                work += _COST_OF_BRANCH + (len(left) + len(by_states)) // 4
                end = min(certain.intersection(left))  # nothing after it can have a say
                # If nothing before it gives another result, they have no say either.
                child = (
                    (end,) if remainders[left[0]][0] == remainders[end][0] else left[: left.index(end) + 1]
                )
                number = children.setdefault(tuple(child), len(children))
                for state in _members(alike):
                    row[state] = number
            self._spend(work)
            rows.append(row)
        return np.array(rows, np.int32), list(children)

    def _alike(self, sets: list[StateSet]) -> list[StateSet]:
        """All the states, in groups that none of these sets tells apart."""
        groups = [self._any]
        for states in sets:
            groups = [part for group in groups for part in (group & states, group & ~states) if part]
            if len(groups) == self._table.state_count:
                break
        self._spend(len(sets) * len(groups) // 4)
        return groups

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > MAX_WORK:
            raise _TooIntricate
