"""The squares that HashLife has met, and their futures, within a budget of memory."""

from collections.abc import Iterator

import numpy as np

from ....base.work import Work
from ...cells.quadtree.node_table import NodeNumbers, NodeTable, Rows, clear_in_steps

_FIRST_CAPACITY = 32
_NO_FUTURES = np.zeros(1, np.int32)


class FullError(Exception):
    """There is no room until something is forgotten."""


class Room:
    """The bytes that the levels have between them."""

    def __init__(self, budget: int) -> None:
        self.budget, self.used = budget, 0
        self.marks: NodeNumbers = np.empty(0, np.int32)  # scratch, as long as any level

    def check(self, more: int) -> None:
        if self.used + more > self.budget:
            raise FullError


class Tier:
    """The squares of one size. Whatever makes it larger is done aside, so it can be dropped half way."""

    def __init__(self, like: Rows, room: Room) -> None:
        self.squares, self._room = NodeTable(like, 0), room
        self.futures: dict[int, NodeNumbers] = {}  # by power: each square's number one level down, or -1

    def growing(self, more: int) -> Iterator[None]:
        old, room = self.squares, self._room
        capacity = max(_FIRST_CAPACITY, 1 << (old.count + more - 1).bit_length())
        room.check(NodeTable.bytes_for(old.rows, capacity))
        new = NodeTable(old.rows, capacity)
        yield from new.filled(old)
        room.used += NodeTable.bytes_for(old.rows, capacity) - NodeTable.bytes_for(old.rows, old.capacity)
        self.squares = new
        if len(room.marks) <= capacity:
            room.used += 4 * (capacity + 1 - len(room.marks))
            room.marks = np.empty(capacity + 1, np.int32)

    def widening_futures(self, power: int) -> Work[NodeNumbers]:
        old = self.futures.get(power, _NO_FUTURES)
        self._room.check(4 * self.squares.capacity)
        new = np.empty(self.squares.capacity, np.int32)
        yield from clear_in_steps(new)
        new[: len(old)] = old
        self._room.used += new.nbytes - old.nbytes
        self.futures[power] = new
        return new
