"""What every game's screen has: a board, effects, one line of teaching, a pause and a way out."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from typing import ClassVar, NamedTuple

from pygame import FRect

from ..base.geometry import Bitmap
from ..render.canvas import CENTRE
from ..render.theme import CONTROL_HEIGHT, REGULAR_FONT, SMALL, TextStyle
from ..session.storage.document import Document
from ..sound import Cue
from ..ui.shell import Shell
from ..ui.widgets.buttons import Look, button
from ..ui.widgets.frame import Frame
from ..ui.widgets.scene import Screen
from ..world.patterns.snapshot import Snapshot
from .arena import Arena
from .effects import Effects
from .saves import ArcadeSaves, Saved
from .sheet import Button, Sheet

HINT_LINE_HEIGHT = 44  # the bottom of the window, which the line of teaching takes
CORNER_WIDTH = 2 * CONTROL_HEIGHT + 30  # the top right, which Pause and Mute take
_COACH = TextStyle(REGULAR_FONT, 17)
_LONGEST_FRAME = 0.1  # seconds; after a stall the game goes on from where it was


class Stage(Screen):
    name: ClassVar[str]  # of its table in the saves

    def __init__(self, shell: Shell, arena: Arena) -> None:
        self.shell, self.arena, self.effects = shell, arena, Effects()
        self.sheet: Sheet | None = None  # the game waits while there is one
        self.coach, self.uses_arrow_keys = "", True
        self.trouble = ""
        self._last: float | None = None
        shell.speaker.open_device()

    @abstractmethod
    def advance(self, seconds: float) -> bool:
        """Let the game's time pass. True if its picture has changed."""

    @abstractmethod
    def arena_area(self, screen: FRect) -> FRect: ...

    @abstractmethod
    def draw_game(self, frame: Frame) -> None:
        """The arena and all round it, with the controls that the player works it by."""

    @abstractmethod
    def game_key(self, chord: str) -> bool: ...

    @abstractmethod
    def moment(self) -> tuple[str, Snapshot]:
        """A name and a world, for the sandbox."""

    @abstractmethod
    def pause_buttons(self) -> list[Button]:
        """What else a pause offers, such as starting again."""

    @property
    def saved(self) -> Saved:
        return self.shell.shared(ArcadeSaves).of(self.name)

    def save(self, alter: Callable[[Saved], object], offer: str) -> None:
        """`offer` is the line with which the next start invites the player back."""
        self.shell.shared(ArcadeSaves).change(self.name, alter, offer)

    def sound(self, cue: Cue, step: int = 0, x: float | None = None) -> None:
        """From the side of the arena where column `x` is."""
        self.shell.speaker.play(cue, step, pan=0 if x is None else x / self.arena.box.width - 0.5)

    def show(self, sheet: Sheet | None) -> None:
        self.sheet, self.uses_arrow_keys = sheet, sheet is None
        self.shell.dialogs.focus_on(sheet.answers[0].label if sheet else None)

    def pause(self) -> None:
        if self.sheet is None:
            go_on = Button("Go on", lambda: self.show(None), "play_arrow")
            settings = Button("Settings", lambda: self.shell.run("settings"), "settings")
            self.show(
                Sheet("Paused", "", [go_on, *self.pause_buttons(), settings, *self.exit_buttons], go_on.run)
            )

    @property
    def exit_buttons(self) -> list[Button]:
        return [Button("Open in the sandbox", self.open_in_sandbox, "grid_on"), self.hall_button]

    @property
    def hall_button(self) -> Button:
        return Button("Arcade", lambda: self.shell.run("arcade"), "arrow_back")

    def open_in_sandbox(self) -> None:
        name, world = self.moment()
        self.shell.show_own_board()
        own = self.shell.tabs.front
        own.keep_in_earlier_worlds()
        self.shell.start_world(world, Document(name=name))
        where = "Earlier worlds, and Ctrl+Z brings it back" if self.shell.board.tab is own else "its own tab"
        self.shell.board.notices.say(f"Your own world is in {where}.")

    def on_focus_lost(self) -> None:
        self.pause()

    def cells_for_music(self) -> Bitmap | None:
        return None if self.sheet else self.arena.sides

    def update(self, now: float) -> bool:
        seconds, self._last = min(_LONGEST_FRAME, now - (now if self._last is None else self._last)), now
        changed = self.sheet.update(seconds, self.shell.speaker) if self.sheet else self.advance(seconds)
        if troubles := self.shell.shared(ArcadeSaves).troubles:
            self.trouble, changed = troubles.pop(), True
        return any([changed, self.arena.update(seconds), self.effects.update(seconds)])

    def on_key(self, chord: str) -> bool:
        if chord == "M":
            self.shell.run("mute")
        elif self.sheet:
            return self.sheet.on_key(chord)
        elif chord in ("Esc", "P"):
            self.pause()
        else:
            return self.game_key(chord)
        return True

    def lay_out(self, frame: Frame) -> None:
        self.arena.place(frame, self.arena_area(frame.rect), self.effects.nudge(frame))

    def draw(self, frame: Frame) -> None:
        screen, theme = frame.rect, frame.theme
        frame.fill(screen, theme.palette.background)
        self.draw_game(frame)
        self.effects.draw(frame, self.arena)
        corner = FRect(screen.right - CONTROL_HEIGHT - 16, 16, CONTROL_HEIGHT, CONTROL_HEIGHT)
        draw_mute(frame, corner.move(-CONTROL_HEIGHT - 6, 0), self.shell)
        button(frame, corner, "pause", self.pause, tip="Pause (Esc)", icon="pause")
        if self.sheet:
            self.sheet.draw(frame)
        else:
            spot = screen.centerx, screen.bottom - HINT_LINE_HEIGHT / 2
            frame.text(self.coach, spot, _COACH, align=CENTRE, max_width=screen.width - 24)
        draw_trouble(frame, self.trouble)


class GameCard(NamedTuple):
    """A game as the hall shows it."""

    name: str
    title: str
    pitch: str
    status: Callable[[Saved], str]  # the player's best, or what to do next
    stars: Callable[[Saved], int]
    demo: Callable[[], Iterator[Bitmap]]  # endless pictures of `Side`s, all of one size, about 4 by 3
    beat: float  # seconds for each picture
    open: Callable[[Shell, int | None], Screen]  # given a seed, if one was asked for
    badge: Callable[[Saved], str] = lambda _: ""  # on its top edge


def draw_mute(frame: Frame, place: FRect, shell: Shell) -> None:
    tip, icon = ("Sound on (M)", "volume_off") if shell.settings().muted else ("Sound off (M)", "volume_up")
    button(frame, place, "mute", lambda: shell.run("mute"), tip=tip, icon=icon, look=Look.FLAT)


def draw_trouble(frame: Frame, trouble: str) -> None:
    """What has gone wrong with the saves, along the bottom."""
    if trouble:
        width = frame.rect.width - 24
        height = len(frame.wrap(trouble, width, SMALL)) * SMALL.line_height + 8
        strip = frame.rect.move_to(h=height).move_to(bottom=frame.rect.bottom)
        frame.fill(strip, frame.theme.panel)
        frame.paragraph(trouble, (12, strip.y + 4), width, SMALL, frame.theme.error)
