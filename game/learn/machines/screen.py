"""The screen of a machine puzzle. It has the whole window, since its board is large and is not drawn on."""

from collections.abc import Callable
from functools import partial
from time import perf_counter

from pygame import FRect

from ...render.canvas import CENTRE
from ...render.decorations import Confetti
from ...render.layout import RowLayout
from ...render.theme import CONTROL_HEIGHT, HEADING, SMALL
from ...session.mode import CommandOverride
from ...sound import Cue
from ...ui.shell import Bar, Shell
from ...ui.widgets.buttons import Look, blank_button, button, close_button
from ...ui.widgets.frame import Control, Frame
from ...ui.widgets.keys import ARROWS
from ...ui.widgets.player_button import player_button
from ...ui.widgets.scene import Screen
from ...ui.widgets.scroll import ScrollArea
from ..saved_work import SavedWork
from ..tries_view import MainAction, draw_main_button, draw_tries
from .board_view import MachineBoardView
from .display import PART_TIPS, draw_page, draw_tool_button, draw_tray_part
from .editor import PartEditor, PartPointer
from .machine import Machine
from .parts import Parts
from .play import MachinePlay, describe_forecast
from .routes import trace_routes

_TRAY_HEIGHT, _STATUS_HEIGHT, _TRIES_HEIGHT = 58, 26, 52
# A case runs quickly until it has its result, and slowly after that.
_TESTING_STEPS_PER_SECOND, _WATCHING_STEPS_PER_SECOND = 150, 45
_SECONDS_BETWEEN_CASES = 0.5
_MAX_STEPPING_SECONDS_PER_FRAME = 0.02


class MachineScreen(Screen):
    uses_arrow_keys = True

    def __init__(self, shell: Shell, machine: Machine, on_next: Callable[[], None], work: SavedWork) -> None:
        self.shell, self.on_next, self.play = shell, on_next, MachinePlay(machine, work)
        self.view, self.editor = MachineBoardView(machine), PartEditor(self.play, shell.speaker)
        self._pointer, self._scroll = PartPointer(self.editor, self.view), ScrollArea("machine")
        self.open_menu = CommandOverride(partial(shell.run, "learn"), "All the puzzles (K)")
        self.bar: Bar | None = None  # A homework's task has this above the tray.
        self._confetti: Confetti | None = None
        self._last_update: float | None = None
        self._steps_owed = self._seconds_since_result = 0.0
        self._is_paused = False

    def update(self, now: float) -> bool:
        seconds = 0 if self._last_update is None else min(0.1, now - self._last_update)
        self._last_update = now
        is_running = self.play.run is not None and not self._is_paused
        if is_running:
            self._advance(seconds)
        return bool(self._confetti and self._confetti.update(now)) or is_running

    def on_key(self, chord: str) -> bool:
        editor, play = self.editor, self.play
        if direction := ARROWS.get(chord.removeprefix("Shift+")):
            stride = 1 if chord.startswith("Shift+") else 3
            editor.nudge(direction[0] * stride, direction[1] * stride)
            return True
        stop_or_leave = self._stop_run if play.run else self.shell.show_own_board
        tray = {
            str(key): partial(self._take_from_tray, kind) for key, kind in enumerate(play.machine.tray, 1)
        }
        actions: dict[str, Callable[[], None]] = {
            **tray,
            **dict.fromkeys(("Delete", "Backspace"), editor.remove),
            **dict.fromkeys(("Ctrl+Y", "Ctrl+Shift+Z"), self._redo),
            "Ctrl+Z": self._undo,
            "Enter": editor.put_down if editor.held else self._main_action().run,
            "Space": editor.put_down if editor.held else self._toggle_pause if play.run else self._start_run,
            "Esc": editor.cancel if editor.held else stop_or_leave,
            "Home": self._stop_run,
            "T": editor.turn,
            "X": editor.flip,
            "N": editor.select_next,
            "C": lambda: self._show_case((play.case_index + 1) % len(play.machine.cases)),
            "H": self._give_hint,
            "K": self.open_menu.run,
        }
        if action := actions.get(chord):
            self.shell.dialogs.focus_on(None)  # Otherwise Enter would press the button that Tab had reached.
            action()
        return action is not None or self._scroll.on_key(chord)

    def lay_out(self, frame: Frame) -> None:
        width = self._panel_rect(frame).x
        top = self._bar_height + _TRAY_HEIGHT
        height = frame.rect.height - top - _STATUS_HEIGHT - _TRIES_HEIGHT
        self.view.lay_out(frame, FRect(0, top, width, height).inflate(-8, -6))

    def draw(self, frame: Frame) -> None:
        theme, panel = frame.theme, self._panel_rect(frame)
        top_bar = FRect(0, self._bar_height, panel.x, _TRAY_HEIGHT)
        bottom_bar = FRect(0, panel.bottom - _TRIES_HEIGHT, panel.x, _TRIES_HEIGHT)
        frame.fill(frame.rect, theme.palette.background)
        self._draw_board(frame)
        for rect in (top_bar, bottom_bar, panel):
            frame.fill(rect, theme.panel)
        if self.bar:
            self.bar.draw(frame, FRect(0, 0, panel.x, self.bar.height), self.shell)
        self._draw_tray(frame, RowLayout(top_bar.inflate(-12, -12), 4))
        self._draw_status(frame, bottom_bar)
        self._draw_panel(frame, panel.inflate(-20, -12))
        tries_row = RowLayout(bottom_bar.inflate(-16, -12))
        if player := self.shell.shown_player:
            player_button(frame, tries_row.right(64), player, self.shell.action("players"))
        draw_tries(frame, tries_row, self.play.history, self.play.own_parts, self._load_try)
        if self._confetti:
            self._confetti.draw(frame, self.view.rect)

    @property
    def _bar_height(self) -> float:
        return self.bar.height if self.bar else 0

    def _panel_rect(self, frame: Frame) -> FRect:
        width = 240 if frame.rect.width < 1000 else 310
        return FRect(frame.rect.right - width, 0, width, frame.rect.height)

    def _advance(self, seconds: float) -> None:
        play, results_before, verdict_before = self.play, len(self.play.case_results), self.play.verdict
        assert play.run
        is_tested = play.case_index in play.case_results
        deadline = perf_counter() + _MAX_STEPPING_SECONDS_PER_FRAME
        speed = _WATCHING_STEPS_PER_SECOND if is_tested else _TESTING_STEPS_PER_SECOND
        steps, self._steps_owed = divmod(self._steps_owed + seconds * speed, 1)
        for _ in range(int(steps)):
            play.step()
            if perf_counter() > deadline:
                break
        has_result = is_tested and play.run.result
        self._seconds_since_result = self._seconds_since_result + seconds if has_result else 0
        if play.verdict and not verdict_before:
            stars, self._scroll.offset = play.verdict.stars, 0
            self._confetti = Confetti() if stars else None
            self.shell.speaker.play(Cue.STAR if stars else Cue.THUD, stars - 1)
        elif len(play.case_results) > results_before:
            is_right = play.case_results[play.case_index].is_right
            self.shell.speaker.play(Cue.TICK if is_right else Cue.THUD, results_before)
        elif self._seconds_since_result > _SECONDS_BETWEEN_CASES:
            if play.next_untested_case is not None:
                play.run_case(play.next_untested_case)
            elif play.run.result and play.run.result.broken_part:
                self._is_paused = True  # This stops while the debris still shows what hit what.

    def _draw_board(self, frame: Frame) -> None:
        play, view, editor, theme = self.play, self.view, self.editor, frame.theme
        machine, run, case = play.machine, play.run, play.machine.cases[play.case_index]
        on_press, on_hover = self._pointer.on_press_board, self._pointer.on_hover
        floor = view.rect.inflate(8, 8)
        frame.add(Control("floor", floor, on_press=on_press, on_hover=on_hover, focusable=False))
        view.draw_cells(frame, machine.parts_in(case, editor.parts), run)
        routes = [] if run else play.routes(editor.parts, play.case_index)
        if not run:
            for part in machine.fixed_parts:
                view.draw_intake_lane(frame, part)
            view.draw_faint_routes(frame, trace_routes((*machine.fixed_parts, *editor.parts), machine.board))
            if play.revealed_part:
                view.draw_absent_part(frame, play.revealed_part, theme.neutral)
        view.draw_routes(frame, routes)
        is_lit = run.is_lit if run else machine.will_light_lamp(routes)
        view.draw_lamp_and_inputs(frame, case.inputs_off, is_lit)
        active = None if run else editor.ghost or editor.selected
        for part in editor.parts:
            is_active = active and (active.kind, active.place) == (part.kind, part.place)
            view.outline_part(frame, part, theme.palette.held, 3 if is_active else 1)
        if editor.ghost and editor.refusal:
            view.draw_absent_part(frame, editor.ghost, theme.error)
        if run and run.result and run.result.broken_part:
            view.outline_part(frame, run.result.broken_part, theme.error, 3)

    def _draw_status(self, frame: Frame, bar: FRect) -> None:
        """Draw above the bar. The text wraps upwards, since what will go wrong comes last and must show."""
        lines = frame.wrap(self._status(), bar.width - 12, SMALL)
        height = max(_STATUS_HEIGHT, len(lines) * SMALL.line_height)
        area = FRect(bar.x, bar.y - height, bar.width, height)
        frame.fill(area, frame.theme.palette.background)
        for index, line in enumerate(lines):
            centre = area.centerx, area.y + (index + 0.5) * height / len(lines)
            frame.text(line, centre, SMALL, frame.theme.error if self.editor.refusal else None, CENTRE)

    def _draw_tray(self, frame: Frame, row: RowLayout) -> None:
        play, editor = self.play, self.editor
        has_part = bool(editor.held or editor.selected)
        tools: list[tuple[str, str, str, Callable[[], None], bool]] = [
            ("Turn", "rotate_right", "Turn the part (T)", editor.turn, has_part),
            ("Flip", "swap_horiz", "Flip the part (X)", editor.flip, has_part),
            ("Remove", "delete_outline", "Put the part back in the tray (Delete)", editor.remove, has_part),
            ("Undo", "undo", "Undo (Ctrl+Z)", self._undo, bool(play.past)),
            ("Redo", "redo", "Redo (Ctrl+Y)", self._redo, bool(play.future)),
        ]
        tool_widths = [max(CONTROL_HEIGHT, frame.measure(label, SMALL)) for label, *_ in tools]
        part_width = min(128, (row.rest.width - sum(tool_widths)) / len(play.machine.tray) - 4)
        for shortcut, kind in enumerate(play.machine.tray, 1):
            rect, count_left = row.left(part_width), play.machine.left_in_tray(kind, play.own_parts)
            is_held = editor.held and not editor.lifted and editor.held.kind == kind
            take = partial(self._take_from_tray, kind) if count_left else None
            tip = f"{PART_TIPS[kind]} ({shortcut})"
            ink = blank_button(frame, rect, kind, tip, take, Look.CHOSEN if is_held else Look.PLAIN)
            frame.controls[-1].on_press = partial(self._pointer.on_press_tray, kind) if count_left else None
            draw_tray_part(frame, rect, kind, shortcut, count_left, ink)
        tool_row = RowLayout(row.right(sum(tool_widths)), 0)
        for (label, icon, tip, on_click, is_enabled), width in zip(tools, tool_widths, strict=True):
            draw_tool_button(frame, tool_row.left(width), label, icon, tip, on_click if is_enabled else None)

    def _draw_panel(self, frame: Frame, area: FRect) -> None:
        play, shell = self.play, self.shell
        header = RowLayout(FRect(area.x + 2, area.y + 4, area.width + 4, 36), 0)
        leave_rect, menu_rect = header.right(32), header.right(32)
        corner = header.rest.x, area.y + 10
        title_bottom = frame.paragraph(play.machine.title, corner, header.rest.width, HEADING)
        top = max(title_bottom, leave_rect.bottom) + 4
        page_rect = FRect(area.x - 2, top, area.width + 10, area.bottom - CONTROL_HEIGHT - 8 - top)
        self._scroll.draw(frame, page_rect, partial(draw_page, frame, play, self._show_case))
        row = RowLayout(FRect(area.x, area.bottom - CONTROL_HEIGHT, area.width, CONTROL_HEIGHT), 6)
        stars = play.verdict.stars if play.verdict else 0
        give_hint = None if play.shows_solution or stars == 3 else self._give_hint
        button(frame, row.left(56), "hint", give_hint, tip="A hint. It costs no stars (H)", label="Hint")
        if stars:
            tip = "Back to building (Home)"
            button(frame, row.left(CONTROL_HEIGHT), "retry", self._stop_run, tip=tip, icon="replay")
        else:
            clear = partial(self._load_try, ()) if play.own_parts else None
            tip = "Start again: put all your parts back in the tray"
            button(frame, row.left(CONTROL_HEIGHT), "start again", clear, tip=tip, icon="delete_sweep")
        draw_main_button(frame, row.rest, self._main_action())
        open_menu, tip = self.open_menu
        button(frame, menu_rect, "all puzzles", open_menu, tip=tip, icon="school", look=Look.FLAT)
        close_button(frame, leave_rect, "leave", shell.show_own_board, "Back to your own world (Esc)")

    def _status(self) -> str:
        play, editor, machine = self.play, self.editor, self.play.machine
        case = f"{machine.describe_case(play.case_index)}. " if machine.inputs else ""
        if run := play.run:
            message = run.result.message if run.result else "Waiting for it to settle…"
            return f"{case}{message}  Step {run.world.generation:,}{' (paused)' if self._is_paused else ''}"
        if editor.refusal:
            return editor.refusal
        if not editor.parts:
            return "Drag a part from the tray to the board, or press its number and use the arrows."
        earlier = play.history.verdict_on(editor.parts)
        tried = f" Tried: {earlier.summary}." if earlier and not earlier.stars else ""
        return case + describe_forecast(machine, play.routes(editor.parts, play.case_index)) + tried

    def _main_action(self) -> MainAction:
        if verdict := self.play.verdict:
            return (
                MainAction("Next", self.on_next) if verdict.stars else MainAction("Try again", self._stop_run)
            )
        return MainAction("Stop", self._stop_run) if self.play.run else MainAction("Run it", self._start_run)

    def _start_run(self) -> None:
        self.editor.cancel()
        self._is_paused = False
        self.play.start()

    def _toggle_pause(self) -> None:
        self._is_paused = not self._is_paused

    def _stop_run(self) -> None:
        """Go back to building, with the routes of the first case that went wrong."""
        play = self.play
        if play.verdict:
            wrong = (index for index, result in play.case_results.items() if not result.is_right)
            play.case_index = next(wrong, play.case_index)
        play.stop()

    def _show_case(self, index: int) -> None:
        if self.play.run:
            self._is_paused = False
            self.play.run_case(index)
        self.play.case_index = index

    def _take_from_tray(self, kind: str) -> None:
        self.shell.dialogs.focus_on(None)
        self.editor.take_from_tray(kind)

    def _load_try(self, own_parts: Parts) -> None:
        self.editor.select(None)
        self.play.change_to(own_parts)

    def _undo(self) -> None:
        self.editor.cancel()
        self.play.undo()

    def _redo(self) -> None:
        self.editor.cancel()
        self.play.redo()

    def _give_hint(self) -> None:
        self._stop_run()
        self.play.give_hint()
        self._scroll.offset = 10_000  # This scrolls to the end, where the hint is.
