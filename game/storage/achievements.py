"""The lessons that the player has done, and the best result of each challenge."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .records import Record, Tell, untold

_RECORD = Record("progress.json", 1, {"lessons": list, "best": dict})


class Best(NamedTuple):
    stars: int
    score: int


@dataclass
class Achievements:
    lessons: set[str] = field(default_factory=set)
    best: dict[str, Best] = field(default_factory=dict)


def read_achievements(tell: Tell = untold) -> Achievements:
    return _from_fields(_RECORD.read(), tell)


def record_lesson(id: str) -> None:
    with _RECORD.changing() as fields:
        fields["lessons"] += [id] * (id not in fields["lessons"])


def record_win(id: str, result: Best, sign: int) -> None:
    """Keep a win that is better than the best so far. `sign` is 1 where a higher score is better, else -1."""
    with _RECORD.changing() as fields:
        best = _from_fields(fields, untold).best.get(id)
        if result.stars and (
            not best or (result.stars, sign * result.score) > (best.stars, sign * best.score)
        ):
            fields["best"][id] = result._asdict()


def reset_achievements() -> None:
    with _RECORD.changing() as fields:
        fields.update(lessons=[], best={})


def _from_fields(fields: dict[str, Any], tell: Tell) -> Achievements:
    lessons = _RECORD.readable(fields["lessons"], str.strip, tell)
    return Achievements(set(lessons), dict(_RECORD.readable(fields["best"].items(), _best, tell)))


def _best(entry: tuple[str, Any]) -> tuple[str, Best]:
    name, best = entry[0], Best(entry[1]["stars"], entry[1]["score"])
    if not (type(best.stars) is type(best.score) is int and 1 <= best.stars <= 3):
        raise ValueError(name)
    return name, best
