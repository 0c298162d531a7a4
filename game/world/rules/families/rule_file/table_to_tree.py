"""Converts a table to a decision tree. A node is the set of transitions that the cells so far allow."""

from collections import defaultdict
from functools import lru_cache

import numpy as np

from .table import StateSet, Table, Transition
from .tree import DecisionTree, Level, merge_equal_nodes

# A remainder is what is left of a transition once some cells have been tested. It holds the transition's
# rank in the table, its result, whether its cells may come in any order, and the states that they must have.
_Remainder = tuple[int, int, bool, tuple[StateSet, ...]]
_Node = tuple[int, ...]  # These are the numbers of remainders, in the table's order.
MAX_WORK = 3_000_000  # This many steps take about a second and 100 MB.
_COST_OF_REMAINDER, _COST_OF_BRANCH = 6, 2


class _TooMuchWorkError(Exception):
    pass


def build_tree(table: Table) -> DecisionTree | None:
    """Return the table as a tree, or None if that would take too much time or memory."""
    try:
        levels = merge_equal_nodes(_TreeBuilder(table).levels())
        return DecisionTree(table.neighbourhood, ((0, 0), *table.ring), levels)
    except _TooMuchWorkError:
        return None


@lru_cache(maxsize=4096)
def _members(states: StateSet) -> list[int]:
    return [state for state in range(states.bit_length()) if states >> state & 1]


class _TreeBuilder:
    def __init__(self, table: Table) -> None:
        self._table, self._all_states = table, (1 << table.state_count) - 1
        self._work = 0

    def levels(self) -> list[Level]:
        table = self._table
        anything = {(self._all_states,) * len(table.ring)}
        stays = [Transition(1 << state, anything, False, state) for state in range(table.state_count)]
        remainders: list[_Remainder] = []
        self._spend(_COST_OF_REMAINDER * sum(len(each.rings) for each in table.transitions))
        rank, before = 0, None
        for own, rings, in_any_order, becomes in (*table.transitions, *stays):
            rank, before = rank + (becomes != before), becomes  # A run with one result shares a rank.
            remainders += [(rank, becomes, in_any_order, (own, *ring)) for ring in rings]
        nodes, levels = [tuple(range(len(remainders)))], []
        for depth in range(len(table.ring) + 1):
            moves, remainders = self._moves(remainders, is_middle=not depth)
            level, nodes = self._level(nodes, moves, remainders)
            levels.append(level)
        levels[-1] = np.array([remainders[node[0]][1] for node in nodes], np.int32)[levels[-1]]
        return levels

    def _moves(
        self, remainders: list[_Remainder], is_middle: bool
    ) -> tuple[list[list[tuple[StateSet, int]]], list[_Remainder]]:
        """Return, for each remainder, the states that the next cell may have and what then remains."""
        numbers: dict[_Remainder, int] = {}  # They arrive in the table's order.
        moves = []
        for rank, becomes, in_any_order, sets in remainders:
            testable = sets if in_any_order and not is_middle else sets[:1]
            indices = {states: n for n, states in enumerate(testable)}
            self._spend(_COST_OF_REMAINDER * len(indices))
            rests = {
                each: (rank, becomes, in_any_order, sets[:n] + sets[n + 1 :]) for each, n in indices.items()
            }
            moves.append([(states, numbers.setdefault(rest, len(numbers))) for states, rest in rests.items()])
        return moves, list(numbers)

    def _level(
        self, nodes: list[_Node], moves: list[list[tuple[StateSet, int]]], remainders: list[_Remainder]
    ) -> tuple[Level, list[_Node]]:
        count = self._table.state_count
        certain = {n for n, (*_, sets) in enumerate(remainders) if sets.count(self._all_states) == len(sets)}
        children: dict[_Node, int] = {}
        rows = []
        self._spend(len(nodes) * count // _COST_OF_BRANCH)
        for node in nodes:
            by_states: dict[StateSet, list[int]] = defaultdict(list)
            for remainder in node:
                for states, rest in moves[remainder]:
                    by_states[states].append(rest)
            row, work = [0] * count, len(node)
            for group in self._equivalent_states(list(by_states)):
                remaining = sorted(
                    {rest for states, rests in by_states.items() if states & group for rest in rests}
                )
                work += _COST_OF_BRANCH + (len(remaining) + len(by_states)) // 4
                end = min(certain.intersection(remaining))  # This always matches, so no later one can apply.
                # The earlier ones do not matter either, if they all give its result.
                is_decided = remainders[remaining[0]][0] == remainders[end][0]
                child = (end,) if is_decided else remaining[: remaining.index(end) + 1]
                number = children.setdefault(tuple(child), len(children))
                for state in _members(group):
                    row[state] = number
            self._spend(work)
            rows.append(row)
        return np.array(rows, np.int32), list(children)

    def _equivalent_states(self, sets: list[StateSet]) -> list[StateSet]:
        """Return all the states, in groups that none of these sets tells apart."""
        groups = [self._all_states]
        for states in sets:
            groups = [part for group in groups for part in (group & states, group & ~states) if part]
            if len(groups) == self._table.state_count:
                break
        self._spend(len(sets) * len(groups) // 4)
        return groups

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > MAX_WORK:
            raise _TooMuchWorkError
