"""The kinds of object that the player has met, by rule."""

from collections.abc import Iterable
from typing import Any

from ..patterns.apgcode import cells_of
from ..rules.rule import Rule
from .records import Record, Tell, untold

_RECORD = Record("collection.json", 1, {"met": dict})


def collected(rule: Rule, tell: Tell = untold) -> list[str]:
    """Their apgcodes, in the order in which they were met."""
    return _RECORD.readable(_entries(_RECORD.read(), rule), _checked, tell)


def collect(rule: Rule, codes: Iterable[str]) -> list[str]:
    """Add to the collection, and give those that are new to it."""
    with _RECORD.changing() as fields:
        known = _entries(fields, rule)
        if new := [code for code in dict.fromkeys(codes) if code not in known]:
            fields["met"][str(rule)] = known + new
    return new


def _entries(fields: dict[str, Any], rule: Rule) -> list[Any]:
    entries = fields["met"].get(str(rule), [])
    return entries if isinstance(entries, list) else [entries]


def _checked(code: str) -> str:
    if not cells_of(code):
        raise ValueError(code)
    return code
