"""Strict reading of hand-written TOML. Every error names the file and the place in it."""

from __future__ import annotations

import tomllib
import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from ...base.errors import LifeglowError, quoted
from ...base.geometry import Box, Point
from ...base.letters import is_blank, is_displayable

MAX_FILE_BYTES = 200_000
MAX_SCENE_REACH = 1024  # Nothing in a scene lies more cells than this from the middle.

T = TypeVar("T")


class TomlTable:
    """A TOML table with a getter for each type of value.

    A getter with no default requires its key. `finish` refuses the keys that no getter asked for.
    """

    def __init__(self, fields: dict[str, Any], place: str) -> None:
        self.place, self.fields = place, fields  # The fields are as they were written, unchecked.
        self._known_keys: set[str] = set()
        self._children: list[TomlTable] = []

    @classmethod
    def from_path(cls, path: Path) -> TomlTable:
        try:
            with path.open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
        except OSError as error:
            raise LifeglowError(f"{path.name} cannot be read: {error.strerror}.") from None
        return cls.from_bytes(data, path.name)

    @classmethod
    def from_bytes(cls, data: bytes, name: str) -> TomlTable:
        if len(data) > MAX_FILE_BYTES:
            raise LifeglowError(f"{name} is too big: the limit is {MAX_FILE_BYTES:,} bytes.")
        try:
            return cls(tomllib.loads(data.decode("utf-8-sig")), name)
        except UnicodeDecodeError:
            raise LifeglowError(f"{name} is not UTF-8 text. Save it again as UTF-8.") from None
        except RecursionError:
            raise LifeglowError(f"{name}: its brackets are nested too deeply.") from None
        except ValueError as error:
            raise LifeglowError(f"{name}: {error}.") from None

    def __contains__(self, key: str) -> bool:
        self._known_keys.add(key)
        return key in self.fields

    def error(self, cause: str, key: str = "") -> LifeglowError:
        return LifeglowError(f"{self.place}, {key}: {cause}" if key else f"{self.place}: {cause}")

    def text(self, key: str, default: str | None = None, max_length: int = MAX_FILE_BYTES) -> str:
        if key not in self and default is not None:
            return default
        return self._checked_text(key, self._value(key, (str,), "text in quotes"), max_length)

    def texts(self, key: str, max_length: int = MAX_FILE_BYTES) -> tuple[str, ...]:
        """Return a list of texts, which is empty if the key is left out."""
        listed = self._list(key, str, "texts in quotes")
        return tuple(self._checked_text(key, each, max_length) for each in listed)

    def choice(self, key: str, choices: Sequence[str], default: str | None = None) -> str:
        word = self.text(key, default).lower()
        if word != default and word not in choices:
            raise self.error(f"{quoted(word)} is not one of: {', '.join(choices)}.", key)
        return word

    def parsed(self, key: str, parse: Callable[[str], T], default: str | None = None) -> T:
        text = self.text(key, default)
        try:
            return parse(text)
        except LifeglowError as error:
            raise self.error(str(error), key) from None

    def number(self, key: str, default: int | None = None, minimum: int = 0, maximum: int = 10**12) -> int:
        if key not in self and default is not None:
            return default
        number: int = self._value(key, (int,), "a whole number")
        if not minimum <= number <= maximum:
            raise self.error(f"this must be from {minimum:,} to {maximum:,}.", key)
        return number

    def numbers(self, key: str, count: int | None = None) -> tuple[int, ...]:
        """Return exactly `count` whole numbers. With no count, the key may be left out."""
        numbers = tuple(self._list(key, int, "whole numbers"))
        if count is not None and len(numbers) != count:
            raise self.error(f"this must be a list of {count} whole numbers.", key)
        return numbers

    def fraction(self, key: str) -> float:
        fraction = self._value(key, (int, float), "a number")
        if not 0 <= fraction <= 1:
            raise self.error("this must be from 0 to 1, such as 0.2.", key)
        return float(fraction)

    def flag(self, key: str) -> bool:
        return key in self and bool(self._value(key, (bool,), "true or false"))

    def point(self, key: str, default: Point | None = None) -> Point:
        if key not in self and default is not None:
            return default
        return self._point(key, self._value(key, (list,), "[x, y]"))

    def points(self, key: str) -> tuple[Point, ...]:
        """Return a list of cells, which is empty if the key is left out."""
        return tuple(self._point(key, each) for each in self._list(key, list, "squares, each [x, y]"))

    def box(self, key: str) -> Box:
        box = Box(*self.numbers(key, 4))
        if min(box.width, box.height) < 1 or max(map(abs, box)) > MAX_SCENE_REACH:
            raise self.error(f"write [left, top, width, height], each at most {MAX_SCENE_REACH:,}.", key)
        return box

    def table(self, key: str) -> TomlTable:
        return self._child(self._value(key, (dict,), "a table, such as { key = value }"), key)

    def tables(self, key: str, label: str = "") -> list[TomlTable]:
        """Return a list of tables, empty if the key is left out. Errors call them `label` 1, 2 and so on."""
        listed = self._list(key, dict, "tables")
        return [self._child(fields, f"{label or key} {number}") for number, fields in enumerate(listed, 1)]

    def finish(self) -> None:
        """Refuse any key that was never asked for, here or in a nested table. Call it once all is read."""
        for key in self.fields:
            if key not in self._known_keys:
                known = ", ".join(sorted(self._known_keys))
                raise self.error(f"{quoted(key)} means nothing here. The keys are: {known}.")
        for child in self._children:
            child.finish()

    def _value(self, key: str, types: tuple[type, ...], expected: str) -> Any:
        if key not in self:
            raise self.error(f"{quoted(key)} is missing.")
        if type(self.fields[key]) not in types:
            raise self.error(f"this must be {expected}.", key)
        return self.fields[key]

    def _list(self, key: str, item: type, expected: str) -> list[Any]:
        items: list[Any] = self._value(key, (list,), f"a list of {expected}") if key in self else []
        if any(type(each) is not item for each in items):
            raise self.error(f"this must be a list of {expected}.", key)
        return items

    def _checked_text(self, key: str, text: str, max_length: int) -> str:
        cleaned = unicodedata.normalize("NFC", " ".join(text.split()))
        if is_blank(cleaned) and all(map(is_displayable, cleaned)):
            raise self.error("this is empty.", key)
        if not all(map(is_displayable, cleaned)):
            raise self.error("this holds a character that cannot be shown.", key)
        if len(cleaned) > max_length:
            raise self.error(f"this has {len(cleaned)} characters, and there is room for {max_length}.", key)
        return cleaned

    def _point(self, key: str, pair: list[Any]) -> Point:
        if len(pair) != 2 or any(type(n) is not int or abs(n) > MAX_SCENE_REACH for n in pair):
            raise self.error(f"write a square as [x, y], in whole numbers up to {MAX_SCENE_REACH:,}.", key)
        return pair[0], pair[1]

    def _child(self, fields: dict[str, Any], name: str) -> TomlTable:
        self._children.append(TomlTable(fields, f"{self.place}, {name}"))
        return self._children[-1]
