"""Marks a homework's results into one table of pupils by tasks, and writes that as CSV."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum
from typing import NamedTuple

from ...base.counts import join_words, pluralise
from ..classroom.marking import (
    MarkedRow,
    Marker,
    RowStatus,
    format_csv,
    note_repeats,
    other_puzzle_row,
    read_submission,
)
from ..classroom.results import Submission
from ..lessons.lesson import Lesson
from ..puzzles.puzzle import Puzzle
from .class_list import match_names
from .homework import Homework, Task


class PupilStatus(Enum):
    """The values are the text in the table's Result column."""

    HANDED_IN = "Handed in"
    NOT_ON_LIST = "Not on the list"
    MISSING = "Missing"
    DAMAGED = "Damaged"
    OTHER_HOMEWORK = "Other homework"


class PupilRow(NamedTuple):
    """All that came under one name. A damaged result with no name has a row to itself."""

    name: str  # This is the class list's spelling, if the pupil is on it.
    status: PupilStatus
    marks: tuple[MarkedRow | None, ...]  # This has the best answer to each task, or None if there is none.
    remark: str = ""
    submissions: tuple[Submission, ...] = ()

    @property
    def has_handed_in(self) -> bool:
        return self.status in (PupilStatus.HANDED_IN, PupilStatus.NOT_ON_LIST)

    @property
    def stars(self) -> int:
        return sum(mark.stars for mark in self.marks if mark)

    @property
    def done(self) -> int:
        """The number of puzzles passed and lessons finished."""
        return sum(mark.is_passed for mark in self.marks if mark)

    @property
    def sources(self) -> str:
        return ", ".join(dict.fromkeys(each.source for each in self.submissions))


class MarkTable(NamedTuple):
    homework: Homework
    rows: list[PupilRow]  # The class list comes first, in its order. Other names follow as they arrived.
    answers: list[MarkedRow]  # This has every answer and every fault, in the order of arrival.

    @property
    def most_stars(self) -> int:
        """The stars that one pupil can earn. Lessons have none."""
        return 3 * sum(not isinstance(task, Lesson) for task in self.homework.tasks)

    @property
    def task_totals(self) -> list[int]:
        """For each task, the number of pupils who passed or finished it."""
        columns = range(len(self.homework.tasks))
        return [sum(bool((mark := row.marks[i]) and mark.is_passed) for row in self.rows) for i in columns]

    def describe_totals(self) -> str:
        counts = Counter(row.status for row in self.rows)
        phrases = {
            PupilStatus.MISSING: "missing",
            PupilStatus.NOT_ON_LIST: "not on the class list",
            PupilStatus.DAMAGED: "damaged",
            PupilStatus.OTHER_HOMEWORK: "for other homework",
        }
        handed_in = f"{pluralise(sum(row.has_handed_in for row in self.rows), 'pupil')} handed in"
        others = [f"{counts[status]} {phrase}" for status, phrase in phrases.items() if counts[status]]
        return ", ".join([handed_in, *others]) + "."

    def as_csv(self) -> bytes:
        """Return a line for each row. It has no line of totals, which would spoil sorting and sums."""
        titles = [task.title for task in self.homework.tasks]
        headings = [
            f"{title} ({i})" if titles.count(title) > 1 else title for i, title in enumerate(titles, 1)
        ]
        totals = [f"Done (of {len(titles)})", f"Stars (of {self.most_stars})"]
        lines: list[Sequence[str | int | None]] = [["Name", "Result", *headings, *totals, "Remark", "Source"]]
        for row in self.rows:
            cells = [mark and (mark.label if mark.is_lesson else mark.stars) for mark in row.marks]
            sums = (row.done, row.stars) if row.has_handed_in else (None, None)
            lines.append([row.name, row.status.value, *cells, *sums, row.remark, row.sources])
        return format_csv(lines)


class _MarkedResult(NamedTuple):
    submission: Submission
    name: str
    rows: list[tuple[int | None, MarkedRow]]  # Each has the index of its task, if it is for one.
    is_handed_in: bool


class HomeworkMarker:
    """Keep one while a table is open, because it runs each different answer only once."""

    def __init__(self, homework: Homework) -> None:
        self.homework = homework
        self._markers = [Marker(task) for task in homework.tasks]
        self._task_indices = {
            key: i for i, marker in enumerate(self._markers) for key in marker.accepted_keys
        }

    def mark(self, submissions: Iterable[Submission], class_list: Sequence[str] = ()) -> MarkTable:
        """A pupil's best answer to each task counts, whichever of their results it came in."""
        results = [self._mark_result(submission) for submission in submissions]
        places = match_names([result.name for result in results if result.name], class_list)
        # A group's key is a place on the class list, or another name, or the place of a nameless result.
        groups: dict[int | str, list[_MarkedResult]] = {place: [] for place in range(len(class_list))}
        for index, result in enumerate(results, len(class_list)):
            groups.setdefault(places.get(result.name, result.name.casefold() or index), []).append(result)
        rows = []
        for index, group in enumerate(groups.values()):
            row = self._pupil_row(class_list[index] if index < len(class_list) else group[0].name, group)
            if 0 < len(class_list) <= index and row.has_handed_in:
                row = row._replace(status=PupilStatus.NOT_ON_LIST)
            elif sum(name.casefold() == row.name.casefold() for name in class_list) > 1:
                row = row._replace(
                    remark=f"The class list has this name more than once. {row.remark}".strip()
                )
            rows.append(row)
        return MarkTable(self.homework, rows, _answers_in_order(results))

    def _mark_result(self, submission: Submission) -> _MarkedResult:
        if isinstance(result := read_submission(submission), MarkedRow):
            return _MarkedResult(submission, result.name, [(None, result)], is_handed_in=False)
        name, source, titles = result.name, submission.source, [task.title for task in self.homework.tasks]
        rows: list[tuple[int | None, MarkedRow]] = []
        for key, title, answer in {entry.task_key: entry for entry in result.entries}.values():
            if (index := self._task_indices.get(key)) is None:
                rows.append((None, other_puzzle_row(name, title, source, titles)))
            else:
                rows.append((index, self._markers[index].mark_answer(name, answer, source)))
        is_handed_in = result.homework_key == self.homework.key or any(row.verdict for _, row in rows)
        if not rows and is_handed_in:
            rows = [(None, MarkedRow(name, RowStatus.MARKED, "No task was tried.", source))]
        elif result.homework_key and all(index is None for index, _ in rows):
            rows = [(None, other_puzzle_row(name, result.title, source, [self.homework.title]))]
        return _MarkedResult(submission, name, rows, is_handed_in)

    def _pupil_row(self, name: str, results: list[_MarkedResult]) -> PupilRow:
        rows = [pair for result in results for pair in result.rows]
        marks = tuple(
            _best(task, [row for index, row in rows if index == column and row.verdict])
            for column, task in enumerate(self.homework.tasks)
        )
        faults = [row for _, row in rows if row.status is not RowStatus.MARKED]
        if handed_in := sum(result.is_handed_in for result in results):
            status = PupilStatus.HANDED_IN
        elif any(row.status is RowStatus.DAMAGED for row in faults):
            status = PupilStatus.DAMAGED
        else:
            status = PupilStatus.OTHER_HOMEWORK if faults else PupilStatus.MISSING
        remarks = [_describe_fault(row) if handed_in else row.remark for row in faults]
        if signed := dict.fromkeys(f"“{r.name}”" for r in results if r.name.casefold() != name.casefold()):
            remarks.insert(0, f"Signed {join_words(list(signed))}.")
        if handed_in > 1:
            remarks.append(f"The best answers of {handed_in} results count.")
        submissions = tuple(result.submission for result in results)
        return PupilRow(name, status, marks, " ".join(dict.fromkeys(remarks)), submissions)


def _best(task: Task, rows: list[MarkedRow]) -> MarkedRow | None:
    """Return the best answer, or the latest if none passed. A lesson's best is the one that got furthest."""
    sign = task.aim.sign if isinstance(task, Puzzle) else -1

    def rank(row: MarkedRow) -> tuple[bool, int]:
        steps_done = row.verdict.score if row.verdict else 0
        return row.is_passed, steps_done if row.is_lesson else sign * (row.score or 0)

    return max(reversed(rows), key=rank, default=None)


def _describe_fault(row: MarkedRow) -> str:
    if row.status is RowStatus.OTHER_PUZZLE:
        return f"An answer to “{row.title}” is not for this homework."
    return f"{f'An answer to “{row.title}”' if row.title else 'Another result'} is damaged. {row.remark}"


def _answers_in_order(results: list[_MarkedResult]) -> list[MarkedRow]:
    pairs = [pair for result in results for pair in result.rows]
    columns = {index for index, _ in pairs}
    noted = {column: iter(note_repeats(row for i, row in pairs if i == column)) for column in columns}
    return [next(noted[index]) for index, _ in pairs]
