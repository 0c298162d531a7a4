"""The waves, from assets/arcade/waves.toml."""

from functools import cache
from typing import NamedTuple

from ...base.geometry import Point
from ...base.resources import ASSETS
from ...world.content.toml_table import TomlTable
from .board import VIEW

ATTACKS = ("glider", "ship", "pair", "convoy")
_HIVE_WIDTH = 4
_REPEATED = 4  # the last waves come round again, each time harder
_HARDER = 1.09  # for each wave past the last


class Wave(NamedTuple):
    news: str
    speed: float  # generations a second
    gap: float  # seconds between attacks
    hives: tuple[Point, ...]  # a player with fewer has the first of them
    attacks: tuple[str, ...]
    has_eater: bool
    has_gun: bool


def wave(number: int, is_mirrored: bool = False) -> Wave:
    """From 1."""
    plan = _plain(number)
    mirrored = tuple((VIEW.width - _HIVE_WIDTH - x, y) for x, y in plan.hives)
    return plan._replace(hives=mirrored) if is_mirrored else plan


def _plain(number: int) -> Wave:
    listed = _listed()
    if (beyond := number - len(listed)) <= 0:
        return listed[number - 1]
    again, last = listed[(beyond - 1) % _REPEATED - _REPEATED], listed[-1]
    harder = _HARDER**beyond
    return again._replace(speed=last.speed * harder, gap=min(again.gap, last.gap) / harder)


@cache
def _listed() -> tuple[Wave, ...]:
    file = TomlTable.from_path(ASSETS / "arcade" / "waves.toml")
    waves = tuple(map(_read, file.tables("wave")))
    file.finish()
    return waves


def _read(table: TomlTable) -> Wave:
    attacks = table.texts("attacks")
    if not set(attacks) <= set(ATTACKS):
        raise table.error(f"each must be one of: {', '.join(ATTACKS)}.", "attacks")
    speed, gap = table.number("speed", minimum=1), table.number("gap", minimum=1) / 10
    return Wave(
        table.text("news"), speed, gap, table.points("hives"), attacks, table.flag("eater"), table.flag("gun")
    )
