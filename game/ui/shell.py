"""What scenes and commands share."""

from typing import TYPE_CHECKING, Any

from game.patterns.snapshot import Snapshot
from game.session.autosave import Autosave
from game.session.opening import Origin, Startup
from game.session.settle_watcher import SettleWatcher
from game.storage.document import Document
from game.storage.settings import Settings
from game.ui.render.board import BoardView
from game.ui.render.panel import Panel
from game.ui.tools.cursor import Cursor
from game.ui.tools.identify_card import IdentifyCard
from game.ui.tools.selection import Selection
from game.ui.tools.tools import FIRST_HINT, Tools
from game.ui.widgets.command import Command
from game.ui.widgets.frame import Focus
from game.ui.widgets.notices import Notices
from game.ui.widgets.progress import JobList
from game.ui.widgets.scene import DialogStack

if TYPE_CHECKING:
    from game.ui.hud.comparison import Comparison


class Game:
    def __init__(self, start: Startup, home: "Game | None" = None) -> None:
        """A lesson or challenge is the `guest` of the player's own game, which is its `home`."""
        self.home: Game = home or self
        self.guest: Game | None = None
        self.session = session = start.session
        self.dialogs = DialogStack(Focus())
        self.notices = Notices()
        self.jobs = JobList()
        self.view = BoardView(session)
        self.selection = Selection(session, self.view.camera, self.notices)
        self.tools = Tools(session, self.view, self.selection, self.notices)
        self.cursor = Cursor(self.view, self.tools, self.selection)
        self.identify_card, self.settle_watcher = (
            IdentifyCard(session, self.view),
            SettleWatcher(session, collects=home is None),
        )
        self.panel: Panel | None = None
        # The welcome scene repeats, but saying so is no way to greet anyone.
        self.welcome_run = session.history.now.run if start.origin is Origin.WELCOME else None
        self.commands: dict[str, Command] = {}
        self.comparison: Comparison | None = None
        self.shows_all_tools = self.shows_why = False
        self.finished = False
        self._settings = start.settings
        is_own = start.origin is not Origin.WELCOME
        # A lesson's board is never saved: the next start must bring back the player's own world.
        self.autosave: Autosave = home.autosave if home else Autosave(session, self.settings, is_own)
        if start.troubles:
            self.notices.warn(" ".join(start.troubles))
        elif start.origin is Origin.WELCOME:
            self.notices.show(FIRST_HINT)
        elif start.origin is Origin.AUTOSAVE:
            self.notices.say("Welcome back. Your world is as you left it.")

    def settings(self) -> Settings:
        home = self.home
        return home._settings._replace(speed=home.session.speed, density=home.session.density)

    def change_setting(self, name: str, value: Any) -> None:
        self.home._settings = self.home._settings._replace(**{name: value})

    def begin(self, start: Snapshot, document: Document | None = None) -> None:
        """Go to the board and start afresh with the pattern in full view."""
        self.session.load(start, document)
        self.dialogs.close_all()
        self.selection.let_go()
        self.view.tracking.fit()
