"""What the window starts with."""

from dataclasses import replace
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from ..base.counts import pluralise
from ..base.errors import LifeglowError
from ..base.grid import DEFAULT_GRID, PLANE, Grid
from ..base.resources import ASSETS
from ..world.cells.cell_set import NO_CELLS
from ..world.engines.budget import choose_budget
from ..world.patterns.converting import convert_states, describe_conversion
from ..world.patterns.formats.rle import read_rle
from ..world.patterns.pattern import Pattern
from ..world.patterns.snapshot import Snapshot
from ..world.patterns.starts import single_cell_start
from ..world.rules.rule import Rule
from .autosave import take_failure_markers
from .grid_choice import grid_for
from .pace import MAX_GENERATION
from .session import Session
from .storage.document import Document
from .storage.records import UnavailableError, remove_partial_files, set_aside
from .storage.settings import Settings, read_settings
from .storage.windows import SavedTab, WindowClaim
from .storage.worlds import SavedWorld, read_world, saved_world_paths, temporary_error
from .tabs import Tab, TabList


class LaunchOptions(NamedTuple):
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


class WorldSource(Enum):
    WELCOME = auto()
    AUTOSAVE = auto()
    COMMAND_LINE = auto()


class Startup(NamedTuple):
    tabs: TabList
    claim: WindowClaim
    settings: Settings
    origin: WorldSource
    troubles: list[str]


def welcome_pattern() -> Pattern:
    return read_rle((ASSETS / "welcome.rle").read_text("utf-8"))


def opened_snapshot(pattern: Pattern) -> Snapshot:
    """A file's pattern on its own grid. One that names none is on the plane, as in Golly."""
    return pattern.snapshot(grid=grid_for(replace(pattern, grid=pattern.grid or PLANE)))


def catch_up(session: Session, saved: SavedWorld, is_unsaved: bool) -> None:
    """From the drawing, with which the session has begun, to the world that grew from it."""
    session.history.restore_starts(saved.starts, is_unsaved or saved.document.path is not None)
    session.history.now.run.is_unsaved = is_unsaved
    if saved.drawing:
        session.load(saved.world, saved.document, drawn=False)
        session.history.now.run.is_unsaved = is_unsaved


def start(opening: LaunchOptions) -> Startup:
    troubles: list[str] = []
    try:
        settings = read_settings(troubles.append)
    except LifeglowError as error:
        settings, troubles = Settings(), [str(error)]
    choose_budget(settings.memory)
    remove_partial_files()
    claim, is_asked = WindowClaim(), bool(opening.pattern or opening.rule or opening.grid)
    asked = Tab(_as_asked(opening, troubles)) if is_asked else None
    tabs = _kept_tabs(claim, troubles)
    if not tabs and not (asked and claim.has_other_window):
        tabs = _newest_saved(claim, settings, troubles)
    if take_failure_markers():
        troubles.insert(0, "The last changes to your worlds could not be saved, and are missing here.")
    origin = WorldSource.COMMAND_LINE if asked else WorldSource.AUTOSAVE if tabs else WorldSource.WELCOME
    if not tabs:
        first = asked or Tab(_as_asked(opening, troubles), worth_keeping=False)
        tabs = TabList([first], first)
    elif asked:
        _bring_in(tabs, asked, not (opening.rule or opening.grid), troubles)
    session = tabs.front.session
    session.speed = opening.speed or (session.speed if tabs.front.autosave_path else settings.speed)
    if opening.speed:
        session.step_size = 1  # the command line's speed is in generations
    session.density = settings.density
    session.running = origin is WorldSource.WELCOME and not settings.reduced_motion
    return Startup(tabs, claim, settings, origin, troubles)


def _bring_in(tabs: TabList, asked: Tab, is_as_filed: bool, troubles: list[str]) -> None:
    """What the command line names takes the place of no unsaved work."""
    file = asked.session.document.path
    same = tabs.tab_with_file(file) if file else None
    if same and same.is_unsaved and is_as_filed:
        tabs.show(same)
        troubles.append(f"{same.title} is open already, with changes that are not saved.")
        return
    spare = next((tab for tab in (same, tabs.front) if tab and not tab.is_unsaved), None)
    if spare:
        asked.session.suspend()  # or there would be two engines in memory
        spare.begin_with(asked.session.snapshot(), asked.session.document)
        tabs.show(spare)
        return
    try:
        tabs.check_room()
        tabs.add(asked)
    except LifeglowError as error:
        troubles.append(f"{asked.name or 'The pattern'} was not opened. {error}")


def _as_asked(opening: LaunchOptions, troubles: list[str]) -> Session:
    pattern, grid = opening.pattern, opening.grid
    if pattern is None and opening.rule and opening.rule.is_one_dimensional:
        return Session(single_cell_start(opening.rule, grid or DEFAULT_GRID))
    if pattern is None:
        pattern = Pattern(NO_CELLS) if grid else welcome_pattern()
    if opening.rule:
        old = pattern.rule or opening.rule
        fates = describe_conversion(pattern.cells, old, opening.rule) if pattern.cells.planes else ""
        cells, warnings = convert_states(pattern.cells, old, opening.rule), (*pattern.warnings, fates)
        pattern = replace(pattern, cells=cells, rule=opening.rule, warnings=tuple(filter(None, warnings)))
    is_as_filed = opening.path and not grid
    start = opened_snapshot(pattern) if is_as_filed else pattern.snapshot(grid=grid or grid_for(pattern))
    session = Session(start, Document.of(pattern, opening.path and opening.path.absolute(), start))
    troubles.extend(pattern.warnings)
    return session


def _kept_tabs(claim: WindowClaim, troubles: list[str]) -> TabList | None:
    try:
        listed = claim.take_over(troubles.append)
    except LifeglowError as error:
        troubles.append(f"{error} The worlds of your tabs are in Earlier worlds.")
        return None
    tabs: list[Tab] = []
    front, lost = None, []
    for kept in listed:
        try:
            tabs.append(_resumed(kept))
        except LifeglowError as error:
            if isinstance(error, UnavailableError):
                claim.postpone(kept)
            lost.append(f"{error}{' The next start will try again.' * isinstance(error, UnavailableError)}")
            continue
        tabs[-1].session.suspend()  # or all the engines would be in memory at once
        front = front or (tabs[-1] if kept.is_front else None)
    if lost:
        troubles.append(f"{pluralise(len(lost), 'tab')} could not be brought back. {lost[0]}")
    return TabList(tabs, front or tabs[0]) if tabs else None


def _newest_saved(claim: WindowClaim, settings: Settings, troubles: list[str]) -> TabList | None:
    """Beside a window that is still running it is only a copy, and so no work of its own."""
    try:
        paths = saved_world_paths()
    except LifeglowError as error:
        paths = []
        troubles.append(str(error))
    for path in paths:
        try:
            tab = _resumed(SavedTab(path, speed=settings.speed), is_copy=claim.has_other_window)
            return TabList([tab], tab)
        except LifeglowError as error:
            troubles[:] = [*troubles[:1], str(error)]
    return None


def _resumed(kept: SavedTab, is_copy: bool = False) -> Tab:
    path = kept.world
    assert path
    saved = read_world(path)
    try:
        session = Session(saved.drawing or saved.world, saved.document)
        catch_up(session, saved, saved.is_unsaved and not is_copy)
    except LifeglowError as error:
        if trouble := temporary_error(path, error):
            raise trouble from None
        raise LifeglowError(f"{set_aside(path, 'holds a world that cannot be run')} {error}") from None
    session.speed, session.step_size = kept.speed, min(kept.step_size, MAX_GENERATION)
    return Tab(session, kept)
