"""Which generations of a run an animation shows, and where the pattern goes in them."""

from collections.abc import Iterator, Sequence
from functools import partial

from ...base.clock import MAX_AGE
from ...base.geometry import Box
from ...base.work import Progress
from ...world.engines.factory import make_world
from ...world.engines.world import World, run_to
from ...world.patterns.snapshot import Snapshot
from .view import ExportView

MOST_FRAMES = 600
LONGEST_LOOP = 10_000  # generations searched for a return to the start
LONGEST_LOOP_ON_PLANE = 1000
SURVEY_SHARE = 0.15  # of a GIF's progress
TURN = 0.1  # seconds between reports of progress


def frame_milliseconds(speed: float) -> int:
    """A GIF counts in hundredths of a second, and browsers slow down anything under two."""
    return 10 * max(2, round(100 / speed))


def age(world: World, view: ExportView, generations: int) -> None:
    """Step, watching only the last generations: no square looks older than that."""
    watched = min(generations, MAX_AGE)
    if generations > watched:
        world.step(generations - watched)
    view.see(world, older=False)
    for _ in range(watched):
        world.step()
        view.see(world)


def survey(start: Snapshot, generations: int, progress: Progress) -> tuple[int | None, Box | None]:
    """The generations until the world is first as it began, if that is soon, and the box that it covers."""
    world, is_endless = make_world(start), start.grid.box is None
    first, population, bounds = world.cells(), world.population, world.bounds()
    searched = min(generations, LONGEST_LOOP_ON_PLANE if is_endless else LONGEST_LOOP)
    later = [moment for moment in moments(generations) if moment > searched] if is_endless else []
    reach, stops = bounds, [*range(1, searched + 1), *later]
    for done, moment in enumerate(stops):
        run_to(world, start.generation + moment, partial(progress, done / len(stops)), TURN)
        now = world.bounds()
        is_alike = moment <= searched and (now, world.population) == (bounds, population)
        if is_alike and world.cells() == first:
            return moment, reach
        reach = reach.union(now) if reach and now else reach or now
    return None, reach if is_endless or searched == generations else start.grid.box


def moments(generations: int, period: int | None = None) -> list[int]:
    """The generations that a run's frames show."""
    if period:
        count = min(period, MOST_FRAMES)
        return [period * frame // count for frame in range(count)]
    return [*range(0, generations, -(-generations // MOST_FRAMES) or 1), generations]


def through_frames(
    shots: Sequence[tuple[World, ExportView]], generations: int, period: int | None, progress: Progress
) -> Iterator[int]:
    """Bring the worlds and their views to each frame in turn, and give its moment."""
    for world, view in shots:  # a loop goes round until the ages too repeat
        age(world, view, period * -(-MAX_AGE // period) if period else 0)
    stops, lead = moments(generations, period), shots[0][0]
    first = lead.generation

    def pulse() -> None:
        progress((lead.generation - first) / stops[-1])

    for moment in stops:
        for world, view in shots if moment else ():
            run_to(world, first + moment, pulse, TURN)
            view.see(world)
        yield moment
