"""How states are converted when cells move from one rule to another."""

from .background import hides_background
from .rule import MAX_STATES, Rule, State

# As in Golly, a Super rule's gates become History's marks, and its coloured trails become the plain trail.
_SUPER_TO_HISTORY = {7: 3, 8: 4, 10: 2, 12: 2}


def state_mapping(old: Rule, new: Rule) -> list[int]:
    """Return the new state for each old one. A cell that was alive stays alive."""
    before, after = old.states, new.states
    if before == after:
        mapping = list(range(len(before)))
    else:
        named = {state[:2]: number for number, state in enumerate(after)}
        # A rule file may give several states one name, and they must not merge.
        unchanged = {n for n, (was, now) in enumerate(zip(before, after, strict=False)) if was[:2] == now[:2]}
        mapping = [
            number if number in unchanged else number and named.get(state[:2], _counterpart(number, old, new))
            for number, state in enumerate(before)
        ]
    return mapping + [1] * (MAX_STATES - len(mapping))


def soup_states(rule: Rule) -> tuple[int, ...]:
    """Return the states that a random fill is made of: every live state, except History's marks."""
    alive = tuple(number for number, state in enumerate(rule.states) if state.is_alive and number)
    return (1,) if rule.unmarked(1) or not alive else alive


def has_only_dying_states(states: tuple[State, ...]) -> bool:
    """Return whether no state after state 1 is alive."""
    return not any(state.is_alive for state in states[2:])


def population_word(rule: Rule) -> str:
    """Return the word for a population. It counts all occupied cells, which may not all be alive."""
    if hides_background(rule):
        return "drawn"
    return "alive" if all(state.is_alive for state in rule.states[1:]) else "filled"


def _counterpart(number: int, old: Rule, new: Rule) -> int:
    """Return the closest state under the new rule, for a state whose name that rule lacks."""
    if old.unmarked(0) and new.unmarked(0) and number in _SUPER_TO_HISTORY:
        return _SUPER_TO_HISTORY[number]
    if not old.states[number].is_alive:
        both_fade = has_only_dying_states(old.states) and has_only_dying_states(new.states)
        return number if both_fade and number < len(new.states) else 0
    ours, theirs = soup_states(old), soup_states(new)
    return theirs[ours.index(number) % len(theirs)] if number in ours else 1
