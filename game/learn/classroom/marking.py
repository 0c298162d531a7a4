"""Marks pupils' results by running each answer again, and writes the teacher's table as CSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from enum import Enum
from typing import Any, NamedTuple

from ...base.counts import pluralise
from ...base.errors import LifeglowError
from ...world.patterns.snapshot import Snapshot
from ..homework.homework import Task, accepted_keys, task_key
from ..homework.result import LESSON_FINISHED, HomeworkResult, read_homework_result
from ..lessons.lesson import Lesson
from ..machines.machine import Machine
from ..machines.parts import format_parts
from ..machines.play import MachineHistory, judge_machine
from ..puzzles.judging import judge
from ..puzzles.puzzle import Puzzle, format_answer, parse_answer
from ..tries import Verdict
from .results import Submission

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_BOOLEAN_OR_DATE = re.compile(rf"true|false|{_MONTH}[\W\d]*\d", re.IGNORECASE)
# In some countries a spreadsheet splits columns at semicolons, so a formula can begin after one.
_FORMULA_AFTER_SEMICOLON = re.compile(r'(?<=;)(?=[\s"]*[-=+@])')


class RowStatus(Enum):
    """The values are those of `status` in the output of `lifeglow mark --json`."""

    MARKED = "marked"
    REPEAT = "repeat"
    DAMAGED = "damaged"
    OTHER_PUZZLE = "another puzzle"
    MISSING = "missing"  # This is for a name on a class list.


class MarkedRow(NamedTuple):
    """One answer to one task, or a result that could not be marked."""

    name: str
    status: RowStatus
    remark: str
    source: str
    answer: Snapshot | None = None  # Only a board puzzle has this.
    verdict: Verdict | None = None  # A lesson's has no stars, and its score is the number of steps done.
    title: str = ""  # This is the title of the task, if that is known.
    answer_text: str | None = None
    is_lesson: bool = False

    @property
    def stars(self) -> int:
        return self.verdict.stars if self.verdict else 0

    @property
    def score(self) -> int | None:
        return self.verdict.score if self.verdict and self.stars else None

    @property
    def is_passed(self) -> bool:
        return self.answer_text == LESSON_FINISHED if self.is_lesson else self.stars > 0

    @property
    def label(self) -> str:
        """The text in the table's Result column."""
        if self.status is not RowStatus.MARKED:
            return str(self.status.value).capitalize()
        if self.is_lesson and self.verdict:
            return self.verdict.summary
        return "Passed" if self.stars else "Not passed"

    def as_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "puzzle": self.title or None,
            "valid": self.verdict is not None,
            "passed": self.is_passed,
            "stars": self.stars,
            "score": self.score,
            "status": self.status.value,
            "remark": self.remark,
            "answer": self.answer_text,
            "source": self.source,
        }


class Marker:
    """Marks the results for one task. It runs each different answer once."""

    def __init__(self, task: Task) -> None:
        self.task, self.key, self.accepted_keys = task, task_key(task), accepted_keys(task)
        self._row_cache: dict[str, MarkedRow] = {}

    def mark(self, submissions: Iterable[Submission]) -> list[MarkedRow]:
        """Return a row for each submission. Of a whole homework's result, only this task's answer counts."""
        return note_repeats(map(self._mark_one, submissions))

    def mark_answer(self, name: str, answer_text: str, source: str) -> MarkedRow:
        if answer_text not in self._row_cache:
            try:
                row = self._judge(answer_text)
            except LifeglowError as error:
                row = MarkedRow("", RowStatus.DAMAGED, str(error), "")
            self._row_cache[answer_text] = row._replace(title=self.task.title)
        return self._row_cache[answer_text]._replace(name=name, source=source)

    def _mark_one(self, submission: Submission) -> MarkedRow:
        if isinstance(result := read_submission(submission), MarkedRow):
            return result
        for entry in result.entries:
            if entry.task_key in self.accepted_keys:
                return self.mark_answer(result.name, entry.answer, submission.source)
        return other_puzzle_row(result.name, result.title, submission.source, [self.task.title])

    def _judge(self, text: str) -> MarkedRow:
        task, answer = self.task, None
        if isinstance(task, Puzzle):
            answer = parse_answer(task, text)
            verdict, text = judge(task, answer), format_answer(task, answer)
        elif isinstance(task, Machine):
            parts = MachineHistory(task, work=None).parse_answer(text)
            verdict, text = judge_machine(task, parts), format_parts(parts)
        else:
            verdict = _lesson_verdict(task, text)
        row = MarkedRow("", RowStatus.MARKED, verdict.message, "", answer, verdict)
        return row._replace(answer_text=text, is_lesson=isinstance(task, Lesson))


def read_submission(submission: Submission) -> HomeworkResult | MarkedRow:
    """Return the result that it holds, or else a row that says what is wrong with it."""
    try:
        if submission.code is None:
            raise LifeglowError(submission.problem or "There is no result in this file.")
        return read_homework_result(submission.code)
    except LifeglowError as error:
        return MarkedRow(submission.heading_name, RowStatus.DAMAGED, str(error), submission.source)


def other_puzzle_row(name: str, title: str, source: str, expected_titles: Collection[str]) -> MarkedRow:
    which = "another puzzle of the same title" if title in expected_titles else f"“{title}”"
    return MarkedRow(name, RowStatus.OTHER_PUZZLE, f"It answers {which}.", source, title=title)


def note_repeats(rows: Iterable[MarkedRow]) -> list[MarkedRow]:
    """Among the rows for one task, mark each answer that came before under its name, and number the rest."""
    noted: list[MarkedRow] = []
    answers_by_name: dict[str, set[str]] = {}
    for row in rows:
        if (text := row.answer_text) is not None:
            answers = answers_by_name.setdefault(row.name.casefold(), set())
            if text in answers:
                row = row._replace(status=RowStatus.REPEAT, remark="The same name and answer came before.")
            else:
                answers.add(text)
                if len(answers) > 1:
                    row = row._replace(remark=f"Answer {len(answers)} under this name. {row.remark}")
        noted.append(row)
    return noted


def _lesson_verdict(lesson: Lesson, text: str) -> Verdict:
    count = len(lesson.steps)
    if text == LESSON_FINISHED:
        return Verdict(0, count, "The pupil’s game says that the lesson was finished.", "Finished")
    if not re.fullmatch("[0-9]{1,2}", text):
        raise LifeglowError("The answer is not a number of steps.")
    done = min(int(text), count)
    return Verdict(
        0, done, f"The lesson was left with {done} of its {count} steps done.", f"Did {done} of {count}"
    )


def describe_totals(rows: Sequence[MarkedRow]) -> str:
    counts = Counter(row.label for row in rows)
    phrases = {
        "Passed": "passed",
        "Not passed": "not passed",
        "Repeat": "repeated",
        "Damaged": "damaged",
        "Another puzzle": "for another puzzle",
    }
    totals = ", ".join(f"{counts[label]} {phrase}" for label, phrase in phrases.items() if counts[label])
    return f"{pluralise(len(rows), 'result')}: {totals}."


def marks_csv(rows: Iterable[MarkedRow]) -> bytes:
    """A repeat has no numbers, so that sums count it once."""
    lines: list[list[str | int | None]] = [["Name", "Result", "Stars", "Score", "Remark", "Source"]]
    for row in rows:
        marks = (row.stars, row.score) if row.status is RowStatus.MARKED else (None, None)
        lines.append([row.name, row.label, *marks, row.remark, row.source])
    return format_csv(lines)


def format_csv(lines: Iterable[Sequence[str | int | None]]) -> bytes:
    """The BOM tells Excel that it is UTF-8."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [_escape(cell) if isinstance(cell, str) else cell for cell in line] for line in lines
    )
    return text.getvalue().encode("utf-8-sig")


def _escape(text: str) -> str:
    """Put an apostrophe before what a spreadsheet would take for a formula, a number or a date."""
    is_safe = not text or (text[0].isalpha() and not _BOOLEAN_OR_DATE.fullmatch(text))
    return ("" if is_safe else "'") + _FORMULA_AFTER_SEMICOLON.sub("'", text)
