"""The player's collection: the kinds of object found under each rule, as apgcodes.

Objects that the player made are stored apart from those that a soup search found. What is found under a
History or Super rule counts for the rule that its live cells follow.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from ...world.patterns.apgcode import parse_apgcode
from ...world.patterns.snapshot import live_rule
from ...world.rules.abilities import why_not_census
from ...world.rules.rule import Rule
from .records import OnWarning, Record, ignore_warning

_RECORD = Record("collection.json", 1, {"met": dict})
_MADE_KEY, _SEARCHED_KEY = "met", "searched"  # A file need not have the second key.


def read_collection(
    rule: Rule, on_warning: OnWarning = ignore_warning, *, by_search: bool = False
) -> list[str]:
    """Return the apgcodes that are stored for the rule, in the order in which they were found."""
    entries = _entries(_RECORD.read(), rule, _SEARCHED_KEY if by_search else _MADE_KEY)
    return _RECORD.parse_entries(entries, _checked_apgcode, on_warning)


def add_to_collection(rule: Rule, codes: Iterable[str], *, by_search: bool = False) -> list[str]:
    """Add apgcodes, and return those that are new to that part of the collection."""
    key = _SEARCHED_KEY if by_search else _MADE_KEY
    unique_codes, new = dict.fromkeys(codes), list[str]()

    def add(fields: dict[str, Any]) -> None:
        known = _entries(fields, rule, key)
        new[:] = [code for code in unique_codes if code not in known]
        if new:
            fields[key] = _table(fields, key) | {str(live_rule(rule)): known + new}

    _RECORD.change(add)
    return new


def _table(fields: dict[str, Any], key: str) -> dict[str, Any]:
    table = fields.get(key, {})
    return table if isinstance(table, dict) else {"unreadable": table}


def _entries(fields: dict[str, Any], rule: Rule, key: str) -> list[Any]:
    entries = _table(fields, key).get(str(live_rule(rule)), [])
    return entries if isinstance(entries, list) else [entries]


def _checked_apgcode(code: str) -> str:
    if not parse_apgcode(code):
        raise ValueError(code)
    return code


_MAX_CHECKED_PERIOD = 1 << 14


def verified_collection(
    rule: Rule, on_warning: OnWarning = ignore_warning, *, by_search: bool = False
) -> list[str]:
    """Return the stored apgcodes that really are objects under the rule.

    They are stored by the rule's name, and a rule file of that name may since have been replaced.
    """
    rule = live_rule(rule)
    codes = read_collection(rule, on_warning, by_search=by_search)
    return codes if rule.file_text is None else [code for code in codes if _is_object(code, rule)]


@lru_cache(maxsize=4096)
def _is_object(code: str, rule: Rule) -> bool:
    # These are imported here because the window loads this module at the start.
    from ...world.analysis.objects.orbits import body_of
    from ...world.analysis.objects.tally import apgcode_of

    if why_not_census(rule):
        return False
    period = 1 if code.startswith("xs") else int(code.strip()[2:].partition("_")[0])
    body = body_of(parse_apgcode(code).points(), rule, min(period, _MAX_CHECKED_PERIOD))
    return body is not None and apgcode_of(body.orbit, rule) == code
