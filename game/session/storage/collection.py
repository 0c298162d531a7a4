"""The kinds of object that the player has made, by rule, and apart from them those that searches found."""

from collections.abc import Iterable
from typing import Any

from ...world.patterns.apgcode import cells_of
from ...world.rules.rule import Rule
from .records import Record, Tell, untold

_RECORD = Record("collection.json", 1, {"met": dict})
_OWN, _SEARCHED = "met", "searched"  # a file need not have the second


def collected(rule: Rule, tell: Tell = untold, *, by_search: bool = False) -> list[str]:
    """Their apgcodes, in the order in which they came."""
    return _RECORD.readable(_entries(_RECORD.read(), rule, _SEARCHED if by_search else _OWN), _checked, tell)


def collect(rule: Rule, codes: Iterable[str], *, by_search: bool = False) -> list[str]:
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
    if not cells_of(code):
        raise ValueError(code)
    return code
