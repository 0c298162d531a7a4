"""The shell owns what the whole window shares: settings, dialogs, jobs, commands, the autosave and boards.

A shell belongs to one player. When the player changes, the window makes a new one.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, TypeVar, cast

from pygame import FRect

from ..base.counts import pluralise
from ..base.errors import LifeglowError
from ..base.resources import NO_PLAYER, current_player_number
from ..session.autosave import Autosave
from ..session.jobs import JobList
from ..session.mode import Sandbox
from ..session.session import Session
from ..session.startup import Startup, WorldSource
from ..session.storage.document import Document
from ..session.storage.first_steps import FirstSteps, read_first_steps
from ..session.storage.players import Player, current_player, list_players_or_warn
from ..session.storage.settings import Settings
from ..session.tabs import Tab
from ..world.engines.budget import choose_budget
from ..world.patterns.snapshot import Snapshot
from .board import Board
from .celebration import Celebration
from .guide import Guide
from .speaker import Speaker, add_stroke_sounds
from .widgets.command import Action, Command
from .widgets.frame import Focus, Frame
from .widgets.notices import Notice
from .widgets.scene import DialogStack, Scene, Screen


class Bar(NamedTuple):
    """A strip of controls above the board."""

    height: float
    draw: Callable[[Frame, FRect, Shell], None]


class Feature:
    """A part of the game that plugs into the shell. `features.py` lists them, and each hook is optional."""

    commands: ClassVar[Sequence[Command[Shell]]] = ()

    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    def startup_errors(self) -> list[str]:
        """Return what went wrong while reading its stored data, to be shown at the start."""
        return []

    def invitation(self) -> str:
        """Return a line that invites the player to continue with it, if they left something there."""
        return ""

    def receive_text(self, text: str) -> bool:
        """Take pasted or dropped text, on any screen. Return False if the text is not for this feature."""
        return False

    def receive_files(self, paths: Sequence[Path]) -> bool:
        """Take opened or dropped files, all or none. Return False if they are not for this feature."""
        return False

    def update(self, now: float) -> bool:
        """Let time pass while a board shows. Return True if the picture has changed."""
        return False

    def on_key(self, chord: str) -> bool:
        """Take a key before the board does. Return True if it was used."""
        return False

    def bars(self) -> list[Bar]:
        return []

    def draw_on_board(self, frame: Frame) -> None:
        """Draw over the cells, beneath the labels and the selection."""

    def draw_floating(self, frame: Frame, area: FRect) -> None:
        """Draw cards that float over the board's area."""

    def flush(self) -> None:
        """Finish saving now, because the window is about to close or to change player."""


class PlayerSwitch(NamedTuple):
    """A request for the window to replace its shell with another player's."""

    player: Player
    then: Callable[[Shell], None] | None  # This is called with the new shell.


Shared = TypeVar("Shared")


class Shell:
    def __init__(
        self, startup: Startup, commands: Iterable[Command[Shell]], features: Iterable[type[Feature]]
    ) -> None:
        self.tabs, claim, self._settings, source, errors = startup
        self._shared: dict[type, object] = {}
        self.features = [feature(self) for feature in features]
        commands = chain(commands, *(feature.commands for feature in self.features))
        self.commands = {command.name: command for command in commands}
        self.dialogs, self.jobs = DialogStack(Focus()), JobList()
        self.dialog_cache: dict[Hashable, Scene] = {}  # These dialogs reopen as they were left.
        self.should_quit = False
        self.pending_switch: PlayerSwitch | None = None
        for tab in self.tabs.open:
            tab.session.jobs = self.jobs
        self.speaker = Speaker(lambda: self._settings)
        self.screen: Screen | None = None  # A screen replaces the board, which waits untouched.
        self._boards: dict[Tab, Board] = {}
        self.own_board = self._board_of(self.tabs.front)
        self.own_board.shows_all_tools = self._settings.extra_tools
        self.autosave = Autosave(self.tabs, claim, self.settings)
        # `own_board` is the front tab's. `board` is the one that shows, which may be a lesson's instead.
        self.board = self.own_board
        if source is WorldSource.WELCOME:
            self.own_board.welcome_run = self.own_board.session.history.now.run
        self.celebration = Celebration(self.own_board, self.speaker, partial(self.run, "collection"))
        first_steps = FirstSteps(set(), [])
        try:
            first_steps = first_steps if source is WorldSource.COMMAND_LINE else read_first_steps()
        except LifeglowError as error:
            errors.append(str(error))
        self.guide = Guide(self.own_board, self.run, first_steps, is_new=source is WorldSource.WELCOME)
        if source is not WorldSource.COMMAND_LINE and (greeting := self._welcome_back_notice(source)):
            self.own_board.notices.show(greeting)
        self.shown_player = _player_to_show(errors.append)
        errors += [message for feature in self.features for message in feature.startup_errors()]
        if errors:
            self.own_board.notices.warn(" ".join(errors))

    def shared(self, kind: type[Shared]) -> Shared:
        """Return this shell's one instance of a class, such as a feature's saves, made on first use."""
        if kind not in self._shared:
            self._shared[kind] = kind()
        return cast(Shared, self._shared[kind])

    def reload_player(self) -> None:
        """Update `shown_player`. Call this after adding, renaming or removing a player."""
        self.shown_player = _player_to_show(self.board.notices.warn)

    def offer_text(self, text: str) -> bool:
        """Offer pasted or dropped text to the features. Return True if one of them took it."""
        return any(feature.receive_text(text) for feature in self.features)

    def offer_files(self, paths: Sequence[Path]) -> bool:
        """Offer opened or dropped files to the features. Return True if one of them took them."""
        return any(feature.receive_files(paths) for feature in self.features)

    def settings(self) -> Settings:
        session = self.tabs.front.session
        extra_tools = self.own_board.shows_all_tools
        return self._settings._replace(
            speed=session.own_speed, density=session.density, extra_tools=extra_tools
        )

    def change_setting(self, name: str, value: Any) -> None:
        self._settings = self._settings._replace(**{name: value})
        if name == "memory":
            choose_budget(value)
            self.board.session.renew_engine()

    def action(self, name: str) -> Action:
        """Return a command as it stands now for the board in front."""
        command, override = self.commands[name], self.board.mode.command_overrides.get(name)
        run = override.run if override else partial(command.run, self)
        can_run = self.board.allows(command.group or name) and command.available(self)
        tip = (override and override.tip) or command.tip
        return Action(name, command.label, command.icon, tip, command.shortcut, run if can_run else None)

    def run(self, name: str) -> None:
        """Run a command if it is available."""
        if run := self.action(name).run:
            run()

    def update_collection_and_guide(self, now: float) -> bool:
        """Add new objects to the collection, celebrate them and advance the guide. Return True to redraw."""
        board = self.board
        made = board.stroke_watcher.take_new_objects() if board.mode.collects_objects else []
        new = []
        if made:
            from ..session.storage.collection import add_to_collection

            new = add_to_collection(board.session.world.rule, [each.apgcode for each in made])
        if board is not self.own_board:
            return False  # A celebration would give away a lesson's next answer.
        new += board.settle_watcher.take_new_objects()
        box = next((each.box for each in made if each.apgcode in new), None)
        if not self.guide.on_objects_made(made, new) and new:
            self.celebration.announce(new, box)
        elif new:
            self.celebration.celebrate(box)
        return self.guide.update() | self.celebration.update(now)

    def show_own_board(self) -> None:
        self.board = self.own_board
        if self.screen:
            self.show_screen(None)

    def show_screen(self, screen: Screen | None) -> None:
        """Show a screen in place of the board, or go back to the board if `screen` is None."""
        if self.screen:
            self.screen.on_close()
        self.screen = screen
        if screen:
            self.guide.on_arcade_opened()
        self.dialogs.close_all()
        self.dialogs.focus_on(screen.first_focus if screen else None)

    def show_tab(self, tab: Tab) -> None:
        self.tabs.show(tab)
        self.sync_with_tabs()

    def add_tab(self, start: Snapshot, document: Document | None = None) -> None:
        self.tabs.check_room()
        self.tabs.add(self.new_tab(start, document))
        self.sync_with_tabs()

    def new_tab(self, start: Snapshot, document: Document | None = None) -> Tab:
        session = self.jobs.wait_for("Opening a tab", partial(Session, start, document))
        session.speed, session.jobs = self.own_board.session.own_speed, self.jobs
        return Tab(session)

    def sync_with_tabs(self) -> None:
        """Switch to the front tab's board. Call this after any change to the tabs."""
        old, new = self.own_board, self._board_of(self.tabs.front)
        self._boards = {tab: self._boards[tab] for tab in self.tabs.open_and_closed if tab in self._boards}
        self.own_board = self.board = new
        if new is not old:
            new.show_all_tools(old.shows_all_tools)
            new.session.density = old.session.density
            self.guide.move_to(new)
            self.celebration.move_to(new)
            old.suspend()

    def start_built_in_world(self, start: Snapshot, document: Document) -> None:
        """Start one of the game's own worlds. Without the workshop, browsing these never opens a new tab."""
        if self.board is self.own_board and not self.own_board.shows_workshop:
            if self.tabs.front.is_unsaved:
                self.tabs.front.keep_in_earlier_worlds()
            self.start_world(start, document, in_new_tab=False)
        else:
            self.start_world(start, document)

    def start_world(
        self, start: Snapshot, document: Document | None = None, in_new_tab: bool | None = None
    ) -> None:
        """Go to the board and start a world, fitted to the view. Whatever opens a pattern calls this.

        By default it opens in a new tab if it would replace unsaved work. `self.board` is then a new board.
        """
        if in_new_tab is None:
            in_new_tab = self.tabs.front.is_unsaved
        if in_new_tab and self.board is self.own_board:
            self.add_tab(start, document)
        else:
            self.board.session.load(start, document)
        self.dialogs.close_all()
        self.board.selection.release_clip()
        self.board.view.tracking.fit()
        self.board.script.apply(self.board.session.document)

    def announce_opened(self, message: str) -> None:
        """Show the message that something was opened, and offer its notes if it has any."""
        open_notes, line_count = self.action("notes").run, len(self.board.session.document.comments)
        if open_notes and line_count:
            text = f"{message} It has {pluralise(line_count, 'line')} of notes."
            self.board.notices.show(Notice(text, "notes", ("Read them", open_notes)))
        else:
            self.board.notices.say(message)

    def _board_of(self, tab: Tab) -> Board:
        if tab not in self._boards:
            self._boards[tab] = Board(Sandbox(tab.session), self.jobs, tab)
            add_stroke_sounds(self._boards[tab], self.speaker)
        return self._boards[tab]

    def _welcome_back_notice(self, source: WorldSource) -> Notice | None:
        if text := next(filter(None, (feature.invitation() for feature in self.features)), ""):
            accept = ("Continue", partial(self.run, "continue"))
        elif source is WorldSource.AUTOSAVE and not self.guide.is_leading:
            text = (
                "Your tabs are as you left them." if self.tabs.open[1:] else "Your world is as you left it."
            )
            accept = ("Try the arcade", partial(self.run, "arcade"))
        else:
            return None
        return Notice(f"Welcome back. {text}", "videogame_asset", accept)


def _player_to_show(on_warning: Callable[[str], None]) -> Player | None:
    """Return the current player, or None if there is nobody else."""
    players, number = list_players_or_warn(on_warning), current_player_number()
    if number == NO_PLAYER or [player.number for player in players] == [number]:
        return None
    with suppress(LifeglowError):
        return current_player()
    return Player(number)
