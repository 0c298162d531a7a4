"""Places on the player's disk that the game remembers: recent files, and the picker's folders."""

from os import fsencode
from os.path import normpath
from pathlib import Path

from .records import OnWarning, Record, ignore_warning

MAX_RECENT_FILES = 20
_RECENT = Record("recent.json", 1, {"files": list})
_FOLDERS = Record("folders.json", 1, {"folders": list})


def recent_files(tell: OnWarning = ignore_warning) -> list[Path]:
    """The latest first."""
    return _paths(_RECENT, "files", tell)


def add_recent(path: Path) -> None:
    with _RECENT.editing() as fields:
        others = [entry for entry in fields["files"] if not _is_same(entry, path)]
        fields["files"] = [str(path.absolute()), *others][:MAX_RECENT_FILES]


def remove_recent(*paths: Path) -> None:
    with _RECENT.editing() as fields:
        fields["files"] = [entry for entry in fields["files"] if entry not in map(str, paths)]


def pattern_folders(tell: OnWarning = ignore_warning) -> list[Path]:
    return _paths(_FOLDERS, "folders", tell)


def add_pattern_folder(folder: Path) -> Path:
    """Gives it as it is kept: one name for a folder, however it was reached."""
    folder = folder.resolve()
    with _FOLDERS.editing() as fields:
        if str(folder) not in fields["folders"]:
            fields["folders"].append(str(folder))
    return folder


def remove_pattern_folder(folder: Path) -> None:
    with _FOLDERS.editing() as fields:
        fields["folders"] = [entry for entry in fields["folders"] if entry != str(folder)]


def _paths(record: Record, part: str, tell: OnWarning) -> list[Path]:
    return list(dict.fromkeys(record.parse_entries(record.read()[part], _path_of, tell)))


def _path_of(entry: str) -> Path:
    if not Path(entry).is_absolute() or b"\0" in fsencode(entry):  # it raises for what no name can hold
        raise ValueError
    return Path(entry)


def _is_same(entry: object, path: Path) -> bool:
    """By name alone: a look at the disk could hang on a drive that has gone."""
    return isinstance(entry, str) and normpath(entry) == normpath(path.absolute())
