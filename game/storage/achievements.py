"""The lessons that the player has done, and the best result of each challenge."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from game.modes.challenges.challenge import Challenge
from game.modes.challenges.judging import Verdict
from game.modes.lessons.lesson import Lesson
from game.storage.records import home, read_record, write_record

VERSION = 1
_FILE = "progress.json"


class Best(NamedTuple):
    stars: int
    score: int


@dataclass
class Progress:
    lessons: set[str] = field(default_factory=set)
    best: dict[str, Best] = field(default_factory=dict)


def read_progress() -> Progress:
    return read_record(home() / _FILE, VERSION, _from_fields) or Progress()


def record_lesson(lesson: Lesson) -> None:
    progress = read_progress()  # afresh, so that what another window recorded is kept
    progress.lessons.add(lesson.id)
    _write(progress)


def record_verdict(challenge: Challenge, verdict: Verdict) -> None:
    """Keep a win that is better than the best so far."""
    progress, sign = read_progress(), challenge.aim.sign
    best = progress.best.get(challenge.id)
    if verdict.stars and (
        not best or (verdict.stars, sign * verdict.score) > (best.stars, sign * best.score)
    ):
        progress.best[challenge.id] = Best(verdict.stars, verdict.score)
        _write(progress)


def reset_progress() -> None:
    _write(Progress())


def _write(progress: Progress) -> None:
    best = {name: result._asdict() for name, result in progress.best.items()}
    write_record(home() / _FILE, VERSION, {"lessons": sorted(progress.lessons), "best": best})


def _from_fields(fields: dict[str, Any]) -> Progress:
    lessons, best = fields["lessons"], {name: Best(**result) for name, result in fields["best"].items()}
    if not isinstance(lessons, list) or not all(isinstance(name, str) for name in lessons):
        raise TypeError("lessons")
    if not all(type(stars) is type(score) is int and 1 <= stars <= 3 for stars, score in best.values()):
        raise ValueError("best")
    return Progress(set(lessons), best)
