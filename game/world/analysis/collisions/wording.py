"""Puts the objects and headings of a forecast into words."""

import math
from collections import Counter

from ....base.counts import join_words
from ...rules.rule import Rule
from ..objects.names import entry_for_code, name_or_kind
from ..objects.orbits import Orbit
from ..objects.tally import Tally

_COMPASS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")
_MAX_KINDS = 4
_PROPER_NAME_PARTS = ("'s", "Sir ", "Canada", "Schick", "Coe", "HighLife", "Morley", "Hertz", "Orion", "Life")


def object_noun(code: str, rule: Rule) -> str:
    """Return an object's name as it is written inside a sentence."""
    name, entry = name_or_kind(code, rule), entry_for_code(code, rule)
    if entry and name[-1].isdigit():  # "2 eater 1s" would be hard to read.
        name = entry.name
    return name if any(part in name for part in _PROPER_NAME_PARTS) else name[0].lower() + name[1:]


def describe_heading(orbit: Orbit, rule: Rule) -> str:
    dx, dy = float(orbit.dx), float(orbit.dy)
    if rule.neighbourhood.is_hexagonal:
        dx, dy = dx - dy / 2, dy * math.sqrt(3) / 2
    return _COMPASS[round(math.atan2(dy, dx) / math.tau * 8) % 8]


def describe_objects(objects: list[Tally], other_cells: int, rule: Rule) -> str:
    """Return a phrase such as "2 blocks and a glider". An object with no name goes by its kind."""
    counts = Counter[str]()
    for tally in objects:
        name = object_noun(tally.apgcode, rule)
        if tally.apgcode.startswith("xs") and not entry_for_code(tally.apgcode, rule):
            name += " squares"
        counts[name] += tally.count
    if counts.total() == 1 and not other_cells:
        return next(iter(counts))
    kinds = counts.most_common()
    shown = kinds if len(kinds) <= _MAX_KINDS else kinds[: _MAX_KINDS - 1]
    parts = [_with_count(*kind) for kind in shown]
    if rest := sum(count for _, count in kinds[len(shown) :]):
        parts.append(f"{rest:,} other objects")
    if other_cells:
        parts.append(f"{other_cells:,} {'other ' if parts else ''}square{'s' if other_cells > 1 else ''}")
    return join_words(parts)


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def _with_count(name: str, count: int) -> str:
    if count == 1:
        return f"{'an' if name[0] in 'aeiouAEIOU' else 'a'} {name}"
    return f"{count:,} {plural(name)}"


def plural(name: str) -> str:
    cut = min((name.find(word) for word in (" of ", " with ", " on ") if word in name), default=len(name))
    head, tail = name[:cut], name[cut:]
    if head.endswith("loaf"):
        head = head[:-1] + "ve"
    elif head.endswith("ry"):
        head = head[:-1] + "ie"
    elif head.endswith(("x", "ss", "sh", "ch")):
        head += "e"
    return f"{head.removesuffix('s')}s{tail}"
