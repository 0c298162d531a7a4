"""The teacher's table: every answer is run again by the engine."""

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
from ..puzzles.judging import Verdict, judge
from ..puzzles.puzzle import Puzzle, format_answer, parse_answer
from .results import Submission, read_result

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_READ_AS_VALUE = re.compile(rf"true|false|{_MONTH}[\W\d]*\d", re.IGNORECASE)
_INNER_FORMULA = re.compile(r'(?<=;)(?=[\s"]*[-=+@])')  # where a semicolon parts the columns


class Standing(Enum):
    MARKED = "marked"
    REPEAT = "repeat"
    DAMAGED = "damaged"
    OTHER_PUZZLE = "another puzzle"


class MarkedRow(NamedTuple):
    name: str
    standing: Standing
    remark: str
    source: str
    attempt: Snapshot | None = None
    verdict: Verdict | None = None

    @property
    def stars(self) -> int:
        return self.verdict.stars if self.verdict else 0

    @property
    def score(self) -> int | None:
        return self.verdict.score if self.verdict and self.stars else None

    @property
    def label(self) -> str:
        if self.standing is not Standing.MARKED:
            return str(self.standing.value).capitalize()
        return "Passed" if self.stars else "Not passed"


class Marker:
    """For one puzzle. It runs each different answer once."""

    def __init__(self, challenge: Puzzle) -> None:
        self.challenge, self.key = challenge, puzzle_key(challenge)
        self._verdicts: dict[str, tuple[Snapshot, Verdict]] = {}

    def mark(self, deliveries: Iterable[Submission]) -> list[MarkedRow]:
        rows: list[MarkedRow] = []
        answers: dict[str, list[Snapshot]] = {}
        for row in map(self._row, deliveries):
            if attempt := row.attempt:
                earlier = answers.setdefault(row.name.casefold(), [])
                if attempt in earlier:
                    row = row._replace(
                        standing=Standing.REPEAT, remark="The same name and answer came before."
                    )
                else:
                    earlier.append(attempt)
                    if len(earlier) > 1:
                        row = row._replace(remark=f"Answer {len(earlier)} under this name. {row.remark}")
            rows.append(row)
        return rows

    def as_json(self, row: MarkedRow) -> dict[str, Any]:
        return {
            "name": row.name,
            "valid": row.verdict is not None,
            "passed": row.stars > 0,
            "stars": row.stars,
            "score": row.score,
            "status": row.standing.value,
            "remark": row.remark,
            "answer": row.attempt and format_answer(self.challenge, row.attempt),
            "source": row.source,
        }

    def _row(self, delivery: Submission) -> MarkedRow:
        source, code, name = delivery
        if code is None:
            return MarkedRow(name, Standing.DAMAGED, "There is no result in this file.", source)
        try:
            key, title, name, answer = read_result(code)
            if key != self.key:
                which = "another puzzle of the same title" if title == self.challenge.title else f"“{title}”"
                return MarkedRow(name, Standing.OTHER_PUZZLE, f"It answers {which}.", source)
            if answer not in self._verdicts:
                attempt = parse_answer(self.challenge, answer)
                self._verdicts[answer] = attempt, judge(self.challenge, attempt)
        except LifeglowError as error:
            return MarkedRow(name, Standing.DAMAGED, str(error), source)
        attempt, verdict = self._verdicts[answer]
        return MarkedRow(name, Standing.MARKED, verdict.words, source, attempt, verdict)


def describe_totals(rows: Sequence[MarkedRow]) -> str:
    count = Counter(row.label for row in rows)
    parts = [
        (count["Passed"], "passed"),
        (count["Not passed"], "not passed"),
        (count["Repeat"], "repeated"),
        (count["Damaged"], "damaged"),
        (count["Another puzzle"], "for another puzzle"),
    ]
    return f"{pluralise(len(rows), 'result')}: {', '.join(f'{n} {words}' for n, words in parts if n)}."


def marks_csv(rows: Iterable[MarkedRow]) -> bytes:
    """The BOM tells Excel that it is UTF-8. A repeat has no numbers, so that sums count it once."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["Name", "Result", "Stars", "Score", "Remark", "Source"])
    for row in rows:
        marks = (row.stars, row.score) if row.standing is Standing.MARKED else (None, None)
        writer.writerow([_as_text(row.name), row.label, *marks, _as_text(row.remark), _as_text(row.source)])
    return text.getvalue().encode("utf-8-sig")


def _as_text(words: str) -> str:
    """An apostrophe goes before what a spreadsheet would take for a formula, a number or a date."""
    is_safe = not words or (words[0].isalpha() and not _READ_AS_VALUE.fullmatch(words))
    return "'" * (not is_safe) + _INNER_FORMULA.sub("'", words)
