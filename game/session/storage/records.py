"""Versioned JSON files in the player's folder, which several windows can change without losing anything."""

import json
import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from copy import deepcopy
from pathlib import Path
from threading import RLock
from typing import Any, NamedTuple, TypeVar

from ...base.atomic import before_replace, remove_abandoned_drafts, write_atomically
from ...base.counts import pluralise
from ...base.errors import LifeglowError
from ...base.resources import data_folder, player_folder

Value = TypeVar("Value")
OnWarning = Callable[[str], None]  # It is given a sentence for the player.
Change = Callable[[dict[str, Any]], object]  # It alters a record's fields in place.

_LOCK_TIMEOUT_SECONDS = 3  # This is how long to wait for another window to finish writing.
_PARSE_ERRORS = (ValueError, TypeError, LookupError, AttributeError, RecursionError)


def ignore_warning(sentence: str) -> None:
    """Do nothing. This is the `on_warning` of a caller that has nowhere to show one."""


def make_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise LifeglowError(f"The folder {folder} could not be made: {error.strerror}.") from None
    return folder


def remove_partial_files() -> None:
    """Remove the files that a killed process left half written in the player's folder."""
    with suppress(OSError):
        for folder in (player_folder(), *filter(Path.is_dir, player_folder().iterdir())):
            remove_abandoned_drafts(folder)


class Record(NamedTuple):
    """A JSON file that several windows may use at once. Each player has their own, unless it is shared."""

    name: str
    version: int
    required_fields: Mapping[str, type]  # These are the keys that it must have, with their types.
    is_shared: bool = False

    @property
    def path(self) -> Path:
        return (data_folder() if self.is_shared else player_folder()) / self.name

    def read(self) -> dict[str, Any]:
        """Return its fields, including changes that are still pending. A damaged file is set aside."""
        if self.path not in _pending:
            return self._read_file()
        with _pending_lock:
            fields = self._read_file()
            for change in _pending.get(self.path, (self, []))[1]:
                change(fields)
            return fields

    def change(self, change: Change) -> None:
        """Make a change that must not be lost. If writing fails, it waits for `write_pending_changes`."""
        before_replace.get()()  # A cancelled job stops here, because the player may have changed since.
        with _pending_lock:
            _pending.setdefault(self.path, (self, []))[1].append(change)
            _write_pending(self.path)

    def _read_file(self) -> dict[str, Any]:
        path = self.path
        try:
            fields: dict[str, Any] = json.loads(path.read_bytes())
            if fields["version"] > self.version:
                raise set_aside(path, "is from a newer Lifeglow")
            if not all(isinstance(fields[key], kind) for key, kind in self.required_fields.items()):
                raise TypeError
            return fields
        except (FileNotFoundError, NotADirectoryError):
            return {"version": self.version} | {key: kind() for key, kind in self.required_fields.items()}
        except SetAsideError:
            raise
        except (IsADirectoryError, *_PARSE_ERRORS):
            raise set_aside(path, "is damaged") from None
        except OSError as error:
            raise unavailable_error(path, error) from None

    @contextmanager
    def editing(self) -> Iterator[dict[str, Any]]:
        """Yield the fields, fresh from the disk, and then write them. No other window writes meanwhile."""
        from filelock import FileLock

        try:
            with FileLock(make_folder(self.path.parent) / ".lock", _LOCK_TIMEOUT_SECONDS):
                before = self._read_file()
                yield (fields := deepcopy(before))
                if fields != before:
                    write_atomically(self.path, json.dumps(fields, indent=1).encode())
        except OSError as error:
            cause = error.strerror or "another window is writing it"
            raise LifeglowError(f"{self.path} could not be written: {cause}.") from None

    def parse_entries(
        self, entries: Iterable[Any], convert: Callable[[Any], Value], on_warning: OnWarning
    ) -> list[Value]:
        """Return the entries that `convert` accepts, and warn of the others, which stay in the file."""
        values, skipped = [], 0
        for entry in entries:
            try:
                values.append(convert(entry))
            except _PARSE_ERRORS:
                skipped += 1
        if skipped:
            on_warning(
                f"{self.name} has {pluralise(skipped, 'item')} that this Lifeglow cannot use, but will keep."
            )
        return values


_pending: dict[Path, tuple[Record, list[Change]]] = {}
_pending_lock = RLock()


def has_pending_changes() -> bool:
    return bool(_own_pending_paths())


def _own_pending_paths() -> list[Path]:
    """Leave out the changes of other players, which wait until those players are back."""
    return [path for path, (record, _) in _pending.copy().items() if record.path == path]


def write_pending_changes() -> None:
    """Try every record, and then raise the first failure."""
    failures = []
    with _pending_lock:
        for path in _own_pending_paths():
            try:
                _write_pending(path)
            except LifeglowError as error:
                failures.append(error)
    if failures:
        raise failures[0]


def _write_pending(path: Path) -> None:
    record, changes = _pending[path]
    with record.editing() as fields:
        try:
            for change in changes:
                change(fields)
        except Exception:  # The change would fail again, and hold up every later one.
            changes.remove(change)
            raise
    del _pending[path]


class UnavailableError(LifeglowError):
    """A stored file cannot be read just now. It may well be intact, so it is left as it is."""


def unavailable_error(path: Path, error: OSError) -> UnavailableError:
    return UnavailableError(f"{path} could not be read just now: {error.strerror}.")


class SetAsideError(LifeglowError):
    """A stored file could not be used, and was renamed so that the next save does not overwrite it."""


def set_aside(path: Path, reason: str) -> SetAsideError:
    """Rename an unusable file, and return the error that tells the player so."""
    new_path = path.with_name(f"{path.name}.kept-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}")
    try:
        path.rename(new_path)
    except OSError as error:
        return SetAsideError(f"{path} {reason}, and could not be set aside: {error.strerror}.")
    return SetAsideError(f"{path.name} {reason}. It has been kept as {new_path}.")
