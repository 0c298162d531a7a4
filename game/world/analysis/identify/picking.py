"""The object that a player points at: a clump of squares, and whatever it cannot run the same without."""

from itertools import islice

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ....base.geometry import Bitmap, Box, Point
from ....base.grid import Edge
from ...cells.cell_set import CellSet
from ...engines.border import read_across_edges
from ...patterns.snapshot import Snapshot
from ...rules.abilities import why_not_identify
from ...rules.rule import Rule
from ..clusters import flood
from ..patch import Patch, evolution

_REACH = 64  # squares looked at on each side of the point
_BESIDE = 2  # how far a point may miss
_WATCHED = 64  # generations
_MOST_SQUARES = 600  # in an object that is still being gathered
_MOST_JOINS = 40
_LONGEST_PERIOD = 128
_SPARK_REACH = 6
_MOST_HOSTS = 3


def object_at(world: Snapshot, point: Point) -> CellSet | None:
    """In the world's coordinates, but carried on past a wrapping edge so that it is in one piece."""
    if why_not_identify(world.rule):
        return None
    near = _surroundings(world, point)
    seen = Snapshot(CellSet.from_states(near.bitmap, near.x, near.y), world.rule).unmarked()
    near, rule = near._replace(bitmap=seen.cells.read(near.box)), seen.rule
    live = near.points()
    beside = live & _around((0, 0), _BESIDE)
    if not beside:
        return None
    nearest = min(beside, key=_nearness)
    is_plain = len(rule.states) == 2 and rule.neighbourhood.reach == 1
    found = _whole(flood({nearest}, set(live), 1), near, rule) if is_plain else _joined(nearest, near, rule)
    # What reaches right round a torus is met more than once. Each square's nearest copy is kept.
    farthest_first = sorted(found, key=_nearness, reverse=True)
    kept = CellSet.from_points(
        {world.grid.wrapped((point[0] + x, point[1] + y)): (x, y) for x, y in farthest_first}.values()
    )
    return (seen.cells & kept).moved(*point) if kept.population else None


def _nearness(point: Point) -> tuple[int, Point]:
    return point[0] ** 2 + point[1] ** 2, point


def _joined(start: Point, near: Patch, rule: Rule) -> set[Point]:
    """All that shares neighbours with it, link by link. Nothing, if that may go on out of sight."""
    link, live = 2 * rule.neighbourhood.reach, near.bitmap != 0
    found = np.zeros_like(live)
    found[start[1] - near.y, start[0] - near.x] = True
    while True:
        reached = found
        for _ in range(2):
            reached = sliding_window_view(np.pad(reached, ((link, link), (0, 0))), 2 * link + 1, 0).any(-1).T
        if np.array_equal(more := reached & live, found):
            joined = near._replace(bitmap=found.view(np.uint8)).trimmed()
            return joined.points() if near.box.covers(joined.box.grown(link)) else set()
        found = more


def _whole(clump: set[Point], near: Patch, rule: Rule) -> set[Point]:
    live, together = near.points(), list(islice(evolution(near, rule), _WATCHED))
    # A gun's block repeats alone, so first ask whether it belongs to something larger that repeats.
    machine = _gathered(clump, together, rule, patient=True)
    if machine and (whole := _completed(machine, live, rule)):
        return _without_bystanders(whole, clump, together, rule)
    own = _gathered(clump, together, rule, patient=False)
    if own and (whole := _completed(own, live, rule)):
        return whole
    # A spark affects nothing, and is known only by the neighbour that makes it again.
    others = live - (own or clump)
    for _ in range(_MOST_HOSTS):
        if not own or not others & _around(min(clump), _SPARK_REACH):
            break
        host = _nearest_clump(min(clump), others)
        others -= host
        body = _gathered(host, together, rule, patient=True)
        if body and (whole := _completed(body, live, rule)) and clump <= whole:
            return whole
    return flood(own or clump, set(live), 2)


def _surroundings(world: Snapshot, point: Point) -> Patch:
    """With the point at (0, 0). Joined edges are laid side by side, so that none cuts through anything."""
    view = Box(0, 0, 1, 1).grown(_REACH)
    box, room = view.moved(*point), world.grid.box
    if room is None or world.grid.edge is not Edge.WRAPS:
        return Patch(view.x, view.y, read_across_edges(world.cells.read, world.grid, box))
    tile = Box(*world.grid.wrapped((box.x, box.y)), min(box.width, room.width), min(box.height, room.height))
    bitmap: Bitmap = np.zeros((tile.height, tile.width), np.uint8)
    for dx in (0, room.width):
        for dy in (0, room.height):
            if part := tile.overlap(room.moved(dx, dy)):
                bitmap[part.slices_in(tile)] = world.cells.read(part.moved(-dx, -dy))
    beyond = (0, box.height - tile.height), (0, box.width - tile.width)
    return Patch(view.x, view.y, np.pad(bitmap, beyond, "wrap"))


def _gathered(clump: set[Point], together: list[Patch], rule: Rule, patient: bool) -> set[Point] | None:
    """Add clumps until the object runs alone as it does in company. None in a churn."""
    live, found = together[0].points(), set(clump)
    for _ in range(_MOST_JOINS):
        if len(found) > _MOST_SQUARES:
            return None
        if found == live or (disturbed := _disturbance(found, together, rule, patient)) is None:
            return found
        found |= _nearest_clump(disturbed, live - found)
    return None


def _disturbance(found: set[Point], together: list[Patch], rule: Rule, patient: bool) -> Point | None:
    """The first square at which company makes a difference. Unless patient, one period is long enough."""
    start = before = _patch(found)
    for alone, among in islice(zip(evolution(start, rule), together, strict=False), 1, None):
        box = before.box.grown(1)
        ours, theirs = _on(alone, box), _on(among, box)
        if (wrong := np.argwhere((ours != theirs) & (ours | _spread(_on(before, box))))).size:
            return box.x + int(wrong[0][1]), box.y + int(wrong[0][0])
        if not alone.population or (not patient and alone.fingerprint == start.fingerprint):
            break
        before = alone
    return None


def _completed(found: set[Point], live: set[Point], rule: Rule) -> set[Point] | None:
    """If the squares come back when run alone: they, and the sparks that come back with them."""
    start = _patch(found)
    home = start.box
    for later in islice(evolution(start, rule), 1, _LONGEST_PERIOD + 1):
        if not 0 < later.population <= 2 * _MOST_SQUARES:
            break
        if later.population < len(found) or later.lit:
            continue
        if later.box.covers(home) and np.all(_on(later, home) >= start.bitmap):
            return later.inside(home.grown(_SPARK_REACH)).points() & live
        box = later.box
        if max(box.width - home.width, box.height - home.height) > _SPARK_REACH:
            continue
        for x in {home.x, home.right - box.width}:  # a ship, laid back over its start by each corner
            for y in {home.y, home.bottom - box.height}:
                if found <= (back := later._replace(x=x, y=y).points()) <= live:
                    return back
    return None


def _without_bystanders(whole: set[Point], kept: set[Point], together: list[Patch], rule: Rule) -> set[Point]:
    """Gathering goes by distance, so it can take in a neighbour that repeats alone and touches nothing."""
    rest = whole - kept
    while rest:
        part = flood({min(rest)}, set(rest), 1)
        rest -= part
        if not _disturbance(part, together, rule, True) and _completed(part, part, rule):
            whole = whole if _disturbance(whole - part, together, rule, True) else whole - part
    return whole


def _patch(points: set[Point]) -> Patch:
    return Patch.of(CellSet.from_points(points))


def _nearest_clump(point: Point, others: set[Point]) -> set[Point]:
    x, y = point
    return flood({min(others, key=lambda at: ((at[0] - x) ** 2 + (at[1] - y) ** 2, at))}, set(others), 1)


def _on(patch: Patch, box: Box) -> Bitmap:
    bitmap: Bitmap = np.zeros((box.height, box.width), np.uint8)
    if part := patch.box.overlap(box):
        bitmap[part.slices_in(box)] = patch.bitmap[part.slices_in(patch.box)]
    return bitmap


def _spread(bitmap: Bitmap) -> Bitmap:
    """The live squares and their neighbours. The outermost squares must be empty."""
    rows = bitmap | np.roll(bitmap, 1, 0) | np.roll(bitmap, -1, 0)
    return np.asarray(rows | np.roll(rows, 1, 1) | np.roll(rows, -1, 1), np.uint8)


def _around(point: Point, reach: int) -> set[Point]:
    steps = range(-reach, reach + 1)
    return {(point[0] + dx, point[1] + dy) for dx in steps for dy in steps}
