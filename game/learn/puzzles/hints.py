"""The hints that a player has asked for. Those that they have outgrown are skipped, and drop away."""

import numpy as np

from ...base.counts import pluralise
from ...base.geometry import Point
from ...world.patterns.snapshot import Snapshot
from .preview import Outlook, with_border
from .puzzle import Hint, Puzzle, changed_cells


class Coaching:
    def __init__(self, challenge: Puzzle) -> None:
        self._challenge = challenge
        self._given: list[Hint] = []
        self._shows_answer = False
        self._needed: list[Hint] = []
        self._last_word = ""
        self._dots: list[Point] = []

    @property
    def has_more(self) -> bool:
        return self._next is not None or (bool(self._last_word) and not self._shows_answer)

    @property
    def texts(self) -> list[str]:
        last = [self._last_word] if self._shows_answer and self._last_word else []
        return [hint.text for hint in self._given if hint in self._needed] + last

    @property
    def dots(self) -> list[Point]:
        return self._dots if self._shows_answer else []

    def give(self) -> None:
        if hint := self._next:
            self._given.append(hint)
        else:
            self._shows_answer = True

    def see(self, attempt: Snapshot, ahead: Outlook, best_stars: int | None) -> None:
        challenge = self._challenge
        self._needed = [hint for hint in challenge.hints if hint.is_needed(best_stars, attempt.rule)]
        if challenge.hints and challenge.solution:
            if challenge.changes_rule:
                self._last_word = _first_mistake(challenge.solution, ahead)
            else:
                self._compare(changed_cells(challenge, challenge.solution), changed_cells(challenge, attempt))

    @property
    def _next(self) -> Hint | None:
        return next((hint for hint in self._needed if hint not in self._given), None)

    def _compare(self, answer: list[Point], own: list[Point]) -> None:
        """One square is never shown, however many the player has found."""
        right = len(set(answer) & set(own))
        self._dots = [point for point in answer[:-1] if point not in own]
        words = (
            f"A three-star answer changes {pluralise(len(answer), 'square')}, and you have {right} of them."
        )
        self._last_word = (
            words + " The stars on the board mark more." * bool(self._dots) if answer[1:] else ""
        )


def _first_mistake(solution: Snapshot, ahead: Outlook) -> str:
    if (wrong := ahead.first_wrong) is None:
        return ""
    y, x = np.argwhere(wrong.cells != wrong.wanted)[0]
    side = 2 * solution.rule.neighbourhood.reach + 1
    around = with_border(solution, ahead.stills[wrong.step - 1].cells)[y : y + side, x : x + side]
    return f"Step {wrong.step} needs a square to do this. {solution.rule.reason(around)}"
