"""A stepper so short that it is plainly right. Every engine is held to it."""

from collections import Counter

from game.base.grid import PLANE, Edge


def neighbours(cell, grid):
    x, y = cell
    around = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    if grid.edge is not Edge.WRAPS:
        return around
    left, top, width, height = grid.box
    return [((x - left) % width + left, (y - top) % height + top) for x, y in around]


def step(cells, rule, grid=PLANE):
    counts = Counter(neighbour for cell in cells for neighbour in neighbours(cell, grid))
    if box := grid.box:
        squares = {(x, y) for x in range(box.x, box.right) for y in range(box.y, box.bottom)}
    else:
        assert 0 not in rule.birth, "B0 fills the endless plane, which a set cannot hold"
        squares = cells | set(counts)
    return {cell for cell in squares if counts[cell] in (rule.survival if cell in cells else rule.birth)}


def run(cells, rule, generations, grid=PLANE):
    for _ in range(generations):
        cells = step(cells, rule, grid)
    return cells
