"""The nodes of depth-first HashLife, and the signatures that let different nodes share one future.

The outer half of a quarter affects a node's future only through that quarter's own future. So a node has a
*signature* for each corner that it could fill, which lists just what would be read from it there. Two nodes
whose quarters have equal signatures have the same future, and a third to a half fewer are computed.

Corners and quarters are numbered 0 to 3 in reading order. A leaf's quarters are *blocks* of 8×8 bits, held as
integers whose rows lie 16 bits apart.
"""

from itertools import product
from typing import Protocol

from ...cells.quadtree.nodes import LEAF_SIDE
from ...rules.rule import Rule
from ..integer import integer_stepper

Four = tuple[int, ...]  # It has an index, or a signature's id, for each quarter.
Node = tuple[int, int, int, int, int]  # It has the id of its signature for each corner, and then its index.
INDEX = 4

_LEAF_MASK = (1 << LEAF_SIDE**2) - 1
_BLOCK_MASK = sum(0xFF << LEAF_SIDE * row for row in range(8))
_EAST, _SOUTH, _CENTRE = 8, 8 * LEAF_SIDE, 4 * LEAF_SIDE + 4  # These shifts reach a leaf's blocks.


class Futures(Protocol):
    """The futures of one level's nodes, by their quarters' signatures. `nodes` lists those quarters."""

    cache: dict[Four, Node]
    nodes: list[Node]

    def compute(self, key: Four, moment: int, /) -> Node: ...


class _Signatures(dict[tuple[int, ...], int]):
    """Gives each new signature the next id."""

    __slots__ = ("by_id",)

    def __init__(self) -> None:
        self.by_id: list[tuple[int, ...]] = []

    def __missing__(self, signature: tuple[int, ...]) -> int:
        new_id = self[signature] = len(self.by_id)
        self.by_id.append(signature)
        return new_id


class Nodes:
    """The nodes of one level, with their signatures. `futures` computes the futures of that same level."""

    __slots__ = "_futures", "by_index", "by_quarters", "quarters", "signatures"

    def __init__(self, futures: Futures) -> None:
        self._futures, self.signatures = futures, _Signatures()
        self.by_index: list[Node] = []
        self.by_quarters: dict[Four, Node] = {}
        self.quarters: list[Four] = []

    def add(self, quarters: Four, moment: int) -> Node:
        """Add a new node. Each signature has its future, its two side quarters and its inner quarter."""
        futures, ids = self._futures, self.signatures
        nw, ne, sw, se = quarters
        smaller = futures.nodes
        a0, a1, a2, a3, _ = smaller[nw]
        b0, b1, b2, b3, _ = smaller[ne]
        c0, c1, c2, c3, _ = smaller[sw]
        d0, d1, d2, d3, _ = smaller[se]
        f0, f1, f2, f3, _ = futures.cache.get(key := (a0, b1, c2, d3)) or futures.compute(key, moment)
        node = self.by_quarters[quarters] = (
            ids[f0, b0, c0, d0, d1, d2],
            ids[f1, a1, d1, c1, c0, c3],
            ids[f2, d2, a2, b2, b3, b0],
            ids[f3, c3, b3, a3, a2, a1],
            len(self.by_index),
        )
        self.by_index.append(node)
        self.quarters.append(quarters)
        return node


class LeafFutures:
    """Finds the block at a leaf's centre, four generations later."""

    __slots__ = "_blocks", "_by_block", "_ids", "_step", "cache", "nodes"

    def __init__(self, rule: Rule) -> None:
        self._step = integer_stepper(rule, LEAF_SIDE, _LEAF_MASK, _LEAF_MASK)
        self.cache: dict[Four, Node] = {}
        self.nodes: list[Node] = []
        self._blocks: list[int] = []
        self._by_block: dict[int, Node] = {}
        self._ids = [(_history_mask(corner), dict[int, int]()) for corner in range(4)]

    @property
    def entries(self) -> int:
        return len(self.cache) + len(self.nodes) + sum(len(ids) for _, ids in self._ids)

    def compute(self, key: Four, _moment: int) -> Node:
        step = self._step
        block = step(step(step(step(self._bits(key))))) >> _CENTRE & _BLOCK_MASK
        node = self.cache[key] = self._by_block.get(block) or self._add(block)
        return node

    def quarters_of(self, row: bytes) -> Four:
        bits = int.from_bytes(row, "little")
        blocks = (bits >> shift & _BLOCK_MASK for shift in (0, _EAST, _SOUTH, _SOUTH + _EAST))
        return tuple((self._by_block.get(block) or self._add(block))[INDEX] for block in blocks)

    def row_of(self, quarters: Four) -> bytes:
        return self._bits(quarters).to_bytes(LEAF_SIDE**2 // 8, "little")

    def _add(self, block: int) -> Node:
        """Add a new block. A signature's id is the index of the first block that had it."""
        index, history, cells = len(self.nodes), block, block
        for generation in 1, 2, 3:
            cells = self._step(cells)
            history |= (cells & _BLOCK_MASK) << _SOUTH * generation
        nw, ne, sw, se = (ids.setdefault(history & mask, index) for mask, ids in self._ids)
        node = self._by_block[block] = nw, ne, sw, se, index
        self.nodes.append(node)
        self._blocks.append(block)
        return node

    def _bits(self, quarters: Four) -> int:
        blocks, (nw, ne, sw, se) = self._blocks, quarters
        return blocks[nw] | blocks[ne] << _EAST | (blocks[sw] | blocks[se] << _EAST) << _SOUTH


def _history_mask(corner: int) -> int:
    """Select a block's signature from its first four generations, which lie one below another.

    The square that the block alone decides shrinks each generation. The rest of the leaf reads only the two
    rows and two columns of that square that are farthest from the corner.
    """
    mask = 0
    for generation in range(4):
        side = range(generation, 8 - generation)
        columns, rows = side[:2] if corner % 2 else side[-2:], side[:2] if corner // 2 else side[-2:]
        for x, y in {*product(columns, side), *product(side, rows)}:
            mask |= 1 << _SOUTH * generation + LEAF_SIDE * y + x
    return mask
