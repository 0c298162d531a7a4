"""Golly's macrocell format: a header, then the nodes of a quadtree, one to a line and children first.

With two states the smallest nodes are blocks of 8×8. With more they are 2×2.
"""

import re
from array import array
from dataclasses import dataclass, field, replace

import numpy as np

from ....base.errors import LifeglowError, quoted
from ...cells.cell_set import CellSet
from ...cells.quadtree.node_table import Rows, distinct_rows
from ...cells.quadtree.nodes import LEAF_LEVEL, LEAF_SIDE, MAX_LEVEL, Nodes, pruned
from ...cells.quadtree.state_trees import split_into_quarters, to_state_tree
from ...cells.quadtree.tree import Tree, leaf_blocks, level_to_hold
from ...rules.life import LIFE
from ...rules.rule import WALL, Rule
from ..pattern import Pattern
from .embedded_rule import embedded_rule_lines
from .registry import WritableFormat
from .rule_field import (
    MARKS,
    MARKS_DROPPED_WARNING,
    WALLS_NOT_RUN,
    RuleField,
    format_rule_field,
    parse_rule_field,
)
from .text import AUTHOR_PREFIX, check_preamble_length, checked_preamble, name_and_comment_lines

MAX_LINES = 2_000_000
_ROW_TEXTS = ["".join(".*"[bits >> x & 1] for x in range(8)).rstrip(".") for bits in range(256)]


MAX_GENERATION_DIGITS = 1000
_FEW_BLOCKS, _MAX_BLOCKS = 50_000, 500_000

_HEADER = re.compile(r"(?:^|(?<=\r))[ \t\ufeff]*\[M2\]", re.IGNORECASE | re.MULTILINE)
_LINE = re.compile(r"\S[^\r\n]*")
_BRANCH = re.compile(r"\s+".join(["([0-9]{1,9})"] * 5))
_TIMELINE_FRAME = re.compile(r"#FRAMES?\s++[0-9]", re.IGNORECASE)
_SETTING = re.compile(rf"\s*+(?:#[RG](?![^\W\d_])|#R.*/|{_TIMELINE_FRAME.pattern})", re.IGNORECASE)
_ROW_BITS = {text.ljust(size, "."): bits for bits, text in enumerate(_ROW_TEXTS) for size in range(9)}
_BLOCK_LEVEL = 3
# A node no larger than a leaf is held as one integer. Each of its bit planes takes this many bits.
_PLANE_BITS = LEAF_SIDE**2
# This is indexed by state, and gives that integer for a single cell.
_STATE_BITS = [0] + [
    1 + sum((state - 1 >> n & 1) << _PLANE_BITS * (n + 1) for n in range(8)) for state in range(1, 256)
]


def is_macrocell(text: str) -> bool:
    return ("[M2]" in text or "[m2]" in text) and _HEADER.search(text) is not None


def read_macrocell(text: str) -> Pattern:
    header = _HEADER.search(text)
    if header is None:
        raise LifeglowError("A macrocell file starts with [M2], and this does not.")
    reader = _Reader()
    for count, match in enumerate(_LINE.finditer(text)):
        if count >= reader.max_lines:
            raise LifeglowError(f"The macrocell file has more than {reader.max_lines:,} lines.")
        line = match[0].rstrip()
        try:
            if match.end() < header.end() or line[0] == "#":
                reader.read_comment_or_setting(line)
            elif match.start() >= header.end():
                reader.read_node(line)
        except LifeglowError as error:
            above = text[: match.start()]
            number = 1 + above.count("\n") + above.count("\r") - above.count("\r\n")
            raise LifeglowError(f"Line {number}: {error}") from None
    return reader.pattern()


def write_macrocell(pattern: Pattern) -> str:
    world = pattern.snapshot()
    lines = ["[M2] (Lifeglow)", f"#R {format_rule_field(world.rule, world.grid)}"]
    if pattern.generation:
        lines.append(f"#G {pattern.generation}")
    lines += embedded_rule_lines(world.rule)
    lines += name_and_comment_lines(pattern.name, pattern.comments)
    lines += _node_lines(world.cells, world.rule)
    return _join_lines(lines, world.rule)


def rewrite_macrocell(text: str, pattern: Pattern) -> list[str]:
    """Return the text with this pattern in place of its own, and its comments as they were typed."""
    first, *lines = write_macrocell(replace(pattern, name="", comments=())).split("\n")
    setting_count = 1 + bool(pattern.generation)
    header = _HEADER.search(text)
    assert header is not None
    remark, *below = text[header.end() :].removesuffix("\n").split("\n")
    if not re.fullmatch(r"\s*+(?:\([^)]*+\)\s*+)?", remark):  # Brackets only name the program that wrote it.
        first = header[0] + remark
    above = [line for line in text[: header.start()].split("\n")[:-1] if not _is_setting(line)]
    # The comments among the old nodes, and those below them, go below the new ones.
    top = next((index for index, line in enumerate(below) if _is_node(line)), len(below))
    before, after = (
        [line for line in part if not (_is_node(line) or _is_setting(line))]
        for part in (below[:top], below[top:])
    )
    checked_preamble([*above, *before, *after])
    lines = [*above, first, *lines[:setting_count], *before, *lines[setting_count:-1], *after]
    return [_join_lines(lines, pattern.rule)]


def _plane_count(rule: Rule) -> int:
    """Return how many bit planes a cell needs, counting the one that marks it as occupied."""
    return 1 + (len(rule.states) - 2).bit_length()


def max_lines(rule: Rule) -> int:
    """Return the limit on a file's lines. It falls with more states, since each plane takes memory."""
    return MAX_LINES if (planes := _plane_count(rule)) <= 2 else MAX_LINES // ((planes + 1) // 2)


def _check_line_count(count: int, rule: Rule) -> None:
    if count > (limit := max_lines(rule)):
        raise LifeglowError(f"The macrocell file would have more than {limit:,} lines. Save it as RLE.")


def _node_lines(cells: CellSet, rule: Rule) -> list[str]:
    """Return a line for each node, children first."""
    if not cells.is_tree and len(cells.as_blocks().bits) > MAX_LINES:
        raise LifeglowError(f"The pattern covers more than {MAX_LINES:,} patches of 8x8. Save it as RLE.")
    cells = cells.moved(0, -1)  # Golly starts the root's south-east quarter at (0, 1).
    level = level_to_hold(cells.bounds, 0, 0)
    corner = -(1 << level - 1)
    # Golly reads leaves of 8×8 only in its two-state algorithms, which run no rule file.
    if len(rule.states) == 2 and rule.file_text is None:
        leaves, *branches = cells.as_tree().window(corner, corner, level).tables
        blocks, numbers = distinct_rows(leaf_blocks(leaves).reshape(-1, 1))
        branches.insert(0, numbers.reshape(-1, 4))
        lines = [_block_text(block) for block in blocks[1:, 0].tolist()]
    else:
        states, branches = to_state_tree(cells, corner, corner, level)
        while states.shape[1] > 2:
            states, table = split_into_quarters(states)
            branches.insert(0, table)
        lines = _branch_lines(1, states[1:].reshape(-1, 4))
    _check_line_count(len(lines) + sum(len(table) - 1 for table in branches), rule)
    offset = 0  # So many lines come before those of the level below.
    for branch_level, table in enumerate(branches, level - len(branches) + 1):
        numbered, offset = np.where(table, table + offset, 0), len(lines)
        lines += _branch_lines(branch_level, numbered[1:])
    return lines


def _branch_lines(level: int, quarters: Rows) -> list[str]:
    return [f"{level} {nw} {ne} {sw} {se}" for nw, ne, sw, se in zip(*quarters.T.tolist(), strict=True)]


def _block_text(block: int) -> str:
    return "$".join([_ROW_TEXTS[row] for row in block.to_bytes(8, "little").rstrip(b"\0")]) + "$"


def _join_lines(lines: list[str], rule: Rule | None) -> str:
    _check_line_count(len(lines), rule or LIFE)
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
    preamble_length: int = 0
    max_lines: int = field(default_factory=lambda: max_lines(LIFE))
    has_walls: bool = False
    has_frames: bool = False
    # Both lists are indexed by node number. A value is a node's bits if it is smaller than a leaf, and
    # otherwise its row in `leaves` or `branches`.
    levels: list[int] = field(default_factory=lambda: [0])
    values: list[int] = field(default_factory=lambda: [0])
    leaves: list[int] = field(default_factory=lambda: [0])
    branches: "dict[int, array[int]]" = field(default_factory=dict)  # Each level has four numbers a row.

    @property
    def rule(self) -> Rule:
        return self.rule_field.rule or LIFE

    def read_comment_or_setting(self, line: str) -> None:
        self.preamble_length += len(line)
        check_preamble_length(self.preamble_length)
        mark, rest = line[:2].upper(), line[2:].strip()
        is_word = line[2:3].isalpha()
        self.has_frames |= _TIMELINE_FRAME.match(line) is not None
        if mark == "#R" and (not is_word or "/" in rest):
            if len(self.levels) > 1:
                raise LifeglowError("The rule must come before the squares.")
            self.rule_field = parse_rule_field(rest)
            self.max_lines = max_lines(self.rule)
        elif mark == "#G" and not is_word:
            digits = rest.replace(",", "")
            if not (digits.isascii() and digits.isdigit() and len(digits) <= MAX_GENERATION_DIGITS):
                raise LifeglowError(
                    f"{quoted(rest)} is not a generation: a number of up to {MAX_GENERATION_DIGITS:,} digits."
                )
            self.generation = int(digits)
        elif mark == "#N" and not is_word:
            self.name.append(rest)
        elif mark == "#O" and not is_word and rest:
            self.comments.append(AUTHOR_PREFIX + rest)
        elif (
            comment := rest if mark in ("#C", "#D", "#O") and not is_word else line.removeprefix("#").strip()
        ):
            self.comments.append(comment)

    def read_node(self, line: str) -> None:
        if line[0] in ".*$":
            level, value = _BLOCK_LEVEL, _block_bits(line)
        elif match := _BRANCH.fullmatch(line):
            level, *parts = map(int, match.groups())
            if level == 1:
                value = _join_quarters([self._state_bits(state) for state in parts], 1)
            else:
                value = self._add_branch(level, parts)
        else:
            raise LifeglowError(
                f"{quoted(line)} is neither rows of . * and $ nor five numbers of up to 9 digits."
            )
        self.levels.append(level)
        self.values.append(value)

    def pattern(self) -> Pattern:
        level, warnings = self.levels[-1], [MARKS_DROPPED_WARNING] * (self.rule_field.states > 2)
        if level < max(self.levels):
            raise LifeglowError("The last node is not the largest. The file may have been cut short.")
        if self.levels.count(level) > 1:
            warnings.append("The last node does not hold all the others. The file may have been cut short.")
        if self.has_walls:
            raise LifeglowError(WALLS_NOT_RUN)
        half = (1 << level) // 2
        trees = [Tree(nodes, -half, 1 - half) for nodes in self._planes(level)]
        use_blocks = _is_better_as_blocks(trees[0])
        occupied, *planes = (CellSet(tree.as_blocks() if use_blocks else tree) for tree in trees)
        return Pattern(
            occupied.with_planes(planes),
            self.rule_field.rule,
            self.rule_field.grid,
            self.generation,
            " ".join(self.name).strip(),
            tuple(self.comments),
            warnings=tuple(warnings),
            left_out=(MARKS,) * (self.rule_field.states > 2)
            + ("other frames",) * (self.has_frames or self.levels.count(level) > 1),
        )

    def _state_bits(self, state: int) -> int:
        if state >= max(self.rule_field.states, len(self.rule.states)):
            raise LifeglowError(f"A square has state {state}, which the rule {self.rule} does not have.")
        if self.rule_field.states == 2:
            return _STATE_BITS[state]
        self.has_walls |= state == WALL
        return state & 1

    def _planes(self, level: int) -> list[Nodes]:
        """Return the last node's occupied cells, and then each bit plane of its states."""
        bits, root = (self.leaves, self.values[-1]) if level >= LEAF_LEVEL else ([0, self.values[-1]], 1)
        count = _plane_count(self.rule)
        data = b"".join([leaf.to_bytes(count * _PLANE_BITS // 8, "little") for leaf in bits])
        tables: list[Rows] = [np.frombuffer(data, np.uint16).reshape(-1, count, LEAF_SIDE)]
        for branch_level in range(LEAF_LEVEL + 1, level + 1):
            tables.append(np.array(self.branches.get(branch_level, [0] * 4), np.int32).reshape(-1, 4))
        leaves, *branches = pruned(tables, root)
        return [Nodes.merged([leaves[:, plane], *branches]) for plane in range(count)]

    def _add_branch(self, level: int, parts: list[int]) -> int:
        """Join four earlier nodes, and return the new node's entry for `values`."""
        if not 1 <= level <= MAX_LEVEL:
            raise LifeglowError(f"A node has level {level}, and levels run from 1 to {MAX_LEVEL}.")
        for part in parts:
            if part >= len(self.levels):
                raise LifeglowError(f"Node {part} is used before it is defined.")
            if part and self.levels[part] != level - 1:
                raise LifeglowError(
                    f"Node {part} has level {self.levels[part]}, where {level - 1} is needed."
                )
        quarters = [self.values[part] for part in parts]
        if level < LEAF_LEVEL:
            return _join_quarters(quarters, 1 << level - 1)
        if level == LEAF_LEVEL:
            self.leaves.append(_join_quarters(quarters, 1 << level - 1))
            return len(self.leaves) - 1
        if level not in self.branches:
            self.branches[level] = array("i", [0] * 4)
        self.branches[level].extend(quarters)
        return len(self.branches[level]) // 4 - 1


def _is_better_as_blocks(tree: Tree) -> bool:
    """Return whether the tree has few 8×8 blocks, or not too many that seldom repeat, as a soup does."""
    return tree.fits_blocks(_FEW_BLOCKS) or (tree.fits_blocks(_MAX_BLOCKS) and not tree.is_repetitive)


def _join_quarters(quarters: list[int], side: int) -> int:
    nw, ne, sw, se = quarters
    return nw | ne << side | (sw | se << side) << LEAF_SIDE * side


def _block_bits(line: str) -> int:
    bits = 0
    for y, row in enumerate(line.rstrip("$").split("$", 8)):
        if y == 8 or row not in _ROW_BITS:
            raise LifeglowError(f"{quoted(line)} is not up to 8 rows of up to 8 squares, each . or *.")
        bits |= _ROW_BITS[row] << LEAF_SIDE * y
    return bits


FORMATS = [
    WritableFormat(
        "macrocell", (".mc",), is_macrocell, read_macrocell, write_macrocell, rewrite=rewrite_macrocell
    )
]
