"""What a pupil hands in: a name and an answer. It holds no stars, because the teacher's engine gives them."""

import json
import re
import unicodedata
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from ...base.errors import LifeglowError
from ...base.letters import is_blank
from ...world.patterns.snapshot import Snapshot
from ..activities import puzzle_key
from ..codes import MAX_TEXT_LENGTH, Code, find_codes, format_code
from ..puzzles.play import ChallengePlay
from ..puzzles.puzzle import Puzzle, format_answer

LONGEST_NAME = 60

_HEADING = re.compile(r"Lifeglow result from (.+?), for ")
# Control characters, halves of letters, and the marks that turn the rest of a line round. Joiners stay.
_UNWANTED = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufeff]")


class HandedIn(NamedTuple):
    key: str
    title: str
    name: str
    answer: str


def tidied(words: str, longest: int = LONGEST_NAME) -> str:
    return unicodedata.normalize("NFC", " ".join(_UNWANTED.sub(" ", words).split()))[:longest].strip()


def result_text(challenge: Puzzle, name: str, attempt: Snapshot) -> str:
    if is_blank(tidied(name)):
        raise LifeglowError("Type your name, so that your teacher knows whose this is.")
    result = HandedIn(puzzle_key(challenge), challenge.title, tidied(name), format_answer(challenge, attempt))
    code = format_code("result", json.dumps(result, ensure_ascii=False, separators=(",", ":")).encode())
    return f"Lifeglow result from {result.name}, for “{result.title}”:\n{code}\n"


def read_result(code: Code) -> HandedIn:
    data = code.unpacked()
    try:
        fields = json.loads(data)
    except (ValueError, RecursionError):
        fields = None
    match fields:
        case [str(key), str(title), str(name), str(answer)] if tidied(name):
            return HandedIn(key, tidied(title), tidied(name), answer)
    raise LifeglowError("It does not hold a name and an answer.")


def name_above(code: Code) -> str:
    """Whose a damaged result seems to be, so that the teacher knows whom to ask again."""
    names = _HEADING.findall(code.above)
    return tidied(names[-1]) if names else ""


def answer_to_hand_in(play: ChallengePlay) -> Snapshot | None:
    """The best that has passed, today or before. Failing that, the latest try."""
    challenge = play.challenge
    passes = [(verdict.score, attempt) for attempt, verdict in reversed(play.tries) if verdict.stars]
    if play.best_score is not None and (best := play.best_attempt):
        passes.append((play.best_score, best))
    if passes:
        return max(passes, key=lambda each: challenge.aim.sign * each[0])[1]
    return play.tries[-1].attempt if play.tries else None


MOST_RESULTS = 1000
PASTED = "Pasted"


class Submission(NamedTuple):
    source: str  # a file's name
    code: Code | None  # None for a file with no result in it
    signed: str = ""  # the name in the words above the code


def submissions_in_text(text: str, source: str = PASTED) -> list[Submission]:
    """Puzzles are passed over, since a reply quotes the one that it answers."""
    codes = [code for code in find_codes(text) if code.kind != "puzzle"]
    check_result_count(len(codes))
    return [Submission(source, code._replace(above=""), name_above(code)) for code in codes]


def submissions_in_files(paths: Iterable[Path]) -> list[Submission]:
    deliveries: list[Submission] = []
    for path in chain.from_iterable(map(list_files, paths)):
        source = tidied(path.name, 120)
        deliveries += submissions_in_text(read_message(path), source) or [Submission(source, None)]
        check_result_count(len(deliveries))
    return deliveries


def check_result_count(count: int) -> None:
    if count > MOST_RESULTS:
        raise LifeglowError(f"That is too many results: one table holds {MOST_RESULTS:,}.")


def list_files(path: Path) -> list[Path]:
    """A folder stands for the files in it."""
    try:
        if not path.is_dir():
            return [path]
        files = sorted(each for each in path.iterdir() if each.is_file() and not each.name.startswith("."))
    except OSError as error:
        raise LifeglowError(f"{path} cannot be read: {error.strerror}.") from None
    if not files:
        raise LifeglowError(f"The folder {path} has no files in it.")
    return files


def read_message(path: Path) -> str:
    """A code is plain ASCII, so it comes through whatever the encoding of the words round it."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_TEXT_LENGTH + 1)
    except OSError as error:
        raise LifeglowError(f"{path.name} cannot be read: {error.strerror}.") from None
    if len(data) > MAX_TEXT_LENGTH:
        raise LifeglowError(f"{path.name} is too big: the limit is {MAX_TEXT_LENGTH:,} bytes.")
    return (_mail_text(data) if path.suffix.lower() == ".eml" else data).decode(errors="replace")


def _mail_text(data: bytes) -> bytes:
    """Its plain parts, or its HTML if it has none. Most mail says the same in both."""
    from email import message_from_bytes

    try:
        parts = list(message_from_bytes(data).walk())
    except RecursionError:
        return data
    chosen = [part for part in parts if part.get_content_type() == "text/plain"] or parts
    return b"\n".join(text for part in chosen if isinstance(text := part.get_payload(decode=True), bytes))
