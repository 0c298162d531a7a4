"""What belongs to the whole application: the settings, the dialogs, the jobs, the commands and the boards."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from functools import partial
from typing import Any

from ..modes.mode import Sandbox
from ..patterns.snapshot import Snapshot
from ..session.autosave import Autosave
from ..session.jobs import JobList
from ..session.opening import Origin, Startup
from ..storage.arcade import ArcadeSaves
from ..storage.document import Document
from ..storage.settings import Settings
from .board import Board
from .board_sounds import sound_strokes
from .speaker import Speaker
from .tools.tools import FIRST_HINT
from .widgets.command import Action, Command
from .widgets.frame import Focus
from .widgets.notices import Notice
from .widgets.scene import DialogStack, Scene, Screen


class Shell:
    def __init__(self, startup: Startup, commands: Iterable[Command[Shell]]) -> None:
        session, self._settings, origin, troubles = startup
        self._own_session = session
        self.commands = {command.name: command for command in commands}
        self.dialogs, self.jobs = DialogStack(Focus()), JobList()
        self.kept_dialogs: dict[Hashable, Scene] = {}  # those that come back as they were left
        self.finished = False
        self.speaker, self.arcade_saves = Speaker(self.settings), ArcadeSaves()
        self.screen: Screen | None = None  # in place of the board, which waits untouched
        self.autosave = Autosave(session, self.settings, worth_keeping=origin is not Origin.WELCOME)
        self.home = Board(Sandbox(session), self.jobs, self.autosave)
        sound_strokes(self.home, self.speaker)
        self.board = self.home  # the one in front; during a lesson the player's own waits untouched
        if origin is Origin.WELCOME:
            self.home.welcome_run = session.history.now.run
        if origin is not Origin.COMMAND_LINE:
            self.home.notices.show(self._greeting(origin))
        troubles += self.arcade_saves.troubles  # the arcade tells them too: a start may go straight there
        if troubles:
            self.home.notices.warn(" ".join(troubles))

    def settings(self) -> Settings:
        return self._settings._replace(speed=self._own_session.speed, density=self._own_session.density)

    def change_setting(self, name: str, value: Any) -> None:
        self._settings = self._settings._replace(**{name: value})

    def action(self, name: str) -> Action:
        """A command as the board in front has it just now."""
        command, substitute = self.commands[name], self.board.mode.substitutes.get(name)
        run = substitute.run if substitute else partial(command.run, self)
        can_run = self.board.allows(name) and command.available(self)
        tip = (substitute and substitute.tip) or command.tip
        return Action(name, command.label, command.icon, tip, command.shortcut, run if can_run else None)

    def run(self, name: str) -> None:
        """Do a command if it can be done."""
        if run := self.action(name).run:
            run()

    def go_home(self) -> None:
        self.board = self.home
        if self.screen:
            self.show_screen(None)

    def show_screen(self, screen: Screen | None) -> None:
        """None goes back to the board."""
        if self.screen:
            self.screen.close()
        self.screen = screen
        self.dialogs.close_all()
        self.dialogs.focus_on(screen.first_focus if screen else None)

    def begin(self, start: Snapshot, document: Document | None = None) -> None:
        """Go to the board and start afresh with the world in full view."""
        self.board.session.load(start, document)
        self.dialogs.close_all()
        self.board.selection.let_go()
        self.board.view.tracking.fit()

    def _greeting(self, origin: Origin) -> Notice:
        if offer := self.arcade_saves.offer:
            text, accept = offer[1], ("Continue", partial(self.run, "continue"))
        elif origin is Origin.AUTOSAVE:
            text, accept = "Your world is as you left it.", ("Try the arcade", partial(self.run, "arcade"))
        else:
            return FIRST_HINT
        return Notice(f"Welcome back. {text}", "videogame_asset", accept)
