"""Finds what a gun or a puffer makes in one period.

Lay a world over itself one period later, moved back by the machine's travel. The machine matches, and so does
its trail, each piece lying on the one made before it. Only the trail's far end and the litter of the start
differ. If those are all free objects that draw away, the later world's surplus is one period's output.
"""

from collections import Counter
from itertools import islice, zip_longest
from typing import NamedTuple

import numpy as np

from ....base.geometry import Point
from ....base.grid import PLANE
from ...cells.cell_set import NO_CELLS, CellSet
from ...rules.abilities import fits_tiles
from ..clusters import clusters, flood
from ..objects.clearance import clear_on_plane
from ..objects.cluster_table import INTERACTION_RANGE
from ..objects.orbits import MAX_PERIOD, Body, Orbit, Shape, body_of, box_of
from ..objects.tally import split_body
from ..patch import Patch, evolution
from .budgeted_runner import BudgetedRunner

_MOST_DIFFERING = 8000  # squares
_LARGEST_OBJECT = 2000  # squares
_GAPS = (4, 8, 16, 32)  # between the parts of one object, as in a Cordership
_MOST_ROUNDS = 3
_SWELLING = 24  # An object may outgrow its first box by this many times the rule's range.
_LISTING, _FLOODING, _FAILURE = 20, 500, 300_000  # work: a square listed, a square joined, a fruitless run

_Form = frozenset[Shape]  # an object's phases, wherever it is


class Motion(NamedTuple):
    """A machine comes back after the period, moved by (dx, dy)."""

    period: int
    dx: int
    dy: int


class Output(NamedTuple):
    made: list[Orbit]  # an entry for each object
    litter: int  # objects that are no part of what repeats
    world: CellSet  # as it was last seen


class _Difference(NamedTuple):
    before: list[Body]
    after: list[Body]
    made: Counter[_Form]


def output_of(
    first: CellSet, second: CellSet, motion: Motion, span: int, trial: BudgetedRunner
) -> Output | None:
    """Compares two worlds one period apart. Returns None unless all holds again `span` generations on."""
    if (early := _difference(first, second, motion, trial)) is None:
        return None
    if not early.before and not early.after:
        return Output([], 0, second)
    laps = max(2, -(-span // motion.period))
    world = trial.world(second)
    for _ in range(_MOST_ROUNDS):  # a machine may take some periods to get going
        now = world.generation
        third, fourth = (trial.cells_at(world, now + lap * motion.period) for lap in (laps - 1, laps))
        if (late := _difference(third, fourth, motion, trial)) is None or not late.after:
            return None
        flown = CellSet.from_points(point for body in early.after for point in body.at(laps * motion.period))
        machine = (first.moved(motion.dx, motion.dy) & second).moved(laps * motion.dx, laps * motion.dy)
        machine &= third.moved(motion.dx, motion.dy) & fourth
        if (
            late.made == early.made
            and machine.population
            and not (flown - fourth).population
            and not _any_heads_for(late.after, machine, motion, trial)
            and clear_on_plane(late.after, trial.check_in, trial.rule.neighbourhood.reach)
        ):
            sorts = {_form(body.orbit): body.orbit for body in late.after}
            return Output([sorts[form] for form in late.made.elements()], len(late.before), fourth)
        if trial.spent:
            break
        first, second, early = third, fourth, late
    return None


def _difference(first: CellSet, second: CellSet, motion: Motion, trial: BudgetedRunner) -> _Difference | None:
    period, dx, dy = motion
    lost, gained = _unmatched(first, second.moved(-dx, -dy)), _unmatched(second, first.moved(dx, dy))
    if lost.population + gained.population > _MOST_DIFFERING:
        return None
    if (before := _objects_holding(lost, first, trial)) is None:
        return None
    if (CellSet.from_points(point for body in before for point in body.at(period)) - second).population:
        return None
    if (after := _objects_holding(gained, second, trial)) is None:
        return None
    # An object that only overlaps its counterpart counts on both sides, or the surplus would be out by one.
    for _ in range(len(_GAPS)):
        ours, theirs = _squares(before), _squares(after).moved(-dx, -dy)
        if not ((ours ^ theirs) & (first - lost)).population:
            break
        before = _objects_holding((ours | theirs) & first, first, trial)
        after = _objects_holding((ours | theirs).moved(dx, dy) & second, second, trial)
        if before is None or after is None:
            return None
    else:
        return None
    if any(_drift(body.orbit, motion) == (0, 0) for body in before + after):
        return None  # it is part of the machine, whose period is then longer
    old, new = (Counter(_form(body.orbit) for body in bodies) for bodies in (before, after))
    return None if old - new else _Difference(before, after, new - old)


def _unmatched(cells: CellSet, other: CellSet) -> CellSet:
    """Returns the places of the cells that the other set lacks, or has in another state."""
    places = cells.occupied - other.occupied
    for ours, theirs in zip_longest(cells.planes, other.planes, fillvalue=NO_CELLS):
        places |= (ours ^ theirs) & cells.occupied
    return places


def _squares(bodies: list[Body]) -> CellSet:
    return CellSet.from_points(point for body in bodies for point in body.at())


def _objects_holding(some: CellSet, world: CellSet, trial: BudgetedRunner) -> list[Body] | None:
    """Returns the objects that those squares belong to, or None unless each would repeat alone."""
    if not some.population:
        return []
    reach, seeds, live = trial.rule.neighbourhood.reach, some.points(), world.points()
    points = flood(seeds, live, INTERACTION_RANGE * reach, pulse=trial.check_in)
    trial.spend(_LISTING * world.population + _FLOODING * len(points))
    if bodies := _objects_in(points, INTERACTION_RANGE * reach, world, trial):
        return bodies
    # Ships that fly nose to tail share neighbours all the way back to their gun, but they do not touch.
    touching = flood(seeds, set(points), reach, pulse=trial.check_in)
    return _objects_in(touching, reach, world, trial) if 4 * len(touching) < len(points) else None


def _objects_in(points: set[Point], link: int, world: CellSet, trial: BudgetedRunner) -> list[Body] | None:
    """Cuts the points into clusters, and joins nearby clusters until each group repeats alone."""
    if len(points) > _MOST_DIFFERING:
        return None
    parts = list(clusters(points, link, PLANE, trial.check_in))
    boxes = [box_of(part) for part in parts]
    bodies: dict[int, Body] = {}
    left = set(range(len(parts)))
    while left:
        seed = min(left)
        tried: list[int] = []
        for gap in (0, *_GAPS):
            group = [seed]
            for member in group if gap else ():
                near = boxes[member].grown(gap)
                group += [i for i in (*left, *bodies) if i not in group and near.overlap(boxes[i])]
            squares = set().union(*(parts[i] for i in group))
            if len(squares) > _LARGEST_OBJECT:
                return None
            if len(group) > len(tried):
                trial.check_in()
                if body := _body_of(squares, world, trial):
                    break
                trial.spend(_FAILURE)
            tried = group
        else:
            return None
        left.difference_update(group)
        for member in group:
            bodies.pop(member, None)
        parts[seed], boxes[seed], bodies[seed] = squares, box_of(squares), body
    if not fits_tiles(trial.rule):
        return list(bodies.values())
    return [piece for body in bodies.values() for piece in split_body(body, trial.rule, trial.check_in)]


def _body_of(squares: set[Point], world: CellSet, trial: BudgetedRunner) -> Body | None:
    """Runs those squares of the world alone. Their states must come back too, but the body holds none."""
    if fits_tiles(trial.rule):
        return body_of(squares, trial.rule)
    start = Patch.of(world & CellSet.from_points(squares))
    widest = max(start.bitmap.shape) + _SWELLING * trial.rule.neighbourhood.reach
    phases, seen = [start], {start.fingerprint}
    for patch in islice(evolution(start, trial.rule), 1, MAX_PERIOD + 1):
        trial.check_in()
        if (shape := patch.fingerprint) == start.fingerprint:
            shapes = tuple(frozenset(phase.points()) for phase in phases)
            return Body(Orbit(shapes, patch.x - start.x, patch.y - start.y), 0, 0)
        if shape in seen or max(shape.shape) > widest:
            break
        phases.append(patch)
        seen.add(shape)
    return None


def _form(orbit: Orbit) -> _Form:
    corners = (box_of(phase)[:2] for phase in orbit.phases)
    return frozenset(
        frozenset((x - left, y - top) for x, y in phase)
        for phase, (left, top) in zip(orbit.phases, corners, strict=True)
    )


def _drift(orbit: Orbit, motion: Motion) -> Point:
    """Returns the object's heading as seen from the machine."""
    return (
        orbit.dx * motion.period - motion.dx * orbit.period,
        orbit.dy * motion.period - motion.dy * orbit.period,
    )


def _any_heads_for(bodies: list[Body], machine: CellSet, motion: Motion, trial: BudgetedRunner) -> bool:
    xs, ys, _ = machine.coordinates()
    for body in bodies:
        trial.check_in()
        (u, v), box = _drift(body.orbit, motion), box_of(body.at())
        east, south = (xs - box.centre[0]) / np.hypot(u, v), (ys - box.centre[1]) / np.hypot(u, v)
        reach = np.hypot(box.width, box.height) / 2 + INTERACTION_RANGE * trial.rule.neighbourhood.reach + 1
        if np.any((east * u + south * v > 0) & (np.abs(east * v - south * u) <= reach)):
            return True
    return False
