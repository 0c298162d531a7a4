"""Measurements of what a player sees in a picture of a wrapping grid."""

import numpy as np

AROUND = [(dy, dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dy or dx]


def same(one, other):
    return np.array_equal(one, other)


def moved(cells, dx, dy=0):
    return np.roll(cells, (dy, dx), (-2, -1))


def neighbours(cells):
    return sum(moved(cells, dx, dy).astype(int) for dy, dx in AROUND)


def dots(cells):
    return cells & (neighbours(cells) == 0)


def core(cells):
    """Return the cells inside solid patches."""
    return cells & (neighbours(cells) == 8)


def halo(cells):
    """Return the empty cells that touch a live one."""
    return ~cells & (neighbours(cells) > 0)


def smoothness(cells):
    """Return the fraction of the grid that is inside solid patches, live or empty."""
    return (core(cells) | core(~cells)).mean()


def straightness(cells):
    """Return the fraction of the live cells that are in straight, thin walls."""
    left, right, up, down = (moved(cells, *way) for way in ((1, 0), (-1, 0), (0, 1), (0, -1)))
    return (cells & (left & right & ~up & ~down | up & down & ~left & ~right)).sum() / cells.sum()


def groups(cells):
    """Return the sizes of the groups of touching cells, largest first."""
    (height, width), sizes = cells.shape, []
    left = set(map(tuple, np.argwhere(cells).tolist()))
    while left:
        group = [left.pop()]
        for y, x in group:
            touching = left & {((y + dy) % height, (x + dx) % width) for dy, dx in AROUND}
            left -= touching
            group += touching
        sizes.append(len(group))
    return sorted(sizes, reverse=True)


def cropped(cells):
    ys, xs = np.nonzero(cells)
    return cells[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]


def is_symmetrical(cells):
    shape = cropped(cells)
    return same(shape, shape[::-1]) and same(shape, shape.T)


def is_diamond(cells):
    """Return whether its diagonal bounding box is clearly smaller than its upright one."""
    ys, xs = np.nonzero(cells)
    diagonal_box = (np.ptp(xs + ys) + 1) * (np.ptp(xs - ys) + 1) / 2
    return diagonal_box < 0.75 * cropped(cells).size


def covers_the_board(cells):
    """Return whether hardly any open ground is left."""
    return core(core(~cells)).mean() < 0.05


def places(shape, cells):
    """Return the positions at which all the shape's live cells are found."""
    return np.logical_and.reduce([moved(cells, -x, -y) for y, x in np.argwhere(shape)])


def copies(shape, cells):
    """Count the separate copies of the shape that make up the picture. Return 0 if anything else is there."""
    found = places(shape, cells)
    rebuilt = sum(moved(found, x, y).astype(int) for y, x in np.argwhere(shape))
    return found.sum() if same(rebuilt, cells) else 0


def runs(row):
    """Return the lengths of the runs of live cells in a row."""
    edges = np.flatnonzero(np.diff(np.pad(row, 1)))
    return (edges[1::2] - edges[::2]).tolist()


def turns_round(film, column, row, radius):
    """Count the spiral arms that cross a square ring, signed by their direction.

    State 1 is a wave's crest.
    """
    side = range(-radius, radius)
    ring = [*((n, -radius) for n in side), *((radius, n) for n in side)]
    ring += [(-x, -y) for x, y in ring]
    lit = np.array([film[:, row + y, column + x] == 1 for x, y in ring])
    beats = np.fft.rfft(lit, axis=1)[:, 1:]
    strengths = abs(beats).sum(0)
    phases = beats[:, np.flatnonzero(strengths > strengths.max() / 2)[0]]
    return round(np.angle(np.roll(phases, 1) * phases.conj()).sum() / (2 * np.pi))


def racing(board, steps=6):
    """Run the board, and return the fraction of live cells that travel straight at one cell a step."""
    film, ways = board.state_film(steps) == 1, ((1, 0), (-1, 0), (0, 1), (0, -1))
    along = [np.all([moved(lit, -n * dx, -n * dy) for n, lit in enumerate(film)], 0) for dx, dy in ways]
    return (np.any(along, 0) & ~film.all(0)).sum() / film[0].sum()


def is_one_ring(board):
    """Return whether it is a single hollow wave round the middle."""
    height, width = board.cells.shape
    return len(groups(board.cells)) == 1 and min(board.size) > 20 and not board.cells[height // 2, width // 2]
