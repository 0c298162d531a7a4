"""The main loop: take input, let time pass, and draw if anything changed."""

import gc
import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from time import perf_counter, sleep
from typing import TYPE_CHECKING

import pygame

from .base.errors import LifeglowError, StoppedError
from .base.resources import FIRST_PLAYER, NO_PLAYER, current_player_number, set_current_player
from .features import import_features
from .input.drops import NOT_UTF_8, UNREADABLE_DROP, dropped_text, with_drops_joined
from .input.gamepad import Gamepads
from .input.keyboard import Keyboard
from .input.pointer import Pointer, is_wheel_button
from .input.text_input import TextInput
from .input.waiting import JobWaiter
from .launch_requests import open_requested
from .render.text.fonts import is_searching_for_font, update_font_search
from .scenes.board import BoardScene
from .scenes.commands import COMMANDS
from .scenes.editor import EditorScene
from .scenes.simulation import SimulationScene
from .session.startup import LaunchOptions, start_up, start_up_without_player
from .session.storage.players import Player, list_players_or_warn
from .session.storage.settings import inherit_settings
from .ui.board import Board
from .ui.display import Display
from .ui.files.rule_files import RuleFileWatcher
from .ui.shell import Shell
from .ui.shutdown import recover_from_crash, show_fatal_error
from .ui.speaker import cells_for_music
from .ui.widgets.frame import Frame, Press
from .ui.widgets.scene import Scene, Screen
from .ui.window import open_window
from .warm_up import warm_up

if TYPE_CHECKING:
    from .ui.dialogs.players import StartScreen

_THREAD_SWITCH_SECONDS = 0.0002  # A worker thread must give way this soon, so that frames keep coming.
_FRAME_SECONDS = 1 / 60
# Once a paused board has not changed for a while, input is still read each frame, but time passes less often.
_SECONDS_BEFORE_REST, _RESTING_TICK_SECONDS = 1, 0.5
_MIN_SECONDS_BETWEEN_CRASHES = 0.1  # An error that comes straight back will not go away.
# One of these may change which controls exist, so the next one is routed by a freshly drawn frame.
_EVENTS_THAT_CHANGE_CONTROLS = (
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
    def __init__(self, options: LaunchOptions) -> None:
        errors: list[str] = []
        players = list_players_or_warn(errors.append)
        set_current_player(players[0].number)
        self._options = options  # These wait until it is known who is playing.
        self._start_screen: StartScreen | None = None
        if len(players) > 1:
            self._ask_who_is_playing(errors)
        else:
            self.shell = _new_shell(options, errors)
        self.window = open_window(options.window)
        self._display = Display(self.window)
        self._keyboard, self._pointer, self._text_input = Keyboard(), Pointer(), TextInput()
        self._gamepads = Gamepads()
        self._has_just_switched = False
        self._changed_at = perf_counter()
        self.job_waiter = JobWaiter(self.window, lambda: self._display.blank_frame(self.shell))
        self._connect_shell()
        if not self._start_screen:
            self._open_requested()
        self.frame: Frame
        self._present()

    def _ask_who_is_playing(self, errors: list[str]) -> None:
        """Start with a shell that belongs to nobody, so that nobody's work is shown or changed."""
        from .ui.dialogs.players import StartScreen

        startup = start_up_without_player(errors)
        set_current_player(NO_PLAYER)
        self.shell = Shell(startup, [command for command in COMMANDS if command.name == "quit"], [])
        self._start_screen = StartScreen(self.shell, " ".join(errors))
        self.shell.show_screen(self._start_screen)

    def _connect_shell(self) -> None:
        self.shell.jobs.on_wait = self.job_waiter.on_wait
        self._rule_files = RuleFileWatcher(self.shell)
        self._warm_up_steps = warm_up(self.shell.speaker)

    def _open_requested(self) -> None:
        options, self._options = self._options, LaunchOptions()
        open_requested(self.shell, options)

    def run(self) -> None:
        """Loop until the player quits. After an unexpected error, save the world and try to carry on."""
        failed_at = rests_until = -math.inf
        while not self.shell.should_quit:
            started = perf_counter()
            try:
                events = self.job_waiter.events()
                if events or started >= rests_until:
                    rests_until = started
                    self.tick(events, started)
                    if self._warm_up(started + _FRAME_SECONDS / 2) and self._is_at_rest(started):
                        rests_until += _RESTING_TICK_SECONDS
            except Exception as error:
                message = recover_from_crash(self.shell, error)
                if started - failed_at < _MIN_SECONDS_BETWEEN_CRASHES:
                    show_fatal_error(message)
                    raise SystemExit(1) from None
                failed_at = perf_counter()
            sleep(max(0, started + _FRAME_SECONDS - perf_counter()))

    def tick(self, events: list[pygame.Event], now: float) -> None:
        """Run one turn of the loop."""
        with self.shell.jobs.frame_priority.drawing_frame():
            if self._process(events, now):
                self._changed_at = now
                self._present()

    def _warm_up(self, deadline: float) -> bool:
        """Take steps of the warm-up until the deadline. Return True if it ended before then."""
        may_start = perf_counter() < deadline and not self.shell.jobs.jobs  # A job would slow each step.
        return may_start and all(perf_counter() < deadline for _ in self._warm_up_steps)

    def _is_at_rest(self, now: float) -> bool:
        """Return whether only a paused board shows, with nothing under way that needs every frame."""
        shell, board, session = self.shell, self.shell.board, self.shell.board.session
        return now - self._changed_at > _SECONDS_BEFORE_REST and not (
            shell.screen
            or shell.dialogs.overlays
            or shell.jobs.jobs
            or board.panel
            or board.side_by_side
            or session.running
            or session.seek
            or is_searching_for_font()
        )

    def _process(self, events: list[pygame.Event], now: float) -> bool:
        """Handle the events and let time pass. Return True if the picture must be drawn again."""
        self.job_waiter.begin_tick()
        controls_are_stale, was_scrolling = False, False
        fresh_events = self._keyboard.without_late_repeats(events)
        fresh_events = self._gamepads.as_keys(fresh_events, self.shell)
        for event in with_drops_joined(self._text_input.with_missed_text_added(fresh_events)):
            if event.type in _EVENTS_THAT_CHANGE_CONTROLS and not is_wheel_button(event):
                # Drawing a frame for each notch of a spinning wheel would fall ever further behind.
                if controls_are_stale and not (
                    was_scrolling and self._pointer.is_scrolling(event, self.frame)
                ):
                    self.refresh()
                controls_are_stale, was_scrolling = True, self._pointer.is_scrolling(event, self.frame)
            with self._ending_hidden_drags(), self._showing_errors():
                self._handle_event(event, now)
            self._switch_player_if_asked()
        changed = True
        with self._ending_hidden_drags(), self._showing_errors():
            changed = self._update(now) or bool(self.shell.pending_switch)
        self._switch_player_if_asked()
        return bool(changed or events or self.frame.needs_redraw or self.job_waiter.label)

    def _switch_player_if_asked(self) -> None:
        while switch := self.shell.pending_switch:
            self.shell.pending_switch = None
            with self._showing_errors():
                self._replace_shell(switch.player)
                self._open_requested()
                if switch.then:
                    switch.then(self.shell)
            self.refresh()
            gc.collect()  # The old shell is full of cycles, and may hold huge worlds.

    def _replace_shell(self, player: Player) -> None:
        """Finish all of the old shell's writing, and only then change the folder that is written to."""
        old_number = current_player_number()
        self._pointer.end_drag(self.frame, cancels=True)
        self.shell.speaker.stop_all()
        self.close()
        set_current_player(player.number)
        try:
            if player.number != FIRST_PLAYER:
                inherit_settings(self.shell.settings())
            self.shell = _new_shell(self._options, [])
        except BaseException:
            set_current_player(old_number)  # The old shell stays, so its folder must too.
            self._options = LaunchOptions()
            raise
        self._start_screen, self._has_just_switched = None, True
        self._display.forget_backdrop()
        self._connect_shell()

    def _is_second_click_on_player(self, event: pygame.Event) -> bool:
        """Return whether this continues a double click on a name. It would draw on that player's world."""
        if event.type != pygame.MOUSEBUTTONDOWN:
            return False
        self._has_just_switched &= getattr(event, "clicks", 1) > 1
        return self._has_just_switched

    def close(self) -> None:
        self.shell.jobs.stop()
        self.shell.show_screen(None)
        for feature in self.shell.features:
            feature.flush()
        if error := self.shell.autosave.flush():
            print(f"lifeglow: Your world could not be saved. {error}", file=sys.stderr)
        self.shell.autosave.release()

    def refresh(self) -> None:
        """Lay the screen out, draw it, and store what the drawing measured."""
        self._scene.lay_out(self._display.blank_frame(self.shell))
        self.frame = self.draw()
        self.frame.finish()

    def draw(self) -> Frame:
        """Draw a frame. This changes nothing but pixels and caches; cameras move earlier, in `lay_out`."""
        frame = self._display.draw(self.shell, self._scene)
        if self.job_waiter.label and self.shell.board.session.running and not self.shell.screen:
            self.job_waiter.draw(frame)  # Keep the progress bar up between slow generations.
        return frame

    @property
    def _scene(self) -> BoardScene | Screen:
        scene_class = SimulationScene if self.shell.board.session.running else EditorScene
        return self._start_screen or self.shell.screen or scene_class(self.shell)

    @property
    def _top_scene(self) -> Scene:
        return [self._scene, *self.shell.dialogs.overlays][-1]

    @property
    def _in_front(self) -> tuple[Board, Screen | None, bool]:
        return self.shell.board, self.shell.screen, self.shell.dialogs.is_board_hidden

    def _handle_event(self, event: pygame.Event, now: float) -> None:
        shell = self.shell
        if self._is_second_click_on_player(event):
            return
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            shell.run("quit")
        elif event.type in (pygame.DROPFILE, pygame.DROPTEXT) and self._start_screen:
            self._start_screen.warn("Choose a player first, and then drop it again.")
        elif event.type == pygame.DROPFILE:
            from .ui.files.actions import FileActions

            FileActions(shell).open_dropped(event.paths)
        elif event.type == pygame.DROPTEXT:
            from .ui.files.clipboard import paste_text

            paste_text(shell, dropped_text(event.lines))
        elif event.type == UNREADABLE_DROP:
            shell.board.notices.warn(NOT_UTF_8)
        elif event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED) and shell.screen:
            shell.screen.on_focus_lost()
        elif event.type == pygame.WINDOWFOCUSGAINED:
            self._rule_files.check_again()  # Another program may have changed a rule file.
            shell.reload_player()
        self._text_input.handle(event, self.frame, self._top_scene)
        self._pointer.handle(event, self.frame, self._display.pixel_density / self.frame.scale, now)
        self._keyboard.handle(event, self.frame, shell, self._top_scene)

    def _autosave(self, now: float) -> bool:
        """Save if it is time, and say when saving stops or starts working. Return True if it said so."""
        autosave, notices = self.shell.autosave, self.shell.board.notices
        was_failing = autosave.is_failing
        if error := autosave.update(now):
            notices.warn(error)
        elif was_failing and not autosave.is_failing:
            notices.say("Your work is being saved again.")
        return bool(error) or was_failing != autosave.is_failing

    def _update(self, now: float) -> bool:
        shell = self.shell
        changes = [self._autosave(now), shell.jobs.update(now)]
        changes += [overlay.update(now) for overlay in shell.dialogs.overlays[-1:]]
        changes += [update_font_search(), self._rule_files.update()]
        shell.speaker.update(
            now, shell.screen.cells_for_music if shell.screen else partial(cells_for_music, shell.board)
        )
        if shell.dialogs.is_board_hidden or shell.screen:
            shell.board.session.clock.pause()
        if not shell.dialogs.is_board_hidden:
            changes.append(self._scene.update(now))
        return self._pointer.update(self.frame, now) or any(changes)

    @contextmanager
    def _ending_hidden_drags(self) -> Iterator[None]:
        """End any drag if the `with` body hides its board. A drag on a game's screen is cancelled."""
        front, press = self._in_front, self._pointer.press
        yield
        board, screen, _ = front
        if front != self._in_front:
            with self._showing_errors():
                board.end_drags(partial(self._end_drag, press, cancels=screen is not None))

    def _end_drag(self, press: Press | None, cancels: bool) -> None:
        if press is self._pointer.press:  # A new press, which brought a tab to the front, may drag it.
            self._pointer.end_drag(self.frame, cancels)

    @contextmanager
    def _showing_errors(self) -> Iterator[None]:
        """Show a `LifeglowError` from the `with` body as a notice. A stopped job also pauses the world."""
        try:
            yield
        except StoppedError as error:
            self.shell.board.session.pause()
            self.shell.board.notices.say(str(error))
        except LifeglowError as error:
            self.shell.show_screen(self._start_screen)
            (self._start_screen or self.shell.board.notices).warn(str(error))

    def _present(self) -> None:
        display = self._display
        display.set_full_screen(self.shell.settings().full_screen)
        self.refresh()
        self._text_input.sync_with_focus(
            self.frame, self._top_scene, self.frame.scale / display.pixel_density
        )
        display.update_title(self.shell)
        self.window.flip()


def _new_shell(options: LaunchOptions, errors: list[str]) -> Shell:
    startup = start_up(options)
    startup.errors.extend(errors)
    return Shell(startup, COMMANDS, [module.FEATURE for module in import_features()])


def tune_for_frames() -> None:
    """Tune the interpreter for a steady frame rate.

    Garbage collection stops every thread, so each collection is kept to a few thousand new objects.
    """
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    gc.freeze()
    gc.set_threshold(4000, 1, 100)


def play(options: LaunchOptions) -> None:
    tune_for_frames()
    app = App(options)
    try:
        app.run()
    finally:
        app.close()
        pygame.quit()
