"""A short way to write a one-dimensional rule with and, or, xor and not."""

import operator
from functools import cache
from itertools import product
from typing import NamedTuple

_JOINS = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}


class _Formula(NamedTuple):
    number: int  # of the rule that it computes, which is its truth table
    text: str
    join: str = ""  # its outermost word

    def under(self, join: str) -> str:
        return self.text if self.join in ("", join) else f"({self.text})"


def formula(number: int) -> str:
    """Such as "left xor (centre or right)". Brackets are never left to precedence."""
    return _formulas()[number]


@cache
def _formulas() -> dict[int, str]:
    squares = [_Formula(0b11110000, "left"), _Formula(0b11001100, "centre"), _Formula(0b10101010, "right")]
    found = {0: "0", 255: "1"} | {square.number: square.text for square in squares}
    by_words = [[], squares]
    while len(found) < 256:
        words, new = len(by_words), []
        for first_words in range(1, words - 1):
            for a, b in product(by_words[first_words], by_words[words - 1 - first_words]):
                for join, combine in _JOINS.items():
                    if (number := combine(a.number, b.number)) not in found:
                        found[number] = f"{a.under(join)} {join} {b.under(join)}"
                        new.append(_Formula(number, found[number], join))
        for inner in by_words[-1]:
            if (number := inner.number ^ 255) not in found:
                found[number] = f"not {inner.under('not')}"
                new.append(_Formula(number, found[number], "not"))
        by_words.append(new)
    return found
