"""The lessons that the player has finished, and their best result in each puzzle."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..session.storage.records import OnWarning, Record, ignore_warning

_RECORD = Record("progress.json", 1, {"lessons": list, "best": dict})


class BestResult(NamedTuple):
    """The best win in one puzzle. The field names are the keys in progress.json."""

    stars: int
    score: int
    answer: str = ""
    revision: int = 1  # This is the puzzle's revision at the time of the win.


@dataclass
class Achievements:
    lessons: set[str] = field(default_factory=set)
    best: dict[str, BestResult] = field(default_factory=dict)


def read_achievements(on_warning: OnWarning = ignore_warning) -> Achievements:
    return _parse_achievements(_RECORD.read(), on_warning)


def record_lesson(id: str) -> None:
    def record(fields: dict[str, Any]) -> None:
        if id not in fields["lessons"]:
            fields["lessons"].append(id)

    _RECORD.change(record)


def record_win(id: str, result: BestResult, sign: int) -> None:
    """Store a win if it beats the best so far. `sign` is 1 where a higher score is better, and else -1.

    Stars are never taken away, but a score from another revision of the puzzle counts for nothing.
    """

    def rank(each: BestResult) -> tuple[bool, int, bool]:
        return each.revision == result.revision, sign * each.score, bool(each.answer)

    def record(fields: dict[str, Any]) -> None:
        best = _parse_achievements(fields, ignore_warning).best.get(id)
        stars = max(result.stars, best.stars if best else 0)
        if result.stars and (not best or rank(result) > rank(best)):
            fields["best"][id] = result._replace(stars=stars)._asdict()
        elif best:
            fields["best"][id]["stars"] = stars

    _RECORD.change(record)


def move_lesson_progress(old_id: str, new_id: str) -> None:
    if old_id in read_achievements().lessons:
        with _RECORD.editing() as fields:
            fields["lessons"] = [*(id for id in fields["lessons"] if id not in (old_id, new_id)), new_id]


def move_best_result(old_id: str, new_id: str, sign: int) -> None:
    """Store a puzzle's best result under a new id. If both ids have a result, the better one stays."""
    results = read_achievements().best
    if best := results.get(old_id):
        if (later := results.get(new_id)) and later.revision > best.revision:
            best = later._replace(stars=best.stars)
        record_win(new_id, best, sign)
        with _RECORD.editing() as fields:
            fields["best"].pop(old_id, None)


def reset_achievements() -> None:
    _RECORD.change(lambda fields: fields.update(lessons=[], best={}))


def _parse_achievements(fields: dict[str, Any], on_warning: OnWarning) -> Achievements:
    lessons = _RECORD.parse_entries(fields["lessons"], str.strip, on_warning)
    best = _RECORD.parse_entries(fields["best"].items(), _parse_best_result, on_warning)
    return Achievements(set(lessons), dict(best))


def _parse_best_result(entry: tuple[str, Any]) -> tuple[str, BestResult]:
    id, fields = entry
    best = BestResult(**{key: fields[key] for key in BestResult._fields if key in fields})
    if tuple(map(type, best)) != (int, int, str, int) or not 1 <= best.stars <= 3:
        raise ValueError(id)
    return id, best
