"""What Guard saves: the ten best results and the stars, for each pace."""

from enum import Enum
from typing import NamedTuple

from ..saves import Saved, valid_stars

MAX_RESULTS = 10
STAR_WAVES = (4, 8, 12)  # Reaching each of these waves is worth a star.


class Pace(Enum):
    NORMAL = "normal"
    SLOW = "slow"

    @property
    def speed_factor(self) -> float:
        return 1 if self is Pace.NORMAL else 0.6


class Result(NamedTuple):
    score: int
    wave: int
    iso_date: str


def stars_for_wave(reached: int) -> int:
    return sum(reached >= wave for wave in STAR_WAVES)


def best_results(saved: Saved, pace: Pace) -> list[Result]:
    """Return the saved results, with the highest score first."""
    return _read_results(saved.get(_table_key(pace)))


def best_under_old_rules(saved: Saved, pace: Pace) -> int:
    """Return the best score from when a clean hit gave its block back. Those do not compare with today's."""
    return max((result.score for result in _read_results(saved.get(pace.value))), default=0)


def furthest_wave(saved: Saved) -> int:
    return max((result.wave for pace in Pace for result in best_results(saved, pace)), default=0)


def _table_key(pace: Pace) -> str:
    return f"{pace.value} with stock"


def _read_results(rows: object) -> list[Result]:
    results = []
    for row in rows if isinstance(rows, list) else ():
        match row:
            case [int(score), int(wave), str(iso_date)]:
                results.append(Result(score, wave, iso_date))
    return sorted(results, key=lambda result: -result.score)


def save_result(result: Result, pace: Pace, saved: Saved, replaces: Result | None = None) -> None:
    """Add a result to the table, in place of the one that the same run saved earlier."""
    others = best_results(saved, pace)
    if replaces in others:
        others.remove(replaces)
    best = sorted([*others, result], key=lambda each: -each.score)[:MAX_RESULTS]
    saved[_table_key(pace)] = [list(each) for each in best]
    # The stars are stored apart, because the run that got furthest may drop out of the best scores.
    saved[f"{pace.value} stars"] = max(stars(saved, pace), stars_for_wave(result.wave))
    saved["pace"] = pace.value


def stars(saved: Saved, pace: Pace) -> int:
    return valid_stars(saved.get(f"{pace.value} stars"))


def last_pace(saved: Saved) -> Pace:
    return Pace.SLOW if saved.get("pace") == Pace.SLOW.value else Pace.NORMAL
