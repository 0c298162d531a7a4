"""What the forecast has to say about a machine that is being built."""

from collections.abc import Sequence

from ...base.counts import pluralise
from .machine import STAGES, Machine
from .parts import Parts
from .routes import Route, RouteEnd, forecast


def stages_reached(machine: Machine, own: Parts) -> set[str]:
    routes = [each for case in machine.cases for each in forecast(machine.parts_in(case, own), machine.board)]
    turns = max((len(route.legs) - 1 for route in routes), default=0)
    has_crossing = any(route.fate is RouteEnd.CANCELLED for route in routes)
    reached = bool(own), turns >= 1, turns >= 2, has_crossing, lights_lamp(machine, routes), False
    return {stage for stage, is_reached in zip(STAGES, reached, strict=True) if is_reached}


def lights_lamp(machine: Machine, routes: Sequence[Route]) -> bool:
    return any(route.fate is RouteEnd.EATEN and route.part == machine.lamp for route in routes)


def lanes_off(machine: Machine, routes: Sequence[Route]) -> int:
    """From the dotted lane to the nearest stream that has been turned its way; 0 if there is none."""
    gaps = (
        abs(last.aside(*part.place))
        for part in machine.fixed
        for route in routes
        if part.intake and len(route.legs) > 1 and (last := route.legs[-1].start).heading == part.heading
    )
    return min(gaps, default=0)


def outlook_in_words(machine: Machine, routes: Sequence[Route]) -> str:
    fates = {route.fate: route for route in routes}
    if not machine.inputs and (lanes := lanes_off(machine, routes)):
        return f"The path is {pluralise(lanes, 'lane')} from the dotted one."
    if crash := fates.get(RouteEnd.CRASHES):
        return f"Gliders will crash into {crash.part.title if crash.part else 'each other'}."
    if machine.is_loop:
        return "The loop is closed." if RouteEnd.LOOPS in fates else "The glider will leave the board."
    words = ["Two streams will cancel."] if RouteEnd.CANCELLED in fates else []
    if lights_lamp(machine, routes):
        words.append("The lamp will light.")
    elif machine.inputs:
        words.append("The lamp will be dark.")
    if RouteEnd.ESCAPES in fates:
        words.append("A stream will leave the board.")
    return " ".join(words) or "Every glider will be eaten."
