"""The player's settings, which are stored between starts."""

from contextlib import suppress
from typing import Any, NamedTuple

from ...base.clock import DEFAULT_SPEED, MAX_SPEED, MIN_SPEED
from ...base.errors import LifeglowError
from ...world.cells.soup import DEFAULT_DENSITY
from .records import OnWarning, Record, ignore_warning

MIN_MEMORY_MEGABYTES = 500

_RECORD = Record("settings.json", 1, {})
_COMPUTER_SETTINGS = ("interface_size", "full_screen", "volume", "muted", "memory")


class Settings(NamedTuple):
    """The settings file stores these fields by name, so they must not be renamed."""

    speed: int = DEFAULT_SPEED
    density: float = DEFAULT_DENSITY
    colours: str = "night"
    interface_size: float = 1.0
    full_screen: bool = False
    grid_lines: bool = True
    glow: bool = True
    reduced_motion: bool = False
    volume: float = 0.7
    muted: bool = False
    music: bool = False
    bee_look: str = ""
    pupil_name: str = ""
    memory: int = 0  # This is in megabytes, for an endless world. With 0 it depends on the machine.
    endless_worlds: bool = False
    extra_tools: bool = False
    # These say where the picker was left.
    picker_category: str = ""
    picker_in_folders: bool = False
    picker_folder: str = ""
    picker_subfolder: str = ""  # Its names are joined by "/".
    picker_card: float = 0.0  # This numbers the top row's first card. A fraction is a part of that row.
    picker_list_scroll: float = 0.0  # This is for the list of folders, in points.


_RANGES = {
    "speed": (MIN_SPEED, MAX_SPEED),
    "density": (0, 1),
    "volume": (0, 1),
    "interface_size": (1, 4),
    "memory": (0, 10**9),
    "picker_card": (0, 10**9),
    "picker_list_scroll": (0, 10**9),
}


def read_settings(on_warning: OnWarning = ignore_warning) -> Settings:
    """Return the settings. One that the file lacks has its default, so a new one needs no new version."""
    known = [entry for entry in _RECORD.read().items() if entry[0] in Settings._fields]
    return Settings(**dict(_RECORD.parse_entries(known, _checked_setting, on_warning)))


def write_settings(before: Settings, now: Settings) -> None:
    """Write only what has changed, so that another window's choices are not overwritten."""
    with _RECORD.editing() as fields:
        fields.update(now._asdict().items() - before._asdict().items())


def inherit_settings(others: Settings) -> None:
    """Give a player who has no settings yet those of another player that suit the computer and the room."""
    with suppress(LifeglowError, OSError):
        if not _RECORD.path.exists():
            with _RECORD.editing() as fields:
                fields.update({name: getattr(others, name) for name in _COMPUTER_SETTINGS})


def _checked_setting(entry: tuple[str, Any]) -> tuple[str, Any]:
    name, value = entry
    kind = type(Settings._field_defaults[name])
    if not isinstance(value, (int, float) if kind is float else kind):
        raise TypeError(name)
    if name in _RANGES and not _RANGES[name][0] <= value <= _RANGES[name][1]:
        raise ValueError(name)
    if name == "memory" and 0 < value < MIN_MEMORY_MEGABYTES:
        raise ValueError(name)
    return entry
