"""Random choices that a seed decides, alike on every system and in every release."""

from collections.abc import Iterable, Sequence
from random import Random
from secrets import randbelow
from typing import TypeVar

Item = TypeVar("Item")


class SeededRandom:
    """A generator built on `Random.random` alone, the only method whose stream Python keeps fixed."""

    def __init__(self, *seed: int | str) -> None:
        self._source = Random()
        self._source.seed(" ".join(map(str, seed)), version=2)

    def fraction(self) -> float:
        """Return a number that is at least 0 and less than 1."""
        return self._source.random()

    def below(self, limit: int) -> int:
        """Return a whole number that is at least 0 and less than the limit."""
        return int(self.fraction() * limit)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self.fraction())


def fresh_seed() -> int:
    return randbelow(10**9)
