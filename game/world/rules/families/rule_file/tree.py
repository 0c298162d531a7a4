"""Decision trees, which is how most rule files run: the reader of @TREE, and the runner."""

import re
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .....base.errors import quoted
from .....base.geometry import Bitmap, Point
from ...neighbourhood import MOORE, VON_NEUMANN, Neighbourhood
from ...rule import MAX_STATES
from .sections import MAX_LINES, FileSection, line_error, read_number

Level = NDArray[np.int32]  # Item [node, state] is a node of the next level, or in the last level a state.

_SIDES = ((0, -1), (-1, 0), (1, 0), (0, 1), (0, 0))
_ORDERS = {4: (VON_NEUMANN, _SIDES), 8: (MOORE, ((-1, -1), (1, -1), (-1, 1), (1, 1), *_SIDES))}
_SETTINGS = {"num_states": (2, MAX_STATES), "num_neighbors": (4, 8), "num_nodes": (1, MAX_LINES)}


class DecisionTree(NamedTuple):
    neighbourhood: Neighbourhood
    offsets: tuple[Point, ...]  # Each level branches on the state of one of these cells.
    levels: list[Level]  # The first level has one node.

    @property
    def state_count(self) -> int:
        return int(self.levels[0].shape[1])


def merge_equal_nodes(levels: list[Level]) -> list[Level]:
    """Return the same tree, with the nodes that decide alike merged into one."""
    smaller: list[Level] = []
    renumbered = np.arange(MAX_STATES, dtype=np.int32)
    for level in reversed(levels):
        rows = np.ascontiguousarray(renumbered[level])
        as_bytes = rows.view(np.dtype((np.void, rows.strides[0]))).ravel()
        _, firsts, numbers = np.unique(as_bytes, return_index=True, return_inverse=True)
        smaller.insert(0, rows[firsts])
        renumbered = numbers.astype(np.int32)
    return smaller


def read_tree(section: FileSection) -> DecisionTree:
    settings: dict[str, int] = {}
    by_depth: list[list[list[int]]] = [[] for _ in range(10)]
    node_positions: list[tuple[int, int]] = []  # Each node has its depth, and its number at that depth.
    last = section.number
    for line in section.statements():
        last, text = line
        if (match := re.match(r"(\w+)\s*=\s*", text)) and (key := match[1].lower()) in _SETTINGS:
            if node_positions:
                raise line_error(last, f"{key} must come before the nodes")
            settings[key] = read_number(line, text[match.end() :], key, *_SETTINGS[key])
            if settings.get("num_neighbors", 4) not in _ORDERS:
                raise line_error(last, "num_neighbors must be 4 or 8")
            continue
        if missing := [key for key in _SETTINGS if key not in settings]:
            raise line_error(last, f"{missing[0]} must be given before {quoted(text)}")
        count, (first, *tokens) = settings["num_states"], text.split()
        depth = read_number(line, first, "a node's level", 1, settings["num_neighbors"] + 1)
        if len(tokens) != count:
            cause = f"a node needs {count} numbers after its level, and this has {len(tokens)}"
            raise line_error(last, cause)
        if depth == 1:
            branches = [read_number(line, token, "a state", 0, count - 1) for token in tokens]
        else:
            nodes = [read_number(line, token, "a node", 0, MAX_LINES) for token in tokens]
            for node in nodes:
                if node >= len(node_positions) or node_positions[node][0] != depth - 1:
                    raise line_error(last, f"node {node} is not an earlier node of level {depth - 1}")
            branches = [node_positions[node][1] for node in nodes]
        node_positions.append((depth, len(by_depth[depth])))
        by_depth[depth].append(branches)
    if not node_positions:
        raise line_error(last, "the tree has no nodes")
    if len(node_positions) != settings["num_nodes"]:
        cause = f"num_nodes is {settings['num_nodes']}, but the tree has {len(node_positions)}"
        raise line_error(last, cause)
    neighbourhood, offsets = _ORDERS[settings["num_neighbors"]]
    if node_positions[-1][0] != len(offsets):
        raise line_error(last, f"the last node must be of level {len(offsets)}")
    levels = [by_depth[len(offsets)][-1:], *by_depth[len(offsets) - 1 : 0 : -1]]
    merged = merge_equal_nodes([np.array(level, np.int32) for level in levels])
    return DecisionTree(neighbourhood, offsets, merged)


_MAX_ENTRIES = 1 << 16
_CELLS_AT_ONCE = 1 << 16


class _Lookup(NamedTuple):
    offsets: tuple[Point, ...]
    entries: NDArray[Any]  # It is indexed by node, and then by each cell's state.


class TreeRunner:
    """Runs a tree by table lookups. Each lookup covers as many levels as fit in the processor's cache."""

    def __init__(self, tree: DecisionTree) -> None:
        self.neighbourhood, self.offsets, self._levels = tree
        self.state_count = count = tree.state_count
        self._type = np.uint16 if max(level.size for level in tree.levels) <= _MAX_ENTRIES else np.uint32
        self._lookups: list[_Lookup] = []
        for offset, level in zip(tree.offsets, tree.levels, strict=True):
            if self._lookups and self._lookups[-1].entries.size * count <= _MAX_ENTRIES:
                offsets, entries = self._lookups.pop()
                self._lookups.append(_Lookup((*offsets, offset), level[entries].ravel().astype(self._type)))
            else:
                self._lookups.append(_Lookup((offset,), level.ravel().astype(self._type)))
        last = self._lookups.pop()
        self._lookups.append(last._replace(entries=last.entries.astype(np.uint8)))
        self._digits_per_byte = max(n for n in range(1, 9) if count**n <= 256)

    def next(self, padded: Bitmap) -> Bitmap:
        """Step the cells. Rows are laid end to end, so that each neighbour is a plain slice."""
        height, width = padded.shape
        flat, after = padded.ravel(), np.empty((height - 2) * width, np.uint8)
        for start in range(0, after.size - 2, _CELLS_AT_ONCE):
            size = min(_CELLS_AT_ONCE, after.size - 2 - start)
            found: NDArray[Any] | None = None
            for offsets, entries in self._lookups:
                neighbours = [flat[start + (dy + 1) * width + dx + 1 :][:size] for dx, dy in offsets]
                found = entries.take(self._index(found, neighbours), mode="clip")
            after[start : start + size] = found
        return after.reshape(height - 2, width)[:, :-2]

    def _index(self, nodes: NDArray[Any] | None, neighbours: list[Bitmap]) -> NDArray[Any]:
        """Append the cells' states as digits to each node's number, gathering them in bytes for speed."""
        for first in range(0, len(neighbours), self._digits_per_byte):
            digits, *others = neighbours[first : first + self._digits_per_byte]
            for other in others:
                digits = digits * np.uint8(self.state_count)
                digits += other
            if nodes is None:
                nodes = digits.astype(self._type)
            else:
                nodes *= self.state_count ** (1 + len(others))
                nodes += digits
        assert nodes is not None
        return nodes

    def ignores_neighbours(self, state: int) -> bool:
        """Return whether a cell in that state has the same next state whatever its neighbours are."""
        reachable = np.zeros(1, np.int32)
        for offset, level in zip(self.offsets, self._levels, strict=True):
            reachable = np.unique(level[reachable, state] if offset == (0, 0) else level[reachable])
        return len(reachable) == 1
