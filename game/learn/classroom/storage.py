"""What a teacher keeps between starts: the puzzles that they made, and the results that came in."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from ...base.atomic import write_atomically
from ...base.errors import LifeglowError
from ...base.resources import data_folder
from ...session.storage.records import OnWarning, Record, ignore_warning, make_folder
from ..activities import puzzle_key, read_activity
from ..codes import Code
from ..puzzles.puzzle import Puzzle
from .results import Submission, check_result_count
from .sending import teachers_copy

_RECORD = Record("classroom.json", 1, {"results": dict})


def file_stem(title: str) -> str:
    """A name that every system takes. The last word keeps it clear of Windows' own, such as CON."""
    return " ".join([*re.sub(r'[<>:"/\\|?*.]', " ", title).split(), "puzzle"])


def shelve(challenge: Puzzle) -> Path:
    """Under a free name, unless the very same puzzle is there already."""
    data, stem, folder = teachers_copy(challenge), file_stem(challenge.title), make_folder(_folder())
    paths = (folder / f"{stem}{f' {number}' * (number > 1)}.toml" for number in count(1))
    path = next(path for path in paths if not path.exists() or _puzzle_at(path) == challenge)
    write_atomically(path, data)
    return path


def saved_puzzles() -> dict[Path, Puzzle]:
    """The newest first."""
    with suppress(OSError):
        paths = sorted(_folder().glob("*.toml"), key=lambda path: -path.lstat().st_mtime_ns)
        return {path: puzzle for path in paths if (puzzle := _puzzle_at(path))}
    return {}


def unshelve(path: Path, puzzle: Puzzle) -> None:
    """Its results go too, unless a file is left that is, or may be, another copy of it."""
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise LifeglowError(f"{path} could not be deleted: {error.strerror}.") from None
    others = map(_puzzle_at, path.parent.glob("*.toml"))
    if all(other and other.id != puzzle.id for other in others):
        forget_results(puzzle_key(puzzle))


def stored_results(key: str, tell: OnWarning = ignore_warning) -> list[Submission]:
    return _RECORD.parse_entries(_entries(_RECORD.read(), key), _delivery, tell)


def keep_results(key: str, deliveries: list[Submission]) -> None:
    with _RECORD.editing() as fields:
        fields["results"][key] = entries = [*_entries(fields, key), *map(_entry, deliveries)]
        check_result_count(len(entries))


def forget_results(key: str, only: Submission | None = None) -> None:
    """All of a puzzle's, or the last that is like this one."""
    with _RECORD.editing() as fields:
        entries = _entries(fields, key)
        if only is None:
            fields["results"].pop(key, None)
        elif _entry(only) in entries:
            del entries[-1 - entries[::-1].index(_entry(only))]


def _folder() -> Path:
    return data_folder() / "My puzzles"


def _puzzle_at(path: Path) -> Puzzle | None:
    with suppress(LifeglowError):
        if isinstance(activity := read_activity(path), Puzzle):
            return activity
    return None


def _entries(fields: dict[str, Any], key: str) -> list[Any]:
    entries = fields["results"].get(key, [])
    return entries if isinstance(entries, list) else [entries]


def _entry(delivery: Submission) -> dict[str, Any]:
    source, code, signed = delivery
    return {"source": source, "signed": signed, "code": code and [code.kind, code.version, code.letters]}


def _delivery(entry: Any) -> Submission:
    match entry:
        case {"source": str(source), "signed": str(signed), "code": None}:
            return Submission(source, None, signed)
        case {"source": str(source), "signed": str(signed), "code": [kind, int(version), str(letters)]}:
            return Submission(source, Code("result" if kind else None, version, letters, ""), signed)
    raise ValueError(entry)
