"""How large a rule file may be, and the errors for one that cannot be read."""

from .....base.errors import LifeglowError

MOST_BYTES = 4_000_000
MOST_LINES = 100_000
MOST_TRANSITIONS = 200_000  # with symmetries and repeated variables written out


def bad_line(number: int, cause: str) -> LifeglowError:
    return LifeglowError(f"Line {number}: {cause}.")


def too_many_transitions(number: int) -> LifeglowError:
    return bad_line(
        number,
        f"the table is too large: it may have {MOST_TRANSITIONS:,} transitions, "
        "with its symmetries and repeated variables written out",
    )
