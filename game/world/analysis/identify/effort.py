"""The levels of effort that Identify can spend."""

QUICK_EFFORT = 0  # This is for a pointer that merely rests on something.
USUAL_EFFORT = 1
MAX_EXTRA_EFFORT = 5  # The player may ask to look further this many times.
MAX_EFFORT = USUAL_EFFORT + MAX_EXTRA_EFFORT


def budget_multiplier(effort: int) -> int:
    """Return the factor for the usual budgets. Each extra level allows four times the work."""
    return 1 << 2 * max(0, effort - USUAL_EFFORT)
