"""Marks pupils' results by running each answer again, and writes the teacher's table as CSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum
from typing import Any, NamedTuple

from ...base.counts import pluralise
from ...base.errors import LifeglowError
from ...world.patterns.snapshot import Snapshot
from ..activities import puzzle_key
from ..puzzles.judging import judge
from ..puzzles.puzzle import Puzzle, format_answer, parse_answer
from ..tries import Verdict
from .results import Submission, read_result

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


class MarkedRow(NamedTuple):
    name: str
    status: RowStatus
    remark: str
    source: str
    answer: Snapshot | None = None
    verdict: Verdict | None = None

    @property
    def stars(self) -> int:
        return self.verdict.stars if self.verdict else 0

    @property
    def score(self) -> int | None:
        return self.verdict.score if self.verdict and self.stars else None

    @property
    def label(self) -> str:
        """The text in the table's Result column."""
        if self.status is not RowStatus.MARKED:
            return str(self.status.value).capitalize()
        return "Passed" if self.stars else "Not passed"


class Marker:
    """Marks the results for one puzzle. It runs each different answer once."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.key = puzzle, puzzle_key(puzzle)
        self._verdict_cache: dict[str, tuple[Snapshot, Verdict]] = {}

    def mark(self, submissions: Iterable[Submission]) -> list[MarkedRow]:
        rows: list[MarkedRow] = []
        answers_by_name: dict[str, list[Snapshot]] = {}
        for row in map(self._mark_one, submissions):
            if answer := row.answer:
                answers = answers_by_name.setdefault(row.name.casefold(), [])
                if answer in answers:
                    remark = "The same name and answer came before."
                    row = row._replace(status=RowStatus.REPEAT, remark=remark)
                else:
                    answers.append(answer)
                    if len(answers) > 1:
                        row = row._replace(remark=f"Answer {len(answers)} under this name. {row.remark}")
            rows.append(row)
        return rows

    def as_json(self, row: MarkedRow) -> dict[str, Any]:
        return {
            "name": row.name,
            "valid": row.verdict is not None,
            "passed": row.stars > 0,
            "stars": row.stars,
            "score": row.score,
            "status": row.status.value,
            "remark": row.remark,
            "answer": row.answer and format_answer(self.puzzle, row.answer),
            "source": row.source,
        }

    def _mark_one(self, submission: Submission) -> MarkedRow:
        source, code, name, problem = submission
        if code is None:
            return MarkedRow(name, RowStatus.DAMAGED, problem or "There is no result in this file.", source)
        try:
            key, title, name, answer_text = read_result(code)
            if key != self.key:
                which = "another puzzle of the same title" if title == self.puzzle.title else f"“{title}”"
                return MarkedRow(name, RowStatus.OTHER_PUZZLE, f"It answers {which}.", source)
            if answer_text not in self._verdict_cache:
                answer = parse_answer(self.puzzle, answer_text)
                self._verdict_cache[answer_text] = answer, judge(self.puzzle, answer)
        except LifeglowError as error:
            return MarkedRow(name, RowStatus.DAMAGED, str(error), source)
        answer, verdict = self._verdict_cache[answer_text]
        return MarkedRow(name, RowStatus.MARKED, verdict.message, source, answer, verdict)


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
    """The BOM tells Excel that it is UTF-8. A repeat has no numbers, so that sums count it once."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["Name", "Result", "Stars", "Score", "Remark", "Source"])
    for row in rows:
        marks = (row.stars, row.score) if row.status is RowStatus.MARKED else (None, None)
        writer.writerow([_escape(row.name), row.label, *marks, _escape(row.remark), _escape(row.source)])
    return text.getvalue().encode("utf-8-sig")


def _escape(text: str) -> str:
    """Put an apostrophe before what a spreadsheet would take for a formula, a number or a date."""
    is_safe = not text or (text[0].isalpha() and not _BOOLEAN_OR_DATE.fullmatch(text))
    return ("" if is_safe else "'") + _FORMULA_AFTER_SEMICOLON.sub("'", text)
