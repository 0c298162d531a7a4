"""What the player has chosen, kept between starts."""

from typing import Any, NamedTuple

from ..base.clock import DEFAULT_SPEED, FASTEST, SLOWEST
from ..cells.soup import DEFAULT_DENSITY
from .records import home, read_record, write_record

VERSION = 1
_FILE = "settings.json"


class Settings(NamedTuple):
    speed: int = DEFAULT_SPEED
    density: float = DEFAULT_DENSITY
    colours: str = "night"
    interface_size: float = 1.0
    full_screen: bool = False
    grid_lines: bool = True
    glow: bool = True
    reduced_motion: bool = False


_RANGES = {"speed": (SLOWEST, FASTEST), "density": (0, 1), "interface_size": (1, 4)}


def read_settings() -> Settings:
    return read_record(home() / _FILE, VERSION, _from_fields) or Settings()


def write_settings(settings: Settings) -> None:
    write_record(home() / _FILE, VERSION, settings._asdict())


def _from_fields(fields: dict[str, Any]) -> Settings:
    """A setting that the file lacks has its default, so adding one needs no new version."""
    values: dict[str, Any] = {
        name: fields.get(name, default) for name, default in Settings._field_defaults.items()
    }
    for name, value in values.items():
        kind = type(Settings._field_defaults[name])
        if not isinstance(value, (int, float) if kind is float else kind):
            raise TypeError(name)
        if name in _RANGES and not _RANGES[name][0] <= value <= _RANGES[name][1]:
            raise ValueError(name)
    return Settings(**values)
