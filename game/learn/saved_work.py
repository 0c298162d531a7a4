"""Stores where the player has got to in each lesson, puzzle and machine, as soon as it changes."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, TypeVar

from ..base.errors import LifeglowError
from ..session.storage.records import Record

Value = TypeVar("Value")

_RECORD = Record("work.json", 1, {"practice": dict, "homework": dict})


class SavedWork:
    """One activity's entry. Work on a homework's task is kept apart from other work on the same activity.

    Whoever sits down may play from the menu, but homework opens only once the pupil has given their name.
    """

    def __init__(self, activity_id: str, is_homework: bool = False, fields: object = None) -> None:
        self._id, self.is_homework = activity_id, is_homework
        self._fields: dict[str, Any] = fields if isinstance(fields, dict) else {}

    @property
    def is_empty(self) -> bool:
        return not self._fields

    def get(self, key: str, default: Value) -> Value:
        """Return a field, or the default if the field is missing or has another type."""
        value: Value = self._fields.get(key, default)
        return value if type(value) is type(default) else default

    def reload(self) -> None:
        """Pick up what another window has stored."""
        self._fields = read_saved_work([self._id], self.is_homework)[0]._fields

    def update(self, **changes: Any) -> None:
        """Store these fields. None removes a field."""
        changes = {key: value for key, value in changes.items() if self._fields.get(key) != value}
        if not changes:
            return
        self._fields = _merged(self._fields, changes)

        def store(fields: dict[str, Any]) -> None:
            entries = fields[_table_name(self.is_homework)]
            if entry := _merged(entries.pop(self._id, None), changes):
                entries[self._id] = entry

        with suppress(LifeglowError):  # The autosave tries again, and tells the player.
            _RECORD.change(store)


def read_saved_work(activity_ids: Iterable[str], is_homework: bool = False) -> list[SavedWork]:
    entries = _RECORD.read()[_table_name(is_homework)]
    return [SavedWork(id, is_homework, entries.get(id)) for id in activity_ids]


def practised_ids() -> list[str]:
    return list(_RECORD.read()["practice"])


def forget_practice() -> None:
    _RECORD.change(lambda fields: fields.update(practice={}))


def forget_homework_tasks(activity_ids: Iterable[str]) -> None:
    with _RECORD.editing() as fields:
        for id in activity_ids:
            fields["homework"].pop(id, None)


def _table_name(is_homework: bool) -> str:
    return "homework" if is_homework else "practice"


def _merged(entry: object, changes: dict[str, Any]) -> dict[str, Any]:
    fields = (entry if isinstance(entry, dict) else {}) | changes
    return {key: value for key, value in fields.items() if value is not None}
