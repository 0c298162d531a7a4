"""Cells as the lines of a macrocell file: leaves of 8×8 for two states, and nodes from 2×2 up for more."""

import numpy as np

from ....base.errors import LifeglowError
from ...cells.cell_set import CellSet
from ...cells.quadtree.conversion import leaf_blocks
from ...cells.quadtree.node_table import Rows, distinct_rows
from ...cells.quadtree.state_trees import split_into_quarters, to_state_tree
from ...cells.quadtree.tree import level_to_hold
from ...rules.rule import Rule

MOST_LINES = 2_000_000
ROW_TEXTS = ["".join(".*"[bits >> x & 1] for x in range(8)).rstrip(".") for bits in range(256)]


def plane_count(rule: Rule) -> int:
    """With the places."""
    return 1 + (len(rule.states) - 2).bit_length()


def most_lines(rule: Rule) -> int:
    """A line takes memory for each plane."""
    return MOST_LINES if (planes := plane_count(rule)) <= 2 else MOST_LINES // ((planes + 1) // 2)


def check_lines(count: int, rule: Rule) -> None:
    if count > (most := most_lines(rule)):
        raise LifeglowError(f"The macrocell file would have more than {most:,} lines. Save it as RLE.")


def node_lines(cells: CellSet, rule: Rule) -> list[str]:
    """Children first."""
    if not cells.is_tree and len(cells.as_blocks().bits) > MOST_LINES:
        raise LifeglowError(f"The pattern covers more than {MOST_LINES:,} patches of 8x8. Save it as RLE.")
    cells = cells.moved(0, -1)  # Golly starts the root's south-east quarter at (0, 1)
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
    check_lines(len(lines) + sum(len(table) - 1 for table in branches), rule)
    before = 0  # the lines that come before those of the level below
    for above, table in enumerate(branches, level - len(branches) + 1):
        numbered, before = np.where(table, table + before, 0), len(lines)
        lines += _branch_lines(above, numbered[1:])
    return lines


def _branch_lines(level: int, quarters: Rows) -> list[str]:
    return [f"{level} {nw} {ne} {sw} {se}" for nw, ne, sw, se in zip(*quarters.T.tolist(), strict=True)]


def _block_text(block: int) -> str:
    return "$".join([ROW_TEXTS[row] for row in block.to_bytes(8, "little").rstrip(b"\0")]) + "$"
