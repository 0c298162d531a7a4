"""Stores the puzzles that a teacher has made, and the results that have come in for each."""

import re
from codecs import BOM_UTF8
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import tomli_w

from ...base.atomic import write_atomically
from ...base.errors import LifeglowError
from ...base.resources import player_folder
from ...session.storage.records import OnWarning, Record, ignore_warning, make_folder
from ...world.content.toml_table import TomlTable
from ..activities import carried_rule_fields, key_by_rule_name, puzzle_key, read_activity
from ..codes import Code
from ..puzzles.puzzle import Puzzle
from .results import Submission, check_result_count
from .sending import parse_puzzle, teachers_copy

_RECORD = Record("classroom.json", 1, {"results": dict})


def file_stem(title: str, kind: str = "puzzle") -> str:
    """Return a name that every system allows. The last word avoids Windows' reserved names, such as CON."""
    return " ".join([*re.sub(r'[<>:"/\\|?*.]', " ", title).split(), kind])


def save_puzzle(puzzle: Puzzle) -> Path:
    """Save it under a name that is free, or that holds the very same puzzle already."""
    data = teachers_copy(puzzle)
    path = free_path(_puzzle_folder(), file_stem(puzzle.title), lambda path: _puzzle_at(path) == puzzle)
    write_atomically(path, data)
    return path


def saved_puzzles() -> dict[Path, Puzzle]:
    """Return the teacher's puzzles, the newest first."""
    puzzles = {path: puzzle for path in newest_files(_puzzle_folder()) if (puzzle := _puzzle_at(path))}
    for path, puzzle in puzzles.items():
        if puzzle.start.rule.file_text:
            with suppress(
                LifeglowError, OSError
            ):  # It still opens as it is, and the next listing tries again.
                _add_rule_to_file(path, puzzle)
    return puzzles


def free_path(folder: Path, stem: str, may_replace: Callable[[Path], bool]) -> Path:
    """Return a .toml path in the folder, which is made if need be. A number is added if the name is taken."""
    make_folder(folder)
    paths = (folder / (f"{stem} {number}.toml" if number > 1 else f"{stem}.toml") for number in count(1))
    return next(path for path in paths if not path.exists() or may_replace(path))


def newest_files(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(folder.glob("*.toml"), key=lambda path: -path.lstat().st_mtime_ns)
    return []


def delete_file(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise LifeglowError(f"{path} could not be deleted: {error.strerror}.") from None


def delete_puzzle(path: Path, puzzle: Puzzle) -> None:
    """Delete its results too, unless a file is left that is, or may be, another copy of it."""
    delete_file(path)
    others = map(_puzzle_at, path.parent.glob("*.toml"))
    if all(other and other.id != puzzle.id for other in others):
        delete_results(puzzle_key(puzzle))


def stored_results(key: str, on_warning: OnWarning = ignore_warning) -> list[Submission]:
    return _RECORD.parse_entries(_entries(_RECORD.read(), key), _parse_entry, on_warning)


def result_counts() -> dict[str, int]:
    """Return how many results are stored under each key."""
    fields = _RECORD.read()
    return {key: len(_entries(fields, key)) for key in fields["results"]}


def store_results(key: str, submissions: list[Submission]) -> None:
    with _RECORD.editing() as fields:
        fields["results"][key] = entries = [*_entries(fields, key), *map(_serialise, submissions)]
        check_result_count(len(entries))


def delete_results(key: str, only: Submission | None = None) -> None:
    """Delete all of a puzzle's results, or just the last that equals `only`."""
    with _RECORD.editing() as fields:
        entries = _entries(fields, key)
        if only is None:
            fields["results"].pop(key, None)
        elif _serialise(only) in entries:
            del entries[-1 - entries[::-1].index(_serialise(only))]


def move_results(old_key: str, new_key: str) -> None:
    with _RECORD.editing() as fields:
        if moved := _entries(fields, old_key):
            del fields["results"][old_key]
            fields["results"][new_key] = [*moved, *_entries(fields, new_key)]


def _add_rule_to_file(path: Path, puzzle: Puzzle) -> None:
    """Release 0.2 saved only a rule file's name. Add its text, so that editing it can change no marks."""
    table = TomlTable.from_path(path)
    if "rule_files" not in table:
        carried = tomli_w.dumps(carried_rule_fields([puzzle.start.rule]), multiline_strings=True)
        data = carried.encode() + path.read_bytes().removeprefix(BOM_UTF8)
        move_results(key_by_rule_name(puzzle), puzzle_key(puzzle))
        if parse_puzzle(data) == puzzle:
            write_atomically(path, data)


def _puzzle_folder() -> Path:
    return player_folder() / "My puzzles"


def _puzzle_at(path: Path) -> Puzzle | None:
    with suppress(LifeglowError):
        if isinstance(activity := read_activity(path), Puzzle):
            return activity
    return None


def _entries(fields: dict[str, Any], key: str) -> list[Any]:
    entries = fields["results"].get(key, [])
    return entries if isinstance(entries, list) else [entries]


def _serialise(submission: Submission) -> dict[str, Any]:
    source, code, name, problem = submission
    entry = {"source": source, "signed": name, "code": code and [code.kind, code.version, code.letters]}
    return entry | ({"problem": problem} if problem else {})


def _parse_entry(entry: Any) -> Submission:
    match entry:
        case {"source": str(source), "signed": str(name), "code": None}:
            return Submission(source, None, name, str(entry.get("problem", "")))
        case {"source": str(source), "signed": str(name), "code": [kind, int(version), str(letters)]}:
            return Submission(source, Code("result" if kind else None, version, letters, ""), name)
    raise ValueError(entry)
