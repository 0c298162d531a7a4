"""A rule as a decision tree, which is how every rule file runs, and the reader of @TREE."""

import re
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .....base.errors import quoted
from .....base.geometry import Bitmap, Point
from ...neighbourhood import MOORE, VON_NEUMANN, Neighbourhood
from ...rule import MAX_STATES
from .sections import MOST_LINES, FileSection, bad_line, number_in

Level = NDArray[np.int32]  # [node, state] is a node of the next level, or at the last level the next state

_SIDES = ((0, -1), (-1, 0), (1, 0), (0, 1), (0, 0))
_ORDERS = {4: (VON_NEUMANN, _SIDES), 8: (MOORE, ((-1, -1), (1, -1), (-1, 1), (1, 1), *_SIDES))}
_SETTINGS = {"num_states": (2, MAX_STATES), "num_neighbors": (4, 8), "num_nodes": (1, MOST_LINES)}


class DecisionTree(NamedTuple):
    neighbourhood: Neighbourhood
    squares: tuple[Point, ...]  # the one that each level asks about
    levels: list[Level]  # the first has one node

    @property
    def state_count(self) -> int:
        return int(self.levels[0].shape[1])


def merged(levels: list[Level]) -> list[Level]:
    """The same decisions, with nodes that decide alike made one."""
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
    places: list[tuple[int, int]] = []  # each node's depth, and its number among those of that depth
    last = section.number
    for line in section.statements():
        last, text = line
        if (match := re.match(r"(\w+)\s*=\s*", text)) and (key := match[1].lower()) in _SETTINGS:
            if places:
                raise bad_line(last, f"{key} must come before the nodes")
            settings[key] = number_in(line, text[match.end() :], key, *_SETTINGS[key])
            if settings.get("num_neighbors", 4) not in _ORDERS:
                raise bad_line(last, "num_neighbors must be 4 or 8")
            continue
        if missing := [key for key in _SETTINGS if key not in settings]:
            raise bad_line(last, f"{missing[0]} must be given before {quoted(text)}")
        count, (first, *words) = settings["num_states"], text.split()
        depth = number_in(line, first, "a node's level", 1, settings["num_neighbors"] + 1)
        if len(words) != count:
            raise bad_line(last, f"a node needs {count} numbers after its level, and this has {len(words)}")
        if depth == 1:
            branches = [number_in(line, word, "a state", 0, count - 1) for word in words]
        else:
            nodes = [number_in(line, word, "a node", 0, MOST_LINES) for word in words]
            for node in nodes:
                if node >= len(places) or places[node][0] != depth - 1:
                    raise bad_line(last, f"node {node} is not an earlier node of level {depth - 1}")
            branches = [places[node][1] for node in nodes]
        places.append((depth, len(by_depth[depth])))
        by_depth[depth].append(branches)
    if not places:
        raise bad_line(last, "the tree has no nodes")
    if len(places) != settings["num_nodes"]:
        raise bad_line(last, f"num_nodes is {settings['num_nodes']}, but the tree has {len(places)}")
    neighbourhood, squares = _ORDERS[settings["num_neighbors"]]
    if places[-1][0] != len(squares):
        raise bad_line(last, f"the last node must be of level {len(squares)}")
    levels = [by_depth[len(squares)][-1:], *by_depth[len(squares) - 1 : 0 : -1]]
    return DecisionTree(neighbourhood, squares, merged([np.array(level, np.int32) for level in levels]))


_MOST_ENTRIES = 1 << 16
_BAND = 1 << 16  # squares at a time


class _Lookup(NamedTuple):
    squares: tuple[Point, ...]
    entries: NDArray[Any]  # by node and then by each square's state


class Lookups:
    def __init__(self, tree: DecisionTree) -> None:
        self.neighbourhood, self.squares, self._levels = tree
        self.state_count = count = tree.state_count
        self._type = np.uint16 if max(level.size for level in tree.levels) <= _MOST_ENTRIES else np.uint32
        self._lookups: list[_Lookup] = []
        for square, level in zip(tree.squares, tree.levels, strict=True):
            if self._lookups and self._lookups[-1].entries.size * count <= _MOST_ENTRIES:
                squares, entries = self._lookups.pop()
                self._lookups.append(_Lookup((*squares, square), level[entries].ravel().astype(self._type)))
            else:
                self._lookups.append(_Lookup((square,), level.ravel().astype(self._type)))
        last = self._lookups.pop()
        self._lookups.append(last._replace(entries=last.entries.astype(np.uint8)))
        self._in_a_byte = max(n for n in range(1, 9) if count**n <= 256)

    def next(self, padded: Bitmap) -> Bitmap:
        """Rows are laid end to end, so that each neighbour is a plain slice."""
        height, width = padded.shape
        flat, after = padded.ravel(), np.empty((height - 2) * width, np.uint8)
        for start in range(0, after.size - 2, _BAND):
            size = min(_BAND, after.size - 2 - start)
            found: NDArray[Any] | None = None
            for squares, entries in self._lookups:
                near = [flat[start + (dy + 1) * width + dx + 1 :][:size] for dx, dy in squares]
                found = entries.take(self._index(found, near), mode="clip")
            after[start : start + size] = found
        return after.reshape(height - 2, width)[:, :-2]

    def _index(self, nodes: NDArray[Any] | None, near: list[Bitmap]) -> NDArray[Any]:
        """The squares as digits after the node's number. Bytes add fastest, so digits gather in those."""
        for first in range(0, len(near), self._in_a_byte):
            digits, *others = near[first : first + self._in_a_byte]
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

    def is_fated(self, own: int) -> bool:
        """Whether a square in that state has one future, whatever its neighbours are."""
        fates = np.zeros(1, np.int32)
        for square, level in zip(self.squares, self._levels, strict=True):
            fates = np.unique(level[fates, own] if square == (0, 0) else level[fates])
        return len(fates) == 1
