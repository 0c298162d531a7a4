"""The kinds of object that the player has made, by rule, and apart from them those that searches found."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from ...world.analysis.objects.orbits import body_of
from ...world.analysis.objects.tally import apgcode_of
from ...world.patterns.apgcode import parse_apgcode
from ...world.rules.abilities import why_not_census
from ...world.rules.rule import Rule
from .records import OnWarning, Record, ignore_warning

_RECORD = Record("collection.json", 1, {"met": dict})
_OWN, _SEARCHED = "met", "searched"  # a file need not have the second


def read_collection(rule: Rule, tell: OnWarning = ignore_warning, *, by_search: bool = False) -> list[str]:
    """Their apgcodes, in the order in which they came."""
    return _RECORD.parse_entries(
        _entries(_RECORD.read(), rule, _SEARCHED if by_search else _OWN), _checked, tell
    )


def add_to_collection(rule: Rule, codes: Iterable[str], *, by_search: bool = False) -> list[str]:
    """Add to the collection, and give those that are new to that part of it."""
    part = _SEARCHED if by_search else _OWN
    offered, new = dict.fromkeys(codes), list[str]()

    def add(fields: dict[str, Any]) -> None:
        known = _entries(fields, rule, part)
        new[:] = [code for code in offered if code not in known]
        if new:
            fields[part] = _table(fields, part) | {str(rule): known + new}

    _RECORD.change(add)
    return new


def _table(fields: dict[str, Any], part: str) -> dict[str, Any]:
    table = fields.get(part, {})
    return table if isinstance(table, dict) else {"unreadable": table}


def _entries(fields: dict[str, Any], rule: Rule, part: str) -> list[Any]:
    entries = _table(fields, part).get(str(rule), [])
    return entries if isinstance(entries, list) else [entries]


def _checked(code: str) -> str:
    if not parse_apgcode(code):
        raise ValueError(code)
    return code


_LONGEST_CHECKED = 1 << 14  # generations


def verified_collection(
    rule: Rule, tell: OnWarning = ignore_warning, *, by_search: bool = False
) -> list[str]:
    """Objects are stored by the rule's name, and a rule file's name may have meant another table."""
    codes = read_collection(rule, tell, by_search=by_search)
    return codes if rule.file_text is None else [code for code in codes if _is_object(code, rule)]


@lru_cache(maxsize=4096)
def _is_object(code: str, rule: Rule) -> bool:
    if why_not_census(rule):
        return False
    period = 1 if code.startswith("xs") else int(code.strip()[2:].partition("_")[0])
    body = body_of(parse_apgcode(code).points(), rule, min(period, _LONGEST_CHECKED))
    return body is not None and apgcode_of(body.orbit, rule) == code
