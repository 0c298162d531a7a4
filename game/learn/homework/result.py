"""The one result that a pupil hands in for a whole homework. It holds answers, and no stars."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ...base.errors import LifeglowError
from ..classroom.results import clean_text, format_result, read_result, result_fields
from ..codes import Code
from .homework import CODE_VERSION, MAX_TASKS, Homework

LESSON_FINISHED = "finished"


class Entry(NamedTuple):
    """The answer to one task. A code holds these as a JSON list, so their order must not change."""

    task_key: str
    task_title: str
    answer: str


class HomeworkResult(NamedTuple):
    """A code holds these as a JSON list, so their order must not change."""

    homework_key: str  # This is empty in the result for a single puzzle.
    title: str
    name: str
    entries: tuple[Entry, ...]


def lesson_answer(steps_done: int, is_finished: bool) -> str:
    return LESSON_FINISHED if is_finished else str(steps_done)


def homework_result_text(homework: Homework, name: str, answers: Mapping[str, str]) -> str:
    """Return the text to hand in. `answers` has, by `task_key`, an answer for each task that was tried.

    An answer is the text from `format_answer` for a puzzle, `format_parts` for a machine, or `lesson_answer`.
    """
    entries = tuple(
        Entry(key, task.title, answers[key])
        for key, task in zip(homework.task_keys, homework.tasks, strict=True)
        if key in answers
    )
    result = HomeworkResult(homework.key, homework.title, clean_text(name), entries)
    return format_result(result.name, homework.title, result, CODE_VERSION)


def read_homework_result(code: Code) -> HomeworkResult:
    """Read a result of either version. A single puzzle's has one entry."""
    if code.version != CODE_VERSION:
        key, title, name, answer = read_result(code)
        return HomeworkResult("", title, name, (Entry(key, title, answer),))
    match result_fields(code):
        case [str(key), str(title), str(name), list(entries)] if (
            clean_text(name) and len(entries) <= MAX_TASKS
        ):
            return HomeworkResult(key, clean_text(title), clean_text(name), tuple(map(_parse_entry, entries)))
    raise LifeglowError("It does not hold a name and answers.")


def _parse_entry(fields: Any) -> Entry:
    match fields:
        case [str(key), str(title), str(answer)]:
            return Entry(key, clean_text(title), answer)
    raise LifeglowError("It does not hold a name and answers.")
