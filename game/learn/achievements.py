"""The lessons that the player has done, and the best result of each challenge."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..session.storage.records import OnWarning, Record, ignore_warning

_RECORD = Record("progress.json", 1, {"lessons": list, "best": dict})


class BestResult(NamedTuple):
    stars: int
    score: int
    answer: str = ""
    revision: int = 1  # of the challenge, when the score was made


@dataclass
class Achievements:
    lessons: set[str] = field(default_factory=set)
    best: dict[str, BestResult] = field(default_factory=dict)


def read_achievements(tell: OnWarning = ignore_warning) -> Achievements:
    return _from_fields(_RECORD.read(), tell)


def record_lesson(id: str) -> None:
    _RECORD.change(lambda fields: fields["lessons"].extend([id] * (id not in fields["lessons"])))


def record_win(id: str, result: BestResult, sign: int) -> None:
    """Keep a win that is better than the best so far. `sign` is 1 where a higher score is better, else -1.

    Stars are never taken away, but a score from another revision of the challenge counts for nothing.
    """

    def record(fields: dict[str, Any]) -> None:
        best = _from_fields(fields, ignore_warning).best.get(id)
        stars = max(result.stars, best.stars if best else 0)
        if result.stars and (
            not best or _rank(result, result.revision, sign) > _rank(best, result.revision, sign)
        ):
            fields["best"][id] = result._replace(stars=stars)._asdict()
        elif best:
            fields["best"][id]["stars"] = stars

    _RECORD.change(record)


def rename_lesson(old: str, new: str) -> None:
    if old in read_achievements().lessons:
        with _RECORD.editing() as fields:
            fields["lessons"] = [*(id for id in fields["lessons"] if id not in (old, new)), new]


def rename_best(old: str, new: str, sign: int) -> None:
    """If there is a result under both ids, the better one stays."""
    results = read_achievements().best
    if best := results.get(old):
        if (later := results.get(new)) and later.revision > best.revision:
            best = later._replace(stars=best.stars)
        record_win(new, best, sign)
        with _RECORD.editing() as fields:
            fields["best"].pop(old, None)


def reset_achievements() -> None:
    _RECORD.change(lambda fields: fields.update(lessons=[], best={}))


def _rank(result: BestResult, revision: int, sign: int) -> tuple[bool, int, bool]:
    return result.revision == revision, sign * result.score, bool(result.answer)


def _from_fields(fields: dict[str, Any], tell: OnWarning) -> Achievements:
    lessons = _RECORD.parse_entries(fields["lessons"], str.strip, tell)
    return Achievements(set(lessons), dict(_RECORD.parse_entries(fields["best"].items(), _best, tell)))


def _best(entry: tuple[str, Any]) -> tuple[str, BestResult]:
    name, best = entry[0], BestResult(**{key: entry[1][key] for key in BestResult._fields if key in entry[1]})
    if tuple(map(type, best)) != (int, int, str, int) or not 1 <= best.stars <= 3:
        raise ValueError(name)
    return name, best
