"""The result that a pupil hands in, and how it reaches the teacher: pasted, or through `inbox`.

A result holds a name and an answer. It holds no stars, because the teacher's own game judges the answer.
"""

import json
import re
import unicodedata
from typing import NamedTuple

from ...base.errors import LifeglowError
from ...base.letters import is_blank
from ...world.patterns.snapshot import Snapshot
from ..activities import puzzle_key
from ..codes import Code, find_codes, format_code
from ..puzzles.puzzle import Puzzle, format_answer

_MAX_NAME_LENGTH = 60
_MAX_RESULTS = 1000
_HEADING = re.compile(r"Lifeglow result from (.+?), for ")
# This matches control characters, surrogates, and the marks that reverse the direction of text. Joiners stay.
_UNWANTED_CHARACTERS = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufeff]")


class PupilResult(NamedTuple):
    """A result's code holds these as a JSON list, so their order must not change."""

    puzzle_key: str
    puzzle_title: str
    name: str
    answer: str


class Submission(NamedTuple):
    """A result as the teacher received it, which may be damaged."""

    source: str  # This is a file's name, or "Pasted".
    code: Code | None  # This is None for a file with no result in it.
    heading_name: str = ""  # The text above the code gives this, so the teacher knows whom to ask again.
    problem: str = ""  # This says why there is no code, where more is known.


def clean_text(text: str, max_length: int = _MAX_NAME_LENGTH) -> str:
    one_line = " ".join(_UNWANTED_CHARACTERS.sub(" ", text).split())
    return unicodedata.normalize("NFC", one_line)[:max_length].strip()


def result_text(puzzle: Puzzle, name: str, answer: Snapshot) -> str:
    result = PupilResult(puzzle_key(puzzle), puzzle.title, clean_text(name), format_answer(puzzle, answer))
    return format_result(result.name, puzzle.title, result, version=1)


def format_result(name: str, title: str, fields: tuple[object, ...], version: int) -> str:
    if is_blank(name):
        raise LifeglowError("Type your name, so that your teacher knows whose this is.")
    data = json.dumps(fields, ensure_ascii=False, separators=(",", ":")).encode()
    return f"Lifeglow result from {name}, for “{title}”:\n{format_code('result', data, version)}\n"


def result_fields(code: Code) -> object:
    """Return the fields that `format_result` wrote, or None if the code does not hold JSON."""
    data = code.decode()
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        return None


def read_result(code: Code) -> PupilResult:
    match result_fields(code):
        case [str(key), str(title), str(name), str(answer)] if clean_text(name):
            return PupilResult(key, clean_text(title), clean_text(name), answer)
    raise LifeglowError("It does not hold a name and an answer.")


def submissions_in_text(text: str, source: str = "Pasted") -> list[Submission]:
    return submissions_in_codes(find_codes(text), source)


def submissions_in_codes(codes: list[Code], source: str = "Pasted") -> list[Submission]:
    """Puzzles are skipped, because a reply often quotes the one that it answers."""
    results = [code for code in codes if code.kind != "puzzle"]
    check_result_count(len(results))
    return [Submission(source, code._replace(text_before=""), _heading_name(code)) for code in results]


def check_result_count(count: int) -> None:
    if count > _MAX_RESULTS:
        raise LifeglowError(f"That is too many results: one table holds {_MAX_RESULTS:,}.")


def _heading_name(code: Code) -> str:
    names = _HEADING.findall(code.text_before)
    return clean_text(names[-1]) if names else ""
