"""A round and its card, and all that Golf keeps between starts."""

from __future__ import annotations

from typing import NamedTuple

from ..saves import Saved
from .endless import endless_hole
from .game import MOST_OVER_PAR, Attempt, Move, Score, move_from, text_of
from .levels import HOLES_PER_ROUND, Hole, course

_MOST_MOVES, _HIGHEST_PAR = 100, 99  # more than any hole allows


class Round(NamedTuple):
    seed: int | None = None  # of endless holes; None for the course
    card: tuple[Score, ...] = ()
    moves: tuple[Move, ...] = ()  # on the hole in play

    @property
    def number(self) -> int:
        """Of the hole in play, from 1."""
        return len(self.card) + 1

    @property
    def is_over(self) -> bool:
        return self.seed is None and len(self.card) >= HOLES_PER_ROUND

    @property
    def is_begun(self) -> bool:
        return bool(self.card or self.moves) and not self.is_over

    @property
    def over(self) -> int:
        """Strokes over par."""
        return sum(score.over for score in self.card)

    @property
    def stars(self) -> int:
        return sum(score.stars for score in self.card)

    def hole(self, number: int) -> Hole:
        return course()[number - 1] if self.seed is None else endless_hole(self.seed, number)

    def after(self, attempt: Attempt) -> Round:
        if attempt.is_over:
            return Round(self.seed, (*self.card, attempt.score))
        return self._replace(moves=tuple(attempt.moves))


def against_par(over: int) -> str:
    return f"{abs(over)} {'over' if over > 0 else 'under'} par" if over else "level par"


def saved_round(saved: Saved, is_endless: bool) -> Round:
    """As much of it as makes sense. With none saved, a new round of the course."""
    match saved.get("endless" if is_endless else "course"):
        case {"seed": seed, "card": list(rows), "moves": list(texts)} if not is_endless or type(seed) is int:
            card = []
            for row in rows if is_endless else rows[:HOLES_PER_ROUND]:
                if (score := _score_from(row)) is None:
                    texts = []  # they were made on another hole
                    break
                card.append(score)
            moves = filter(None, map(move_from, texts[:_MOST_MOVES]))
            return Round(seed if is_endless else None, tuple(card), tuple(moves))
    return Round()


def last_round(saved: Saved) -> Round:
    return saved_round(saved, saved.get("last") == "endless")


def save_round(played: Round, saved: Saved) -> None:
    key = saved["last"] = "course" if played.seed is None else "endless"
    card, moves = [list(score) for score in played.card], [text_of(move) for move in played.moves]
    saved[key] = {"seed": played.seed, "card": card, "moves": moves}
    if played.is_over:
        best = best_round(saved)
        saved["best round"] = played.over if best is None else min(best, played.over)
    elif played.seed is not None:
        saved["best endless"] = max(best_endless(saved), played.stars)


def best_round(saved: Saved) -> int | None:
    """Strokes over par."""
    best = saved.get("best round")
    return best if type(best) is int and abs(best) <= HOLES_PER_ROUND * _HIGHEST_PAR else None


def best_endless(saved: Saved) -> int:
    """The most stars from one seed."""
    best = saved.get("best endless")
    return best if type(best) is int and 0 <= best < 10**6 else 0


def hole_stars(saved: Saved) -> list[int]:
    """The most won on each hole of the course."""
    stars = saved.get("stars")
    padded = [*(stars if isinstance(stars, list) else ()), *[0] * HOLES_PER_ROUND][:HOLES_PER_ROUND]
    return [each if type(each) is int and 0 <= each <= 3 else 0 for each in padded]


def save_stars(number: int, won: int, saved: Saved) -> None:
    stars = saved["stars"] = hole_stars(saved)
    stars[number - 1] = max(stars[number - 1], won)


def known_hits(saved: Saved) -> set[str]:
    """The keys of those that the player has tried."""
    keys = saved.get("hits")
    return {key for key in keys if isinstance(key, str)} if isinstance(keys, list) else set()


def keep_hits(keys: frozenset[str], saved: Saved) -> None:
    saved["hits"] = sorted(known_hits(saved) | keys)


def _score_from(row: object) -> Score | None:
    match row:
        case [int(strokes), int(par), int(stars)]:
            if 0 < par <= _HIGHEST_PAR and 0 < strokes <= par + MOST_OVER_PAR and 0 <= stars <= 3:
                return Score(int(strokes), int(par), int(stars))
    return None
