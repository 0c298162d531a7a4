"""Guard's tables of the ten best, one for each pace."""

from enum import Enum
from typing import NamedTuple

from ..saves import Saved

KEPT = 10
STAR_WAVES = (4, 7, 10)  # reaching each is worth a star


class Pace(Enum):
    NORMAL = "normal"
    SLOW = "slow"

    @property
    def share(self) -> float:
        """Of the waves' own speed."""
        return 1 if self is Pace.NORMAL else 0.6


class Result(NamedTuple):
    score: int
    wave: int
    day: str  # such as 2027-03-01

    @property
    def stars(self) -> int:
        return sum(self.wave >= wave for wave in STAR_WAVES)


def table(saved: Saved, pace: Pace) -> list[Result]:
    """The best first."""
    rows = saved.get(pace.value)
    found = []
    for row in rows if isinstance(rows, list) else ():
        match row:
            case [int(score), int(wave), str(day)]:
                found.append(Result(score, wave, day))
    return sorted(found, key=lambda result: -result.score)


def enter(result: Result, pace: Pace, saved: Saved) -> None:
    best = sorted([*table(saved, pace), result], key=lambda each: -each.score)[:KEPT]
    saved[pace.value] = [list(each) for each in best]
    saved[f"{pace.value} stars"] = max(stars(saved, pace), result.stars)
    saved["pace"] = pace.value


def stars(saved: Saved, pace: Pace) -> int:
    """Kept apart from the table, from which the furthest run may drop."""
    won = saved.get(f"{pace.value} stars")
    return won if isinstance(won, int) and 0 <= won <= len(STAR_WAVES) else 0


def last_pace(saved: Saved) -> Pace:
    return Pace.SLOW if saved.get("pace") == Pace.SLOW.value else Pace.NORMAL
