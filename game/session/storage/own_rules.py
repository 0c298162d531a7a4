"""Adding to the player's Rules folder."""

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

_LISTED = 6


class RuleFileStatus(Enum):
    NEW = auto()
    THERE = auto()
    DIFFERENT = auto()  # the folder has another file of that name
    TAKEN = auto()  # the name means one of the game's own rules


def rule_file_status(rule: Rule) -> RuleFileStatus:
    with suppress(LifeglowError):
        if built_in_rule(str(rule)):
            return RuleFileStatus.TAKEN
    if _present(rule) is None:
        return RuleFileStatus.NEW
    file = players_rule_file(rule)
    return RuleFileStatus.THERE if file and file_defines(file, rule) else RuleFileStatus.DIFFERENT


def players_rule_file(rule: Rule) -> RuleFile | None:
    """The file of the rule's name in the player's folder, if there is one that can be read."""
    with suppress(LifeglowError):
        if path := _present(rule):
            return RuleFile(str(path), read_rule_bytes(path))
    return None


def add_rule(rule: Rule, data: bytes) -> None:
    """Write its file under the rule's own name, in place of any that is there."""
    if WINDOWS_DEVICE_NAME.fullmatch(str(rule)):
        raise LifeglowError(f"{rule} cannot be added: Windows keeps that name for a device.")
    path = _present(rule) or make_folder(user_rules_folder()) / f"{rule}{SUFFIX}"
    try:
        if path.is_symlink():  # what it leads to is not the game's to change
            path.unlink()
    except OSError as error:
        raise LifeglowError(f"{path} could not be written: {error.strerror}.") from None
    write_atomically(path, data)


def ensure_rule_file(rule: Rule) -> None:
    """See that its name will find it later, even if it came with a pattern."""
    if rule.file_text is None:
        return
    with default_search(), suppress(LifeglowError):
        if parse_rule(str(rule)) == rule:
            return
    if rule_file_status(rule) is not RuleFileStatus.NEW:
        raise LifeglowError(f"This {rule} cannot be kept, because you have another rule of that name.")
    add_rule(rule, rule.file_text.encode())


def search_added_rules(words: list[str]) -> list[Rule]:
    """The first few whose names have all the words, in lower case. Reading one can take a second."""
    found = []
    with suppress(OSError):
        names = sorted(path.stem for path in user_rules_folder().iterdir() if path.suffix.lower() == SUFFIX)
        for name in [name for name in names if all(word in name.casefold() for word in words)][:_LISTED]:
            with suppress(LifeglowError):
                found.append(parse_rule(name))
    return found


def _present(rule: Rule) -> Path | None:
    return file_named(user_rules_folder(), f"{rule}{SUFFIX}")


_RECORD = Record("favourites.json", 1, {"rules": list})


def favourites(tell: OnWarning = ignore_warning) -> list[Rule]:
    return _RECORD.parse_entries(_RECORD.read()["rules"], parse_rule, tell)


def set_favourite(rule: Rule, starred: bool) -> list[Rule]:
    """Star or unstar a rule, and give all that are starred."""
    if starred:
        ensure_rule_file(rule)
    with _RECORD.editing() as fields:
        others = [
            text
            for text in fields["rules"]
            if _RECORD.parse_entries([text], parse_rule, ignore_warning) != [rule]
        ]
        fields["rules"] = [str(rule)] * starred + others
    return favourites()
