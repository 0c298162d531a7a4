"""How large a rule file may be, and the error for one that cannot be read."""

from ....base.errors import LifeglowError

MOST_BYTES = 4_000_000
MOST_TRANSITIONS = 200_000  # with symmetries and repeated variables written out
MOST_BRANCHES = 4_000_000  # of a tree, be it read or made from a table: nodes times states
MOST_WORK = 6_000_000  # steps in making a table's tree: about three seconds


def bad_line(number: int, cause: str) -> LifeglowError:
    return LifeglowError(f"Line {number}: {cause}.")
