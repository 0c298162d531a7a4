"""Exports a pattern for the command line and the API: in the night colours, and showing all of its grid."""

from io import BytesIO
from pathlib import Path

from ...base.atomic import check_writable
from ...base.errors import LifeglowError
from ...base.geometry import Box
from ...base.grid import MAX_SIDE, PLANE, Edge, Grid
from ...base.work import Progress, ignore_progress
from ...world.engines.factory import make_world
from ...world.patterns.snapshot import Snapshot
from ...world.rules.abilities import runs_on_plane
from ...world.rules.background import fills_board
from ..pixels.painter import Pixels
from ..pixels.palette import NIGHT
from .animation import (
    EMPTY_BOX,
    MARGIN_CELLS,
    AnimatedWorld,
    AnimationOptions,
    frame_milliseconds,
    save_animation,
    step_with_ages,
    survey,
)
from .view import ExportView


def export_png(path: Path, start: Snapshot, generations: int = 0) -> None:
    """Save the pattern as it is after that many generations."""
    from .image_files import save_png

    check_writable(path)
    save_png(path, _still(start, generations))


def small_png(start: Snapshot) -> bytes:
    """Return a PNG at half the size of an export."""
    from .image_files import to_image

    file = BytesIO()
    to_image(_still(start, 0)).reduce(2).save(file, "PNG")
    return file.getvalue()


def export_gif(
    path: Path, start: Snapshot, generations: int, speed: float = 12, progress: Progress = ignore_progress
) -> None:
    """Save the run at `speed` frames a second. If `progress` raises, the file stays as it was."""
    from .image_files import save_gif

    check_writable(path)
    if not generations:  # This needs no engine, so it works even for a pattern that cannot be run.
        save_gif(path, [_still(start, 0)], frame_milliseconds(speed))
        return
    options = AnimationOptions(
        (AnimatedWorld(_runnable(start, generations)),), NIGHT, None, generations, speed
    )
    options = options._replace(choose_box=lambda _, covered: _picture_box(start, covered))
    save_animation(path, options, progress)


def can_animate(start: Snapshot, generations: int) -> bool:
    """Return whether the pattern has a grid, or can be run that far on the plane."""
    if start.grid.box:
        return True
    if not start.rule.is_one_dimensional:
        return runs_on_plane(start.rule)
    history_box = _row_history_box(start, generations)
    return not fills_board(start.rule) and max(history_box.width, history_box.height) <= MAX_SIDE


def _row_history_box(start: Snapshot, generations: int) -> Box:
    bounds = start.cells.bounds or Box(0, 0, 1, 1)
    history_box = bounds.grown(generations + MARGIN_CELLS)
    height = start.newest_row + 1 - bounds.y + generations + MARGIN_CELLS
    return Box(history_box.x, start.newest_row + 1 - height, history_box.width, height)


def _runnable(start: Snapshot, generations: int) -> Snapshot:
    """Put a one-dimensional pattern on the plane between walls that it cannot reach."""
    if start.grid != PLANE or not start.rule.is_one_dimensional:
        return start
    if not can_animate(start, generations):
        raise LifeglowError(
            "This pattern cannot be run that far on the plane. Give it a grid, such as 64x36."
        )
    history_box = _row_history_box(start, generations)
    dx, dy = -history_box.centre[0], -history_box.centre[1]
    grid = Grid(history_box.width, history_box.height, Edge.WALLS)
    return Snapshot(start.cells.moved(dx, dy), start.rule, grid, start.generation)


def _picture_box(start: Snapshot, covered: Box | None) -> Box:
    return start.grid.area_around((covered or EMPTY_BOX).grown(MARGIN_CELLS))


def _still(start: Snapshot, generations: int) -> Pixels:
    if start.grid == PLANE and not generations:
        return ExportView(_picture_box(start, start.cells.bounds), start.rule).of_cells(start.cells)
    runnable = _runnable(start, generations)
    covered = survey(runnable, generations, ignore_progress)[1] if start.grid.box is None else None
    world, view = make_world(runnable), ExportView(_picture_box(start, covered), start.rule)
    step_with_ages(world, view, generations)
    return view.of_world(world)
