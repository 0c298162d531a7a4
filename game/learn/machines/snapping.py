"""Drawing a part on to the nearest lane, and putting the player's parts in time with the gliders."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import permutations

from ...world.analysis.gliders import Glider
from .machine import Machine
from .parts import BEAT, Part, Parts
from .routes import Meeting, RouteEnd, crossings, followed

_PULL = 7  # squares from a lane at which a part jumps on to it
_SLIDE = 3  # squares that it slides along the lane to line up with something


def snapped(machine: Machine, others: Parts, part: Part) -> Part:
    """The part on the lane that it is near, or else just where it is. `timed` then sets its phase."""
    part = _on_board(machine, part)
    places = _gun_places if part.kind == "gun" else _lane_places
    free = (each for each in places(machine, others, part) if not machine.objection(each, others))
    return max(free, key=lambda each: _merit(machine, others, each), default=part)  # the first is nearest


def timed(machine: Machine, own: Parts) -> Parts:
    """Guns in the phase that cancels the streams they cross, and reflectors in step with what they turn."""
    guns = [part for part in own if part.kind == "gun"]
    rest = (*machine.fixed, *(part for part in own if part.kind != "gun"))
    tunings = (_tuned(machine, rest, order) for order in permutations(guns))
    phases = {part.place: part.phase for part in max(tunings, key=partial(_harmony, machine))}
    own = tuple(part._replace(phase=phases[part.place]) for part in own)
    return followed((*machine.fixed, *own), machine.board)[0][len(machine.fixed) :]


def _tuned(machine: Machine, parts: Parts, guns: Parts) -> Parts:
    """Each gun fits in with those before it."""
    for gun in guns:
        choices = [(*parts, gun._replace(phase=phase)) for phase in range(BEAT)]
        parts = max(choices, key=partial(_harmony, machine))
    return parts


def _on_board(machine: Machine, part: Part) -> Part:
    box, board = part.box, machine.board
    dx = max(board.x - box.x, min(0, board.right - box.right))
    dy = max(board.y - box.y, min(0, board.bottom - box.bottom))
    return part.at((part.x + dx, part.y + dy))


def _lane_places(machine: Machine, others: Parts, part: Part) -> Iterator[Part]:
    def level(start: Glider, length: int) -> int:
        return max(0, min(length, start.periods_to(*part.place)))

    legs = [leg for route in followed((*machine.fixed, *others), machine.board)[1] for leg in route.legs]
    gap, (start, length) = min(
        (math.dist(leg.start.advanced(level(*leg)).place, part.place), leg) for leg in legs
    )
    for slide in sorted(range(-_SLIDE, _SLIDE + 1), key=abs) if gap <= _PULL else ():
        if 0 < (along := level(start, length) + slide) <= length:
            place = part.at(start.advanced(along).place)._replace(heading=start.heading)
            yield place
            if part.kind == "eater":  # it eats just as well the other way round
                yield place.flipped()


def _gun_places(machine: Machine, others: Parts, gun: Part) -> Iterator[Part]:
    shot = gun.outlet
    assert shot
    dx, dy = gun.heading
    for other in (*machine.fixed, *others):
        if other.shape.intake and other.heading == gun.heading and shot.periods_to(*other.place) > 0:
            lanes = shot.lanes_to(*other.place)
            if abs(lanes) <= _PULL:
                half = lanes // 2
                moved = shot._replace(x=gun.x + half * dy, y=gun.y - (lanes - half) * dx)
                for slide in sorted(range(-_PULL, _PULL + 1), key=abs):
                    yield gun.at(moved.advanced(slide).place)


def _merit(machine: Machine, others: Parts, part: Part) -> int:
    if part.kind in ("gun", "eater"):
        return 0
    parts = (*machine.fixed, *others, part)
    routes = followed(parts, machine.board)[1]
    # A reflector that the gliders go on to counts, whatever becomes of them after it.
    lined_up = sum(len(route.legs) + 2 * (route.fate in (RouteEnd.EATEN, RouteEnd.LOOPS)) for route in routes)
    is_timed_later = any(other.kind == "gun" for other in others)
    return 2 * lined_up + (0 if is_timed_later else _harmony(machine, parts))


def _harmony(machine: Machine, parts: Parts) -> int:
    routes = followed(parts, machine.board)[1]
    return sum(1 if what is Meeting.CANCEL else -1 for *_, what in crossings(routes))
