"""Cells as the lines of a macrocell file: leaves of 8×8 for two states, and nodes from 2×2 up for more."""

import re
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from ...base.errors import LifeglowError
from ...cells.cell_set import CellSet
from ...cells.quadtree.conversion import leaf_blocks
from ...cells.quadtree.nodes import BATCH, EMPTY, LEAF_LEVEL, Node, NodeTable, layers, leaf_bitmaps
from ...cells.quadtree.tree import level_round
from ...rules.rule import Rule

MOST_LINES = 2_000_000
ROW_TEXTS = ["".join(".*"[bits >> x & 1] for x in range(8)).rstrip(".") for bits in range(256)]

_NOTATION = re.compile(r"MAP.*|W[0-9]+|.*[/,].*")  # as against the name of a rule file

Square = tuple[Node, ...]  # its node among the places, and then in each plane
Numbers = NDArray[np.int64]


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
    line_numbers: dict[str, int] = {}

    def number_of(line: str) -> int:
        return line_numbers.setdefault(line, len(line_numbers) + 1)

    root = _root_of(cells)
    # Golly reads leaves of 8×8 only in its two-state algorithms, which run no rule file.
    if len(rule.states) == 2 and _NOTATION.fullmatch(str(rule)):
        _number_two_states(root[0], number_of)
    else:
        _number_states(root, number_of, lambda coming: check_lines(len(line_numbers) + coming, rule))
    return list(line_numbers)


def _root_of(cells: CellSet) -> Square:
    """Golly starts the root's south-east quarter at (0, 1)."""
    if not cells.is_tree and len(cells.as_blocks().bits) > MOST_LINES:
        raise LifeglowError(f"The pattern covers more than {MOST_LINES:,} patches of 8x8. Save it as RLE.")
    cells, table = cells.moved(0, -1), NodeTable()
    level = level_round(cells.bounds, 0, 0)
    return tuple(each.as_tree().centred_root(level, table) for each in (cells, *cells.planes))


def _number_two_states(root: Node, number_of: Callable[[str], int]) -> None:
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


def _block_text(block: int) -> str:
    return "$".join([ROW_TEXTS[row] for row in block.to_bytes(8, "little").rstrip(b"\0")]) + "$"


def _number_states(root: Square, number_of: Callable[[str], int], check_room: Callable[[int], None]) -> None:
    nothing = (EMPTY,) * len(root)
    found = [[root] if root != nothing else []]
    for _ in range(root[0].level - LEAF_LEVEL):
        below = dict.fromkeys(part for square in found[-1] for part in _quarters(square))
        below.pop(nothing, None)
        found.append(list(below))
        check_room(sum(map(len, found)))
    leaves, *branches = reversed(found)
    numbers = {nothing: 0}
    for start in range(0, len(leaves), BATCH):
        some = leaves[start : start + BATCH]
        numbers.update(zip(some, _leaf_numbers(some, number_of), strict=True))
        check_room(0)
    for layer in branches:
        for square in layer:
            nw, ne, sw, se = (numbers[part] for part in _quarters(square))
            numbers[square] = number_of(f"{square[0].level} {nw} {ne} {sw} {se}")


def _quarters(square: Square) -> list[Square]:
    return list(zip(*((node.nw, node.ne, node.sw, node.se) for node in square), strict=True))


def _leaf_numbers(leaves: list[Square], number_of: Callable[[str], int]) -> list[int]:
    places, *planes = (leaf_bitmaps(nodes).astype(np.int64) for nodes in zip(*leaves, strict=True))
    numbers: Numbers = sum((plane << bit for bit, plane in enumerate(planes)), places)
    for level in range(1, LEAF_LEVEL + 1):
        numbers = _halved(numbers, partial("{} {} {} {} {}".format, level), number_of)
    result: list[int] = numbers.ravel().tolist()
    return result


def _halved(numbers: Numbers, spell: Callable[..., str], number_of: Callable[[str], int]) -> Numbers:
    """The line number of each 2×2 of states, or of line numbers."""
    nw, ne, sw, se = (numbers[:, y::2, x::2] for y in (0, 1) for x in (0, 1))
    north, south = (
        np.unique(pair, return_inverse=True)[1].ravel() for pair in (nw << 32 | ne, sw << 32 | se)
    )
    _, firsts, kinds = np.unique(north << 32 | south, return_index=True, return_inverse=True)
    distinct = np.stack([part.ravel()[firsts] for part in (nw, ne, sw, se)], axis=1).tolist()
    lines = np.array([number_of(spell(*parts)) if any(parts) else 0 for parts in distinct], np.int64)
    halved: Numbers = lines[kinds].reshape(nw.shape)
    return halved
