"""Choices by chance that a seed decides, on every system and in every release."""

from collections.abc import Iterable, Sequence
from random import Random
from secrets import randbelow
from typing import TypeVar

Item = TypeVar("Item")


class SeededRandom:
    """Python promises a fixed stream for `random()` alone, so all else is made from that."""

    def __init__(self, *seed: int | str) -> None:
        self._source = Random()
        self._source.seed(" ".join(map(str, seed)), version=2)

    def fraction(self) -> float:
        return self._source.random()

    def below(self, limit: int) -> int:
        return int(self.fraction() * limit)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self.fraction())


def fresh_seed() -> int:
    return randbelow(10**9)
