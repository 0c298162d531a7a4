"""The paths that the game remembers: recent files, and the folders that were added to the picker."""

from os import fsencode
from os.path import normpath
from pathlib import Path

from .records import OnWarning, Record, ignore_warning

MAX_RECENT_FILES = 20
_RECENT = Record("recent.json", 1, {"files": list})
_FOLDERS = Record("folders.json", 1, {"folders": list}, is_shared=True)


def recent_files(on_warning: OnWarning = ignore_warning) -> list[Path]:
    """Return the recent files, the latest first."""
    return _read_paths(_RECENT, "files", on_warning)


def add_recent(path: Path) -> None:
    with _RECENT.editing() as fields:
        others = [entry for entry in fields["files"] if not _is_same(entry, path)]
        fields["files"] = [str(path.absolute()), *others][:MAX_RECENT_FILES]


def remove_recent(*paths: Path) -> None:
    with _RECENT.editing() as fields:
        fields["files"] = [entry for entry in fields["files"] if entry not in map(str, paths)]


def pattern_folders(on_warning: OnWarning = ignore_warning) -> list[Path]:
    return _read_paths(_FOLDERS, "folders", on_warning)


def add_pattern_folder(folder: Path) -> Path:
    """Store the folder and return its resolved path, which is the same however it was reached."""
    folder = folder.resolve()
    with _FOLDERS.editing() as fields:
        if str(folder) not in fields["folders"]:
            fields["folders"].append(str(folder))
    return folder


def remove_pattern_folder(folder: Path) -> None:
    with _FOLDERS.editing() as fields:
        fields["folders"] = [entry for entry in fields["folders"] if entry != str(folder)]


def _read_paths(record: Record, key: str, on_warning: OnWarning) -> list[Path]:
    return list(dict.fromkeys(record.parse_entries(record.read()[key], _parse_path, on_warning)))


def _parse_path(entry: str) -> Path:
    # `fsencode` raises for text that no file name can hold.
    if not Path(entry).is_absolute() or b"\0" in fsencode(entry):
        raise ValueError
    return Path(entry)


def _is_same(entry: object, path: Path) -> bool:
    """Compare by name alone, because a look at the disk could hang on a drive that has gone."""
    return isinstance(entry, str) and normpath(entry) == normpath(path.absolute())
