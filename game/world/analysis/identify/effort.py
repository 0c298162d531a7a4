"""How hard Identify tries."""

GLANCE = 0  # for a pointer that merely rests on something
USUAL = 1
MOST_FURTHER = 5  # times that one may look further than is usual
MOST_EFFORT = USUAL + MOST_FURTHER


def times(effort: int) -> int:
    """What the usual budgets are multiplied by."""
    return 1 << 2 * max(0, effort - USUAL)
