"""What is kept: an entry for each day played, and one for each level of practice.

The streak is worked out from the days that were solved, and never stored. So no clock or second window can
count a day twice or lose one.
"""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial

from ...base.counts import pluralise, star_rating
from ..saves import Saved
from .board import format_board, parse_board
from .game import Attempt
from .levels import LEVELS, Level, ParentPuzzle

TO_MOVE_UP = 3  # practice puzzles solved at a level before the next is suggested


def today() -> date:
    return date.today()


def resumed(saved: Saved, puzzle: ParentPuzzle) -> Attempt:
    entry = _entry(saved, puzzle)
    return Attempt(
        puzzle, parse_board(entry.get("board")), parse_board(entry.get("best")), _count(entry, "hints")
    )


def keeping(sketch: Attempt) -> Callable[[Saved], None]:
    """A change to the saves that holds the sketch as it is now."""
    return partial(_keep, sketch.puzzle, sketch.board, sketch.best, sketch.hints)


def stars_on(saved: Saved, day: date) -> int:
    return min(3, _count(_table(_table(saved, "days"), day.isoformat()), "stars"))


def is_begun(saved: Saved, day: date) -> bool:
    return bool(parse_board(_table(_table(saved, "days"), day.isoformat()).get("board")))


def all_stars(saved: Saved) -> int:
    return sum(stars_on(saved, day) for day in _solved_days(saved))


def streak(saved: Saved, day: date) -> int:
    """The run of solved days that holds this one or the one before. A clock set back does not cut it."""
    solved = {each.toordinal() for each in _solved_days(saved)}
    first = last = day.toordinal()
    while first - 1 in solved:
        first -= 1
    while last in solved:
        last += 1
    return last - first


def solved_at(saved: Saved, level: Level) -> int:
    return _count(_table(saved, "solved"), level.name)


def is_new(saved: Saved) -> bool:
    return not _solved_days(saved) and not any(solved_at(saved, level) for level in LEVELS)


def suggested(saved: Saved) -> Level:
    """The hardest level that has been solved, or the one after when that has been solved often enough."""
    rank = max((rank for rank, level in enumerate(LEVELS) if solved_at(saved, level)), default=0)
    return LEVELS[min(len(LEVELS) - 1, rank + (solved_at(saved, LEVELS[rank]) >= TO_MOVE_UP))]


def waiting_seed(saved: Saved, level: Level) -> int | None:
    """Of the level's half-drawn puzzle, or of the one after the last that was solved."""
    entry = _table(_table(saved, "practice"), level.name)
    is_done = _count(entry, "stars") == 3 or entry.get("board") == entry.get("best")
    return entry["seed"] + is_done if type(entry.get("seed")) is int else None


def result(sketch: Attempt, saved: Saved) -> str:
    """To send to a friend. It says nothing of where any square is."""
    puzzle, hints = sketch.puzzle, pluralise(sketch.hints, "hint") if sketch.hints else "no hints"
    name = puzzle.day.isoformat() if puzzle.day else f"{puzzle.level.name} practice, seed {puzzle.seed}"
    lines = [
        f"Lifeglow {name} {star_rating(sketch.stars)}",
        f"{sketch.best.bit_count()} squares, par {puzzle.par}, {hints}",
    ]
    if puzzle.day and (days := streak(saved, puzzle.day)) > 1:
        lines.append(f"{days} days running")
    return "\n".join(lines)


def _keep(puzzle: ParentPuzzle, board: int, best: int, hints: int, saved: Saved) -> None:
    """Another window may have done better meanwhile."""
    kept = resumed(saved, puzzle)
    if best and not kept.best and not puzzle.day:
        saved["solved"] = _table(saved, "solved") | {puzzle.level.name: solved_at(saved, puzzle.level) + 1}
    best = min(filter(None, (kept.best, best)), key=int.bit_count, default=0)
    entry: Saved = {"board": format_board(board), "hints": max(hints, kept.hints)}
    if best:
        entry |= {"best": format_board(best), "stars": puzzle.stars_for(best)}
    if not puzzle.day:
        entry["seed"] = puzzle.seed
    part, name = _address(puzzle)
    saved[part] = _table(saved, part) | {name: _entry(saved, puzzle) | entry}


def _address(puzzle: ParentPuzzle) -> tuple[str, str]:
    return ("days", puzzle.day.isoformat()) if puzzle.day else ("practice", puzzle.level.name)


def _entry(saved: Saved, puzzle: ParentPuzzle) -> Saved:
    part, name = _address(puzzle)
    entry = _table(_table(saved, part), name)
    return entry if entry.get("seed") == puzzle.seed else {}


def _solved_days(saved: Saved) -> set[date]:
    days = set()
    for name in _table(saved, "days"):
        with suppress(ValueError):
            days.add(date.fromisoformat(name))
    return {day for day in days if stars_on(saved, day)}


def _table(saved: Saved, name: str) -> Saved:
    return table if isinstance(table := saved.get(name), dict) else {}


def _count(table: Saved, name: str) -> int:
    return count if type(count := table.get(name)) is int and count > 0 else 0
