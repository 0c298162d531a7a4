"""What the forecast has to say about a machine that is being built."""

from collections.abc import Sequence

from ...base.counts import counted
from .machine import STAGES, Machine
from .parts import Parts
from .routes import Fate, Route, forecast


def stages_reached(machine: Machine, own: Parts) -> set[str]:
    routes = [each for case in machine.cases for each in forecast(machine.parts_in(case, own), machine.board)]
    turns = max((len(route.legs) - 1 for route in routes), default=0)
    has_crossing = any(route.fate is Fate.CANCELLED for route in routes)
    reached = bool(own), turns >= 1, turns >= 2, has_crossing, lights_lamp(machine, routes), False
    return {stage for stage, is_reached in zip(STAGES, reached, strict=True) if is_reached}


def lights_lamp(machine: Machine, routes: Sequence[Route]) -> bool:
    return any(route.fate is Fate.EATEN and route.part == machine.lamp for route in routes)


def lamp_missed_by(machine: Machine, routes: Sequence[Route]) -> int:
    """In lanes, by the nearest stream that ends up flying the right way; 0 if there is none."""
    lamp, ends = machine.lamp, (route.legs[-1].start for route in routes if route.fate is not Fate.CANCELLED)
    gaps = (abs(end.aside(*lamp.place)) for end in ends if lamp and end.heading == lamp.heading)
    return min(gaps, default=0)


def outlook_in_words(machine: Machine, routes: Sequence[Route]) -> str:
    fates = {route.fate: route for route in routes}
    if crash := fates.get(Fate.CRASHES):
        return f"Gliders will crash into {crash.part.title if crash.part else 'each other'}."
    if machine.is_loop:
        return "The loop is closed." if Fate.LOOPS in fates else "The glider will leave the board."
    words = ["Two streams will cancel."] if Fate.CANCELLED in fates else []
    if lights_lamp(machine, routes):
        words.append("The lamp will light.")
    elif not machine.inputs and (lanes := lamp_missed_by(machine, routes)):
        return f"The stream will miss the lamp by {counted(lanes, 'lane')}."
    elif machine.inputs:
        words.append("The lamp will be dark.")
    if Fate.ESCAPES in fates:
        words.append("A stream will leave the board.")
    return " ".join(words) or "Every glider will be eaten."
