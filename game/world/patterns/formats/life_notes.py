"""The lines of Life 1.05 and 1.06 files that are not squares."""

import re
from dataclasses import dataclass, field

from ....base.errors import LifeglowError
from ...cells.blocks import Blocks
from ...cells.cell_set import CellSet
from ...rules.life import LIFE
from ..pattern import Pattern
from .fields import with_name_and_generation
from .golly_rule import RuleField, read_rule_field
from .lines import check_notes

HEADER = re.compile(r"^[^\S\n]*+#[^\S\n]*+life[^\S\n]*+1\.0([56]).*", re.IGNORECASE | re.MULTILINE)
# Xlife's #B starts a named part, and #I places one, or a file.
PART = re.compile(r"^#[IB][^\S\n]++\S++(?:[^\S\n]++-?[0-9]++)*+[^\S\n]*+$", re.MULTILINE)
PARTS_REFUSED = "#B and #I build a pattern from parts, which Lifeglow does not do."


@dataclass
class LifeNotes:
    rule_field: RuleField = field(default_factory=RuleField)
    comments: list[str] = field(default_factory=list)
    letters: int = 0

    def read(self, line: str) -> None:
        self.letters += len(line) + 1
        check_notes(self.letters)
        line = line.strip()
        if PART.match(line):
            raise LifeglowError(PARTS_REFUSED)
        if line.upper() == "#N":  # "normal rules"
            self.rule_field = RuleField(LIFE)
        elif line.upper() in ("#R", "#A"):  # Xlife says so that points follow
            pass
        elif re.match(r"#[Rr](?![a-z]{2})", line):
            self.rule_field = read_rule_field(line[2:])
        elif not HEADER.match(line) and (comment := re.sub(r"^#(?:[CDNcdn](?=\s|$))?", "", line).strip()):
            self.comments.append(comment)

    def pattern(self, blocks: Blocks) -> Pattern:
        rule, grid, _ = self.rule_field
        return with_name_and_generation(Pattern(CellSet(blocks), rule, grid, comments=tuple(self.comments)))
