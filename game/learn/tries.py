"""What board puzzles and machines share: the verdict on an answer, the tries so far, and the hints."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Generic, Literal, NamedTuple, TypeVar

from ..base.errors import LifeglowError
from .achievements import BestResult, read_achievements, record_win
from .saved_work import SavedWork

# A board puzzle's answer is a `Snapshot`, and a machine's is its parts.
Answer = TypeVar("Answer")


class Verdict(NamedTuple):
    """What an answer earned. With no stars it has failed."""

    stars: int
    score: int
    message: str
    summary: str  # This says the same in a word or two, such as "4 off".
    generation: int = 1  # The board shows the result at this generation, which is at least 1.
    shortfall: int | None = None  # This is how far a failure was from passing, where that can be counted.


class Try(NamedTuple, Generic[Answer]):
    answer: Answer
    verdict: Verdict


class TryHistory(ABC, Generic[Answer]):
    """The answers that have been tried since a puzzle was opened, and the best one that is stored.

    `sign` is 1 where a higher score is better, and else -1. `work` stores the answer that is being drawn
    and the latest try. In homework it stores the best too, and a win from outside the homework is not used.
    """

    def __init__(
        self, puzzle_id: str, revision: int, sign: int, work: SavedWork | None, stores_wins: bool = True
    ) -> None:
        self.work = work
        self._puzzle_id, self._revision, self._sign = puzzle_id, revision, sign
        self.stores_wins = stores_wins
        self.tries: list[Try[Answer]] = []  # Each answer is listed once, and the latest is last.
        self.best: BestResult | None = None
        # These two are None if `best` was won in another revision of the puzzle.
        self.best_score: int | None = None
        self.best_answer: Answer | None = None

    @abstractmethod
    def format_answer(self, answer: Answer) -> str: ...

    @abstractmethod
    def parse_answer(self, text: str) -> Answer:
        """Raise LifeglowError if the text is not an answer to this puzzle."""

    @abstractmethod
    def describe_score(self, score: int) -> str: ...

    def load_best(self) -> None:
        if not self.stores_wins:
            return
        if self.work and self.work.is_homework:
            self.best = best = _homework_best(self.work)
        else:
            self.best = best = read_achievements().best.get(self._puzzle_id)
        self.best_score = self.best_answer = None
        if best and best.revision == self._revision:
            self.best_score = best.score
            with suppress(LifeglowError):
                self.best_answer = self.parse_answer(best.answer) if best.answer else None

    def add(self, answer: Answer, verdict: Verdict) -> None:
        """List a try, and store it if it is the best. If storing raises an error, it is still listed."""
        self.tries = [*(each for each in self.tries if each.answer != answer), Try(answer, verdict)]
        self._save_answer("latest", self.format_answer(answer))
        if verdict.stars and self.stores_wins:
            win = BestResult(verdict.stars, verdict.score, self.format_answer(answer), self._revision)
            if self.work and self.work.is_homework:
                self._store_homework_win(self.work, win)
            record_win(self._puzzle_id, win, self._sign)
            self.load_best()

    def _store_homework_win(self, work: SavedWork, win: BestResult) -> None:
        with suppress(LifeglowError):  # The win must be stored even if the file cannot be read just now.
            work.reload()
        self.load_best()
        if self.best_score is None or self._sign * win.score > self._sign * self.best_score:
            work.update(best=win._asdict())

    def save_draft(self, answer: Answer) -> None:
        self._save_answer("draft", self.format_answer(answer))

    def saved_answer(self, key: Literal["draft", "latest"]) -> Answer | None:
        """Return the stored draft or latest try, unless it was made for another revision of the puzzle."""
        match self.work and self.work.get(key, {}):
            case {"answer": str(text), "revision": self._revision}:
                with suppress(LifeglowError):
                    return self.parse_answer(text)
        return None

    def _save_answer(self, key: Literal["draft", "latest"], text: str) -> None:
        if self.work:
            self.work.update(**{key: {"answer": text, "revision": self._revision}})

    def verdict_on(self, answer: Answer) -> Verdict | None:
        return next((each.verdict for each in self.tries if each.answer == answer), None)

    def best_or_latest(self, with_stored: bool = True) -> Answer | None:
        """Return the best answer that has ever passed, or else the latest try.

        Without `with_stored`, only the tries since the puzzle was opened count.
        """
        passes = [(verdict.score, answer) for answer, verdict in reversed(self.tries) if verdict.stars]
        if with_stored and self.best_score is not None and self.best_answer:
            passes.append((self.best_score, self.best_answer))
        if passes:
            return max(passes, key=lambda each: self._sign * each[0])[1]
        if self.tries:
            return self.tries[-1].answer
        return self.saved_answer("latest") if with_stored else None


def _homework_best(work: SavedWork) -> BestResult | None:
    match work.get("best", {}):
        case {
            "stars": 1 | 2 | 3 as stars,
            "score": int(score),
            "answer": str(text),
            "revision": int(revision),
        }:
            return BestResult(int(stars), score, text, revision)
    return None


class Hint(NamedTuple):
    """The field names are the keys in a puzzle's file."""

    text: str
    until: str = ""  # The hint is of no more use once the player reaches this milestone, such as "one star".


class HintQueue:
    """Gives a puzzle's hints one at a time. Those that the player has outgrown are skipped and hidden."""

    def __init__(self, hints: Sequence[Hint]) -> None:
        self._hints = hints
        self._given: list[Hint] = []
        self.needed = list(hints)

    @property
    def shown(self) -> list[Hint]:
        return [hint for hint in self._given if hint in self.needed]

    @property
    def upcoming(self) -> Hint | None:
        return next((hint for hint in self.needed if hint not in self._given), None)

    def set_milestones(self, reached: Collection[str]) -> None:
        self.needed = [hint for hint in self._hints if hint.until not in reached]

    def give_next(self) -> bool:
        """Show one more hint. Return False if none is left."""
        if hint := self.upcoming:
            self._given.append(hint)
        return hint is not None
