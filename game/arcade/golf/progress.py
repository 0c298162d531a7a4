"""What Golf saves: a round of the course, an endless round, the best scores and the book of hits."""

from __future__ import annotations

from typing import NamedTuple

from ..saves import Saved, valid_stars
from .game import MAX_OVER_PAR, Attempt, Hole, Move, Score, format_move, parse_move
from .levels import HOLES_PER_ROUND, course, endless_hole

# No real hole comes near these limits. They only bound what a damaged file can hold.
_MAX_MOVES, _MAX_PAR = 100, 99


class Round(NamedTuple):
    seed: int | None = None  # Only a round of endless holes has one.
    scores: tuple[Score, ...] = ()
    moves: tuple[Move, ...] = ()  # These have been made on the hole in play.

    @property
    def hole_number(self) -> int:
        """The number of the hole in play, counting from 1."""
        return len(self.scores) + 1

    @property
    def is_endless(self) -> bool:
        return self.seed is not None

    @property
    def is_over(self) -> bool:
        return not self.is_endless and len(self.scores) >= HOLES_PER_ROUND

    @property
    def is_in_progress(self) -> bool:
        return bool(self.scores or self.moves) and not self.is_over

    @property
    def over_par(self) -> int:
        return sum(score.over_par for score in self.scores)

    @property
    def stars(self) -> int:
        return sum(score.stars for score in self.scores)

    def hole(self, number: int) -> Hole:
        return course()[number - 1] if self.seed is None else endless_hole(self.seed, number)

    def after(self, attempt: Attempt) -> Round:
        if attempt.is_over:
            return Round(self.seed, (*self.scores, attempt.score))
        return self._replace(moves=tuple(attempt.moves))


def saved_round(saved: Saved, is_endless: bool) -> Round:
    """Return as much of a saved round as makes sense, or else a new round of the course."""
    match saved.get("endless" if is_endless else "course"):
        case {"seed": seed, "card": list(rows), "moves": list(texts)} if not is_endless or type(seed) is int:
            scores = []
            for row in rows if is_endless else rows[:HOLES_PER_ROUND]:
                if (score := _parse_score(row)) is None:
                    texts = []  # Those moves were made on a later hole.
                    break
                scores.append(score)
            moves = filter(None, map(parse_move, texts[:_MAX_MOVES]))
            return Round(seed if is_endless else None, tuple(scores), tuple(moves))
    return Round()


def last_round(saved: Saved) -> Round:
    return saved_round(saved, is_endless=saved.get("last") == "endless")


def save_round(round_: Round, saved: Saved) -> None:
    key = saved["last"] = "endless" if round_.is_endless else "course"
    rows, texts = [list(score) for score in round_.scores], [format_move(move) for move in round_.moves]
    saved[key] = {"seed": round_.seed, "card": rows, "moves": texts}
    if round_.is_over:
        best = best_over_par(saved)
        saved["best round"] = round_.over_par if best is None else min(best, round_.over_par)
    elif round_.is_endless:
        saved["best endless"] = max(best_endless_stars(saved), round_.stars)


def best_over_par(saved: Saved) -> int | None:
    """Return the score of the best finished round of the course."""
    best = saved.get("best round")
    return best if type(best) is int and abs(best) <= HOLES_PER_ROUND * _MAX_PAR else None


def best_endless_stars(saved: Saved) -> int:
    """Return the most stars that have been won from one seed."""
    best = saved.get("best endless")
    return best if type(best) is int and 0 <= best < 10**6 else 0


def hole_stars(saved: Saved) -> list[int]:
    """Return the most stars that have been won on each hole of the course."""
    stored = saved.get("stars")
    stars = [valid_stars(each) for each in stored[:HOLES_PER_ROUND]] if isinstance(stored, list) else []
    return stars + [0] * (HOLES_PER_ROUND - len(stars))


def save_stars(hole_number: int, won: int, saved: Saved) -> None:
    stars = saved["stars"] = hole_stars(saved)
    stars[hole_number - 1] = max(stars[hole_number - 1], won)


def known_hits(saved: Saved) -> set[str]:
    """Return the keys of the hits in the player's book."""
    keys = saved.get("hits")
    return {key for key in keys if isinstance(key, str)} if isinstance(keys, list) else set()


def save_hits(keys: frozenset[str], saved: Saved) -> None:
    saved["hits"] = sorted(known_hits(saved) | keys)


def _parse_score(row: object) -> Score | None:
    match row:
        case [int(strokes), int(par), int(stars)]:
            if 0 < par <= _MAX_PAR and 0 < strokes <= par + MAX_OVER_PAR and 0 <= stars <= 3:
                return Score(int(strokes), int(par), int(stars))
    return None
