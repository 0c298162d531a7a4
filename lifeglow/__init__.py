"""Lifeglow for programs. The names in `__all__` are the whole API; docs/api.md describes them."""

from game import __version__
from game.base.errors import LifeglowError
from lifeglow._analysis import census, identify
from lifeglow._patterns import Pattern, library_pattern, parse_pattern, parse_rule, read_pattern
from lifeglow._results import Box, Census, Identity, Region, Tally
from lifeglow._world import World

__all__ = [
    "Box",
    "Census",
    "Identity",
    "LifeglowError",
    "Pattern",
    "Region",
    "Tally",
    "World",
    "__version__",
    "census",
    "identify",
    "library_pattern",
    "parse_pattern",
    "parse_rule",
    "read_pattern",
]
