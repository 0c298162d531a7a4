"""Pictures of a pattern in the game's colours: a PNG, or a GIF that loops."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ...base.atomic import check_writable, replacing
from ...base.errors import LifeglowError
from ...base.geometry import Bitmap, Box
from ...base.grid import LARGEST_SIDE, PLANE, Edge, Grid
from ...base.progress import Progress, unreported
from ...engines.factory import make_world
from ...engines.world import World, run_to
from ...patterns.snapshot import Snapshot
from ...rules.abilities import fits_plane
from ..painter import Pixels
from ..palette import OLDEST_AGE
from .view import ExportView, paint_shades

MOST_FRAMES = 600
LONGEST_LOOP = 10_000  # generations searched for a return to the start
LONGEST_LOOP_ON_PLANE = 1000

_MARGIN = 2
_SURVEY_SHARE = 0.15  # of a GIF's progress
_TURN = 0.1  # seconds between reports of progress


def export_png(
    path: Path, start: Snapshot, generations: int = 0, box: Box | None = None, shades: Bitmap | None = None
) -> None:
    """The pattern after so many generations, or else the shades that are given."""
    from .gif import image_of

    check_writable(path)
    pixels = _still(start, generations, box) if shades is None else paint_shades(shades)
    with replacing(path) as file:
        image_of(pixels).save(file, "PNG")


def export_gif(
    path: Path,
    start: Snapshot,
    generations: int,
    speed: float = 12,
    box: Box | None = None,
    progress: Progress = unreported,
) -> None:
    """The run at `speed` frames a second. If `progress` raises, the file stays as it was."""
    from .gif import write_gif

    check_writable(path)
    if generations:
        staged, box = _staged(start, generations, box)
        period, reach = _survey(staged, generations, lambda share: progress(share * _SURVEY_SHARE))
        view = ExportView(box or _frame(start, reach))
        frames = _frames(
            make_world(staged),
            view,
            generations,
            period,
            lambda share: progress(_SURVEY_SHARE + share * (1 - _SURVEY_SHARE)),
        )
    else:
        view = ExportView(box or _frame(start, start.cells.bounds))
        frames = iter([_still(start, 0, box)])
    with replacing(path) as file:
        # A GIF counts in hundredths of a second, and browsers slow down anything under two.
        write_gif(file, frames, view.sample(), 10 * max(2, round(100 / speed)))
        progress(1.0)


def can_animate(start: Snapshot, generations: int) -> bool:
    """Whether the pattern has a grid, or can be run that far on the plane."""
    if start.grid.box:
        return True
    if not start.rule.is_one_dimensional:
        return fits_plane(start.rule)
    room = _room_for_line(start, generations)
    return not start.rule.fills_empty_space and max(room.width, room.height) <= LARGEST_SIDE


def _room_for_line(start: Snapshot, generations: int) -> Box:
    bounds = start.cells.bounds or Box(0, 0, 1, 1)
    room = bounds.grown(generations + _MARGIN)
    height = start.newest_row + 1 - bounds.y + generations + _MARGIN
    return Box(room.x, start.newest_row + 1 - height, room.width, height)


def _staged(start: Snapshot, generations: int, box: Box | None) -> tuple[Snapshot, Box | None]:
    """A row on the plane goes between walls that it cannot reach, and the box moves with it."""
    if start.grid != PLANE or not start.rule.is_one_dimensional:
        return start, box
    if not can_animate(start, generations):
        raise LifeglowError(
            "This pattern cannot be run that far on the plane. Give it a grid, such as 64x36."
        )
    room = _room_for_line(start, generations)
    dx, dy = -room.centre[0], -room.centre[1]
    grid = Grid(room.width, room.height, Edge.WALLS)
    staged = Snapshot(start.cells.moved(dx, dy), start.rule, grid, start.generation)
    return staged, box and box.moved(dx, dy)


def _frame(start: Snapshot, reach: Box | None) -> Box:
    return start.grid.box or (reach or Box.centred(12, 12)).grown(_MARGIN)


def _still(start: Snapshot, generations: int, box: Box | None) -> Pixels:
    if start.grid == PLANE and not generations:
        return ExportView(box or _frame(start, start.cells.bounds)).of_cells(start.cells)
    staged, box = _staged(start, generations, box)
    if box is None:
        reach = _survey(staged, generations, unreported)[1] if start.grid == PLANE else None
        box = _frame(start, reach)
    world, view = make_world(staged), ExportView(box)
    _age(world, view, generations)
    return view.of_world(world)


def _age(world: World, view: ExportView, generations: int) -> None:
    """Step, watching only the last generations: no square looks older than that."""
    watched = min(generations, OLDEST_AGE)
    if generations > watched:
        world.step(generations - watched)
    view.see(world, older=False)
    for _ in range(watched):
        world.step()
        view.see(world)


def _survey(start: Snapshot, generations: int, progress: Progress) -> tuple[int | None, Box | None]:
    """The generations until the world is first as it began, if that is soon, and the box that it covers."""
    world, is_endless = make_world(start), start.grid == PLANE
    first, population, bounds = world.cells(), world.population, world.bounds()
    searched = min(generations, LONGEST_LOOP_ON_PLANE if is_endless else LONGEST_LOOP)
    later = [moment for moment in _moments(generations) if moment > searched] if is_endless else []
    reach, stops = bounds, [*range(1, searched + 1), *later]
    for done, moment in enumerate(stops):
        run_to(world, start.generation + moment, partial(progress, done / len(stops)), _TURN)
        now = world.bounds()
        is_alike = moment <= searched and (now, world.population) == (bounds, population)
        if is_alike and world.cells() == first:
            return moment, reach
        reach = reach.union(now) if reach and now else reach or now
    return None, reach


def _moments(generations: int) -> list[int]:
    """The generations that a run's frames show."""
    return [*range(0, generations, -(-generations // MOST_FRAMES) or 1), generations]


def _frames(
    world: World, view: ExportView, generations: int, period: int | None, progress: Progress
) -> Iterator[Pixels]:
    if period:  # go round until the ages too repeat
        count = min(period, MOST_FRAMES)
        moments = [period * frame // count for frame in range(count)]
        _age(world, view, period * -(-OLDEST_AGE // period))
    else:
        moments = _moments(generations)
        view.see(world, older=False)
    first = world.generation

    def pulse() -> None:
        progress((world.generation - first) / moments[-1])

    for moment in moments:
        run_to(world, first + moment, pulse, _TURN)
        if moment:
            view.see(world)
        yield view.of_world(world)
