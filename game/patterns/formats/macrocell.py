"""Golly's macrocell format: a header, then the nodes of a quadtree, one to a line and children first."""

import re
from dataclasses import dataclass, field, replace

from ...base.errors import LifeglowError, quoted
from ...cells.cell_set import CellSet
from ...cells.quadtree.conversion import leaf_blocks
from ...cells.quadtree.nodes import (
    DEEPEST,
    EMPTY,
    LEAF_LEVEL,
    STRIDE,
    Node,
    NodeTable,
    layers,
    side_by_side,
)
from ...cells.quadtree.tree import Tree
from ...rules.life import LIFE
from ..pattern import Pattern
from .golly_rule import KILLING_STATE, MARKS, RuleField, read_rule_field, write_rule_field
from .lines import AUTHOR, check_notes, note_lines, readable_notes

MOST_LINES = 2_000_000
LONGEST_GENERATION = 1000  # digits
ORDINARY_BLOCKS = 500_000  # a pattern of up to so many 8×8 blocks is written out, and a larger stays a tree

_MARK = re.compile(r"(?:^|(?<=\r))[ \t\ufeff]*\[M2\]", re.IGNORECASE | re.MULTILINE)
_LINE = re.compile(r"\S[^\r\n]*")
_BRANCH = re.compile(r"\s+".join(["([0-9]{1,9})"] * 5))
_FRAME = re.compile(r"#FRAMES?\s++[0-9]", re.IGNORECASE)  # of Golly's timeline
_SETTING = re.compile(rf"\s*+(?:#[RG](?![^\W\d_])|#R.*/|{_FRAME.pattern})", re.IGNORECASE)
_ROW_TEXTS = ["".join(".*"[bits >> x & 1] for x in range(8)).rstrip(".") for bits in range(256)]
_ROW_BITS = {text.ljust(size, "."): bits for bits, text in enumerate(_ROW_TEXTS) for size in range(9)}
_BLOCK_LEVEL = 3


def is_macrocell(text: str) -> bool:
    return ("[M2]" in text or "[m2]" in text) and _MARK.search(text) is not None


def read_macrocell(text: str) -> Pattern:
    mark = _MARK.search(text)
    if mark is None:
        raise LifeglowError("A macrocell file starts with [M2], and this does not.")
    reader = _Reader()
    for count, match in enumerate(_LINE.finditer(text)):
        if count >= MOST_LINES:
            raise LifeglowError(f"The macrocell file has more than {MOST_LINES:,} lines.")
        line = match[0].rstrip()
        try:
            if match.end() < mark.end() or line[0] == "#":
                reader.read_note(line)
            elif match.start() >= mark.end():
                reader.read_node(line)
        except LifeglowError as error:
            above = text[: match.start()]
            number = 1 + above.count("\n") + above.count("\r") - above.count("\r\n")
            raise LifeglowError(f"Line {number}: {error}") from None
    return reader.pattern()


def write_macrocell(pattern: Pattern) -> str:
    placed = pattern.snapshot()
    lines = ["[M2] (Lifeglow)", f"#R {write_rule_field(placed.rule, placed.grid)}"]
    if pattern.generation:
        lines.append(f"#G {pattern.generation}")
    lines += note_lines(pattern.name, pattern.comments)
    lines += _node_lines(_root_of(placed.cells))
    return _text_of(lines)


def rewrite_macrocell(text: str, pattern: Pattern) -> list[str]:
    """The pattern in place of the text's, under the text's own comments, just as they stand."""
    first, *lines = write_macrocell(replace(pattern, name="", comments=())).split("\n")
    settings = 1 + bool(pattern.generation)
    mark = _MARK.search(text)
    assert mark is not None
    remark, *below = text[mark.end() :].removesuffix("\n").split("\n")
    if not re.fullmatch(r"\s*+(?:\([^)]*+\)\s*+)?", remark):  # brackets only name the program that wrote it
        first = mark[0] + remark
    above = [line for line in text[: mark.start()].split("\n")[:-1] if not _is_setting(line)]
    # The comments among the old nodes, and those below them, go below the new ones.
    top = next((index for index, line in enumerate(below) if _is_node(line)), len(below))
    before, after = (
        [line for line in part if not (_is_node(line) or _is_setting(line))]
        for part in (below[:top], below[top:])
    )
    readable_notes([*above, *before, *after])
    return [_text_of([*above, first, *lines[:settings], *before, *lines[settings:-1], *after])]


def _text_of(lines: list[str]) -> str:
    if len(lines) > MOST_LINES:
        raise LifeglowError(f"The macrocell file would have more than {MOST_LINES:,} lines. Save it as RLE.")
    return "\n".join([*lines, ""])


def _is_node(line: str) -> bool:
    return line.lstrip()[:1] not in ("", "#")


def _is_setting(line: str) -> bool:
    return _SETTING.match(line) is not None


@dataclass
class _Reader:
    rule_field: RuleField = field(default_factory=RuleField)
    generation: int = 0
    name: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    note_letters: int = 0
    has_killers: bool = False
    has_frames: bool = False
    table: NodeTable = field(default_factory=NodeTable)
    # By number: each node's level, and its bits if it is smaller than a leaf, or else the node.
    levels: list[int] = field(default_factory=lambda: [0])
    bits: list[int] = field(default_factory=lambda: [0])
    nodes: list[Node] = field(default_factory=lambda: [EMPTY])

    def read_note(self, line: str) -> None:
        self.note_letters += len(line)
        check_notes(self.note_letters)
        mark, rest = line[:2].upper(), line[2:].strip()
        is_word = line[2:3].isalpha()
        self.has_frames |= _FRAME.match(line) is not None
        if mark == "#R" and (not is_word or "/" in rest):
            if len(self.levels) > 1:
                raise LifeglowError("The rule must come before the squares.")
            self.rule_field = read_rule_field(rest)
        elif mark == "#G" and not is_word:
            digits = rest.replace(",", "")
            if not (digits.isascii() and digits.isdigit() and len(digits) <= LONGEST_GENERATION):
                raise LifeglowError(
                    f"{quoted(rest)} is not a generation: a number of up to {LONGEST_GENERATION:,} digits."
                )
            self.generation = int(digits)
        elif mark == "#N" and not is_word:
            self.name.append(rest)
        elif mark == "#O" and not is_word and rest:
            self.comments.append(AUTHOR + rest)
        elif (
            comment := rest if mark in ("#C", "#D", "#O") and not is_word else line.removeprefix("#").strip()
        ):
            self.comments.append(comment)

    def read_node(self, line: str) -> None:
        bits, node = 0, EMPTY
        if line[0] in ".*$":
            level, bits = _BLOCK_LEVEL, _block_bits(line)
        elif match := _BRANCH.fullmatch(line):
            level, *parts = map(int, match.groups())
            if level == 1:
                nw, ne, sw, se = map(self._is_alive, parts)
                bits = side_by_side(nw, ne, sw, se, 1)
            else:
                bits, node = self._joined(level, parts)
        else:
            raise LifeglowError(
                f"{quoted(line)} is neither rows of . * and $ nor five numbers of up to 9 digits."
            )
        self.levels.append(level)
        self.bits.append(bits)
        self.nodes.append(node)

    def pattern(self) -> Pattern:
        level, warnings = self.levels[-1], []
        if level < max(self.levels):
            raise LifeglowError("The last node is not the largest. The file may have been cut short.")
        if self.levels.count(level) > 1:
            warnings.append("The last node does not hold all the others. The file may have been cut short.")
        if self.has_killers:
            warnings.append(KILLING_STATE)
        half = (1 << level) // 2
        root = self.nodes[-1] if level >= LEAF_LEVEL else self.table.leaf(self.bits[-1])
        tree = Tree(root, -half, 1 - half)
        return Pattern(
            CellSet(tree.as_blocks() if tree.fits_blocks(ORDINARY_BLOCKS) else tree),
            self.rule_field.rule,
            self.rule_field.grid,
            self.generation,
            " ".join(self.name).strip(),
            tuple(self.comments),
            warnings=tuple(warnings),
            left_out=(MARKS,) * (self.rule_field.states > 2)
            + ("other frames",) * (self.has_frames or self.levels.count(level) > 1),
        )

    def _is_alive(self, state: int) -> int:
        if state >= self.rule_field.states:
            raise LifeglowError(
                f"A square has state {state}, which the rule {self._rule_name()} does not have."
            )
        self.has_killers |= state == 6
        return state & 1

    def _rule_name(self) -> str:
        return f"{self.rule_field.rule or LIFE}{' with history' if self.rule_field.states > 2 else ''}"

    def _joined(self, level: int, parts: list[int]) -> tuple[int, Node]:
        if not 1 <= level <= DEEPEST:
            raise LifeglowError(f"A node has level {level}, and levels run from 1 to {DEEPEST}.")
        for part in parts:
            if part >= len(self.levels):
                raise LifeglowError(f"Node {part} is used before it is defined.")
            if part and self.levels[part] != level - 1:
                raise LifeglowError(
                    f"Node {part} has level {self.levels[part]}, where {level - 1} is needed."
                )
        if level > LEAF_LEVEL:
            return 0, self.table.join(*[self.nodes[part] for part in parts])
        nw, ne, sw, se = (self.bits[part] for part in parts)
        bits = side_by_side(nw, ne, sw, se, 1 << level - 1)
        return (0, self.table.leaf(bits)) if level == LEAF_LEVEL else (bits, EMPTY)


def _block_bits(line: str) -> int:
    bits = 0
    for y, row in enumerate(line.rstrip("$").split("$", 8)):
        if y == 8 or row not in _ROW_BITS:
            raise LifeglowError(f"{quoted(line)} is not up to 8 rows of up to 8 squares, each . or *.")
        bits |= _ROW_BITS[row] << STRIDE * y
    return bits


def _root_of(cells: CellSet) -> Node:
    """Golly starts the root's south-east quarter at (0, 1)."""
    if not cells.is_tree and len(cells.as_blocks().bits) > MOST_LINES:
        raise LifeglowError(f"The pattern covers more than {MOST_LINES:,} patches of 8x8. Save it as RLE.")
    return cells.moved(0, -1).as_tree().root_round(0, 0, NodeTable())


def _node_lines(root: Node) -> list[str]:
    line_numbers: dict[str, int] = {}

    def number_of(line: str) -> int:
        return line_numbers.setdefault(line, len(line_numbers) + 1)

    leaves, *branches = layers(root)
    numbers = {EMPTY: 0}
    for leaf, blocks in zip(leaves, leaf_blocks(leaves).tolist(), strict=True):
        nw, ne, sw, se = (number_of(_block_text(block)) if block else 0 for block in blocks)
        numbers[leaf] = number_of(f"{LEAF_LEVEL} {nw} {ne} {sw} {se}")
    for layer in branches:
        for n in layer:
            numbers[n] = number_of(
                f"{n.level} {numbers[n.nw]} {numbers[n.ne]} {numbers[n.sw]} {numbers[n.se]}"
            )
    return list(line_numbers)


def _block_text(block: int) -> str:
    return "$".join([_ROW_TEXTS[row] for row in block.to_bytes(8, "little").rstrip(b"\0")]) + "$"
