"""The rules that the player has starred."""

from ..rules.parse import parse_rule
from ..rules.rule import Rule
from .records import home, read_record, write_record

VERSION = 1
_FILE = "favourites.json"


def favourites() -> list[Rule]:
    return read_record(home() / _FILE, VERSION, lambda fields: list(map(parse_rule, fields["rules"]))) or []


def set_favourite(rule: Rule, starred: bool) -> list[Rule]:
    """Star or unstar a rule. The file is read afresh, so that another window's stars are kept."""
    rules = [rule] * starred + [other for other in favourites() if other != rule]
    write_record(home() / _FILE, VERSION, {"rules": [str(each) for each in rules]})
    return rules
