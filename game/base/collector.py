"""Python's cycle collector. It belongs to the program, so it is left alone until the game claims it."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_WORTH_FREEZING = 1000  # new objects
_is_claimed = False


def claim_collector() -> None:
    """For the game's own process only: the API runs in somebody else's."""
    global _is_claimed
    _is_claimed = True
    # Loading modules makes many objects and no garbage; the default looks for some at every 700th.
    gc.set_threshold(100_000)


@contextmanager
def gc_paused() -> Iterator[None]:
    """Hide the objects made here from the collector, whose full pass over millions would take seconds.

    They must form no cycles, so that counting references frees them all the same.
    """
    if not (_is_claimed and gc.isenabled()):
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        if gc.get_count()[0] > _WORTH_FREEZING:
            gc.freeze()
        gc.enable()
