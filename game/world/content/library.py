"""The patterns that come with the game, read from assets/patterns."""

from __future__ import annotations

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from ...base.errors import LifeglowError
from ...base.geometry import Box
from ...base.grid import PLANE
from ...base.resources import ASSETS
from ..cells.cell_set import CellSet
from ..patterns.files import parse_pattern
from ..patterns.formats.macrocell import read_macrocell
from ..patterns.formats.rle import rle_cells
from ..patterns.pattern import Pattern
from ..rules.folders import default_search
from ..rules.names import name_key, rule_name
from ..rules.parse import parse_rule
from ..rules.rule import Rule


@dataclass(frozen=True, eq=False)
class LibraryEntry:
    """One pattern of the library. docs/contributing/content.md describes the fields."""

    name: str
    kind: str
    sentence: str
    rle: str = ""
    file: str = ""  # A giant pattern's cells and recorded preview are in files of this name.
    rule_text: str = "B3/S23"
    credit: str = ""
    usual_name: str = ""  # This is what the Life community calls it, if `name` is a plainer name.
    aliases: tuple[str, ...] = ()
    starter: bool = False
    endless: bool = False
    min_grid_width: int = 0
    preview: int = 0
    script: str = ""
    facts: Mapping[str, int] = field(default_factory=dict)

    @cached_property
    def rule(self) -> Rule:
        with default_search():
            return parse_rule(self.rule_text)

    @cached_property
    def cells(self) -> CellSet:
        if self.file:
            return read_macrocell(self.cells_path.read_text("utf-8")).cells
        return rle_cells(self.rle, len(self.rule.states))

    @property
    def cells_path(self) -> Path:
        return ASSETS / "giants" / f"{self.file}.mc"

    @property
    def film_path(self) -> Path:
        return self.cells_path.with_suffix(".npz")

    @property
    def population(self) -> int:
        return self.facts.get("squares") or self.cells.population

    @property
    def has_states(self) -> bool:
        """Whether its rule has more than two states. This avoids parsing the cells, and usually the rule."""
        return len(self.rule.states) > 2 if self.file else not self.rle.islower()

    @property
    def box(self) -> Box:
        return self.cells.bounds or Box(0, 0, 1, 1)

    @property
    def pattern(self) -> Pattern:
        grid = PLANE if self.endless else None
        comments = tuple(f"[[ {self.script.strip()} ]]".split("\n")) if self.script else ()
        return Pattern(self.cells, self.rule, grid, name=self.name, comments=comments, box_to_centre=self.box)


@cache
def library() -> tuple[LibraryEntry, ...]:
    return tuple(read_library())


def read_library() -> Iterator[LibraryEntry]:
    """Yield the entries, reading each file as it is reached."""
    for path in sorted((ASSETS / "patterns").glob("*.toml")):
        yield from _read_entries(path)


def starters() -> list[LibraryEntry]:
    """Return the patterns that the picker shows first, without reading the rest of the library."""
    return [entry for entry in _read_entries(ASSETS / "patterns" / "01-classics.toml") if entry.starter]


@cache
def _read_entries(path: Path) -> list[LibraryEntry]:
    entries = []
    for fields in tomllib.loads(path.read_text("utf-8"))["pattern"]:
        rule_text, aliases = fields.pop("rule", LibraryEntry.rule_text), tuple(fields.pop("aliases", ()))
        width = fields.pop("room", 0)
        entries.append(LibraryEntry(rule_text=rule_text, aliases=aliases, min_grid_width=width, **fields))
    return entries


def find_entry(name: str) -> LibraryEntry | None:
    wanted = name_key(name)
    return next((entry for entry in library() if wanted in _name_keys(entry)), None)


def usual_name(name: str | None) -> str | None:
    """Return the Life community's name for a library pattern, which is most often the same name."""
    return _usual_names().get(name, name) if name else None


def with_usual_name(name: str | None) -> str | None:
    """Return the name followed by the usual one if they differ, as in "Spaceship (Lightweight spaceship)"."""
    return name if (usual := usual_name(name)) == name else f"{name} ({usual})"


def display_name(name: str | None) -> str | None:
    """Return both names, or only the usual one if it contains the other, as "Lightweight spaceship" does."""
    usual = usual_name(name)
    return usual if name and usual and name.lower() in usual.lower() else with_usual_name(name)


@cache
def _usual_names() -> dict[str, str]:
    return {entry.name: entry.usual_name for entry in library() if entry.usual_name}


def search(entries: Iterable[LibraryEntry], query: str) -> list[LibraryEntry]:
    """Return the entries that match every word of the query, with the best matches by name first."""
    words, query_key = [name_key(word) for word in query.split()], name_key(query)

    def matches(entry: LibraryEntry) -> bool:
        details = (entry.kind, rule_name(entry.rule), str(entry.rule), entry.credit, entry.sentence)
        text = " ".join([*_name_keys(entry), *map(name_key, details)])
        return all(word in text for word in words)

    def rank(entry: LibraryEntry) -> tuple[bool, ...]:
        names = _name_keys(entry)
        fits = (query_key in names, names[0].startswith(query_key), any(query_key in name for name in names))
        return tuple(not fit for fit in (*fits, query_key in name_key(entry.kind)))

    return sorted(filter(matches, entries), key=rank)


def _name_keys(entry: LibraryEntry) -> list[str]:
    return [name_key(name) for name in (entry.name, entry.usual_name, *entry.aliases) if name]


_MAX_NAME_BYTES = 100


def pattern_from_text(data: bytes, source_name: str) -> Pattern:
    """Read a file's contents, an apgcode, or the name of a pattern in the library."""
    try:
        return parse_pattern(data, source_name)
    except LifeglowError:
        if len(data) <= _MAX_NAME_BYTES and (entry := find_entry(data.decode(errors="replace"))):
            return entry.pattern
        raise
