"""The versioned records kept in the player's folder."""

import json
import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from copy import deepcopy
from pathlib import Path
from threading import RLock
from typing import Any, NamedTuple, TypeVar

from ...base.atomic import remove_abandoned_drafts, write_atomically
from ...base.counts import pluralise
from ...base.errors import LifeglowError
from ...base.resources import data_folder

Value = TypeVar("Value")
OnWarning = Callable[[str], None]  # is given a sentence for the player
Change = Callable[[dict[str, Any]], object]  # alters a record's fields

_LONGEST_WAIT = 3  # seconds for another window to finish writing
_UNREADABLE = (ValueError, TypeError, LookupError, AttributeError, RecursionError)


def ignore_warning(sentence: str) -> None:
    """For a reader that has nobody to tell."""


def make_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise LifeglowError(f"The folder {folder} could not be made: {error.strerror}.") from None
    return folder


def remove_partial_files() -> None:
    """Remove what a kill left half written in the player's folder."""
    with suppress(OSError):
        for folder in (data_folder(), *filter(Path.is_dir, data_folder().iterdir())):
            remove_abandoned_drafts(folder)


class Record(NamedTuple):
    """A JSON file that every window shares."""

    name: str
    version: int
    parts: Mapping[str, type]  # the lists and tables that it must have

    def read(self) -> dict[str, Any]:
        """Its fields, with any changes that wait to be written. A damaged file is set aside."""
        if data_folder() / self.name not in _waiting:
            return self._stored()
        with _waiting_lock:
            fields = self._stored()
            for change in _waiting.get(data_folder() / self.name, (self, []))[1]:
                change(fields)
            return fields

    def change(self, change: Change) -> None:
        """Make a change that must not be lost. If this raises, it waits for `write_pending_changes`."""
        with _waiting_lock:
            _waiting.setdefault(data_folder() / self.name, (self, []))[1].append(change)
            _write_waiting(data_folder() / self.name)

    def _stored(self) -> dict[str, Any]:
        path = data_folder() / self.name
        try:
            fields: dict[str, Any] = json.loads(path.read_bytes())
            if fields["version"] > self.version:
                raise set_aside(path, "is from a newer Lifeglow")
            if not all(isinstance(fields[part], kind) for part, kind in self.parts.items()):
                raise TypeError
            return fields
        except (FileNotFoundError, NotADirectoryError):
            return {"version": self.version} | {part: kind() for part, kind in self.parts.items()}
        except SetAsideError:
            raise
        except (IsADirectoryError, *_UNREADABLE):
            raise set_aside(path, "is damaged") from None
        except OSError as error:
            raise unavailable_error(path, error) from None

    @contextmanager
    def editing(self) -> Iterator[dict[str, Any]]:
        """The fields to alter, fresh from the disk. No other window writes until the block ends."""
        from filelock import FileLock

        try:
            with FileLock(make_folder(data_folder()) / ".lock", _LONGEST_WAIT):
                before = self._stored()
                yield (fields := deepcopy(before))
                if fields != before:
                    write_atomically(data_folder() / self.name, json.dumps(fields, indent=1).encode())
        except OSError as error:
            cause = error.strerror or "another window is writing it"
            raise LifeglowError(f"{data_folder() / self.name} could not be written: {cause}.") from None

    def parse_entries(
        self, entries: Iterable[Any], convert: Callable[[Any], Value], tell: OnWarning
    ) -> list[Value]:
        """The values of those entries that have one. The others stay in the file."""
        values, skipped = [], 0
        for entry in entries:
            try:
                values.append(convert(entry))
            except _UNREADABLE:
                skipped += 1
        if skipped:
            tell(
                f"{self.name} has {pluralise(skipped, 'item')} that this Lifeglow cannot use, but will keep."
            )
        return values


_waiting: dict[Path, tuple[Record, list[Change]]] = {}
_waiting_lock = RLock()


def has_pending_changes() -> bool:
    return any(path.parent == data_folder() for path in list(_waiting))


def write_pending_changes() -> None:
    """Try every record, and then raise the first failure."""
    failures = []
    with _waiting_lock:
        for path in [path for path in _waiting if path.parent == data_folder()]:
            try:
                _write_waiting(path)
            except LifeglowError as error:
                failures.append(error)
    if failures:
        raise failures[0]


def _write_waiting(path: Path) -> None:
    record, changes = _waiting[path]
    with record.editing() as fields:
        try:
            for change in changes:
                change(fields)
        except Exception:  # it would fail again, and hold up every later change
            changes.remove(change)
            raise
    del _waiting[path]


class UnavailableError(LifeglowError):
    """A stored file cannot be used just now. It may well be whole, so it stays as it is."""


def unavailable_error(path: Path, error: OSError) -> UnavailableError:
    return UnavailableError(f"{path} could not be read just now: {error.strerror}.")


class SetAsideError(LifeglowError):
    """A stored file could not be used, and was moved out of the way of the next save."""


def set_aside(path: Path, reason: str) -> SetAsideError:
    kept = path.with_name(f"{path.name}.kept-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}")
    try:
        path.rename(kept)
    except OSError as error:
        return SetAsideError(f"{path} {reason}, and could not be set aside: {error.strerror}.")
    return SetAsideError(f"{path.name} {reason}. It has been kept as {kept}.")
