"""Stores the homework that a pupil has received, and says how far they have got with each task."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from ...base.counts import star_rating
from ...base.errors import LifeglowError
from ...session.storage.records import OnWarning, Record, ignore_warning
from ..lessons.lesson import Lesson
from ..machines.play import MachineHistory
from ..puzzles.play import PuzzleHistory
from ..puzzles.puzzle import Puzzle
from ..saved_work import SavedWork, forget_homework_tasks, read_saved_work
from ..tries import Answer, TryHistory
from .homework import Homework, Task, homework_file, parse_homework
from .result import lesson_answer

_RECORD = Record("received.json", 1, {"homework": dict})


class TaskProgress(NamedTuple):
    is_done: bool
    label: str
    answer: str | None = None  # The result holds this. It is None if the task has not been tried.


class Progress(NamedTuple):
    homework: Homework
    tasks: tuple[TaskProgress, ...]

    @property
    def left(self) -> int:
        return sum(not task.is_done for task in self.tasks)

    @property
    def summary(self) -> str:
        return f"{self.left} of {len(self.tasks)} left to do" if self.left else "All done"

    @property
    def answers(self) -> dict[str, str]:
        pairs = zip(self.homework.task_keys, self.tasks, strict=True)
        return {key: task.answer for key, task in pairs if task.answer is not None}

    def next_to_do(self, after: int = -1) -> int | None:
        """Return the index of the first task after this one that is not done."""
        return next((at for at, task in enumerate(self.tasks) if at > after and not task.is_done), None)


def store_homework(homework: Homework) -> None:
    """Add it, or replace the copy with the same key. Either way it is then listed first."""
    text = homework_file(homework).decode()

    def store(fields: dict[str, Any]) -> None:
        fields["homework"].pop(homework.key, None)
        fields["homework"][homework.key] = {"file": text}

    _RECORD.change(store)


def received_homework(on_warning: OnWarning = ignore_warning) -> list[Homework]:
    """Return the current player's homework, the newest first."""
    return _RECORD.parse_entries(reversed(_RECORD.read()["homework"].values()), _parse_entry, on_warning)


def remove_homework(homework: Homework) -> None:
    """Remove it, with the work on those of its tasks that no other homework has."""
    with _RECORD.editing() as fields:
        fields["homework"].pop(homework.key, None)
    in_use = {task.id for other in received_homework() for task in other.tasks}
    forget_homework_tasks({task.id for task in homework.tasks} - in_use)


def read_progress(homework: Homework) -> Progress:
    work = read_saved_work((task.id for task in homework.tasks), is_homework=True)
    return Progress(homework, tuple(map(_task_progress, homework.tasks, work)))


def _task_progress(task: Task, work: SavedWork) -> TaskProgress:
    if work.is_empty:
        return TaskProgress(False, "To do")
    if isinstance(task, Lesson):
        return _lesson_progress(task, work)
    if isinstance(task, Puzzle):
        return _puzzle_progress(PuzzleHistory(task, work), task.stars_for)
    return _puzzle_progress(MachineHistory(task, work), task.stars_for)


def _lesson_progress(lesson: Lesson, work: SavedWork) -> TaskProgress:
    steps_done = min(max(0, work.get("reached", 0)), len(lesson.steps) - 1)
    if work.get("finished", False):
        return TaskProgress(True, "✓ Done", lesson_answer(len(lesson.steps), True))
    label = f"At step {steps_done + 1} of {len(lesson.steps)}"
    return TaskProgress(False, label, lesson_answer(steps_done, False) if steps_done else None)


def _puzzle_progress(history: TryHistory[Answer], stars_for: Callable[[int], int]) -> TaskProgress:
    history.load_best()
    if (answer := history.best_or_latest()) is None:
        return TaskProgress(False, "Started")
    if history.best_answer is None or history.best_score is None:
        return TaskProgress(False, "Not solved yet", history.format_answer(answer))
    return TaskProgress(True, star_rating(stars_for(history.best_score)), history.format_answer(answer))


def _parse_entry(entry: Any) -> Homework:
    try:
        return _parse_file(entry["file"])
    except LifeglowError as error:
        raise ValueError(error) from None


@lru_cache(64)
def _parse_file(text: str) -> Homework:
    return parse_homework(text.encode())
