"""Cases to show as pictures. For a rule that names none, such as a table, they are found by trying it."""

from functools import lru_cache

import numpy as np

from .rule import Case, Rule

_TRIES, _MOST_SHOWN = 6000, 8


@lru_cache(maxsize=8)
def cases_of(rule: Rule) -> tuple[Case, ...]:
    return rule.describe().cases or (_found(rule) if rule.neighbourhood.reach == 1 else ())


def _found(rule: Rule) -> tuple[Case, ...]:
    """For each change of state, the emptiest picture that was seen to cause it. Each state gets a turn."""
    random, states = np.random.default_rng(0), rule.states
    blocks = np.zeros((_TRIES, 3, 3), np.uint8)
    blocks[:, 1, 1] = random.integers(0, len(states), _TRIES)
    crowding = random.random(_TRIES)
    for dx, dy in rule.neighbourhood.offsets:
        blocks[:, 1 + dy, 1 + dx] = random.integers(1, len(states), _TRIES) * (
            random.random(_TRIES) < crowding
        )
    blocks = blocks[np.argsort(np.count_nonzero(blocks, axis=(1, 2)), kind="stable")]
    by_state: dict[int, dict[int, int]] = {}
    for index, (own, after) in enumerate(
        zip(blocks[:, 1, 1].tolist(), rule.next(blocks.reshape(-1, 3))[::3, 0].tolist(), strict=True)
    ):
        if own != after:
            by_state.setdefault(own, {}).setdefault(after, index)
    turns = sorted(
        (turn, own, after, index)
        for own, changes in by_state.items()
        for turn, (after, index) in enumerate(changes.items())
    )
    return tuple(
        Case(
            states[own].name.capitalize(),
            f"Like this, it becomes “{states[after].name}”",
            blocks[index].tobytes(),
            after,
        )
        for _, own, after, index in turns[:_MOST_SHOWN]
    )
