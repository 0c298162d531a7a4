"""How hard Identify tries."""

QUICK_EFFORT = 0  # for a pointer that merely rests on something
USUAL_EFFORT = 1
MAX_EXTRA_EFFORT = 5  # times that one may look further than is usual
MAX_EFFORT = USUAL_EFFORT + MAX_EXTRA_EFFORT


def budget_multiplier(effort: int) -> int:
    """What the usual budgets are multiplied by."""
    return 1 << 2 * max(0, effort - USUAL_EFFORT)
