"""The loop: take input, let time pass, and draw if anything changed."""

import gc
import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from time import perf_counter, sleep

import pygame

from .base.errors import LifeglowError, StoppedError
from .features import import_features
from .input.drops import NOT_UTF_8, UNREADABLE_DROP, dropped_text, with_drops_joined
from .input.keyboard import Keyboard
from .input.pointer import Pointer, echoes_wheel
from .input.text_input import TextInput
from .input.waiting import JobWaiter
from .render.layout import rects_around
from .render.text.fonts import printable, update_font_search
from .render.theme import theme_for
from .scenes.board import BoardScene
from .scenes.commands import COMMANDS
from .scenes.editor import EditorScene
from .scenes.simulation import SimulationScene
from .session.startup import LaunchOptions, start_up
from .ui.board import Board
from .ui.dialogs.dialog import blurred_backdrop
from .ui.files.clipboard import paste_text
from .ui.files.rule_files import RuleFileWatcher
from .ui.shell import Shell
from .ui.shutdown import recover_from_crash, show_fatal_error
from .ui.speaker import cells_for_music
from .ui.widgets.callouts import draw_tooltip
from .ui.widgets.frame import Frame, Press
from .ui.widgets.scene import Scene, Screen
from .ui.window import interface_scale, max_interface_size, open_window

_SWITCH_INTERVAL = 0.0002  # seconds; a worker gives the interpreter back this soon, so frames keep coming
_FRAME = 1 / 60
_FAILING_AGAIN = 0.1  # seconds; an error that comes straight back will not go away
# After one of these the controls may be other ones, so the next such event waits for a fresh frame.
_DECISIVE = (
    pygame.KEYDOWN,
    pygame.TEXTINPUT,
    pygame.TEXTEDITING,
    pygame.DROPFILE,
    pygame.DROPTEXT,
    pygame.MOUSEBUTTONDOWN,
    pygame.MOUSEBUTTONUP,
    pygame.MOUSEWHEEL,
)


class App:
    def __init__(self, opening: LaunchOptions) -> None:
        self.shell = Shell(start_up(opening), COMMANDS, [module.FEATURE for module in import_features()])
        self._honour_comments(opening)
        if opening.activity:
            from .learn.start import open_activity

            open_activity(self.shell, opening.activity)
        if opening.to_open:
            from .ui.files.actions import FileActions

            FileActions(self.shell).open_file(opening.to_open)
        self.window = open_window(opening.window)
        self._rule_files = RuleFileWatcher(self.shell)
        self._keyboard, self._pointer, self._text_input = Keyboard(), Pointer(), TextInput()
        self._backdrop: pygame.Surface | None = None
        self._is_full_screen = False
        self.waiting = JobWaiter(self.window, self._blank_frame)
        self.shell.jobs.on_wait = self.waiting.meanwhile
        if opening.game:
            from .arcade.games import open_game

            open_game(self.shell, opening.game, opening.seed)
        self.frame: Frame
        self._show()
        if opening.path:
            from .ui.files.places import remember_file

            remember_file(self.shell, opening.path)

    def run(self) -> None:
        failed_at = -math.inf
        while not self.shell.should_quit:
            started = perf_counter()
            try:
                self.tick(self.waiting.events(), started)
            except Exception as error:
                message = recover_from_crash(self.shell, error)
                if started - failed_at < _FAILING_AGAIN:
                    show_fatal_error(message)
                    raise SystemExit(1) from None
                failed_at = perf_counter()
            sleep(max(0, started + _FRAME - perf_counter()))

    def tick(self, events: list[pygame.Event], now: float) -> None:
        with self.shell.jobs.frame_priority.drawing_frame():
            if self._take_turn(events, now):
                self._show()

    def _take_turn(self, events: list[pygame.Event], now: float) -> bool:
        """True if the picture must be drawn again."""
        self.waiting.begin_turn()
        controls_are_stale, was_scrolling = False, False
        timely = self._keyboard.without_late_repeats(events)
        for event in with_drops_joined(self._text_input.completed(timely)):
            if event.type in _DECISIVE and not echoes_wheel(event):
                # A drawing for each notch of a spinning wheel would fall ever further behind.
                if controls_are_stale and not (was_scrolling and self._pointer.scrolls(event, self.frame)):
                    self.refresh()
                controls_are_stale, was_scrolling = True, self._pointer.scrolls(event, self.frame)
            with self._ending_hidden_drags(), self._showing_refusals():
                self._handle(event, now)
        changed = True
        with self._ending_hidden_drags(), self._showing_refusals():
            changed = self._update(now)
        return bool(changed or events or self.frame.needs_redraw or self.waiting.label)

    def close(self) -> None:
        self.shell.jobs.stop()
        self.shell.show_screen(None)
        for feature in self.shell.features:
            feature.flush()
        if trouble := self.shell.autosave.flush():
            print(f"lifeglow: Your world could not be saved. {trouble}", file=sys.stderr)
        self.shell.autosave.release()

    def refresh(self) -> None:
        """Lay the screen out, draw it, and take in what the drawing measured."""
        self._scene.lay_out(self._blank_frame())
        self.frame = self.draw()
        self.frame.finish()

    def draw(self) -> Frame:
        """It changes nothing but the pixels, and what is kept to make them sooner."""
        frame, dialogs = self._blank_frame(), self.shell.dialogs
        surface = frame.surface
        if not self._board_is_hidden:
            self._scene.draw(frame)
            self._backdrop = None
        else:
            if (
                self._backdrop is None
                or self._backdrop.size != surface.size
                or frame.theme != self.frame.theme
            ):
                self._scene.draw(frame)
                self._backdrop = blurred_backdrop(surface)
            for part in rects_around(
                surface.get_rect(), frame.to_pixels(dialogs.overlays[0].opaque_rect(frame))
            ):
                surface.blit(self._backdrop, part, part)
        for overlay in dialogs.overlays:
            overlay.draw(frame)
        draw_tooltip(frame)
        if self.waiting.label and self.shell.board.session.running and not self.shell.screen:
            self.waiting.draw(frame)  # or the bar would flicker once a generation
        return frame

    def _honour_comments(self, opening: LaunchOptions) -> None:
        """Of a pattern on the command line, unless a tab that had it open already stays as it was."""
        board = self.shell.own_board
        if opening.pattern and opening.pattern.comments and board.tab and not board.tab.autosave_path:
            board.script.begin(board.session.document, keeps_speed=opening.speed is not None)
            if board.notices.current is None:
                self.shell.announce_opened(f"Opened {opening.path.name if opening.path else 'the pattern'}.")

    def _blank_frame(self) -> Frame:
        surface, settings = self.window.get_surface(), self.shell.settings()
        scale = interface_scale(surface.size, self._density, settings.interface_size)
        frame = Frame(surface, scale, theme_for(settings), self.shell.dialogs.focus)
        frame.max_interface_size = max_interface_size(surface.size, self._density)
        return frame

    @property
    def _scene(self) -> BoardScene | Screen:
        return self.shell.screen or (SimulationScene if self.shell.board.session.running else EditorScene)(
            self.shell
        )

    @property
    def _top_scene(self) -> Scene:
        return [self._scene, *self.shell.dialogs.overlays][-1]

    @property
    def _front(self) -> tuple[Board, Screen | None, bool]:
        return self.shell.board, self.shell.screen, self._board_is_hidden

    @property
    def _board_is_hidden(self) -> bool:
        return any(overlay.hides_board for overlay in self.shell.dialogs.overlays)

    @property
    def _density(self) -> float:
        """Pixels for each unit that the mouse moves in: more than 1 on a HiDPI screen."""
        return self.window.get_surface().width / self.window.size[0]

    def _handle(self, event: pygame.Event, now: float) -> None:
        shell = self.shell
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            shell.run("quit")
        elif event.type == pygame.DROPFILE:
            from .ui.files.actions import FileActions

            FileActions(shell).open_dropped(event.paths)
        elif event.type == pygame.DROPTEXT:
            paste_text(shell, dropped_text(event.lines))
        elif event.type == UNREADABLE_DROP:
            shell.board.notices.warn(NOT_UTF_8)
        elif event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED) and shell.screen:
            shell.screen.on_focus_lost()
        elif event.type == pygame.WINDOWFOCUSGAINED:
            self._rule_files.check_again()  # another program may have changed one
        self._text_input.handle(event, self.frame, self._top_scene)
        self._pointer.handle(event, self.frame, self._density / self.frame.scale, now)
        self._keyboard.handle(event, self.frame, shell, self._top_scene)

    def _autosave(self, now: float) -> bool:
        """Save if it is time, and say when saving stops or starts working. Return True if it said so."""
        autosave, notices = self.shell.autosave, self.shell.board.notices
        was_failing = autosave.is_failing
        if trouble := autosave.update(now):
            notices.warn(trouble)
        elif was_failing and not autosave.is_failing:
            notices.say("Your work is being saved again.")
        return bool(trouble) or was_failing != autosave.is_failing

    def _update(self, now: float) -> bool:
        shell = self.shell
        changes = [self._autosave(now), shell.jobs.update(now)]
        changes += [overlay.update(now) for overlay in shell.dialogs.overlays[-1:]]
        changes += [update_font_search(), self._rule_files.update()]
        shell.speaker.update(
            now, shell.screen.cells_for_music if shell.screen else partial(cells_for_music, shell.board)
        )
        if self._board_is_hidden or shell.screen:
            shell.board.session.clock.pause()
        if not self._board_is_hidden:
            changes.append(self._scene.update(now))
        return self._pointer.update(self.frame, now) or any(changes)

    @contextmanager
    def _ending_hidden_drags(self) -> Iterator[None]:
        """A drag ends when its board leaves the front. On a game's screen that has closed it is cancelled."""
        front, press = self._front, self._pointer.press
        yield
        board, screen, _ = front
        if front != self._front:
            with self._showing_refusals():
                board.end_drags(partial(self._let_go, press, cancels=screen is not None))

    def _let_go(self, press: Press | None, cancels: bool) -> None:
        if press is self._pointer.press:  # a press that has just brought a tab to the front may drag it
            self._pointer.let_go(self.frame, cancels)

    @contextmanager
    def _showing_refusals(self) -> Iterator[None]:
        try:
            yield
        except StoppedError as error:
            self.shell.board.session.pause()
            self.shell.board.notices.say(str(error))
        except LifeglowError as error:
            self.shell.show_screen(None)
            self.shell.board.notices.warn(str(error))

    def _show(self) -> None:
        settings = self.shell.settings()
        if settings.full_screen != self._is_full_screen:
            self._is_full_screen = settings.full_screen
            self.window.set_fullscreen(desktop=True) if settings.full_screen else self.window.set_windowed()
        self.refresh()
        self._text_input.follow(self.frame, self._top_scene, self.frame.scale / self._density)
        document = self.shell.board.session.document
        name = document.path.name if document.path else document.name
        title = f"{printable(name)} – Lifeglow" if name and not self.shell.screen else "Lifeglow"
        if title != self.window.title:
            self.window.title = title
        self.window.flip()


def tune_for_frames() -> None:
    """Python's search for garbage stops every thread, so each one is kept to a few thousand new objects."""
    sys.setswitchinterval(_SWITCH_INTERVAL)
    gc.freeze()
    gc.set_threshold(4000, 1, 100)


def play(opening: LaunchOptions) -> None:
    tune_for_frames()
    app = App(opening)
    try:
        app.run()
    finally:
        app.close()
        pygame.quit()
