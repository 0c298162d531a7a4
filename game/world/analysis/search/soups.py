"""The soups that a search runs."""

from typing import NamedTuple

from ...cells.soup import soup
from ...cells.symmetry import ASYMMETRIC, Symmetry
from ...patterns.snapshot import Snapshot
from ...rules.rule import Rule


class Soups(NamedTuple):
    rule: Rule
    symmetry: Symmetry = ASYMMETRIC

    def start(self, seed: int) -> Snapshot:
        return Snapshot(self.symmetry.imposed_on(soup(self.symmetry.box, 0.5, seed)), self.rule)
