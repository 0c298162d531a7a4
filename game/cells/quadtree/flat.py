"""A tree's nodes as plain lists. Pickling nodes would recurse through every level, and copy EMPTY."""

from itertools import pairwise

from .nodes import EMPTY, Node, NodeTable, layers

# The bits of the leaves, then for each level above them the quarters of its nodes, as places in the
# level below. Places count from 1, and 0 is EMPTY.
Flat = tuple[list[int], list[list[tuple[int, ...]]]]


def flattened(root: Node) -> Flat:
    levels = layers(root)
    branches = []
    for below, level in pairwise(levels):
        places = {node: place for place, node in enumerate([EMPTY, *below])}
        branches.append([tuple(places[part] for part in (n.nw, n.ne, n.sw, n.se)) for n in level])
    return [leaf.bits for leaf in levels[0]], branches


def rebuilt(flat: Flat) -> Node:
    (leaves, branches), table = flat, NodeTable()
    nodes = [EMPTY, *map(table.leaf, leaves)]
    for level in branches:
        nodes = [EMPTY, *(table.join(*(nodes[place] for place in quarters)) for quarters in level)]
    return nodes[-1]
