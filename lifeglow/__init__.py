"""Lifeglow for programs. The names in `__all__` are the whole API; docs/reference/api.md describes them."""

from _lifeglow.api.analysis import Search, census, identify, search
from _lifeglow.api.collisions import Collision, Collisions, collide
from _lifeglow.api.patterns import Pattern, library_pattern, parse_pattern, parse_rule, read_pattern
from _lifeglow.api.results import Box, Census, Find, Identity, Place, Region, Tally
from _lifeglow.api.world import World
from _lifeglow.base.errors import LifeglowError
from _lifeglow.base.version import __version__

__all__ = [
    "Box",
    "Census",
    "Collision",
    "Collisions",
    "Find",
    "Identity",
    "LifeglowError",
    "Pattern",
    "Place",
    "Region",
    "Search",
    "Tally",
    "World",
    "__version__",
    "census",
    "collide",
    "identify",
    "library_pattern",
    "parse_pattern",
    "parse_rule",
    "read_pattern",
    "search",
]
