"""Snaps a part on to the nearest lane, and puts the player's parts in phase with the gliders."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import permutations

from .machine import Machine
from .parts import GUN_PERIOD, Part, Parts
from .routes import Leg, RouteEnding, find_crossings, trace_routes, with_reflectors_timed

_SNAP_DISTANCE = 7  # A part jumps on to a lane from this many cells away.
_MAX_SLIDE = 3  # It may then slide this many cells along the lane, to line up with something.


def snapped(machine: Machine, others: Parts, part: Part) -> Part:
    """Return the part on the lane that it is near, or else where it is. `timed` then sets its phase."""
    part = _clamped_to_board(machine, part)
    candidates = (_gun_candidates if part.kind == "gun" else _lane_candidates)(machine, others, part)
    allowed = (each for each in candidates if not machine.why_not_add(each, others))
    # Candidates come nearest first, and `max` keeps the first of equals.
    return max(allowed, key=partial(_placement_score, machine, others), default=part)


def timed(machine: Machine, own_parts: Parts) -> Parts:
    """Set the phases, so that guns cancel the streams that they cross and reflectors meet their gliders."""
    guns = [part for part in own_parts if part.kind == "gun"]
    rest = (*machine.fixed_parts, *(part for part in own_parts if part.kind != "gun"))
    options = (_with_guns_timed(machine, rest, order) for order in permutations(guns))
    phases = {part.place: part.phase for part in max(options, key=partial(_crossing_score, machine))}
    own_parts = tuple(part._replace(phase=phases[part.place]) for part in own_parts)
    all_parts = with_reflectors_timed((*machine.fixed_parts, *own_parts), machine.board)
    return all_parts[len(machine.fixed_parts) :]


def _with_guns_timed(machine: Machine, parts: Parts, guns: Parts) -> Parts:
    """Add the guns one by one, each in the phase that suits those before it best."""
    for gun in guns:
        options = [(*parts, gun._replace(phase=phase)) for phase in range(GUN_PERIOD)]
        parts = max(options, key=partial(_crossing_score, machine))
    return parts


def _clamped_to_board(machine: Machine, part: Part) -> Part:
    box, board = part.box, machine.board
    dx = max(board.x - box.x, min(0, board.right - box.right))
    dy = max(board.y - box.y, min(0, board.bottom - box.bottom))
    return part.moved_to((part.x + dx, part.y + dy))


def _lane_candidates(machine: Machine, others: Parts, part: Part) -> Iterator[Part]:
    """Yield the part at places on the nearest stream."""

    def nearest_along(leg: Leg) -> int:
        return max(0, min(leg.length, leg.start.periods_to(*part.place)))

    routes = trace_routes((*machine.fixed_parts, *others), machine.board)
    legs = [leg for route in routes for leg in route.legs]
    gap, leg = min((math.dist(leg.start.advanced(nearest_along(leg)).place, part.place), leg) for leg in legs)
    if gap > _SNAP_DISTANCE:
        return
    for slide in sorted(range(-_MAX_SLIDE, _MAX_SLIDE + 1), key=abs):
        if 0 < (distance := nearest_along(leg) + slide) <= leg.length:
            candidate = part.moved_to(leg.start.advanced(distance).place)._replace(heading=leg.start.heading)
            yield candidate
            if part.kind == "eater":  # It eats just as well the other way round.
                yield candidate.flipped()


def _gun_candidates(machine: Machine, others: Parts, gun: Part) -> Iterator[Part]:
    """Yield the gun at places from which it fires into a part that it is nearly aimed at."""
    shot = gun.outlet
    assert shot
    dx, dy = gun.heading
    for other in (*machine.fixed_parts, *others):
        if other.shape.intake and other.heading == gun.heading and shot.periods_to(*other.place) > 0:
            lanes = shot.lanes_to(*other.place)
            if abs(lanes) <= _SNAP_DISTANCE:
                half = lanes // 2
                x, y = gun.x + half * dy, gun.y - (lanes - half) * dx
                for slide in sorted(range(-_SNAP_DISTANCE, _SNAP_DISTANCE + 1), key=abs):
                    yield gun.moved_to((x + slide * dx, y + slide * dy))


def _placement_score(machine: Machine, others: Parts, part: Part) -> int:
    """Score a reflector's place by how far the gliders then get. Other parts score the same anywhere."""
    if part.kind in ("gun", "eater"):
        return 0
    parts = (*machine.fixed_parts, *others, part)
    routes = trace_routes(parts, machine.board)
    # Every leg counts, whatever becomes of the gliders after it.
    legs = sum(len(route.legs) for route in routes)
    good_endings = sum(route.ending in (RouteEnding.EATEN, RouteEnding.LOOPS) for route in routes)
    will_be_retimed = any(other.kind == "gun" for other in others)
    return 2 * legs + 4 * good_endings + (0 if will_be_retimed else _crossing_score(machine, parts))


def _crossing_score(machine: Machine, parts: Parts) -> int:
    return sum(1 if each.cancels else -1 for each in find_crossings(trace_routes(parts, machine.board)))
