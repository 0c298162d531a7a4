"""The soups that a search runs."""

from typing import NamedTuple

from ...cells.soup import ASYMMETRIC, Symmetry, soup
from ...patterns.snapshot import Snapshot
from ...rules.rule import Rule


class Soups(NamedTuple):
    rule: Rule
    symmetry: Symmetry = ASYMMETRIC

    def start(self, seed: int) -> Snapshot:
        return Snapshot(self.symmetry.apply_to(soup(self.symmetry.box, 0.5, seed)), self.rule)
