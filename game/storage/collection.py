"""The kinds of object that the player has met, by rule."""

from collections.abc import Iterable
from typing import Any

from ..patterns.apgcode import cells_of
from ..rules.rule import Rule
from .records import home, read_record, write_record

VERSION = 1
_FILE = "collection.json"


def collected(rule: Rule) -> list[str]:
    """Their apgcodes, in the order in which they were met."""
    return _read().get(str(rule), [])


def collect(rule: Rule, codes: Iterable[str]) -> list[str]:
    """Add to the collection, and give those that are new to it."""
    everything = _read()
    known = everything.setdefault(str(rule), [])
    if new := [code for code in dict.fromkeys(codes) if code not in known]:
        known += new
        write_record(home() / _FILE, VERSION, {"met": everything})
    return new


def _read() -> dict[str, list[str]]:
    return read_record(home() / _FILE, VERSION, _checked) or {}


def _checked(fields: dict[str, Any]) -> dict[str, list[str]]:
    return {rule: [code for code in codes if cells_of(code)] for rule, codes in fields["met"].items()}
