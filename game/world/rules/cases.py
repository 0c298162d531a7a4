"""Example cases that show what a rule does. A rule that lists none, such as a rule file, is sampled."""

from functools import lru_cache

import numpy as np

from .rule import Case, Rule

_SAMPLES = 6000
_MAX_CASES = 8


@lru_cache(maxsize=8)
def cases_of(rule: Rule) -> tuple[Case, ...]:
    return rule.describe().cases or (_sample_cases(rule) if rule.neighbourhood.reach == 1 else ())


def _sample_cases(rule: Rule) -> tuple[Case, ...]:
    """Return the emptiest random neighbourhood that was seen to cause each change of state.

    Every state's first change comes before any state's second, so that the few shown are varied.
    """
    random, states = np.random.default_rng(0), rule.states
    blocks = np.zeros((_SAMPLES, 3, 3), np.uint8)
    blocks[:, 1, 1] = random.integers(0, len(states), _SAMPLES)
    densities = random.random(_SAMPLES)
    for dx, dy in rule.neighbourhood.offsets:
        neighbours = random.integers(1, len(states), _SAMPLES)
        blocks[:, 1 + dy, 1 + dx] = neighbours * (random.random(_SAMPLES) < densities)
    blocks = blocks[np.argsort(np.count_nonzero(blocks, axis=(1, 2)), kind="stable")]
    by_state: dict[int, dict[int, int]] = {}
    results = rule.next(blocks.reshape(-1, 3))[::3, 0].tolist()
    for index, (state, after) in enumerate(zip(blocks[:, 1, 1].tolist(), results, strict=True)):
        if state != after:
            by_state.setdefault(state, {}).setdefault(after, index)
    ranked = sorted(
        (rank, state, after, index)
        for state, changes in by_state.items()
        for rank, (after, index) in enumerate(changes.items())
    )
    cases = []
    for _, state, after, index in ranked[:_MAX_CASES]:
        caption = f"Like this, it becomes “{states[after].name}”"
        cases.append(Case(states[state].name.capitalize(), caption, blocks[index].tobytes(), after))
    return tuple(cases)
