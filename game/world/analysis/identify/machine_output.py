"""Finds what a gun or a puffer makes in one period.

Lay a world over itself one period later, moved back by the machine's travel. The machine matches, and so does
its trail, each piece lying on the one made before it. Only the trail's far end and the debris of the start
differ. If those are all free objects that draw away, the later world's surplus is one period's output.
"""

from collections import Counter
from itertools import islice, zip_longest
from typing import NamedTuple

import numpy as np

from ....base.geometry import Point
from ....base.grid import PLANE
from ...cells.cell_set import NO_CELLS, CellSet
from ...rules.abilities import has_bitwise_engine
from ..clusters import clusters, pop_connected
from ..objects.clearance import clear_on_plane
from ..objects.cluster_table import INTERACTION_RANGE
from ..objects.orbits import MAX_PERIOD, Body, Orbit, Shape, at_origin, body_of, box_of
from ..objects.tally import split_body
from ..patch import Patch, evolution
from .budgeted_runner import BudgetedRunner

_MAX_DIFFERING_CELLS = 8000
_MAX_OBJECT_CELLS = 2000
_GAPS = (4, 8, 16, 32)  # The parts of one object may be this far apart, as in a Cordership.
_MAX_ROUNDS = 3
_MAX_GROWTH = 24  # An object may outgrow its first box by this many times the rule's range.
# These are the costs of listing a cell, of joining a cell to a cluster, and of a run that finds nothing.
_LIST_COST, _JOIN_COST, _FAILURE_COST = 20, 500, 300_000

_Form = frozenset[Shape]  # A form is an object's phases without its position.


class Motion(NamedTuple):
    """A machine comes back after the period, moved by (dx, dy)."""

    period: int
    dx: int
    dy: int


class Output(NamedTuple):
    made: list[Orbit]  # It has an entry for each object.
    debris: int  # This many objects are no part of what repeats.
    world: CellSet  # This is the world as it was last seen.


class _Difference(NamedTuple):
    before: list[Body]
    after: list[Body]
    made: Counter[_Form]


def output_of(
    first: CellSet, second: CellSet, motion: Motion, span: int, runner: BudgetedRunner
) -> Output | None:
    """Compare two worlds one period apart. Return None unless all still holds `span` generations later."""
    if (early := _difference(first, second, motion, runner)) is None:
        return None
    if not early.before and not early.after:
        return Output([], 0, second)
    periods = max(2, -(-span // motion.period))
    world = runner.world(second)
    for _ in range(_MAX_ROUNDS):  # A machine may take some periods to get going.
        now = world.generation
        third = runner.cells_at(world, now + (periods - 1) * motion.period)
        fourth = runner.cells_at(world, now + periods * motion.period)
        if (late := _difference(third, fourth, motion, runner)) is None or not late.after:
            return None
        flown = _cells_of(early.after, periods * motion.period)
        machine = (first.moved(motion.dx, motion.dy) & second).moved(periods * motion.dx, periods * motion.dy)
        machine &= third.moved(motion.dx, motion.dy) & fourth
        if (
            late.made == early.made
            and machine.population
            and not (flown - fourth).population
            and not _any_heads_for(late.after, machine, motion, runner)
            and clear_on_plane(late.after, runner.heartbeat, runner.rule.neighbourhood.reach)
        ):
            orbits = {_form(body.orbit): body.orbit for body in late.after}
            return Output([orbits[form] for form in late.made.elements()], len(late.before), fourth)
        if runner.is_spent:
            break
        first, second, early = third, fourth, late
    return None


def _difference(
    first: CellSet, second: CellSet, motion: Motion, runner: BudgetedRunner
) -> _Difference | None:
    """Return the objects that only one of the worlds has, or None unless they all repeat alone."""
    period, dx, dy = motion
    lost, gained = _unmatched(first, second.moved(-dx, -dy)), _unmatched(second, first.moved(dx, dy))
    if lost.population + gained.population > _MAX_DIFFERING_CELLS:
        return None
    if (before := _objects_holding(lost, first, runner)) is None:
        return None
    if (_cells_of(before, period) - second).population:
        return None
    if (after := _objects_holding(gained, second, runner)) is None:
        return None
    # An object that only overlaps its counterpart counts on both sides, or the surplus would be out by one.
    for _ in range(len(_GAPS)):
        ours, theirs = _cells_of(before), _cells_of(after).moved(-dx, -dy)
        if not ((ours ^ theirs) & (first - lost)).population:
            break
        before = _objects_holding((ours | theirs) & first, first, runner)
        after = _objects_holding((ours | theirs).moved(dx, dy) & second, second, runner)
        if before is None or after is None:
            return None
    else:
        return None
    if any(_drift(body.orbit, motion) == (0, 0) for body in before + after):
        return None  # That object is part of the machine, whose period is then longer.
    old, new = (Counter(_form(body.orbit) for body in bodies) for bodies in (before, after))
    return None if old - new else _Difference(before, after, new - old)


def _unmatched(cells: CellSet, other: CellSet) -> CellSet:
    """Return the positions of the cells that the other set lacks, or has in another state."""
    places = cells.occupied - other.occupied
    for ours, theirs in zip_longest(cells.planes, other.planes, fillvalue=NO_CELLS):
        places |= (ours ^ theirs) & cells.occupied
    return places


def _cells_of(bodies: list[Body], generations: int = 0) -> CellSet:
    return CellSet.from_points(point for body in bodies for point in body.at(generations))


def _objects_holding(some: CellSet, world: CellSet, runner: BudgetedRunner) -> list[Body] | None:
    """Return the objects that those cells belong to, or None unless each would repeat alone."""
    if not some.population:
        return []
    reach, seeds, live = runner.rule.neighbourhood.reach, some.points(), world.points()
    points = pop_connected(seeds, live, INTERACTION_RANGE * reach, heartbeat=runner.heartbeat)
    runner.spend(_LIST_COST * world.population + _JOIN_COST * len(points))
    if bodies := _objects_in(points, INTERACTION_RANGE * reach, world, runner):
        return bodies
    # Ships that fly nose to tail share neighbours all the way back to their gun, but they do not touch.
    touching = pop_connected(seeds, set(points), reach, heartbeat=runner.heartbeat)
    return _objects_in(touching, reach, world, runner) if 4 * len(touching) < len(points) else None


def _objects_in(points: set[Point], link: int, world: CellSet, runner: BudgetedRunner) -> list[Body] | None:
    """Cut the points into clusters, and join nearby clusters until each group repeats alone."""
    if len(points) > _MAX_DIFFERING_CELLS:
        return None
    parts = list(clusters(points, link, PLANE, runner.heartbeat))
    boxes = [box_of(part) for part in parts]
    bodies: dict[int, Body] = {}
    remaining = set(range(len(parts)))
    while remaining:
        seed = min(remaining)
        tried: list[int] = []
        for gap in (0, *_GAPS):
            group = [seed]
            for member in group if gap else ():
                near = boxes[member].grown(gap)
                group += [i for i in (*remaining, *bodies) if i not in group and near.overlap(boxes[i])]
            cells = set().union(*(parts[i] for i in group))
            if len(cells) > _MAX_OBJECT_CELLS:
                return None
            if len(group) > len(tried):
                runner.heartbeat()
                if body := _body_of(cells, world, runner):
                    break
                runner.spend(_FAILURE_COST)
            tried = group
        else:
            return None
        remaining.difference_update(group)
        for member in group:
            bodies.pop(member, None)
        parts[seed], boxes[seed], bodies[seed] = cells, box_of(cells), body
    if not has_bitwise_engine(runner.rule):
        return list(bodies.values())
    return [piece for body in bodies.values() for piece in split_body(body, runner.rule, runner.heartbeat)]


def _body_of(cells: set[Point], world: CellSet, runner: BudgetedRunner) -> Body | None:
    """Run those cells of the world alone. Their states must come back too, but the body holds none."""
    if has_bitwise_engine(runner.rule):
        return body_of(cells, runner.rule)
    start = Patch.of(world & CellSet.from_points(cells))
    max_side = max(start.bitmap.shape) + _MAX_GROWTH * runner.rule.neighbourhood.reach
    phases, seen = [start], {start.fingerprint}
    for patch in islice(evolution(start, runner.rule), 1, MAX_PERIOD + 1):
        runner.heartbeat()
        if (shape := patch.fingerprint) == start.fingerprint:
            shapes = tuple(frozenset(phase.points()) for phase in phases)
            return Body(Orbit(shapes, patch.x - start.x, patch.y - start.y), 0, 0)
        if shape in seen or max(shape.shape) > max_side:
            break
        phases.append(patch)
        seen.add(shape)
    return None


def _form(orbit: Orbit) -> _Form:
    return frozenset(map(at_origin, orbit.phases))


def _drift(orbit: Orbit, motion: Motion) -> Point:
    """Return the object's heading as seen from the machine."""
    period, dx, dy = motion
    return orbit.dx * period - dx * orbit.period, orbit.dy * period - dy * orbit.period


def _any_heads_for(bodies: list[Body], machine: CellSet, motion: Motion, runner: BudgetedRunner) -> bool:
    xs, ys, _ = machine.coordinates()
    for body in bodies:
        runner.heartbeat()
        (u, v), box = _drift(body.orbit, motion), box_of(body.at())
        east, south = (xs - box.centre[0]) / np.hypot(u, v), (ys - box.centre[1]) / np.hypot(u, v)
        reach = np.hypot(box.width, box.height) / 2 + INTERACTION_RANGE * runner.rule.neighbourhood.reach + 1
        if np.any((east * u + south * v > 0) & (np.abs(east * v - south * u) <= reach)):
            return True
    return False
