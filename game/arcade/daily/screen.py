"""Today's puzzle and its practice, from the first sheet to the result."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from ...base.errors import LifeglowError
from ...base.geometry import Point
from ...base.grid import Edge, Grid
from ...base.seeded_random import fresh_seed
from ...sound import Cue
from ...ui.shell import Shell
from ...ui.widgets.buttons import Look
from ...ui.widgets.frame import Control, Frame
from ...ui.widgets.text_field import put_clipboard_text
from ...world.cells.cell_set import CellSet
from ...world.patterns.snapshot import Snapshot
from ..arena import Arena
from ..controls import InputDevice
from ..saves import ArcadeSaves
from ..sheet import Button, Sheet
from ..sides import Side
from ..stage import Stage
from . import display, sheets
from . import drawing as marks
from . import messages as words
from . import progress as diary
from .board import FIELD, SIZE
from .controls import Pen
from .display import Knob
from .game import Attempt
from .levels import LEVELS, WARM_UP, Level, ParentPuzzle, practice_puzzle, puzzle_of

_LINGERING = 1.2  # seconds between a win and its result
_SETTLING = 0.3  # seconds; the second half of a double click on a sheet draws nothing
_MAKING = "Making the puzzle"


class DailyScreen(Stage):
    """Its arena is the right board, where things grow."""

    name = "daily"

    def __init__(self, shell: Shell, seed: int | None) -> None:
        super().__init__(shell, Arena(SIZE, SIZE, pop=0.16, fade=0.2))
        self.own = Arena(SIZE, SIZE, pop=0.1, fade=0.15)
        self.pen = Pen(lambda place: self.sketch.has(place), self._flip)
        self._seed = seed
        self._seeds = {} if seed is None else dict.fromkeys(LEVELS, seed)  # each level's, at this sitting
        self._lobby: Sheet | None = None
        self._today = diary.today()
        self._quiet = self._age = 0.0  # seconds since the last change, and since the puzzle began
        self._set_up(Attempt(self._todays()))
        self._show_lobby()

    def update(self, now: float) -> bool:
        if is_stale := self._today != diary.today():
            self._today = diary.today()
            if self.sheet is self._lobby:
                self._show_lobby()
        return super().update(now) or is_stale

    def advance(self, seconds: float) -> bool:
        before, self._quiet, self._age = self.coach, self._quiet + seconds, self._age + seconds
        self.coach = words.coach_line(self.sketch, self.pen, self._is_new)
        if self._has_news and self._quiet > _LINGERING and not self.pen.is_down:
            self._show_result()
        return any([self.own.update(seconds), self.coach != before, self.sketch.hint, self.sheet])

    def arena_area(self, screen: FRect) -> FRect:
        return display.board_areas(screen)[1]

    def lay_out(self, frame: Frame) -> None:
        super().lay_out(frame)
        self.own.place(frame, display.board_areas(frame.rect)[0])

    def draw_game(self, frame: Frame) -> None:
        sketch, pen = self.sketch, self.pen
        for name, arena, draw in (("own", self.own, marks.draw_own), ("grown", self.arena, marks.draw_grown)):
            asks = arena is self.arena
            press, hover = partial(pen.press, arena, asks), partial(pen.hover, arena, asks)
            frame.add(Control(name, arena.rect, on_press=press, on_hover=hover, focusable=False))
            arena.draw_floor(frame)
            if self.sheet is not self._lobby:
                arena.draw_cells(frame)
                draw(frame, arena, sketch)
            if pen.place and not self.sheet and (pen.asks or pen.hand is not InputDevice.FINGER):
                marks.draw_cursor(frame, arena, pen.place)
        if self.sheet is self._lobby:
            return
        if sketch.hint:
            marks.draw_hint(frame, self.own, sketch.hint, sketch.has(sketch.hint), self._age)
        display.draw_heading(frame, sketch, *words.heading(sketch.puzzle, self._today))
        display.draw_surround(frame, sketch, self.own.rect, self.arena.rect)
        display.draw_knobs(frame, self._knobs(), self.own.rect.bottom + 56)

    def on_key(self, chord: str) -> bool:
        if chord == "Ctrl+C" and self.sheet is not self._lobby and self._can_be_told:
            self._copy()
            return True
        return super().on_key(chord)

    def game_key(self, chord: str) -> bool:
        actions: dict[str, Callable[[], None]] = {
            **dict.fromkeys(("Z", "Ctrl+Z"), partial(self._edit, self.sketch.undo)),
            **dict.fromkeys(("Y", "Ctrl+Y", "Ctrl+Shift+Z"), partial(self._edit, self.sketch.redo)),
            "C": partial(self._become, 0),
            "H": self._hint,
        }
        if self.sketch.best:
            actions |= {"B": partial(self._become, self.sketch.best), "Enter": self._show_result}
        if action := actions.get(chord):
            action()
        return action is not None or self.pen.on_key(chord, self.sketch.hint or (SIZE // 2, SIZE // 2))

    def moment(self) -> tuple[str, Snapshot]:
        cells = CellSet.from_bitmap(FIELD.bitmap(self.sketch.board, FIELD.box), -SIZE // 2, -SIZE // 2)
        return words.heading(self.sketch.puzzle, self._today)[0], Snapshot(
            cells, grid=Grid(SIZE, SIZE, Edge.WALLS)
        )

    def pause_buttons(self) -> list[Button]:
        puzzle = self.sketch.puzzle
        another = Button("Another puzzle", self._another, "skip_next")
        return [another, self._way_to_lobby] if puzzle.seed is not None else [self._way_to_lobby]

    @property
    def _way_to_lobby(self) -> Button:
        return Button("All puzzles", self._show_lobby, "calendar_today")

    @property
    def _can_be_told(self) -> bool:
        return bool(self.sketch.best) and self.sketch.puzzle is not WARM_UP

    def _knobs(self) -> list[Knob]:
        sketch = self.sketch
        undo, clear = partial(self._edit, sketch.undo), partial(self._become, 0)
        hint = self._hint if sketch.can_hint and not sketch.hint else None
        knobs = [
            Knob("Undo", "undo", "Undo (Z)", undo if sketch.can_undo else None),
            Knob("Clear", "delete", "Empty your board (C)", clear if sketch.board else None),
            Knob("Hint", "lightbulb", "One square to change (H)", hint),
        ]
        if sketch.best:
            best = partial(self._become, sketch.best) if sketch.best != sketch.board else None
            knobs.append(Knob("My best", "history", "Bring your best answer back (B)", best))
            knobs.append(Knob("Result", "star", "Your result (Enter)", self._show_result, Look.PRIMARY))
        return knobs

    def _todays(self) -> ParentPuzzle:
        day = self._today = diary.today()
        return self.shell.jobs.wait_for(_MAKING, lambda: puzzle_of(day))

    def _set_up(self, sketch: Attempt) -> None:
        self.sketch, self._is_new, self._has_news = sketch, diary.is_new(self.saved), False
        self._quiet = self._age = 0.0
        self.pen.place, self.pen.asks = None, False
        self._look(at_once=True)

    def _start(self, puzzle: ParentPuzzle) -> None:
        self.shell.shared(ArcadeSaves).reload()
        self._set_up(diary.resumed(self.saved, puzzle))
        self.show(None)
        self.sound(Cue.PLACE, 5)

    def _start_today(self) -> None:
        self._start(self._todays())

    def _practise(self, level: Level) -> None:
        seed = self._seeds.get(level, diary.waiting_seed(self.saved, level))
        chosen = self._seeds[level] = fresh_seed() % 100_000 if seed is None else seed
        self._start(self.shell.jobs.wait_for(_MAKING, lambda: practice_puzzle(level, chosen)))

    def _another(self) -> None:
        self._pass_on()
        self._practise(self.sketch.puzzle.level)

    def _pass_on(self) -> None:
        if (puzzle := self.sketch.puzzle).seed is not None:
            self._seeds[puzzle.level] = puzzle.seed + 1

    def _practice_answer(self, level: Level) -> Button:
        return Button(f"Practise: {level.name}", partial(self._practise, level), "fitness_center")

    def _show_lobby(self) -> None:
        self.shell.shared(ArcadeSaves).reload()
        puzzle, saved = self._todays(), self.saved
        kept = diary.resumed(saved, puzzle)
        label = (
            "Try for par"
            if kept.best
            else "Go on with today’s puzzle"
            if kept.board
            else "Play today’s puzzle"
        )
        answers = [Button("Back to today’s" if kept.stars == 3 else label, self._start_today, "play_arrow")]
        if self._seed is not None or kept.stars == 3:
            answers.insert(
                0, self._practice_answer(diary.suggested(saved) if self._seed is None else LEVELS[0])
            )
        answers += [Button("Show me how", partial(self._start, WARM_UP), "school"), self.hall_button]
        about = "Find what grew into this picture in one step. The fewer squares, the more stars."
        body = partial(sheets.draw_lobby, puzzle=puzzle, saved=saved, practise=self._practise)
        self._lobby = Sheet(words.TITLE, about, answers, self.hall_button.run, body=body, width=640)
        self._lobby.body_height = sheets.LOBBY_HEIGHT
        self.show(self._lobby)

    def _show_result(self) -> None:
        self.shell.shared(ArcadeSaves).reload()
        sketch, puzzle, saved, self._has_news = self.sketch, self.sketch.puzzle, self.saved, False
        back = Button("Try for par", lambda: self.show(None), "edit")
        answers = [back] if sketch.stars < 3 else []
        copy = [Button("Copy result", self._copy, "content_copy")] if self._can_be_told else []
        if puzzle.seed is not None:
            answers.append(Button("Next puzzle", self._another, "skip_next"))
            if harder := LEVELS[LEVELS.index(puzzle.level) + 1 :]:
                is_due = sketch.stars == 3 and diary.solved_at(saved, puzzle.level) == diary.TO_MOVE_UP
                up = Button(f"Harder: {harder[0].name}", partial(self._practise, harder[0]), "trending_up")
                answers.insert(0 if is_due else len(answers), up)
        elif puzzle.day != self._today and not diary.stars_on(saved, self._today):
            answers.append(Button("Play today’s puzzle", self._start_today, "play_arrow"))
        answers += copy
        if puzzle.seed is None:
            answers.append(self._practice_answer(diary.suggested(saved)))
        answers.append(self.hall_button if puzzle.day else self._way_to_lobby)
        sheet = Sheet(*words.verdict(sketch), answers, back.run, stars=sketch.stars, width=560, deaf_for=0.4)
        sheet.body = partial(sheets.draw_result, sketch=sketch, saved=saved)
        sheet.body_height = sheets.result_height(sketch)
        self.show(sheet)

    def _copy(self) -> None:
        if self.sheet is None or self.sheet.stars is None:
            self._show_result()
        assert self.sheet
        try:
            put_clipboard_text(diary.result(self.sketch, self.saved))
        except LifeglowError as error:
            self.sheet.about = str(error)
            return
        self.sheet.about = "Copied. Paste it to a friend: it shows your score, and no squares."
        self.sound(Cue.TICK, 6)

    def _flip(self, places: list[Point], same_stroke: bool) -> None:
        if self.sheet or (self._age < _SETTLING and self.pen.hand is InputDevice.MOUSE):
            return
        self._edit(partial(self.sketch.flip, places, same_stroke))

    def _become(self, board: int) -> None:
        self._edit(partial(self.sketch.change_to, board))

    def _hint(self) -> None:
        sketch, self.pen.asks = self.sketch, False
        sketch.ask()
        if sketch.hint:
            self._has_news = False
            self.pen.place = sketch.hint if self.pen.hand is InputDevice.KEYS else self.pen.place
            self.sound(Cue.TICK, 4)
            self._keep()

    def _edit(self, change: Callable[[], None]) -> None:
        sketch = self.sketch
        board, grown, wrong, best, stars = sketch.board, sketch.grown, sketch.wrong, sketch.best, sketch.stars
        change()
        if sketch.board == board:
            return
        self._quiet, self._has_news = 0, not sketch.wrong and (self._has_news or sketch.stars > stars)
        self._keep()
        self._look()
        # The fewer are wrong, the higher the note.
        self.sound(Cue.DRAW if sketch.board & ~board else Cue.ERASE, max(0, 10 - sketch.wrong))
        if sketch.best != best:
            self._pass_on()
            self.sound(Cue.FANFARE, 2 * sketch.stars - 1)
            self.effects.burst(
                FIELD.middle(sketch.grown), Side.PRIZE, 40 * sketch.stars, 4 * self.arena.square
            )
        elif sketch.wrong < wrong:
            for x, y in FIELD.points(sketch.grown & ~grown & sketch.puzzle.target):
                self.effects.burst((x + 0.5, y + 0.5), Side.PRIZE, 5, 0.8 * self.arena.square)

    def _keep(self) -> None:
        if self.sketch.puzzle is not WARM_UP:
            self.save(diary.keeping(self.sketch), "Back to the daily puzzle?")

    def _look(self, at_once: bool = False) -> None:
        sketch = self.sketch
        if sketch.puzzle is WARM_UP and not sketch.best:
            sketch.ask()
            sketch.hints = 0
        self.own.show(sheets.picture_of(sketch.board, Side.FRIEND), at_once)
        right = sheets.picture_of(sketch.grown & ~sketch.extra, Side.PRIZE)
        self.arena.show(right + sheets.picture_of(sketch.extra, Side.FOE), at_once)
        self.coach = words.coach_line(sketch, self.pen, self._is_new)
