"""The player's own folder, and the versioned records kept in it."""

import json
import os
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from ..base.atomic import write_atomically
from ..base.errors import LifeglowError

Value = TypeVar("Value")


def home() -> Path:
    if chosen := os.environ.get("LIFEGLOW_HOME"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("Lifeglow", appauthor=False)


def make_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise LifeglowError(f"The folder {folder} could not be made: {error.strerror}.") from None
    return folder


def write_record(path: Path, version: int, fields: Mapping[str, object]) -> None:
    make_folder(path.parent)
    write_atomically(path, json.dumps({"version": version, **fields}, indent=1).encode())


def read_record(path: Path, version: int, convert: Callable[[dict[str, Any]], Value]) -> Value | None:
    """The record's value, or None if there is no such file. One that cannot be read is set aside."""
    try:
        fields = json.loads(path.read_bytes())
        if fields["version"] > version:
            raise set_aside(path, "is from a newer Lifeglow")
        return convert(fields)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except SetAside:
        raise
    except (OSError, ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise set_aside(path, "is damaged") from None


class SetAside(LifeglowError):
    """A stored file could not be used, and was moved out of the way of the next save."""


def set_aside(path: Path, reason: str) -> SetAside:
    kept = path.with_name(f"{path.name}.kept-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}")
    try:
        path.rename(kept)
    except OSError as error:
        return SetAside(f"{path} {reason}, and could not be set aside: {error.strerror}.")
    return SetAside(f"{path.name} {reason}. It has been kept as {kept}.")
