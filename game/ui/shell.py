"""What belongs to the whole application: the settings, the dialogs, the jobs, the commands and the boards."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, TypeVar, cast

from pygame import FRect

from ..base.counts import pluralise
from ..base.errors import LifeglowError
from ..session.autosave import Autosave
from ..session.jobs import JobList
from ..session.mode import Sandbox
from ..session.session import Session
from ..session.startup import Startup, WorldSource
from ..session.storage.collection import add_to_collection
from ..session.storage.document import Document
from ..session.storage.first_steps import FirstSteps, read_first_steps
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

    def bars(self) -> list[Bar]:
        return []

    def draw_on_board(self, frame: Frame) -> None:
        """Draw over the cells, beneath the labels and the selection."""

    def draw_floating(self, frame: Frame, area: FRect) -> None:
        """Draw cards that float over the board's area."""

    def flush(self) -> None:
        """Finish saving now, because the window is about to close."""


Shared = TypeVar("Shared")


class Shell:
    def __init__(
        self, startup: Startup, commands: Iterable[Command[Shell]], features: Iterable[type[Feature]]
    ) -> None:
        self.tabs, claim, self._settings, origin, troubles = startup
        self._shared: dict[type, object] = {}
        self.features = [feature(self) for feature in features]
        commands = chain(commands, *(feature.commands for feature in self.features))
        self.commands = {command.name: command for command in commands}
        self.dialogs, self.jobs = DialogStack(Focus()), JobList()
        self.dialog_cache: dict[Hashable, Scene] = {}  # those that come back as they were left
        self.should_quit = False
        for tab in self.tabs.open:
            tab.session.jobs = self.jobs
        self.speaker = Speaker(self.settings)
        self.screen: Screen | None = None  # in place of the board, which waits untouched
        self._boards: dict[Tab, Board] = {}
        self.own_board = self._board_of(self.tabs.front)
        self.autosave = Autosave(self.tabs, claim, self.settings)
        self.board = self.own_board  # the one in front; during a lesson the player's own waits untouched
        if origin is WorldSource.WELCOME:
            self.own_board.welcome_run = self.own_board.session.history.now.run
        self.celebration = Celebration(self.own_board, self.speaker, partial(self.run, "collection"))
        kept = FirstSteps(set(), [])
        try:
            kept = kept if origin is WorldSource.COMMAND_LINE else read_first_steps()
        except LifeglowError as error:
            troubles.append(str(error))
        self.guide = Guide(self.own_board, self.run, kept, is_new=origin is WorldSource.WELCOME)
        if origin is not WorldSource.COMMAND_LINE and (greeting := self._greeting(origin)):
            self.own_board.notices.show(greeting)
        troubles += [trouble for feature in self.features for trouble in feature.startup_errors()]
        if troubles:
            self.own_board.notices.warn(" ".join(troubles))

    def shared(self, kind: type[Shared]) -> Shared:
        """Return this window's one instance of a class, such as a feature's saves, made on first use."""
        if kind not in self._shared:
            self._shared[kind] = kind()
        return cast(Shared, self._shared[kind])

    def offer_text(self, text: str) -> bool:
        """Offer pasted or dropped text to the features. Return True if one of them took it."""
        return any(feature.receive_text(text) for feature in self.features)

    def offer_files(self, paths: Sequence[Path]) -> bool:
        """Offer opened or dropped files to the features. Return True if one of them took them."""
        return any(feature.receive_files(paths) for feature in self.features)

    def settings(self) -> Settings:
        session = self.tabs.front.session
        return self._settings._replace(speed=session.own_speed, density=session.density)

    def change_setting(self, name: str, value: Any) -> None:
        self._settings = self._settings._replace(**{name: value})
        if name == "memory":
            choose_budget(value)
            self.board.session.renew_engine()

    def action(self, name: str) -> Action:
        """A command as the board in front has it just now."""
        command, substitute = self.commands[name], self.board.mode.command_overrides.get(name)
        run = substitute.run if substitute else partial(command.run, self)
        can_run = self.board.allows(name) and command.available(self)
        tip = (substitute and substitute.tip) or command.tip
        return Action(name, command.label, command.icon, tip, command.shortcut, run if can_run else None)

    def run(self, name: str) -> None:
        """Do a command if it can be done."""
        if run := self.action(name).run:
            run()

    def update_collection_and_guide(self, now: float) -> bool:
        """Collect what the player has just made, cheer it, and lead on. True if the picture has changed."""
        board = self.board
        made = board.stroke_watcher.take_new_objects() if board.mode.collects else []
        new = add_to_collection(board.session.world.rule, [each.apgcode for each in made]) if made else []
        if board is not self.own_board:
            return False  # a cheer would give a lesson's next answer away
        new += board.settle_watcher.take_new_objects()
        at = next((each.box for each in made if each.apgcode in new), None)
        if not self.guide.claims(made, new) and new:
            self.celebration.announce(new, at)
        elif new:
            self.celebration.cheer(at)
        return self.guide.update() | self.celebration.update(now)

    def show_own_board(self) -> None:
        self.board = self.own_board
        if self.screen:
            self.show_screen(None)

    def show_screen(self, screen: Screen | None) -> None:
        """None goes back to the board."""
        if self.screen:
            self.screen.on_close()
        self.screen = screen
        if screen:
            self.guide.saw_arcade()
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
        """After a change to the tabs: go to the board of the one in front."""
        old, new = self.own_board, self._board_of(self.tabs.front)
        self._boards = {tab: self._boards[tab] for tab in self.tabs.open_and_closed if tab in self._boards}
        self.own_board = self.board = new
        if new is not old:
            new.show_all_tools(old.shows_all_tools)
            new.session.density = old.session.density
            self.guide.move_to(new)
            self.celebration.move_to(new)
            old.rest()

    def start_built_in_world(self, start: Snapshot, document: Document) -> None:
        """One of the game's own starts. Browsing them makes no tabs for a player who has no workshop."""
        if self.board is self.own_board and not self.own_board.shows_workshop:
            if self.tabs.front.is_unsaved:
                self.tabs.front.keep_in_earlier_worlds()
            self.start_world(start, document, apart=False)
        else:
            self.start_world(start, document)

    def start_world(
        self, start: Snapshot, document: Document | None = None, apart: bool | None = None
    ) -> None:
        """Go to the board and start afresh with the world in full view.

        That is in a new tab if it is to be `apart`, as it is by default when it would displace unsaved work.
        `board` is then another.
        """
        if self.board is self.own_board and (self.tabs.front.is_unsaved if apart is None else apart):
            self.add_tab(start, document)
        else:
            self.board.session.load(start, document)
        self.dialogs.close_all()
        self.board.selection.release_clip()
        self.board.view.tracking.fit()
        self.board.script.begin(self.board.session.document)

    def announce_opened(self, opened: str) -> None:
        """Say what has been opened, and offer its comments if it has any."""
        if (read := self.action("notes").run) and (lines := len(self.board.session.document.comments)):
            text = f"{opened} It has {pluralise(lines, 'line')} of notes."
            self.board.notices.show(Notice(text, "notes", ("Read them", read)))
        else:
            self.board.notices.say(opened)

    def _board_of(self, tab: Tab) -> Board:
        if tab not in self._boards:
            self._boards[tab] = Board(Sandbox(tab.session), self.jobs, tab)
            add_stroke_sounds(self._boards[tab], self.speaker)
        return self._boards[tab]

    def _greeting(self, origin: WorldSource) -> Notice | None:
        if text := next(filter(None, (feature.invitation() for feature in self.features)), ""):
            accept = ("Continue", partial(self.run, "continue"))
        elif origin is WorldSource.AUTOSAVE and not self.guide.is_leading:
            text = (
                "Your tabs are as you left them." if self.tabs.open[1:] else "Your world is as you left it."
            )
            accept = ("Try the arcade", partial(self.run, "arcade"))
        else:
            return None
        return Notice(f"Welcome back. {text}", "videogame_asset", accept)
