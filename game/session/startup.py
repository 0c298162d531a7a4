"""Decides what the window opens with: the command line's pattern, the saved tabs or the welcome scene."""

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
from .storage.own_patterns import migrate_my_patterns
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
    seed: int | None = None  # This seeds the arcade game.
    open_as_dropped: Path | None = None  # It is opened like a dropped file, because it may need a question.


class WorldSource(Enum):
    WELCOME = auto()
    AUTOSAVE = auto()
    COMMAND_LINE = auto()


class Startup(NamedTuple):
    tabs: TabList
    claim: WindowClaim
    settings: Settings
    source: WorldSource
    errors: list[str]


def welcome_pattern() -> Pattern:
    return read_rle((ASSETS / "welcome.rle").read_text("utf-8"))


def opened_snapshot(pattern: Pattern) -> Snapshot:
    """Return a file's pattern on its own grid. If it names no grid it is on the plane, as in Golly."""
    return pattern.snapshot(grid=grid_for(replace(pattern, grid=pattern.grid or PLANE)))


def finish_loading(session: Session, saved: SavedWorld, is_unsaved: bool) -> None:
    """Finish loading a saved world into a session that has just begun with `saved.first_snapshot`."""
    session.history.restore_starts(saved.starts, is_unsaved or saved.document.path is not None)
    session.history.now.run.is_unsaved = is_unsaved
    if saved.drawing:
        session.load(saved.world, saved.document, drawn=False)
        session.history.now.run.is_unsaved = is_unsaved


def start_up_without_player(errors: list[str]) -> Startup:
    """Return an empty start, for asking who is playing. It takes only the current player's settings."""
    tab = Tab(Session(Pattern(NO_CELLS).snapshot(grid=DEFAULT_GRID)), worth_keeping=False)
    return Startup(TabList([tab], tab), WindowClaim(), _settings(errors), WorldSource.COMMAND_LINE, [])


def start_up(options: LaunchOptions) -> Startup:
    errors: list[str] = []
    settings = _settings(errors)
    choose_budget(settings.memory)
    remove_partial_files()
    migrate_my_patterns()
    claim, is_requested = WindowClaim(), bool(options.pattern or options.rule or options.grid)
    requested = Tab(_requested_session(options, errors)) if is_requested else None
    tabs = _restore_tabs(claim, errors)
    if not tabs and not (requested and claim.has_other_window):
        tabs = _restore_newest_world(claim, settings, errors)
    if take_failure_markers():
        errors.insert(0, "The last changes to your worlds could not be saved, and are missing here.")
    source = WorldSource.COMMAND_LINE if requested else WorldSource.AUTOSAVE if tabs else WorldSource.WELCOME
    if not tabs:
        first = requested or Tab(_requested_session(options, errors), worth_keeping=False)
        tabs = TabList([first], first)
    elif requested:
        _open_requested(tabs, requested, not (options.rule or options.grid), errors)
    session = tabs.front.session
    session.speed = options.speed or (session.speed if tabs.front.autosave_path else settings.speed)
    if options.speed:
        session.step_size = 1  # The command line's speed is in generations a second.
    session.density = settings.density
    session.running = source is WorldSource.WELCOME and not settings.reduced_motion
    return Startup(tabs, claim, settings, source, errors)


def _settings(errors: list[str]) -> Settings:
    try:
        return read_settings(errors.append)
    except LifeglowError as error:
        errors.append(str(error))
        return Settings()


def _open_requested(tabs: TabList, requested: Tab, is_unchanged_file: bool, errors: list[str]) -> None:
    """Open the command line's pattern among the restored tabs, without replacing any unsaved work."""
    file = requested.session.document.path
    file_tab = tabs.tab_with_file(file) if file else None
    if file_tab and file_tab.is_unsaved and is_unchanged_file:
        tabs.show(file_tab)
        errors.append(f"{file_tab.title} is open already, with changes that are not saved.")
        return
    reusable = next((tab for tab in (file_tab, tabs.front) if tab and not tab.is_unsaved), None)
    if reusable:
        requested.session.suspend()  # Otherwise two engines would be in memory.
        reusable.begin_with(requested.session.snapshot(), requested.session.document)
        tabs.show(reusable)
        return
    try:
        tabs.check_room()
        tabs.add(requested)
    except LifeglowError as error:
        errors.append(f"{requested.name or 'The pattern'} was not opened. {error}")


def _requested_session(options: LaunchOptions, errors: list[str]) -> Session:
    """Return a session for the command line's pattern, rule and grid, or else for the welcome scene."""
    pattern, grid = options.pattern, options.grid
    if pattern is None and options.rule and options.rule.is_one_dimensional:
        return Session(single_cell_start(options.rule, grid or DEFAULT_GRID))
    if pattern is None:
        pattern = Pattern(NO_CELLS) if grid else welcome_pattern()
    if options.rule:
        old = pattern.rule or options.rule
        conversion = describe_conversion(pattern.cells, old, options.rule) if pattern.cells.planes else ""
        cells, warnings = convert_states(pattern.cells, old, options.rule), (*pattern.warnings, conversion)
        pattern = replace(pattern, cells=cells, rule=options.rule, warnings=tuple(filter(None, warnings)))
    is_as_filed = options.path and not grid
    start = opened_snapshot(pattern) if is_as_filed else pattern.snapshot(grid=grid or grid_for(pattern))
    session = Session(start, Document.of(pattern, options.path and options.path.absolute(), start))
    errors.extend(pattern.warnings)
    return session


def _restore_tabs(claim: WindowClaim, errors: list[str]) -> TabList | None:
    """Restore the tabs of the windows that have closed."""
    try:
        saved_tabs = claim.take_over(errors.append)
    except LifeglowError as error:
        errors.append(f"{error} The worlds of your tabs are in Earlier worlds.")
        return None
    tabs: list[Tab] = []
    front, failures = None, []
    for saved_tab in saved_tabs:
        try:
            tabs.append(_restore_tab(saved_tab))
        except LifeglowError as error:
            if is_temporary := isinstance(error, UnavailableError):
                claim.postpone(saved_tab)
            failures.append(f"{error} The next start will try again." if is_temporary else str(error))
            continue
        tabs[-1].session.suspend()  # Otherwise every tab's engine would be in memory at once.
        front = front or (tabs[-1] if saved_tab.is_front else None)
    if failures:
        errors.append(f"{pluralise(len(failures), 'tab')} could not be brought back. {failures[0]}")
    return TabList(tabs, front or tabs[0]) if tabs else None


def _restore_newest_world(claim: WindowClaim, settings: Settings, errors: list[str]) -> TabList | None:
    """Open the newest autosave. If another window is running, it is only a copy and has no unsaved work."""
    try:
        paths = saved_world_paths()
    except LifeglowError as error:
        paths = []
        errors.append(str(error))
    for path in paths:
        try:
            tab = _restore_tab(SavedTab(path, speed=settings.speed), is_copy=claim.has_other_window)
            return TabList([tab], tab)
        except LifeglowError as error:
            errors[:] = [*errors[:1], str(error)]
    return None


def _restore_tab(saved_tab: SavedTab, is_copy: bool = False) -> Tab:
    path = saved_tab.world
    assert path
    saved = read_world(path)
    try:
        session = Session(saved.first_snapshot, saved.document)
        finish_loading(session, saved, saved.is_unsaved and not is_copy)
    except LifeglowError as error:
        if temporary := temporary_error(path, error):
            raise temporary from None
        raise LifeglowError(f"{set_aside(path, 'holds a world that cannot be run')} {error}") from None
    session.speed, session.step_size = saved_tab.speed, min(saved_tab.step_size, MAX_GENERATION)
    return Tab(session, saved_tab)
