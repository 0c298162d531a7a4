"""What two streams do where they cross at right angles, found by running them. They are too dense to pass."""

from enum import Enum, auto
from functools import cache

from .gliders import BEAT, BENCH, Glide

_RUN_UP = 7  # squares
_AFTERMATH = 40  # steps


class Meeting(Enum):
    CANCEL = auto()
    CRASH = auto()


def meeting(a: Glide, b: Glide) -> Meeting:
    """Each is given at the crossing."""
    lag = (b.time - a.time + BEAT // 2) % BEAT - BEAT // 2
    return _meeting(Glide(a.heading, 0, 0), Glide(b.heading, b.x - a.x, b.y - a.y, lag))


@cache
def _meeting(a: Glide, b: Glide) -> Meeting:
    """Streams cancel only if they do so whichever gets there first, and its first glider flies on."""
    if BENCH.after(_at(a, -4 * _RUN_UP) | _at(b, -4 * _RUN_UP), 4 * _RUN_UP + _AFTERMATH):
        return Meeting.CRASH
    start, end = -4 * _RUN_UP - BEAT, BEAT + _AFTERMATH
    both = sum(_at(each, start - later * BEAT) for each in (a, b) for later in range(2))
    is_clean = all(
        BENCH.after(both | _at(each, start + BEAT), end - start) == _at(each, end + BEAT) for each in (a, b)
    )
    return Meeting.CANCEL if is_clean else Meeting.CRASH


def _at(glide: Glide, time: int) -> int:
    squares, steps = divmod(time - glide.time, 4)
    return BENCH.after(BENCH.of(glide.on(squares).cells), steps)
