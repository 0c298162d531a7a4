"""Gosper's HashLife on whole arrays: the future of a node's centre is built from those of its parts.

Each level of the quadtree has a hash table of every node met so far, and arrays of their futures. Up to 1,024
nodes are computed together, so numpy does the hashing and the probing. A batch costs about 20 µs however
small it is, and each needs the last one's answer. So if little is new at any moment, `depth_first.py` takes
over the lowest levels.

Loading, jumping and rehashing are generators (see `base/work.py`). They pause at a deadline, and can be
dropped at any pause.
"""

from collections.abc import Iterator, Sequence
from math import inf
from time import perf_counter
from typing import NamedTuple

import numpy as np

from ....base.errors import OutOfRoomError
from ....base.work import Work
from ...cells.cell_set import CellSet
from ...cells.quadtree.node_table import Indices, NodeNumbers, Rows, distinct
from ...cells.quadtree.nodes import LEAF_LEVEL, MAX_LEVEL, SUBNODE_INDICES, pruned
from ...cells.quadtree.tree import Tree, build_tree
from ...rules.rule import Rule
from .depth_first import DepthFirst, PauseError
from .leaves import BitLeaves, ByteLeaves
from .level_split import LevelSplit
from .levels import Levels

_CHUNK_NODES = 1024  # This many nodes are computed together.
_MAX_UNSIFTED = 3  # So few nodes are not worth sifting for duplicates.
_MAX_SIFTED_BY_SET = 100  # For more nodes, numpy is quicker than a set.
_MAX_QUARTERS_LOOKED_UP = 16  # So few nodes' quarters are quicker to look up again than to splice in.
_NUMBER, _INDEX, _ZERO = np.dtype(np.int32), np.dtype(np.intp), np.array(0, np.int32)
_UNKNOWN = np.int32(-1).tobytes()  # Bytes are quicker to search than a small array.
_SECONDS_PER_WORK = 1e-6  # A unit of work is one node of a small batch, or two of a large one.
_BATCH_WORK = 20  # This is a batch's fixed cost.
_WORK_BETWEEN_REVIEWS = 4000
_MAX_DEPTH_FIRST_NODES = 256  # More nodes at once always make a batch.
_MIN_DEPTH_FIRST_BUDGET = 16_000_000  # Its memory is checked only at pauses, so it needs some to spare.
_ENTRY_WORK, _ENTRY_BYTES = 2, 160  # These are the costs of one entry in its dictionaries.
_MAX_ENTRIES = 1_000_000  # More would be slow to look up, and would hold up a frame when freed.


def _for_a_chunk(fours: NodeNumbers, stride: int) -> NodeNumbers:
    """Repeat indices into one node for each node of a chunk. The nodes lie `stride` entries apart."""
    return (stride * np.arange(_CHUNK_NODES)[:, None, None] + fours).reshape(-1, 4)


# Nine overlapping nodes of half the side cover a node. This map numbers them, with its own quarters first.
_NINE = np.array([[0, 4, 1], [5, 6, 7], [2, 8, 3]])
_NINE_IN_ORDER = SUBNODE_INDICES.reshape(9, 4)[np.argsort(_NINE.ravel())]
_ALL_NINE, _FIVE_BETWEEN_QUARTERS = _for_a_chunk(_NINE_IN_ORDER, 16), _for_a_chunk(_NINE_IN_ORDER[4:], 16)
_FOURS_OF_NINE = _for_a_chunk(
    np.array([_NINE[y : y + 2, x : x + 2].ravel() for y in (0, 1) for x in (0, 1)]), 9
)
_MIDDLE = SUBNODE_INDICES[1, 1]


class Root(NamedTuple):
    """The top node of a world in the tables. (x, y) is the cell just south-east of its centre."""

    level: int
    number: int
    x: int
    y: int


class HashLife:
    """The nodes and futures computed under one rule. Only one piece of work may be under way at a time."""

    def __init__(self, rule: Rule, budget: int) -> None:
        self._leaves = BitLeaves(rule) if rule.truth_table else ByteLeaves(rule)
        self._rule, self._budget, self.deadline = rule, budget, inf
        self._work = 0
        self._base_level = self._leaves.level + 1
        self._discarded: list[object] = []
        self._max_entries = min(_MAX_ENTRIES, budget // 4 // _ENTRY_BYTES)
        self._start_afresh()

    @property
    def nbytes(self) -> int:
        return self._levels.memory.used

    @property
    def nominal_seconds(self) -> float:
        """The time that the work so far takes on a typical computer. It is counted, so it has no noise."""
        return (self._work + self._leaves.work) * _SECONDS_PER_WORK

    def clear(self) -> None:
        """Empty the tables, which invalidates every root. The next `load` frees the memory in steps."""
        self._discarded += [*self._levels.values(), *self._depth_first.forget()]
        self._start_afresh()

    def load(self, cells: CellSet) -> Work[Root]:
        """Add the cells' nodes to the tables, and return their root."""
        yield from self._free_discarded()
        tree = cells.store if isinstance(cells.store, Tree) else (yield from build_tree(cells.store))
        numbers = None
        for level, table in enumerate(self._leaves.tables(cells, tree), self._leaves.level):
            parts = []
            for start in range(0, len(table), 8 * _CHUNK_NODES):
                rows = table[start : start + 8 * _CHUNK_NODES]
                nodes = yield from self._levels.reserve(level, len(rows))
                parts.append(nodes.intern(np.ascontiguousarray(rows) if numbers is None else numbers[rows]))
                self._work += _BATCH_WORK + len(rows) // 2
                yield
            numbers = np.concatenate(parts, dtype=np.int32)
        assert numbers is not None
        level, number, half = tree.nodes.level, int(numbers[-1]), 1 << tree.nodes.level - 1
        if level == LEAF_LEVEL:  # A leaf of bits has no quarters to put round a centre.
            level, half = level + 1, 2 * half
            (number,) = yield from self._join(level, (number, 0, 0, 0))
        return Root(level, number, tree.x + half, tree.y + half)

    def cells(self, root: Root) -> CellSet:
        tables = [self._levels[level].nodes.rows for level in range(self._leaves.level, root.level + 1)]
        half = 1 << root.level - 1
        used = pruned(tables, root.number, self._levels.memory.scratch)
        return self._leaves.cells(used, root.x - half, root.y - half)

    def jump(self, root: Root, power: int) -> Work[Root]:
        """Return the cells 2^power generations later, under the smallest root with the same centre."""
        level, number = root.level, root.number
        # The cells must lie in the middle quarter of the side, and can move an eighth of it.
        if (wanted := max(level + 2, power + 3)) > MAX_LEVEL:
            raise OutOfRoomError(f"The world would need a space more than 2^{MAX_LEVEL} squares wide.")
        while level < wanted:
            nw, ne, sw, se = self._levels[level].nodes.rows[number].tolist()
            padded = (0, 0, 0, nw), (0, 0, ne, 0), (0, sw, 0, 0), (se, 0, 0, 0)
            quarters = yield from self._join(level, *padded)
            level += 1
            (number,) = yield from self._join(level, quarters)
        number = int((yield from self._futures(level, power, np.array([number])))[0])
        level -= 1
        while level > LEAF_LEVEL + 1:
            sixteen = self._levels[level - 1].nodes.rows[self._levels[level].nodes.rows[number]].ravel()
            if np.count_nonzero(sixteen) > np.count_nonzero(middle := sixteen[_MIDDLE]):
                break
            level -= 1
            (number,) = yield from self._join(level, middle.tolist())
        return Root(level, number, root.x, root.y)

    def _start_afresh(self) -> None:
        self._levels = Levels(self._leaves.level, self._leaves.empty_table, self._budget)
        self._depth_first, self._split = DepthFirst(self._rule, self._levels.table), LevelSplit()
        self._entries = 0  # So many of the depth-first entries have been counted as work and as memory.
        self._next_review = 0 if self._rule.truth_table and self._budget >= _MIN_DEPTH_FIRST_BUDGET else inf

    def _free_discarded(self) -> Iterator[None]:
        while self._discarded:
            self._discarded.pop()
            yield

    def _join(self, level: int, *fours: Sequence[int]) -> Work[list[int]]:
        """Return the number of the node that each four quarters make."""
        nodes = yield from self._levels.reserve(level, len(fours))
        self._work += _BATCH_WORK // 2
        numbers: list[int] = nodes.intern(np.array(fours, np.int32)).tolist()
        return numbers

    def _futures(self, level: int, power: int, nodes: Indices) -> Work[NodeNumbers]:
        """Return each node's centre after 2^power generations, which may be up to a quarter of its side."""
        here = self._levels[level]
        futures = here.futures.get(power)
        if futures is None or len(futures) < here.nodes.count:
            futures = yield from here.grow_futures(power)
        found = futures[nodes]
        if _UNKNOWN not in found.tobytes():
            return found
        unknown = nodes[found < _ZERO]
        if len(unknown) > _MAX_SIFTED_BY_SET:
            unknown = distinct(unknown, self._levels.memory.scratch)
        elif len(unknown) > _MAX_UNSIFTED:
            unknown = np.fromiter({*unknown.tolist()}, _INDEX)
        is_full_jump = power == level - 2
        if level <= self._split.top_level and is_full_jump and len(unknown) <= _MAX_DEPTH_FIRST_NODES:
            self._work += _BATCH_WORK // 2
            node_rows, moment = here.nodes.rows.take(unknown, 0).tolist(), self._work
            while level <= self._split.top_level:
                try:
                    futures[unknown] = self._depth_first.futures(level, node_rows, moment)
                    return futures[nodes]
                except PauseError:
                    pass
                yield from self._pause_depth_first(level)
        rows, lower = here.nodes.rows, self._levels[level - 1]
        is_base = level == self._base_level
        for chunk in (unknown,) if len(unknown) <= _CHUNK_NODES else _chunks(unknown):
            count, quarters = len(chunk), rows.take(chunk, 0)
            if lower.nodes.count + (max_new := count if is_base else 10 * count) > lower.nodes.capacity:
                yield from lower.grow(max_new)
            below = lower.nodes
            parts = below.rows.take(quarters, 0)
            if is_base:
                answers = self._leaves.centres(parts, 1 << power)
            else:
                if not is_full_jump:  # The nine are only trimmed, and the four go all the way.
                    centres = self._centres(level - 2, parts.take(_ALL_NINE[: 9 * count]))
                    table = yield from self._levels.reserve(level - 2, 9 * count)
                    nine = table.intern(centres).astype(_NUMBER)
                else:  # The nine go half way, and then the four go the rest.
                    if count <= _MAX_QUARTERS_LOOKED_UP:
                        starts = below.intern(parts.take(_ALL_NINE[: 9 * count]))
                    else:
                        five = below.intern(parts.take(_FIVE_BETWEEN_QUARTERS[: 5 * count]))
                        starts = np.concatenate((quarters, five.reshape(count, 5)), 1)
                    nine = yield from self._futures(level - 1, power - 1, starts)
                four = below.intern(nine.take(_FOURS_OF_NINE[: 4 * count]))
                answers = yield from self._futures(level - 1, power - 1 if is_full_jump else power, four)
                answers = answers.reshape(count, 4)
            futures[chunk] = below.intern(answers).astype(_NUMBER)
            self._work += _BATCH_WORK + min(count, _BATCH_WORK + count // 2)
            if is_full_jump:
                self._split.record(level, 1, count)
            if self._work >= self._next_review:
                self._review_split()
            if perf_counter() > self.deadline:
                yield
        return futures[nodes]

    def _pause_depth_first(self, top_level: int) -> Iterator[None]:
        """Count the depth-first work and memory, and make room in the tables for more."""
        for level, batches, nodes in self._depth_first.resume():
            self._split.record(level, batches, nodes)
        memory = self._levels.memory
        self._work += _ENTRY_WORK * self._count_entries()
        while self._entries > self._max_entries or (self._entries and memory.used > self._budget):
            self._split.give_up(self._depth_first.drop_top_level())
            self._count_entries()
            yield
        if self._work >= self._next_review:
            self._review_split()
        for level in range(self._leaves.level, top_level):
            yield from self._levels.reserve(level, 1)
        if perf_counter() > self.deadline:
            yield

    def _count_entries(self) -> int:
        """Count the depth-first entries as memory, and return how many more there are than last time."""
        before, self._entries = self._entries, self._depth_first.entries
        self._levels.memory.add(_ENTRY_BYTES * (self._entries - before))
        return self._entries - before

    def _review_split(self) -> None:
        self._split.review()
        self._next_review = self._work + _WORK_BETWEEN_REVIEWS

    def _centres(self, level: int, fours: NodeNumbers) -> Rows:
        """Return the table row of the node in the middle of each four nodes of a level."""
        parts: Rows = self._levels[level].nodes.rows.take(fours, 0)
        if level == self._leaves.level:
            return self._leaves.centres(parts, 0)
        middles: Rows = parts.reshape(-1, 16).take(_MIDDLE, 1)
        return middles


def _chunks(nodes: Indices) -> list[Indices]:
    return [nodes[start : start + _CHUNK_NODES] for start in range(0, len(nodes), _CHUNK_NODES)]
