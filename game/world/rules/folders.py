"""Finding a rule file by its rule's name. docs/reference/rule-files.md gives the order of the search.

The places to search are held in a context variable, so that pattern readers need not pass folders along.
Background jobs inherit it.
"""

from __future__ import annotations

import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ...base.counts import join_words
from ...base.errors import LifeglowError, quoted
from ...base.resources import data_folder
from .rule import Rule

if TYPE_CHECKING:
    from .families.rule_file import FileRule

SUFFIX = ".rule"
MAX_RULE_FILE_BYTES = 4_000_000
_OLD_ENDINGS = (".table", ".tree")
_OLD_SETTINGS_WITHIN = 100_000  # Only so many letters are searched, since a pattern may be huge.


class RuleFile(NamedTuple):
    label: str  # Messages call the file by this.
    data: bytes


class SearchPlace(NamedTuple):
    where: str  # This goes into a message, and is a phrase such as "in /rules".
    find: Callable[[str], RuleFile | None]  # It is given a file's name, and ignores letter case.
    is_carried: bool = False  # Its files came with the pattern, so they win over any built-in name.


class _Search(NamedTuple):
    nearby: tuple[SearchPlace, ...] = ()
    find_embedded: Callable[[str], Rule | None] | None = None


_DEFAULT_SEARCH = _Search()
_search: ContextVar[_Search] = ContextVar("search", default=_DEFAULT_SEARCH)


def searching_first(*places: SearchPlace) -> AbstractContextManager[None]:
    """Search those places before any other, within the `with` block."""
    return _searching(_search.get()._replace(nearby=(*places, *_search.get().nearby)))


def searching_in(folder: Path | None) -> AbstractContextManager[None]:
    """Search the folder that the user has named, if any, within the `with` block."""
    if folder and not os.path.isdir(folder):  # noqa: PTH112  # Unlike pathlib, it never raises.
        raise LifeglowError(f"{folder} is not a folder, so it holds no rule files.")
    return searching_first(*([_folder(folder, f"in {folder}")] if folder else []))


def searching_beside(pattern: Path) -> AbstractContextManager[None]:
    return searching_first(_folder(pattern.parent, "beside the pattern"))


def offering_rule(rule: Rule | None) -> AbstractContextManager[None]:
    """Let a file rule be found by its name within the `with` block, wherever its file is."""
    if rule is None or rule.file_text is None:
        return searching_first()
    file, name = RuleFile(f"{rule}{SUFFIX}", rule.file_text.encode()), f"{rule}{SUFFIX}".casefold()
    place = SearchPlace("as --rule", lambda sought: file if sought.casefold() == name else None)
    return searching_first(place)


def using_embedded_rules(find: Callable[[str], Rule | None]) -> AbstractContextManager[None]:
    """Let that function say what a name means before anything else does, within the `with` block."""
    return _searching(_search.get()._replace(find_embedded=find))


def default_search() -> AbstractContextManager[None]:
    """Ignore nearby and embedded rules within the `with` block, so that the game's own data is unaffected."""
    return _searching(_DEFAULT_SEARCH)


def user_rules_folder() -> Path:
    return data_folder() / "Rules"


def find_embedded(name: str) -> Rule | None:
    find = _search.get().find_embedded
    return find(name) if find else None


def find_carried(name: str) -> Rule | None:
    return _rule_in([place for place in _search.get().nearby if place.is_carried], name)


def find_nearby(name: str) -> Rule | None:
    return _rule_in(_search.get().nearby, name)


def find_installed(name: str) -> Rule | None:
    return _rule_in(_installed_places(), name)


def find_on_disk(name: str) -> Rule | None:
    return find_embedded(name) or find_nearby(name) or find_installed(name)


def file_defines(file: RuleFile, rule: Rule) -> bool:
    """Return whether the file defines that rule. The file is not compiled, so this is quick."""
    from .families.rule_file import FileRule, sections

    try:
        text = _decode(file.data)
        if rule.file_text and sections.has_only_colours(text):
            text = sections.recoloured(rule.file_text, text)
        return FileRule(sections.normalise_text(text)) == rule
    except LifeglowError:
        return False


def conflicting_file(rule: Rule) -> str | None:
    """Return the label of the file that the rule's name would find, if that defines another rule."""
    found = _first_in(_all_places(), str(rule))
    return found.label if found and not file_defines(found, rule) else None


def describe_search(name: str) -> str:
    """Return a sentence that says where a name was not found, or "" if no file could have that name."""
    from .families.rule_file import sections

    if not sections.is_rule_name(name):
        return ""
    if found := _first_in(_all_places(), name):
        return f"{found.label} gives only colours, and there is no table of that name for them."
    for ending in _OLD_ENDINGS:
        if name.lower().endswith(ending):
            return f"It {sections.describe_old_format(ending)}"
        if found := _first_in(_all_places(), name, ending):
            return f"{found.label} {sections.describe_old_format(ending)}"
    places = dict.fromkeys(place.where for place in _all_places())
    golly_note = "" if _golly_folders() else " Golly does not seem to be installed."
    missing = f"There is no rule file {name}{SUFFIX} {join_words(list(places), 'or')}.{golly_note}"
    return (
        f"{missing} Such tables are usually on LifeWiki: copy its text from there, and paste it on the board."
    )


def rule_from_data(label: str, data: bytes) -> FileRule:
    """Compile a rule file. One that has only colours takes the table of the same name from elsewhere."""
    from .families.rule_file import rule_from_text, sections

    try:
        if len(data) > MAX_RULE_FILE_BYTES:
            raise LifeglowError(f"It is too large: a rule file may have {MAX_RULE_FILE_BYTES // 10**6} MB.")
        text = _decode(data)
        if sections.has_only_colours(text) and (table := _table_named(sections.name_in(text))):
            text = sections.recoloured(table, text)
        return rule_from_text(text)
    except LifeglowError as error:
        raise LifeglowError(f"{label}: {error}") from None


def rule_unless_only_colours(label: str, data: bytes) -> FileRule | None:
    """Compile a rule file, or return None if it has only colours and there is no table for them."""
    from .families.rule_file import sections

    if sections.has_only_colours(text := _decode(data)) and _table_named(sections.name_in(text)) is None:
        return None
    return rule_from_data(label, data)


def is_rule_text(text: str) -> bool:
    return text[:1000].lstrip("\ufeff \t\r\n")[:5].upper() == "@RULE"


def refuse_old_format(label: str, text: str) -> None:
    from .families.rule_file import sections

    if ending := sections.old_format_ending(text[:_OLD_SETTINGS_WITHIN]):
        raise LifeglowError(f"{label} {sections.describe_old_format(ending)}")


def read_rule_bytes(path: Path) -> bytes:
    """Read all of the file, or else just enough to show that it is too large."""
    try:
        if path.exists() and not path.is_file():  # Opening a pipe would wait for ever.
            raise LifeglowError(f"{path} could not be read: it is not an ordinary file.")
        with path.open("rb") as file:
            return file.read(MAX_RULE_FILE_BYTES + 1)
    except OSError as error:
        raise LifeglowError(f"{path} could not be read: {error.strerror}.") from None


def file_named(folder: Path, name: str) -> Path | None:
    """Return the file with that name in any letter case, preferring an exact match."""
    try:
        matches = sorted(each.name for each in folder.iterdir() if each.name.casefold() == name.casefold())
    except OSError:
        matches = [name] * os.path.lexists(folder / name)
    return folder / (name if name in matches else matches[0]) if matches else None


@contextmanager
def _searching(search: _Search) -> Iterator[None]:
    token = _search.set(search)
    try:
        yield
    finally:
        _search.reset(token)


def _rule_in(places: Iterable[SearchPlace], name: str) -> Rule | None:
    if (found := _first_in(places, name)) is None or (rule := rule_unless_only_colours(*found)) is None:
        return None
    if str(rule).casefold() != name.casefold():
        cause = f"its @RULE line must give the file's own name, and not {quoted(str(rule))}"
        raise LifeglowError(f"{found.label}: Line {rule.name_line}: {cause}.")
    return rule


def _table_named(name: str) -> str | None:
    """Return the text of the first rule file of that name that has more than colours."""

    from .families.rule_file import FileRule, sections

    def first_in(places: Iterable[SearchPlace]) -> str | None:
        files = filter(None, (_first_in([place], name) for place in places))
        return next(
            (text for file in files if not sections.has_only_colours(text := _decode(file.data))), None
        )

    built_in = FileRule.parse(name.lower())
    return first_in(_search.get().nearby) or (built_in.text if built_in else first_in(_installed_places()))


def _decode(data: bytes) -> str:
    return data.decode("utf-8", "replace")


def _all_places() -> list[SearchPlace]:
    return [*_search.get().nearby, *_installed_places()]


def _first_in(places: Iterable[SearchPlace], name: str, ending: str = SUFFIX) -> RuleFile | None:
    from .families.rule_file import sections

    if not sections.is_rule_name(name):
        return None
    return next(filter(None, (place.find(name + ending) for place in places)), None)


def _folder(folder: Path, where: str) -> SearchPlace:
    return SearchPlace(where, partial(_find_in, folder))


def _find_in(folder: Path, name: str) -> RuleFile | None:
    path = file_named(folder, name)
    return RuleFile(str(path), read_rule_bytes(path)) if path else None


def _installed_places() -> Iterator[SearchPlace]:
    yield _folder(user_rules_folder(), f"in your Rules folder ({user_rules_folder()})")
    folders = _golly_folders()
    yield from (_folder(each, f"in Golly's ({', '.join(map(str, folders))})") for each in folders)


def _golly_folders() -> list[Path]:
    """Return Golly's rule folders, with the user's own before those that Golly came with."""
    if (chosen := os.environ.get("LIFEGLOW_GOLLY")) is not None:
        roots = [Path(chosen)] if chosen else []
    else:
        user = Path(os.path.expanduser("~"))  # noqa: PTH111  # Unlike pathlib, it never raises.
        windows = [Path(os.environ[name]) for name in ("APPDATA", "PROGRAMFILES") if name in os.environ]
        shared = [user / ".local/share", user / "Library/Application Support", *windows]
        shared += [Path("/Applications"), Path("/usr/local/share"), Path("/usr/share")]
        roots = [user / ".golly", *(root for folder in shared for root in _golly_in(folder))]
        roots += [Path(os.path.realpath(program)).parent] if (program := shutil.which("golly")) else []
    return [root / "Rules" for root in dict.fromkeys(roots) if os.path.isdir(root / "Rules")]  # noqa: PTH112


def _golly_in(folder: Path) -> list[Path]:
    try:
        return sorted(folder.glob("[Gg]olly*"), reverse=True)
    except OSError:
        return []
