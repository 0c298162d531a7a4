"""Pictures of a pattern in the game's colours: a PNG, or a GIF that loops."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from ...base.atomic import atomic_writer, check_writable
from ...base.errors import LifeglowError
from ...base.geometry import Box
from ...base.grid import MAX_SIDE, PLANE, Edge, Grid
from ...base.work import Progress, ignore_progress
from ...world.engines.factory import make_world
from ...world.patterns.snapshot import Snapshot
from ...world.rules.abilities import fits_plane
from ..pixels.painter import Pixels
from .animation import SURVEY_SHARE, age, frame_milliseconds, survey, through_frames
from .view import ExportView

_MARGIN = 2


def export_png(path: Path, start: Snapshot, generations: int = 0, box: Box | None = None) -> None:
    """The pattern after so many generations."""
    from .gif import image_of

    check_writable(path)
    pixels = _still(start, generations, box)
    with atomic_writer(path) as file:
        image_of(pixels).save(file, "PNG")


def small_png(start: Snapshot) -> bytes:
    """At half the size of an export."""
    from .gif import image_of

    file = BytesIO()
    image_of(_still(start, 0, None)).reduce(2).save(file, "PNG")
    return file.getvalue()


def export_gif(
    path: Path,
    start: Snapshot,
    generations: int,
    speed: float = 12,
    box: Box | None = None,
    progress: Progress = ignore_progress,
) -> None:
    """The run at `speed` frames a second. If `progress` raises, the file stays as it was."""
    from .gif import write_gif

    check_writable(path)
    if generations:
        staged, box = _staged(start, generations, box)
        period, reach = survey(staged, generations, lambda share: progress(share * SURVEY_SHARE))
        view = ExportView(box or _frame(start, reach), start.rule)
        world = make_world(staged)
        stops = through_frames(
            [(world, view)],
            generations,
            period,
            lambda share: progress(SURVEY_SHARE + share * (1 - SURVEY_SHARE)),
        )
        frames: Iterator[Pixels] = (view.of_world(world) for _ in stops)
    else:
        view = ExportView(box or _frame(start, start.cells.bounds), start.rule)
        frames = iter([_still(start, 0, box)])
    with atomic_writer(path) as file:
        write_gif(file, frames, view.sample(), frame_milliseconds(speed))
        progress(1.0)


def can_animate(start: Snapshot, generations: int) -> bool:
    """Whether the pattern has a grid, or can be run that far on the plane."""
    if start.grid.box:
        return True
    if not start.rule.is_one_dimensional:
        return fits_plane(start.rule)
    room = _room_for_line(start, generations)
    return not start.rule.fills_empty_space and max(room.width, room.height) <= MAX_SIDE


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
    return start.grid.area_around((reach or Box.centred(12, 12)).grown(_MARGIN))


def _still(start: Snapshot, generations: int, box: Box | None) -> Pixels:
    if start.grid == PLANE and not generations:
        return ExportView(box or _frame(start, start.cells.bounds), start.rule).of_cells(start.cells)
    staged, box = _staged(start, generations, box)
    if box is None:
        reach = survey(staged, generations, ignore_progress)[1] if start.grid.box is None else None
        box = _frame(start, reach)
    world, view = make_world(staged), ExportView(box, start.rule)
    age(world, view, generations)
    return view.of_world(world)
