"""What the daily puzzle saves: an entry for each day played, and one for each level of practice.

The streak is worked out from the days that were solved, and never stored. So no clock or second window can
count a day twice or lose one.
"""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial

from ...base.counts import pluralise, star_rating
from ..saves import Saved, valid_stars
from .board import format_board, parse_board
from .game import Attempt
from .levels import LEVELS, Level, Puzzle, level_of

SOLVED_TO_MOVE_UP = 3  # After this many practice puzzles at a level, the next level is suggested.
_SET_ASIDE = "set aside"  # This table keeps practice that was left half drawn or after a hint, by its seed.


def load_attempt(saved: Saved, puzzle: Puzzle) -> Attempt:
    entry = _entry(saved, puzzle)
    board, best_answer = parse_board(entry.get("board")), parse_board(entry.get("best"))
    has_lost_star, stars = entry.get("lost star") is True, valid_stars(entry.get("stars"))
    return Attempt(puzzle, board, best_answer, _count(entry, "hints"), has_lost_star, stars)


def saver_for(attempt: Attempt) -> Callable[[Saved], None]:
    """Return an edit to the saves that stores the attempt as it is now."""
    return partial(
        _save, attempt.puzzle, attempt.board, attempt.best_answer, attempt.hints_taken, attempt.has_lost_star
    )


def stars_on(saved: Saved, day: date) -> int:
    return min(3, _count(_day_entry(saved, day), "stars"))


def is_begun(saved: Saved, day: date) -> bool:
    return bool(parse_board(_day_entry(saved, day).get("board")))


def total_stars(saved: Saved) -> int:
    return sum(stars_on(saved, day) for day in _solved_days(saved))


def streak(saved: Saved, day: date) -> int:
    """Return the length of the run of solved days that holds this day or the one before.

    Later days count too, so a clock that has been set back does not cut the run.
    """
    solved = {each.toordinal() for each in _solved_days(saved)}
    first = last = day.toordinal()
    while first - 1 in solved:
        first -= 1
    while last in solved:
        last += 1
    return last - first


def solved_count(saved: Saved, level: Level) -> int:
    return _count(_table(saved, "solved"), level.name)


def is_new_player(saved: Saved) -> bool:
    return not _solved_days(saved) and not any(solved_count(saved, level) for level in LEVELS)


def suggested_level(saved: Saved) -> Level:
    """Return the hardest level that the player is ready for.

    That is one solved in practice or at par on its day, or the one after a level solved often enough.
    A day solved over par counts for the level below.
    """
    ranks = [0]
    for rank, level in enumerate(LEVELS):
        if solved := solved_count(saved, level):
            ranks.append(rank + (solved >= SOLVED_TO_MOVE_UP))
    for day in _solved_days(saved):
        ranks.append(LEVELS.index(level_of(day)) - (not _is_at_par(_day_entry(saved, day), level_of(day))))
    return LEVELS[min(len(LEVELS) - 1, max(ranks))]


def next_practice_seed(saved: Saved, level: Level) -> int | None:
    """Return the seed of the level's half-drawn puzzle, or of the one after the last that was solved."""
    entry = _table(_table(saved, "practice"), level.name)
    return entry["seed"] + _is_done(entry, level) if type(entry.get("seed")) is int else None


def shareable_result(attempt: Attempt, saved: Saved) -> str:
    """Return text to send to a friend. It says nothing of where any cell is."""
    puzzle = attempt.puzzle
    hints = pluralise(attempt.hints_taken, "hint") if attempt.hints_taken else "no hints"
    name = puzzle.day.isoformat() if puzzle.day else f"{puzzle.level.name} practice, seed {puzzle.seed}"
    lines = [
        f"Lifeglow {name} {star_rating(attempt.stars)}",
        f"{attempt.best_answer.bit_count()} squares, par {puzzle.par}, {hints}",
    ]
    if puzzle.day and (days := streak(saved, puzzle.day)) > 1:
        lines.append(f"{days} days running")
    return "\n".join(lines)


def _save(
    puzzle: Puzzle, board: int, best_answer: int, hints_taken: int, has_lost_star: bool, saved: Saved
) -> None:
    """Merge an attempt with the stored one, because another window may have done better meanwhile."""
    stored = load_attempt(saved, puzzle)
    if best_answer and not stored.best_answer and not puzzle.day:
        saved["solved"] = _table(saved, "solved") | {puzzle.level.name: solved_count(saved, puzzle.level) + 1}
    best_answer = min(filter(None, (stored.best_answer, best_answer)), key=int.bit_count, default=0)
    entry: Saved = {"board": format_board(board), "hints": max(hints_taken, stored.hints_taken)}
    if has_lost_star := has_lost_star or stored.has_lost_star:
        entry["lost star"] = True
    if best_answer:
        merged = Attempt(puzzle, board, best_answer, has_lost_star=has_lost_star, stars=stored.stars)
        entry |= {"best": format_board(best_answer), "stars": merged.stars}
    entry = _entry(saved, puzzle) | entry
    if not puzzle.day:
        entry["seed"] = puzzle.seed
        _set_other_practice_aside(saved, puzzle)
    section, key = _entry_keys(puzzle)
    saved[section] = _table(saved, section) | {key: entry}


def _set_other_practice_aside(saved: Saved, puzzle: Puzzle) -> None:
    level, aside = puzzle.level, dict(_table(saved, _SET_ASIDE))
    last = _table(_table(saved, "practice"), level.name)
    if type(last.get("seed")) is int and (_count(last, "hints") or not _is_done(last, level)):
        aside[f"{level.name} {last['seed']}"] = last
    aside.pop(f"{level.name} {puzzle.seed}", None)
    if aside or _SET_ASIDE in saved:
        saved[_SET_ASIDE] = aside


def _is_at_par(entry: Saved, level: Level) -> bool:
    return parse_board(entry.get("best")).bit_count() == level.par


def _is_done(entry: Saved, level: Level) -> bool:
    return _is_at_par(entry, level) or entry.get("board") == entry.get("best")


def _entry_keys(puzzle: Puzzle) -> tuple[str, str]:
    return ("days", puzzle.day.isoformat()) if puzzle.day else ("practice", puzzle.level.name)


def _entry(saved: Saved, puzzle: Puzzle) -> Saved:
    section, key = _entry_keys(puzzle)
    entry = _table(_table(saved, section), key)
    if entry.get("seed") == puzzle.seed:
        return entry
    return _table(_table(saved, _SET_ASIDE), f"{puzzle.level.name} {puzzle.seed}")


def _day_entry(saved: Saved, day: date) -> Saved:
    return _table(_table(saved, "days"), day.isoformat())


def _solved_days(saved: Saved) -> set[date]:
    days = set()
    for key in _table(saved, "days"):
        with suppress(ValueError):
            days.add(date.fromisoformat(key))
    return {day for day in days if stars_on(saved, day)}


def _table(saved: Saved, key: str) -> Saved:
    return table if isinstance(table := saved.get(key), dict) else {}


def _count(table: Saved, key: str) -> int:
    return count if type(count := table.get(key)) is int and count > 0 else 0
