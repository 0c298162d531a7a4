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
from ...ui.widgets.frame import Control, Frame
from ...ui.widgets.text_field import put_clipboard_text
from ...world.patterns.snapshot import Snapshot
from ..arena import Arena
from ..controls import Button, InputDevice, draw_button_row
from ..sheet import Sheet
from ..sides import Side
from ..stage import Stage, centred_snapshot
from . import drawing, levels, messages, progress
from .board import FIELD, SIZE
from .controls import DrawingCursor
from .game import Attempt
from .levels import LEVELS, WARM_UP, Level, Puzzle, practice_puzzle, puzzle_of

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
        self._seed = seed
        self._practice_seeds = {} if seed is None else dict.fromkeys(LEVELS, seed)
        self._opening_sheet: Sheet | None = None
        self._today = levels.today()
        self._seconds_since_edit = self._seconds_since_start = 0.0
        self._set_up(Attempt(self._todays_puzzle()))
        self._show_opening_sheet()

    def update(self, now: float) -> bool:
        if is_new_day := self._today != levels.today():
            self._today = levels.today()
            if self.sheet is self._opening_sheet:
                self._show_opening_sheet()
        return super().update(now) or is_new_day

    def advance(self, seconds: float) -> bool:
        self._seconds_since_edit += seconds
        self._seconds_since_start += seconds
        old_hint_line = self.hint_line
        self.hint_line = messages.hint_line(self.attempt, self.cursor, self._is_new_player)
        has_paused = self._seconds_since_edit > _RESULT_DELAY_SECONDS and not self.cursor.is_down
        if self._is_result_due and has_paused:
            self._show_result()
        is_animating = self.own_arena.update(seconds)
        return any([is_animating, self.hint_line != old_hint_line, self.attempt.hint, self.sheet])

    def arena_area(self, window: FRect) -> FRect:
        return drawing.board_areas(window)[1]

    def lay_out(self, frame: Frame) -> None:
        super().lay_out(frame)
        self.own_arena.lay_out(frame, drawing.board_areas(frame.rect)[0])

    def draw_game(self, frame: Frame) -> None:
        attempt, cursor, own = self.attempt, self.cursor, self.own_arena
        is_playing = self.sheet is not self._opening_sheet
        shows_cursor = not self.sheet and (cursor.is_asking_why or cursor.device is not InputDevice.FINGER)
        boards = ("own", own, drawing.draw_target_dots), ("grown", self.arena, drawing.draw_mistakes)
        for name, arena, draw_marks in boards:
            press, hover = partial(cursor.start_drag, arena), partial(cursor.hover, arena)
            frame.add(Control(name, arena.rect, on_press=press, on_hover=hover, focusable=False))
            arena.draw_grid(frame)
            if is_playing:
                arena.draw_cells(frame)
                draw_marks(frame, arena, attempt)
            if cursor.cell and shows_cursor:
                drawing.draw_cursor(frame, arena, cursor.cell)
        if not is_playing:
            return
        if attempt.hint:
            is_removal = attempt.is_alive(attempt.hint)
            drawing.draw_hint(frame, own, attempt.hint, is_removal, self._seconds_since_start)
        drawing.draw_header(frame, attempt, *messages.heading(attempt.puzzle, self._today))
        drawing.draw_board_labels(frame, attempt, own.rect, self.arena.rect)
        row = frame.rect.move_to(y=own.rect.bottom + 56, h=CONTROL_HEIGHT)
        draw_button_row(frame, row, self._buttons(), min_width=96)

    def on_key(self, chord: str) -> bool:
        if chord == "Ctrl+C" and self.sheet is not self._opening_sheet and self._can_share_result:
            self._copy_result()
            return True
        return super().on_key(chord)

    def on_game_key(self, chord: str) -> bool:
        attempt = self.attempt
        if chord in ("Z", "Ctrl+Z"):
            self._edit(attempt.undo)
        elif chord in ("Y", "Ctrl+Y", "Ctrl+Shift+Z"):
            self._edit(attempt.redo)
        elif chord == "C":
            self._set_board(0)
        elif chord == "H":
            self._take_hint()
        elif chord == "B" and attempt.best_answer:
            self._set_board(attempt.best_answer)
        elif chord == "Enter" and attempt.best_answer:
            self._show_result()
        else:
            return self.cursor.on_key(chord, start=attempt.hint or FIELD.box.centre)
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
        return Button("All puzzles", self._show_opening_sheet, "calendar_today")

    @property
    def _can_share_result(self) -> bool:
        return bool(self.attempt.best_answer) and self.attempt.puzzle is not WARM_UP

    def _buttons(self) -> list[Button]:
        attempt, board, best = self.attempt, self.attempt.board, self.attempt.best_answer
        undo, clear = partial(self._edit, attempt.undo), partial(self._set_board, 0)
        can_hint = attempt.can_hint and not attempt.hint
        buttons = [
            Button("Undo", undo, "undo", "Undo (Z)", is_enabled=attempt.can_undo),
            Button("Clear", clear, "delete", "Empty your board (C)", is_enabled=bool(board)),
            Button("Hint", self._take_hint, "lightbulb", "One square to change (H)", is_enabled=can_hint),
        ]
        if best:
            restore, tip = partial(self._set_board, best), "Bring your best answer back (B)"
            buttons += [
                Button("My best", restore, "history", tip, is_enabled=best != board),
                Button("Result", self._show_result, "star", "Your result (Enter)", look=Look.PRIMARY),
            ]
        return buttons

    def _practice_button(self, level: Level) -> Button:
        return Button(f"Practise: {level.name}", partial(self._start_practice, level), "fitness_center")

    def _todays_puzzle(self) -> Puzzle:
        day = self._today = levels.today()
        return self.shell.jobs.wait_for(_WAITING_MESSAGE, lambda: puzzle_of(day))

    def _set_up(self, attempt: Attempt) -> None:
        self.attempt, self._is_new_player = attempt, progress.is_new_player(self.saved)
        self._is_result_due = False
        self._seconds_since_edit = self._seconds_since_start = 0.0
        self.cursor.cell, self.cursor.is_asking_why = None, False
        self._refresh(animate=False)

    def _start(self, puzzle: Puzzle) -> None:
        self.saves.reload()
        self._set_up(progress.load_attempt(self.saved, puzzle))
        self.close_sheet()
        self.play_sound(Cue.PLACE, 5)

    def _start_today(self) -> None:
        self._start(self._todays_puzzle())

    def _start_practice(self, level: Level) -> None:
        waiting = self._practice_seeds.get(level, progress.next_practice_seed(self.saved, level))
        seed = self._practice_seeds[level] = fresh_seed() % 100_000 if waiting is None else waiting
        self._start(self.shell.jobs.wait_for(_WAITING_MESSAGE, lambda: practice_puzzle(level, seed)))

    def _start_next_practice(self) -> None:
        self._advance_practice_seed()
        self._start_practice(self.attempt.puzzle.level)

    def _advance_practice_seed(self) -> None:
        if (puzzle := self.attempt.puzzle).seed is not None:
            self._practice_seeds[puzzle.level] = puzzle.seed + 1

    def _show_opening_sheet(self) -> None:
        self.saves.reload()
        puzzle, saved = self._todays_puzzle(), self.saved
        attempt = progress.load_attempt(saved, puzzle)
        if attempt.best_answer:
            label = "Back to today’s" if attempt.stars == 3 else "Try for par"
        else:
            label = "Go on with today’s puzzle" if attempt.board else "Play today’s puzzle"
        buttons = [Button(label, self._start_today, "play_arrow")]
        if self._seed is not None:
            buttons.insert(0, self._practice_button(LEVELS[0]))
        elif attempt.stars == 3:
            buttons.insert(0, self._practice_button(progress.suggested_level(saved)))
        buttons += [Button("Show me how", partial(self._start, WARM_UP), "school"), self.hall_button]
        description = "Find what grew into this picture in one step. The fewer squares, the more stars."
        sheet = self._opening_sheet = Sheet(messages.TITLE, description, buttons, self.open_hall, width=640)
        sheet.draw_body = partial(
            drawing.draw_opening_body, puzzle=puzzle, saved=saved, on_practise=self._start_practice
        )
        sheet.body_height = drawing.OPENING_BODY_HEIGHT
        self.show_sheet(sheet)

    def _show_result(self) -> None:
        self.saves.reload()
        attempt, self._is_result_due = self.attempt, False
        title, description = messages.describe_result(attempt)
        sheet = Sheet(title, description, self._result_buttons(), self.close_sheet, width=560)
        sheet.stars, sheet.input_delay_seconds = attempt.stars, 0.4
        sheet.draw_body = partial(drawing.draw_result_body, attempt=attempt, saved=self.saved)
        sheet.body_height = drawing.result_body_height(attempt)
        self.show_sheet(sheet)

    def _result_buttons(self) -> list[Button]:
        puzzle, is_par, saved = self.attempt.puzzle, self.attempt.stars == 3, self.saved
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
        return [*buttons, self.hall_button if puzzle.day else self._all_puzzles_button]

    def _copy_result(self) -> None:
        if self.sheet is None or self.sheet.stars is None:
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

    def _take_hint(self) -> None:
        self.cursor.is_asking_why = False
        self.attempt.take_hint()
        if self.attempt.hint:
            self._is_result_due = False
            if self.cursor.device is InputDevice.KEYS:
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
        has_improved = self._is_result_due or attempt.stars > before.stars
        self._is_result_due = has_improved and not attempt.wrong_count
        self._save_attempt()
        self._refresh()
        # The fewer cells are wrong, the higher the note.
        cue = Cue.DRAW if attempt.board & ~before.board else Cue.ERASE
        self.play_sound(cue, max(0, 10 - attempt.wrong_count))
        if attempt.best_answer != before.best_answer:
            self._advance_practice_seed()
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
        self.own_arena.show(drawing.sides_of(attempt.board, Side.FRIEND), animate)
        correct = drawing.sides_of(attempt.next_step & ~attempt.extra, Side.PRIZE)
        self.arena.show(correct + drawing.sides_of(attempt.extra, Side.FOE), animate)
        self.hint_line = messages.hint_line(attempt, self.cursor, self._is_new_player)
