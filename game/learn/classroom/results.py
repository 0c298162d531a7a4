"""What a pupil hands in: a name and an answer. It holds no stars, because the teacher's engine gives them."""

import json
import re
import unicodedata
from typing import NamedTuple

from ...base.errors import LifeglowError
from ...base.letters import is_blank
from ...world.patterns.snapshot import Snapshot
from ..puzzles.answers import answer_text
from ..puzzles.challenge import Challenge
from ..puzzles.play import ChallengePlay
from .codes import Code, spell_code
from .keys import puzzle_key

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


def result_text(challenge: Challenge, name: str, attempt: Snapshot) -> str:
    if is_blank(tidied(name)):
        raise LifeglowError("Type your name, so that your teacher knows whose this is.")
    result = HandedIn(puzzle_key(challenge), challenge.title, tidied(name), answer_text(challenge, attempt))
    code = spell_code("result", json.dumps(result, ensure_ascii=False, separators=(",", ":")).encode())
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
