"""What the window starts with."""

from dataclasses import replace
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from ..base.errors import LifeglowError
from ..base.grid import PLANE, Grid
from ..base.grid_sizes import DEFAULT_GRID
from ..base.resources import ASSETS
from ..cells.cell_set import NO_CELLS
from ..patterns.converting import converted, what_becomes
from ..patterns.formats.rle import read_rle
from ..patterns.marks import with_marks_if_they_fit
from ..patterns.pattern import Pattern
from ..patterns.snapshot import Snapshot
from ..patterns.starts import one_square
from ..rules.rule import Rule
from ..storage.document import Document
from ..storage.records import set_aside
from ..storage.settings import Settings, read_settings
from ..storage.worlds import SavedWorld, read_world, saved_paths
from .grid_choice import grid_for
from .session import Session


class Opening(NamedTuple):
    """What the command line asked for. None leaves a choice to the game."""

    pattern: Pattern | None = None
    path: Path | None = None
    rule: Rule | None = None
    grid: Grid | None = None
    speed: int | None = None
    window: tuple[int, int] | None = None
    activity: Path | None = None
    game: str | None = None
    seed: int | None = None  # of the game
    to_open: Path | None = None  # as if it were dropped, since it may need a question


class Origin(Enum):
    WELCOME = auto()
    AUTOSAVE = auto()
    COMMAND_LINE = auto()


class Startup(NamedTuple):
    session: Session
    settings: Settings
    origin: Origin
    troubles: list[str]


def welcome() -> Pattern:
    return read_rle((ASSETS / "welcome.rle").read_text("utf-8"))


def as_opened(pattern: Pattern) -> Snapshot:
    """A file's pattern on its own grid. One that names none is on the plane, as in Golly."""
    return pattern.snapshot(grid=grid_for(replace(pattern, grid=pattern.grid or PLANE)))


def resume(session: Session, saved: SavedWorld) -> None:
    session.load(saved.drawing or saved.world, saved.document)
    _catch_up(session, saved)


def _catch_up(session: Session, saved: SavedWorld) -> None:
    """From the drawing to the world that grew from it."""
    if saved.drawing:
        session.load(saved.world, saved.document, drawn=False)


def start(opening: Opening) -> Startup:
    troubles: list[str] = []
    try:
        settings = read_settings(troubles.append)
    except LifeglowError as error:
        settings, troubles = Settings(), [str(error)]
    if opening.pattern or opening.rule or opening.grid:
        session, origin = _as_asked(opening, troubles), Origin.COMMAND_LINE
    elif resumed := _newest_saved(troubles):
        session, origin = resumed, Origin.AUTOSAVE
    else:
        session, origin = _as_asked(opening, troubles), Origin.WELCOME
    session.speed, session.density = opening.speed or settings.speed, settings.density
    session.running = origin is Origin.WELCOME and not settings.reduced_motion
    return Startup(session, settings, origin, troubles)


def _as_asked(opening: Opening, troubles: list[str]) -> Session:
    pattern, grid = opening.pattern, opening.grid
    if pattern is None and opening.rule and opening.rule.is_one_dimensional:
        return Session(one_square(opening.rule, grid or DEFAULT_GRID))
    if pattern is None:
        pattern = Pattern(NO_CELLS) if grid else welcome()
    if opening.rule:
        old = pattern.rule or opening.rule
        fates = what_becomes(pattern.cells, old, opening.rule) if pattern.cells.planes else ""
        cells, warnings = converted(pattern.cells, old, opening.rule), (*pattern.warnings, fates)
        pattern = replace(pattern, cells=cells, rule=opening.rule, warnings=tuple(filter(None, warnings)))

    def begin(pattern: Pattern) -> Session:
        is_as_filed = opening.path and not grid
        start = as_opened(pattern) if is_as_filed else pattern.snapshot(grid=grid or grid_for(pattern))
        session = Session(start, Document.of(pattern, opening.path and opening.path.absolute()))
        troubles.extend(pattern.warnings)
        return session

    return with_marks_if_they_fit(begin, pattern)


def _newest_saved(troubles: list[str]) -> Session | None:
    for path in saved_paths():
        try:
            return _resumed(path)
        except LifeglowError as error:
            troubles[:] = [*troubles[:1], str(error)]
    return None


def _resumed(path: Path) -> Session:
    saved = read_world(path)
    try:
        session = Session(saved.drawing or saved.world, saved.document)
        _catch_up(session, saved)
    except LifeglowError as error:
        raise LifeglowError(f"{set_aside(path, 'holds a world that cannot be run')} {error}") from None
    return session
