"""The player's own rules: the files in their Rules folder, and their favourites."""

from contextlib import suppress
from enum import Enum, auto
from pathlib import Path

from ...base.atomic import write_atomically
from ...base.errors import LifeglowError
from ...world.rules.folders import (
    SUFFIX,
    RuleFile,
    default_search,
    file_defines,
    file_named,
    read_rule_bytes,
    user_rules_folder,
)
from ...world.rules.parse import built_in_rule, parse_rule
from ...world.rules.rule import Rule
from .own_patterns import WINDOWS_DEVICE_NAME
from .records import OnWarning, Record, ignore_warning, make_folder

_MAX_SEARCH_RESULTS = 6


class RuleFileStatus(Enum):
    """What adding a rule to the player's folder would run into."""

    NEW = auto()
    ALREADY_ADDED = auto()
    DIFFERENT = auto()  # The folder has a different file of that name.
    BUILT_IN = auto()  # The name belongs to a built-in rule.


def rule_file_status(rule: Rule) -> RuleFileStatus:
    with suppress(LifeglowError):
        if built_in_rule(str(rule)):
            return RuleFileStatus.BUILT_IN
    if _existing_path(rule) is None:
        return RuleFileStatus.NEW
    file = players_rule_file(rule)
    return RuleFileStatus.ALREADY_ADDED if file and file_defines(file, rule) else RuleFileStatus.DIFFERENT


def players_rule_file(rule: Rule) -> RuleFile | None:
    """Return the file of the rule's name in the player's folder, if there is a readable one."""
    with suppress(LifeglowError):
        if path := _existing_path(rule):
            return RuleFile(str(path), read_rule_bytes(path))
    return None


def add_rule(rule: Rule, data: bytes) -> None:
    """Write its file under the rule's own name, replacing any that is there."""
    if WINDOWS_DEVICE_NAME.fullmatch(str(rule)):
        raise LifeglowError(f"{rule} cannot be added: Windows keeps that name for a device.")
    path = _existing_path(rule) or make_folder(user_rules_folder()) / f"{rule}{SUFFIX}"
    try:
        if path.is_symlink():  # The link's target is not the game's to change.
            path.unlink()
    except OSError as error:
        raise LifeglowError(f"{path} could not be written: {error.strerror}.") from None
    write_atomically(path, data)


def ensure_rule_file(rule: Rule) -> None:
    """Make sure that the rule can be found by name later, even if it came inside a pattern file."""
    if rule.file_text is None:
        return
    with default_search(), suppress(LifeglowError):
        if parse_rule(str(rule)) == rule:
            return
    if rule_file_status(rule) is not RuleFileStatus.NEW:
        raise LifeglowError(f"This {rule} cannot be kept, because you have another rule of that name.")
    add_rule(rule, rule.file_text.encode())


def search_added_rules(words: list[str]) -> list[Rule]:
    """Return the first few rules whose names contain all the lower-case words. Each may take a second."""
    found = []
    with suppress(OSError):
        names = sorted(path.stem for path in user_rules_folder().iterdir() if path.suffix.lower() == SUFFIX)
        matches = [name for name in names if all(word in name.casefold() for word in words)]
        for name in matches[:_MAX_SEARCH_RESULTS]:
            with suppress(LifeglowError):
                found.append(parse_rule(name))
    return found


def _existing_path(rule: Rule) -> Path | None:
    return file_named(user_rules_folder(), f"{rule}{SUFFIX}")


_FAVOURITES = Record("favourites.json", 1, {"rules": list})


def favourites(on_warning: OnWarning = ignore_warning) -> list[Rule]:
    return _FAVOURITES.parse_entries(_FAVOURITES.read()["rules"], parse_rule, on_warning)


def set_favourite(rule: Rule, starred: bool) -> list[Rule]:
    """Star or unstar a rule, and return all the starred rules."""
    if starred:
        ensure_rule_file(rule)
    with _FAVOURITES.editing() as fields:
        parse = _FAVOURITES.parse_entries
        others = [text for text in fields["rules"] if parse([text], parse_rule, ignore_warning) != [rule]]
        fields["rules"] = [str(rule)] * starred + others
    return favourites()
