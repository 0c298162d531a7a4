"""The rules that the player has starred."""

from ...world.rules.parse import parse_rule
from ...world.rules.rule import Rule
from .records import Record, Tell, untold
from .rule_files import keep_by_name

_RECORD = Record("favourites.json", 1, {"rules": list})


def favourites(tell: Tell = untold) -> list[Rule]:
    return _RECORD.readable(_RECORD.read()["rules"], parse_rule, tell)


def set_favourite(rule: Rule, starred: bool) -> list[Rule]:
    """Star or unstar a rule, and give all that are starred."""
    if starred:
        keep_by_name(rule)
    with _RECORD.changing() as fields:
        others = [text for text in fields["rules"] if _RECORD.readable([text], parse_rule, untold) != [rule]]
        fields["rules"] = [str(rule)] * starred + others
    return favourites()
