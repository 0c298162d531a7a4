"""Says where each object of a census lies, and which way each ship flies."""

from typing import NamedTuple

from ..patterns.snapshot import Snapshot
from .collisions.wording import describe_heading
from .objects.orbits import box_of
from .objects.tally import Tally


class Place(NamedTuple):
    """One object, with the box round its cells. The command line writes the fields as JSON keys."""

    apgcode: str
    name: str | None
    x: int
    y: int
    width: int
    height: int
    period: int
    dx: int
    dy: int
    heading: str | None


def places_of(objects: list[Tally], start: Snapshot) -> list[Place]:
    """List the objects in the order of their tallies, and those of one kind in reading order."""
    places: list[Place] = []
    for tally in objects:
        alike = []
        for body in tally.bodies:
            orbit, box = body.orbit, box_of(body.at())
            x, y = start.grid.wrapped((box.x, box.y))
            motion = orbit.period, orbit.dx, orbit.dy
            heading = describe_heading(orbit, start.rule) if orbit.moves else None
            alike.append(Place(tally.apgcode, tally.name, x, y, box.width, box.height, *motion, heading))
        places += sorted(alike, key=lambda place: (place.y, place.x))
    return places
