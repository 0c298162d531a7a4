"""What becomes of one rule's states under another."""

from .rule import MAX_STATES, Rule, State


def state_mapping(old: Rule, new: Rule) -> list[int]:
    """The new state for each old one. Whatever was alive still is."""
    before, after = old.states, new.states
    if before == after:
        becomes = list(range(len(before)))
    else:
        named = {state[:2]: number for number, state in enumerate(after)}
        # A rule file may give several states one name, and they must not merge.
        kept = {n for n, (was, now) in enumerate(zip(before, after, strict=False)) if was[:2] == now[:2]}
        becomes = [
            number if number in kept else number and named.get(state[:2], _counterpart(number, old, new))
            for number, state in enumerate(before)
        ]
    return becomes + [1] * (MAX_STATES - len(becomes))


def soup_states(rule: Rule) -> tuple[int, ...]:
    """The states that a random fill is made of: every way of being alive, but no marks."""
    alive = tuple(number for number, state in enumerate(rule.states) if state.is_alive and number)
    return (1,) if rule.unmarked(1) or not alive else alive


def has_only_dying_states(states: tuple[State, ...]) -> bool:
    """Whether all past state 1 are stages of dying."""
    return not any(state.is_alive for state in states[2:])


def population_word(rule: Rule) -> str:
    """A population counts all that is not empty, and under some rules not all of that is alive."""
    return "alive" if all(state.is_alive for state in rule.states[1:]) else "filled"


def _counterpart(number: int, old: Rule, new: Rule) -> int:
    if not old.states[number].is_alive:
        return (
            number
            if number < len(new.states)
            and has_only_dying_states(old.states)
            and has_only_dying_states(new.states)
            else 0
        )
    ours, theirs = soup_states(old), soup_states(new)
    return theirs[ours.index(number) % len(theirs)] if number in ours else 1
