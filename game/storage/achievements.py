"""The lessons that the player has done, and the best result of each challenge."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .records import home, read_record, write_record

VERSION = 1
_FILE = "progress.json"


class Best(NamedTuple):
    stars: int
    score: int


@dataclass
class Achievements:
    lessons: set[str] = field(default_factory=set)
    best: dict[str, Best] = field(default_factory=dict)


def read_achievements() -> Achievements:
    return read_record(home() / _FILE, VERSION, _from_fields) or Achievements()


def record_lesson(id: str) -> None:
    achievements = read_achievements()  # afresh, so that what another window recorded is kept
    achievements.lessons.add(id)
    _write(achievements)


def record_win(id: str, result: Best, sign: int) -> None:
    """Keep a win that is better than the best so far. `sign` is 1 where a higher score is better, else -1."""
    achievements = read_achievements()
    best = achievements.best.get(id)
    if result.stars and (not best or (result.stars, sign * result.score) > (best.stars, sign * best.score)):
        achievements.best[id] = result
        _write(achievements)


def reset_achievements() -> None:
    _write(Achievements())


def _write(achievements: Achievements) -> None:
    best = {name: result._asdict() for name, result in achievements.best.items()}
    write_record(home() / _FILE, VERSION, {"lessons": sorted(achievements.lessons), "best": best})


def _from_fields(fields: dict[str, Any]) -> Achievements:
    lessons, best = fields["lessons"], {name: Best(**result) for name, result in fields["best"].items()}
    if not isinstance(lessons, list) or not all(isinstance(name, str) for name in lessons):
        raise TypeError("lessons")
    if not all(type(stars) is type(score) is int and 1 <= stars <= 3 for stars, score in best.values()):
        raise ValueError("best")
    return Achievements(set(lessons), best)
