"""Where rule files are sought. docs/rule-files.md gives the order."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ...base.errors import LifeglowError, quoted
from ...base.resources import data_folder
from .families.rule_file import FileRule, rule_from_text
from .families.rule_file.sections import MOST_BYTES, is_rule_name, tidied
from .rule import Rule

SUFFIX = ".rule"
MAX_RULE_FILE_BYTES = MOST_BYTES


class RuleFile(NamedTuple):
    label: str  # what a message calls the file
    data: bytes


class SearchPlace(NamedTuple):
    where: str  # such as "in /rules"
    find: Callable[[str], RuleFile | None]  # from a file's name, in any letter case


class _Search(NamedTuple):
    near: tuple[SearchPlace, ...] = ()
    carried: Rule | None = None


_USUAL = _Search()
_search: ContextVar[_Search] = ContextVar("search", default=_USUAL)


def searching_first(*places: SearchPlace) -> AbstractContextManager[None]:
    """Within the block, names are sought there before anywhere else."""
    return _searching(_search.get()._replace(near=(*places, *_search.get().near)))


def searching_in(folder: Path | None) -> AbstractContextManager[None]:
    """For a folder that somebody has named, if they have."""
    if folder and not os.path.isdir(folder):  # noqa: PTH112  # it never raises
        raise LifeglowError(f"{folder} is not a folder, so it holds no rule files.")
    return searching_first(*([_folder(folder, f"in {folder}")] if folder else []))


def searching_beside(pattern: Path) -> AbstractContextManager[None]:
    return searching_first(_folder(pattern.parent, "beside the pattern"))


def offering_rule(rule: Rule | None) -> AbstractContextManager[None]:
    """Within the block, a rule from a file is found by its name, wherever that file is."""
    if rule is None or rule.file_text is None:
        return searching_first()
    file, name = RuleFile(f"{rule}{SUFFIX}", rule.file_text.encode()), f"{rule}{SUFFIX}".casefold()
    return searching_first(
        SearchPlace("as --rule", lambda sought: file if sought.casefold() == name else None)
    )


def using_embedded_rule(rule: Rule | None) -> AbstractContextManager[None]:
    """Within the block, its name means that rule and no other."""
    return _searching(_search.get()._replace(carried=rule))


def default_search() -> AbstractContextManager[None]:
    """For what the game wrote itself, whose names no stray file may change."""
    return _searching(_USUAL)


def user_rules_folder() -> Path:
    return data_folder() / "Rules"


def find_embedded(name: str) -> Rule | None:
    rule = _search.get().carried
    return rule if rule and str(rule).casefold() == name.casefold() else None


def find_nearby(name: str) -> Rule | None:
    return _rule_in(_search.get().near, name)


def find_installed(name: str) -> Rule | None:
    return _rule_in(_installed_places(), name)


def find_on_disk(name: str) -> Rule | None:
    return find_nearby(name) or find_installed(name)


def file_defines(file: RuleFile, rule: Rule) -> bool:
    """Whether the file is that rule's. It is not compiled, so this is quick."""
    try:
        return FileRule(tidied(file.data.decode("utf-8", "replace"))) == rule
    except LifeglowError:
        return False


def conflicting_file(rule: Rule) -> str | None:
    """The file that the rule's name would lead to, if that holds something else."""
    found = _first_in([*_search.get().near, *_installed_places()], str(rule))
    return found.label if found and not file_defines(found, rule) else None


def describe_search(name: str) -> str:
    """A sentence for a name that was not found, unless no file could have it."""
    if not is_rule_name(name):
        return ""
    *places, last = dict.fromkeys(place.where for place in (*_search.get().near, *_installed_places()))
    none = "" if _golly_folders() else " Golly does not seem to be installed."
    listed = " or ".join(filter(None, (", ".join(places), last)))
    return f"There is no rule file {name}{SUFFIX} {listed}.{none}"


def rule_from_data(label: str, data: bytes) -> FileRule:
    try:
        if len(data) > MAX_RULE_FILE_BYTES:
            raise LifeglowError(f"It is too large: a rule file may have {MAX_RULE_FILE_BYTES // 10**6} MB.")
        return rule_from_text(data.decode("utf-8", "replace"))
    except LifeglowError as error:
        raise LifeglowError(f"{label}: {error}") from None


def is_rule_text(text: str) -> bool:
    return text[:1000].lstrip("\ufeff \t\r\n")[:5].upper() == "@RULE"


def read_rule_bytes(path: Path) -> bytes:
    """All of the file, or else enough to show that it is too large."""
    try:
        if path.exists() and not path.is_file():  # opening a pipe would wait for ever
            raise LifeglowError(f"{path} could not be read: it is not an ordinary file.")
        with path.open("rb") as file:
            return file.read(MAX_RULE_FILE_BYTES + 1)
    except OSError as error:
        raise LifeglowError(f"{path} could not be read: {error.strerror}.") from None


def file_named(folder: Path, name: str) -> Path | None:
    """In that letter case if there is one, and else in any."""
    try:
        alike = sorted(each.name for each in folder.iterdir() if each.name.casefold() == name.casefold())
    except OSError:
        alike = [name] * os.path.lexists(folder / name)
    return folder / (name if name in alike else alike[0]) if alike else None


@contextmanager
def _searching(search: _Search) -> Iterator[None]:
    token = _search.set(search)
    try:
        yield
    finally:
        _search.reset(token)


def _rule_in(places: Iterable[SearchPlace], name: str) -> Rule | None:
    if (found := _first_in(places, name)) is None:
        return None
    rule = rule_from_data(*found)
    if str(rule).casefold() != name.casefold():
        cause = f"its @RULE line must give the file's own name, and not {quoted(str(rule))}"
        raise LifeglowError(f"{found.label}: Line {rule.name_line}: {cause}.")
    return rule


def _first_in(places: Iterable[SearchPlace], name: str) -> RuleFile | None:
    if not is_rule_name(name):
        return None
    return next(filter(None, (place.find(name + SUFFIX) for place in places)), None)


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
    """The rules that its user has added come before those that it came with."""
    if (chosen := os.environ.get("LIFEGLOW_GOLLY")) is not None:
        roots = [Path(chosen)] if chosen else []
    else:
        user = Path(os.path.expanduser("~"))  # noqa: PTH111  # it never raises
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
