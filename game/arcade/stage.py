"""The base of every game's screen: an arena, effects, a hint line, sheets, pausing and saving."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from functools import partial
from typing import ClassVar

from pygame import FRect

from ..base.errors import LifeglowError
from ..base.geometry import Bitmap
from ..base.grid import PLANE, Grid
from ..render.canvas import CENTRE, RIGHT
from ..render.theme import CONTROL_HEIGHT, HEADING, REGULAR_FONT, SMALL, TITLE, TextStyle
from ..session.storage.collection import add_to_collection, read_collection
from ..session.storage.document import Document
from ..sound import Cue
from ..ui.shell import Shell
from ..ui.widgets.buttons import Look, button
from ..ui.widgets.frame import Frame
from ..ui.widgets.scene import Screen
from ..world.analysis.bit_field import BitField
from ..world.analysis.collisions.wording import object_noun
from ..world.cells.cell_set import CellSet
from ..world.patterns.snapshot import Snapshot
from ..world.rules.rule import Rule
from .arena import Arena
from .controls import Button
from .effects import Effects
from .saves import ArcadeSaves, Saved
from .sheet import SIDE_PANEL_WIDTH, Sheet
from .zoom import Zoom

# A game must leave the bottom of the window free for the hint line, and the top right for Mute and Pause.
HINT_LINE_HEIGHT = 44
CORNER_BUTTONS_WIDTH = 2 * CONTROL_HEIGHT + 30

_HINT_LINE_STYLE = TextStyle(REGULAR_FONT, 17)
_MAX_FRAME_SECONDS = 0.1
_NEWS_SECONDS, _MAX_NAMES_ANNOUNCED = 3, 3


class FrameTimer:
    def __init__(self) -> None:
        self._last_time: float | None = None

    def tick(self, now: float) -> float:
        """Return the seconds since the last tick. They are capped, so that a stall skips nothing."""
        seconds = 0 if self._last_time is None else now - self._last_time
        self._last_time = now
        return min(_MAX_FRAME_SECONDS, seconds)


class Stage(Screen):
    """A game's screen. A subclass sets `name` and writes the six abstract methods."""

    name: ClassVar[str]  # It is the name of the game's folder, and of its table in the saves.

    def __init__(self, shell: Shell, arena: Arena) -> None:
        self.shell, self.arena, self.effects = shell, arena, Effects()
        self.saves = shell.shared(ArcadeSaves)
        self.sheet: Sheet | None = None
        self.zoom: Zoom | None = None  # The hall sets it. The game waits until it is over.
        self.hint_line = ""
        self.replay_caption = self.replay_count = ""  # They stand above the board during an ending.
        self._collected: dict[Rule, set[str]] = {}
        self._news, self._news_seconds = "", 0.0
        self.save_error = ""
        self.uses_arrow_keys = True
        self._timer = FrameTimer()
        shell.speaker.open_device()

    @abstractmethod
    def advance(self, seconds: float) -> bool:
        """Let the game's time pass, and return True if it needs drawing. No time passes under a sheet."""

    @abstractmethod
    def arena_area(self, window: FRect) -> FRect:
        """Return the part of the window that the arena may fill."""

    @abstractmethod
    def draw_game(self, frame: Frame) -> None:
        """Draw the arena and all round it, and add the game's controls to the frame."""

    @abstractmethod
    def on_game_key(self, chord: str) -> bool:
        """Take a key during play, and return True if it was used. The stage keeps Esc, P and M."""

    @abstractmethod
    def sandbox_world(self) -> tuple[str, Snapshot]:
        """Return the name and the world for “Open in the sandbox”."""

    @abstractmethod
    def pause_buttons(self) -> list[Button]:
        """Return the game's own buttons for the pause sheet, such as “Start again”."""

    def advance_ending(self, seconds: float) -> bool:
        """Replay the best moment beside the result. Return True if it needs drawing."""
        return False

    def draw_ending(self, frame: Frame) -> None:
        """Draw the board during an ending, with the replay's caption and count above it."""
        self.arena.draw_grid(frame)
        self.arena.draw_cells(frame)
        header = FRect(self.arena.rect.x, self.arena.rect.y - 44, self.arena.rect.width, 40)
        count_width = frame.text(self.replay_count, header.midright, TITLE, frame.theme.highlight, RIGHT)
        frame.text(self.replay_caption, header.midleft, HEADING, max_width=header.width - count_width - 12)

    def draw_over_effects(self, frame: Frame) -> None:
        """Draw whatever sparks and floating text must not hide."""

    def areas_to_keep_clear(self) -> list[FRect]:
        """Return the parts of the board that a notice must not cover."""
        return []

    @property
    def saved(self) -> Saved:
        """The game's table in the saves. Change it only through `save`."""
        return self.saves.for_game(self.name)

    def save(self, edit: Callable[[Saved], object], invitation: str) -> None:
        """Change the game's table, as `ArcadeSaves.change` describes."""
        self.saves.change(self.name, edit, invitation)

    def meet(self, rule: Rule, apgcodes: Iterable[str], announce: bool = True) -> list[str]:
        """Add shapes that the player has met to the Collection, and return those that are new."""
        if rule not in self._collected:
            try:
                self._collected[rule] = set(read_collection(rule))
            except LifeglowError as error:
                self._collected[rule], self.save_error = set(), str(error)
        if new := [code for code in dict.fromkeys(apgcodes) if code not in self._collected[rule]]:
            self._collected[rule].update(new)
            self.saves.in_background(partial(add_to_collection, rule, new))
        if new and announce:
            names = ", ".join(object_noun(code, rule) for code in new[:_MAX_NAMES_ANNOUNCED])
            self._news, self._news_seconds = f"New in your Collection: {names}", _NEWS_SECONDS
        return new

    @property
    def is_at_ending(self) -> bool:
        return bool(self.sheet and self.sheet.is_beside)

    def play_sound(self, cue: Cue, pitch: int = 0, x: float | None = None) -> None:
        """Play a cue `pitch` steps up the scale, panned towards the arena's column `x`."""
        self.shell.speaker.play(cue, pitch, pan=0 if x is None else x / self.arena.box.width - 0.5)

    def show_sheet(self, sheet: Sheet) -> None:
        self.sheet, self.uses_arrow_keys = sheet, False
        self.shell.dialogs.focus_on(sheet.buttons[0].name or sheet.buttons[0].label)

    def close_sheet(self) -> None:
        self.sheet, self.uses_arrow_keys = None, True
        self.shell.dialogs.focus_on(None)

    def pause(self) -> None:
        if self.sheet is None:
            resume = Button("Go on", self.close_sheet, "play_arrow")
            settings = Button("Settings", lambda: self.shell.run("settings"), "settings")
            buttons = [resume, *self.pause_buttons(), settings, *self.exit_buttons]
            who = f"{player.label} is playing." if (player := self.shell.shown_player) else ""
            self.show_sheet(Sheet("Paused", who, buttons, self.close_sheet))

    @property
    def exit_buttons(self) -> list[Button]:
        return [Button("Open in the sandbox", self.open_in_sandbox, "grid_on"), self.hall_button]

    @property
    def hall_button(self) -> Button:
        return Button("Arcade", self.open_hall, "arrow_back")

    def open_hall(self) -> None:
        self.shell.run("arcade")

    def open_in_sandbox(self) -> None:
        self.show_in_sandbox(*self.sandbox_world())

    def show_in_sandbox(self, name: str, world: Snapshot) -> None:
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
        seconds = self._timer.tick(now)
        if self.zoom:
            self.zoom.age_seconds += seconds
            self.zoom = None if self.zoom.is_over else self.zoom
            return True
        changed = self.sheet.update(seconds, self.shell.speaker) if self.sheet else self.advance(seconds)
        if self.is_at_ending:
            changed |= self.advance_ending(seconds)
        if self._news_seconds > 0:
            self._news_seconds, changed = self._news_seconds - seconds, True
        if self.saves.errors:
            self.save_error, changed = self.saves.errors.pop(), True
        return any([changed, self.arena.update(seconds), self.effects.update(seconds)])

    def on_key(self, chord: str) -> bool:
        if chord == "M":
            self.shell.run("mute")
        elif self.zoom and chord in ("Enter", "Space"):
            return True  # The key that opened the game, pressed twice, must not make a move.
        elif self.sheet:
            return self.sheet.on_key(chord)
        elif chord in ("Esc", "P"):
            self.pause()
        else:
            return self.on_game_key(chord)
        return True

    def lay_out(self, frame: Frame) -> None:
        window = frame.rect.move_to(w=frame.rect.width - (SIDE_PANEL_WIDTH + 16) * self.is_at_ending)
        self.arena.lay_out(frame, self.arena_area(window), self.effects.shake_offset(frame))

    def draw(self, frame: Frame) -> None:
        window = frame.rect
        frame.fill(window, frame.theme.palette.background)
        self.draw_ending(frame) if self.is_at_ending else self.draw_game(frame)
        self.effects.draw(frame, self.arena)
        self.draw_over_effects(frame)
        corner = FRect(window.right - CONTROL_HEIGHT - 16, 16, CONTROL_HEIGHT, CONTROL_HEIGHT)
        if not self.is_at_ending:
            draw_mute_button(frame, corner.move(-CONTROL_HEIGHT - 6, 0), self.shell)
            button(frame, corner, "pause", self.pause, tip="Pause (Esc)", icon="pause")
        if self._news_seconds > 0:
            self._draw_news(frame)
        if self.sheet:
            self.sheet.draw(frame)
        else:
            centre = window.centerx, window.bottom - HINT_LINE_HEIGHT / 2
            frame.text(self.hint_line, centre, _HINT_LINE_STYLE, align=CENTRE, max_width=window.width - 24)
        draw_save_error(frame, self.save_error)
        if self.zoom:
            self.zoom.draw(frame)

    def _draw_news(self, frame: Frame) -> None:
        pill = FRect(0, 0, frame.measure(self._news, SMALL) + 46, 28)
        pill.bottomleft = self.arena.rect.x + 6, self.arena.rect.bottom - 6
        if pill.collidelist(self.areas_to_keep_clear()) >= 0:
            pill.top = self.arena.rect.top + 6
        frame.fill(pill, frame.theme.raised, 14)
        frame.icon("auto_awesome", (pill.x + 18, pill.centery), frame.theme.highlight, 16)
        frame.text(self._news, (pill.x + 33, pill.centery), SMALL)


def centred_snapshot(field: BitField, cells: int, grid: Grid = PLANE) -> Snapshot:
    """Return a field's cells as a world for the sandbox, with the field's centre at the origin."""
    x, y = field.box.centre
    return Snapshot(CellSet.from_points(field.points(cells)).moved(-x, -y), field.rule, grid)


def draw_mute_button(frame: Frame, rect: FRect, shell: Shell) -> None:
    tip, icon = ("Sound on (M)", "volume_off") if shell.settings().muted else ("Sound off (M)", "volume_up")
    button(frame, rect, "mute", lambda: shell.run("mute"), tip=tip, icon=icon, look=Look.FLAT)


def draw_save_error(frame: Frame, message: str) -> None:
    """Draw the message, if there is one, along the bottom of the window."""
    if message:
        width = frame.rect.width - 24
        height = len(frame.wrap(message, width, SMALL)) * SMALL.line_height + 8
        bar = frame.rect.move_to(h=height).move_to(bottom=frame.rect.bottom)
        frame.fill(bar, frame.theme.panel)
        frame.paragraph(message, (12, bar.y + 4), width, SMALL, frame.theme.error)
