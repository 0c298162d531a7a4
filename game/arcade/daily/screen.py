"""The daily puzzle's screen: choosing a puzzle, editing the board, and the result."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from ...base.errors import LifeglowError
from ...base.geometry import Point
from ...base.grid import Edge, Grid
from ...base.seeded_random import fresh_seed
from ...render.theme import CONTROL_HEIGHT
from ...sound import Cue
from ...ui.shell import Shell
from ...ui.widgets.buttons import Look
from ...ui.widgets.frame import Frame
from ...ui.widgets.text_field import put_clipboard_text
from ...world.patterns.snapshot import Snapshot
from ..arena import Arena
from ..controls import Button, InputDevice, draw_button_row
from ..sheet import Sheet
from ..sides import Side
from ..stage import Stage, centred_snapshot
from . import drawing, levels, messages, progress, sheets
from .board import FIELD, SIZE, apgcodes_of, sides_of
from .controls import DrawingCursor
from .game import Attempt
from .levels import LEVELS, WARM_UP, Level, Puzzle, practice_puzzle, puzzle_of
from .replay import Replay

_RESULT_DELAY_SECONDS = 1.2
_DOUBLE_CLICK_SECONDS = 0.3  # The second half of a double click on a sheet draws nothing.
_WAITING_MESSAGE = "Making the puzzle"


class DailyScreen(Stage):
    """The player draws on `own_arena`, on the left. On the right, `arena` shows the next step."""

    name = "daily"

    def __init__(self, shell: Shell, seed: int | None) -> None:
        super().__init__(shell, Arena(SIZE, SIZE, pop_seconds=0.16, fade_seconds=0.2))
        self.own_arena = Arena(SIZE, SIZE, pop_seconds=0.1, fade_seconds=0.15)
        self.cursor = DrawingCursor(self.own_arena, lambda cell: self.attempt.is_alive(cell), self._flip)
        self._practice_seeds = {} if seed is None else dict.fromkeys(LEVELS, seed)
        self._puzzles_sheet: Sheet | None = None
        self._today = levels.today()
        self._seconds_since_edit = self._seconds_since_start = 0.0
        self._set_up(self._todays_puzzle() if seed is None else self._practice_puzzle(LEVELS[0]))

    def update(self, now: float) -> bool:
        if is_new_day := self._today != levels.today():
            self._today = levels.today()
            if self.sheet and self.sheet is self._puzzles_sheet:
                self._show_all_puzzles()
        return super().update(now) or is_new_day

    def advance(self, seconds: float) -> bool:
        self._seconds_since_edit += seconds
        self._seconds_since_start += seconds
        old_hint_line = self.hint_line
        if self.shell.dialogs.focus.by_gamepad and self.cursor.cell is None:
            self.cursor.device = InputDevice.GAMEPAD
        self.hint_line = messages.hint_line(self.attempt, self.cursor, self._is_new_player)
        has_paused = self._seconds_since_edit > _RESULT_DELAY_SECONDS and not self.cursor.is_down
        if self._is_result_due and has_paused:
            self._show_result()
        is_animating = self.own_arena.update(seconds)
        return any([is_animating, self.hint_line != old_hint_line, self.attempt.hint, self.sheet])

    def arena_area(self, window: FRect) -> FRect:
        if self.is_at_ending:
            return drawing.ending_area(window, self.attempt.puzzle)
        return drawing.board_areas(window)[1]

    def advance_ending(self, seconds: float) -> bool:
        has_changed = self._replay.advance(seconds, self.shell.settings().reduced_motion)
        self.arena.show(self._replay.sides)
        self.replay_caption, self.replay_count = self._replay.caption, self._replay.count
        return has_changed

    def draw_ending(self, frame: Frame) -> None:
        super().draw_ending(frame)
        if day := self.attempt.puzzle.day:
            drawing.draw_week_under(frame, self.arena.rect, self.saved, day)

    def close_sheet(self) -> None:
        super().close_sheet()
        self._refresh(animate=False)  # The replay has used the right board.

    def lay_out(self, frame: Frame) -> None:
        super().lay_out(frame)
        self.own_arena.lay_out(frame, drawing.board_areas(frame.rect)[0])

    def draw_game(self, frame: Frame) -> None:
        attempt, own = self.attempt, self.own_arena
        drawing.draw_boards(frame, own, self.arena, attempt, self.cursor, is_paused=bool(self.sheet))
        if attempt.hint:
            is_removal = attempt.is_alive(attempt.hint)
            drawing.draw_hint(frame, own, attempt.hint, is_removal, self._seconds_since_start)
        drawing.draw_header(frame, attempt, *messages.heading(attempt.puzzle, self._today))
        drawing.draw_board_labels(frame, attempt, own.rect, self.arena.rect)
        row = frame.rect.move_to(y=own.rect.bottom + 56, h=CONTROL_HEIGHT)
        draw_button_row(frame, row, self._buttons(), min_width=96)

    def on_key(self, chord: str) -> bool:
        if chord == "Ctrl+C" and (self.is_at_ending or not self.sheet) and self._can_share_result:
            self._copy_result()
            return True
        return super().on_key(chord)

    def on_game_key(self, chord: str) -> bool:
        attempt, by_gamepad = self.attempt, self.shell.dialogs.focus.by_gamepad
        self.shell.dialogs.focus_on(None)  # Otherwise a button that Tab reached would keep taking Enter.
        if chord in ("Z", "Ctrl+Z", "Q"):
            self._edit(attempt.undo)
        elif chord in ("Y", "Ctrl+Y", "Ctrl+Shift+Z"):
            self._edit(attempt.redo)
        elif chord == "C":
            self._set_board(0)
        elif chord in ("H", "X"):
            self._ask_for_hint()
        elif chord == "B" and attempt.best_answer:
            self._set_board(attempt.best_answer)
        elif chord == "Enter" and attempt.best_answer and not by_gamepad:
            self._show_result()
        else:
            return self.cursor.on_key(chord, attempt.hint or FIELD.box.centre, by_gamepad)
        return True

    def sandbox_world(self) -> tuple[str, Snapshot]:
        title, _ = messages.heading(self.attempt.puzzle, self._today)
        return title, centred_snapshot(FIELD, self.attempt.board, Grid(SIZE, SIZE, Edge.WALLS))

    def pause_buttons(self) -> list[Button]:
        if self.attempt.puzzle.seed is None:
            return [self._all_puzzles_button]
        return [Button("Another puzzle", self._start_next_practice, "skip_next"), self._all_puzzles_button]

    @property
    def _all_puzzles_button(self) -> Button:
        return Button("All puzzles", self._show_all_puzzles, "calendar_today")

    @property
    def _warm_up_button(self) -> Button:
        return Button("Show me how", partial(self._start, WARM_UP), "school")

    @property
    def _can_share_result(self) -> bool:
        return bool(self.attempt.best_answer) and self.attempt.puzzle is not WARM_UP

    def _buttons(self) -> list[Button]:
        attempt, board, best = self.attempt, self.attempt.board, self.attempt.best_answer
        undo, clear = partial(self._edit, attempt.undo), partial(self._set_board, 0)
        can_hint = attempt.can_hint and not attempt.hint
        hint_tip = "Costs the third star" if attempt.hint_costs_star else "One square to change"
        buttons = [
            Button("Undo", undo, "undo", "Take back a change (Z)", is_enabled=attempt.can_undo),
            Button("Clear", clear, "delete", "Empty your board (C)", is_enabled=bool(board)),
            Button("Hint", self._ask_for_hint, "lightbulb", f"{hint_tip} (H)", is_enabled=can_hint),
        ]
        if best:
            restore, tip = partial(self._set_board, best), "Bring your best answer back (B)"
            buttons += [
                Button("My best", restore, "history", tip, is_enabled=best != board),
                Button("Result", self._show_result, "star", "Your result (Enter)", look=Look.PRIMARY),
            ]
        elif self._is_new_player and attempt.puzzle is not WARM_UP:
            buttons.append(self._warm_up_button)
        return buttons

    def _practice_button(self, level: Level) -> Button:
        return Button(f"Practise: {level.name}", partial(self._start_practice, level), "fitness_center")

    def _todays_puzzle(self) -> Puzzle:
        day = self._today = levels.today()
        return self.shell.jobs.wait_for(_WAITING_MESSAGE, lambda: puzzle_of(day))

    def _set_up(self, puzzle: Puzzle) -> None:
        self.saves.reload()
        self.attempt = progress.load_attempt(self.saved, puzzle)
        self._is_new_player = progress.is_new_player(self.saved)
        self._is_result_due = False
        self._seconds_since_edit = self._seconds_since_start = 0.0
        self.cursor.cell, self.cursor.is_asking_why = None, False
        self._refresh(animate=False)

    def _start(self, puzzle: Puzzle) -> None:
        self._set_up(puzzle)
        self.close_sheet()
        self.play_sound(Cue.PLACE, 5)

    def _start_today(self) -> None:
        self._start(self._todays_puzzle())

    def _start_practice(self, level: Level) -> None:
        self._start(self._practice_puzzle(level))

    def _practice_puzzle(self, level: Level) -> Puzzle:
        waiting = self._practice_seeds.get(level, progress.next_practice_seed(self.saved, level))
        seed = self._practice_seeds[level] = fresh_seed() % 100_000 if waiting is None else waiting
        return self.shell.jobs.wait_for(_WAITING_MESSAGE, lambda: practice_puzzle(level, seed))

    def _start_next_practice(self) -> None:
        self._advance_practice_seed()
        self._start_practice(self.attempt.puzzle.level)

    def _advance_practice_seed(self) -> None:
        if (puzzle := self.attempt.puzzle).seed is not None:
            self._practice_seeds[puzzle.level] = puzzle.seed + 1

    def _show_all_puzzles(self) -> None:
        self.saves.reload()
        self._refresh(animate=False)
        choices = self._start_today, self._start_practice, self._warm_up_button
        self._puzzles_sheet = sheets.all_puzzles(
            self._todays_puzzle(), self.saved, *choices, self.close_sheet
        )
        self.show_sheet(self._puzzles_sheet)

    def _show_result(self) -> None:
        self.saves.reload()
        stored = progress.load_attempt(self.saved, self.attempt.puzzle)
        if stored.has_lost_star and stored.best_answer:  # The hint may have been taken in another window.
            self.attempt.take_score_of(stored)
        self._is_result_due, self._replay = False, Replay(self.attempt.best_answer)
        self.effects.clear()
        self.arena.show(self._replay.sides, animate=False)
        self.show_sheet(sheets.result(self.attempt, self._result_buttons(), self.close_sheet))

    def _result_buttons(self) -> list[Button]:
        puzzle, is_par, saved = self.attempt.puzzle, self.attempt.is_at_par, self.saved
        buttons = [] if is_par else [Button("Try for par", self.close_sheet, "edit")]
        if puzzle.seed is not None:
            buttons.append(Button("Next puzzle", self._start_next_practice, "skip_next"))
            if puzzle.level != LEVELS[-1]:
                level = LEVELS[LEVELS.index(puzzle.level) + 1]
                harder = Button(f"Harder: {level.name}", partial(self._start_practice, level), "trending_up")
                is_due = is_par and progress.solved_count(saved, puzzle.level) == progress.SOLVED_TO_MOVE_UP
                buttons.insert(0 if is_due else len(buttons), harder)
        elif puzzle.day != self._today and not progress.stars_on(saved, self._today):
            buttons.append(Button("Play today’s puzzle", self._start_today, "play_arrow"))
        if self._can_share_result:
            buttons.append(Button("Copy result", self._copy_result, "content_copy"))
        if puzzle.seed is None:
            buttons.append(self._practice_button(progress.suggested_level(saved)))
        return [*buttons, self._all_puzzles_button, self.hall_button]

    def _copy_result(self) -> None:
        if not self.is_at_ending:
            self._show_result()
        assert self.sheet
        try:
            put_clipboard_text(progress.shareable_result(self.attempt, self.saved))
        except LifeglowError as error:
            self.sheet.description = str(error)
            return
        self.sheet.description = "Copied. Paste it to a friend: it shows your score, and no squares."
        self.play_sound(Cue.TICK, 6)

    def _flip(self, cells: list[Point], same_stroke: bool) -> None:
        has_just_started = self._seconds_since_start < _DOUBLE_CLICK_SECONDS
        if not self.sheet and not (has_just_started and self.cursor.device is InputDevice.MOUSE):
            self._edit(partial(self.attempt.flip, cells, same_stroke))

    def _set_board(self, board: int) -> None:
        self._edit(partial(self.attempt.change_to, board))

    def _ask_for_hint(self) -> None:
        if self.attempt.can_hint and self.attempt.hint_costs_star:
            self.show_sheet(sheets.hint_question(self._take_hint, self.close_sheet))
        else:
            self._take_hint()

    def _take_hint(self) -> None:
        self.close_sheet()
        self.cursor.is_asking_why = False
        self.attempt.take_hint()
        if self.attempt.hint:
            self._is_result_due = False
            if self.cursor.device in (InputDevice.KEYS, InputDevice.GAMEPAD):
                self.cursor.cell = self.attempt.hint
            self.play_sound(Cue.TICK, 4)
            self._save_attempt()

    def _edit(self, change: Callable[[], None]) -> None:
        """Make a change to the attempt, then save it and answer it with sound and effects."""
        attempt, cell_size = self.attempt, self.arena.cell_size
        before = Attempt(attempt.puzzle, attempt.board, attempt.best_answer)
        change()
        if attempt.board == before.board:
            return
        self._seconds_since_edit = 0
        has_improved = self._is_result_due or attempt.puzzle.stars_for(attempt.best_answer) > before.stars
        self._is_result_due = has_improved and not attempt.wrong_count
        self._save_attempt()
        self._refresh()
        # The fewer cells are wrong, the higher the note.
        cue = Cue.DRAW if attempt.board & ~before.board else Cue.ERASE
        self.play_sound(cue, max(0, 10 - attempt.wrong_count))
        if attempt.best_answer != before.best_answer:
            self._advance_practice_seed()
            self.meet(FIELD.rule, apgcodes_of(attempt.puzzle.target))
            self.play_sound(Cue.FANFARE, 2 * attempt.stars - 1)
            self.effects.burst(FIELD.middle(attempt.next_step), Side.PRIZE, 40 * attempt.stars, 4 * cell_size)
        elif attempt.wrong_count < before.wrong_count:
            for x, y in FIELD.points(before.missing & attempt.next_step):
                self.effects.burst((x + 0.5, y + 0.5), Side.PRIZE, 5, 0.8 * cell_size)

    def _save_attempt(self) -> None:
        if self.attempt.puzzle is not WARM_UP:
            self.save(progress.saver_for(self.attempt), "Back to the daily puzzle?")

    def _refresh(self, animate: bool = True) -> None:
        """Bring both arenas and the hint line up to date."""
        attempt = self.attempt
        if attempt.puzzle is WARM_UP and not attempt.best_answer:  # The warm-up gives every step for free.
            attempt.take_hint()
            attempt.hints_taken = 0
        self.own_arena.show(sides_of(attempt.board, Side.FRIEND), animate)
        correct = sides_of(attempt.next_step & ~attempt.extra, Side.PRIZE)
        self.arena.show(correct + sides_of(attempt.extra, Side.FOE), animate)
        self.hint_line = messages.hint_line(attempt, self.cursor, self._is_new_player)
