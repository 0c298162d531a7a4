"""Golf's screen. It leads from hole to hole, saves the round, and shows the sheets."""

from functools import partial

from pygame import FRect

from ...base.seeded_random import fresh_seed
from ...render.theme import CONTROL_HEIGHT, GAP
from ...sound import Cue
from ...ui.shell import Shell
from ...ui.widgets.frame import Frame
from ...world.patterns.snapshot import Snapshot
from ..arena import Arena
from ..controls import Button, InputDevice
from ..saves import Saved
from ..sheet import Sheet
from ..stage import HINT_LINE_HEIGHT, Stage, centred_snapshot
from . import book_drawing, drawing, progress
from .aiming import object_name
from .board import VIEW
from .book import hits_before, hits_taught, read_book
from .game import Attempt, SpecialMove
from .hole_view import HoleView
from .levels import course
from .messages import format_over_par, score_description, score_title
from .progress import Round
from .replay import Replay

_RESULT_DELAY_SECONDS = 0.8


class GolfScreen(Stage):
    name = "golf"

    def __init__(self, shell: Shell, seed: int | None) -> None:
        super().__init__(shell, Arena(VIEW.width, VIEW.height, pop_seconds=0.05, fade_seconds=0.25))
        self.round = progress.last_round(self.saved)
        self.hole_number, self.is_practice = 0, False  # The number is 0 until a hole has been opened.
        self._seconds_since_end = 0.0
        self._best_before_round = progress.best_over_par(self.saved)
        self._pending_hole: object = None  # While a job makes a hole, this identifies the request.
        self._replay: Replay | None = None
        self._new_hits: list[str] = []  # The hole that has ended gave these to the book.
        first_hole = shell.jobs.wait_for(None, course, must_finish=True)[0]
        self.hole_view = self._view_of(Attempt(first_hole), set(), InputDevice.MOUSE)
        object_name(self.hole_view.field, self.hole_view.cells)  # The first call is slow, so make it now.
        if seed is None:
            self._continue_round()
        else:
            self._open_seed(seed)

    def advance(self, seconds: float) -> bool:
        if self._pending_hole:
            self.hint_line = "Laying out the next hole…"
            return True
        view, old_hint_line = self.hole_view, self.hint_line
        has_changed = view.advance(seconds)
        self.hint_line = view.hint_line
        if view.attempt.is_over and not view.playback:
            self._seconds_since_end += seconds
            if self._seconds_since_end > _RESULT_DELAY_SECONDS:
                self._show_result()
                return True
        return has_changed or self.hint_line != old_hint_line

    def advance_ending(self, seconds: float) -> bool:
        return bool(self._replay and self._replay.advance(seconds))

    def arena_area(self, window: FRect) -> FRect:
        top, bottom = drawing.HEADER_HEIGHT, GAP + CONTROL_HEIGHT + HINT_LINE_HEIGHT
        left = 12 if self.is_at_ending else 12 + book_drawing.page_width(window)
        return FRect(left, top, window.width - left - 12, window.height - top - bottom)

    def draw_ending(self, frame: Frame) -> None:
        if self._replay:
            self._replay.draw(frame)

    def draw_game(self, frame: Frame) -> None:
        if not self.hole_number:
            drawing.draw_green(frame, self.arena)
            return
        self.hole_view.draw(frame)
        if self._pending_hole:
            frame.controls.clear()
        attempt, round_ = self.hole_view.attempt, self.round
        if not self.sheet:  # A hole is scored as its last shot is fired, but the header must not show it yet.
            round_ = round_._replace(scores=round_.scores[: self.hole_number - 1])
        shown_round = None if self.is_practice else round_
        drawing.draw_header(frame, attempt.hole, self.hole_number, attempt.strokes, shown_round)

    def on_game_key(self, chord: str) -> bool:
        return not self._pending_hole and self.hole_view.on_key(chord)

    def sandbox_world(self) -> tuple[str, Snapshot]:
        """Return the cells on the screen. A cleared green would be no use, so give the last shot instead."""
        view, flight = self.hole_view, self.hole_view.attempt.last_flight
        cells = view.cells or (flight.frames[0] if flight else 0)
        return f"Golf, hole {self.hole_number}", centred_snapshot(view.field, cells)

    def pause_buttons(self) -> list[Button]:
        buttons = [self._scorecard_button, self._other_course_button]
        if self._pending_hole or self.hole_view.attempt.is_over:
            return buttons
        if self.is_practice:
            back = Button("Back to the round", self._continue_round, "play_arrow")
            return [*buttons, back, Button("Start again", self._practise_again, "replay")]
        return [*buttons, Button("Give up this hole…", self._confirm_giving_up, "flag")]

    def on_close(self) -> None:
        self._pending_hole, self.hole_view.is_closed = None, True

    @property
    def _scorecard_button(self) -> Button:
        return Button("Scorecard", self._show_scorecard, "scoreboard")

    @property
    def _other_course_button(self) -> Button:
        if self.round.is_endless:
            return Button("The course", partial(self._switch, False), "golf_course")
        return Button("Endless holes", partial(self._switch, True), "all_inclusive")

    def _view_of(self, attempt: Attempt, known_hits: set[str], device: InputDevice) -> HoleView:
        return HoleView(self, attempt, known_hits, device, self._save_move, self._show_book)

    def _open_seed(self, seed: int) -> None:
        """Play the seed's holes, but ask first if they would replace a round of another seed."""
        old = progress.saved_round(self.saved, is_endless=True)
        self.round = old if old.is_in_progress else Round(seed)
        self._continue_round()
        if self.round.seed != seed:
            loss = f"You are on hole {old.hole_number} of seed {old.seed}, and that card would be wiped."
            start = Button(f"Start seed {seed}", partial(self._start_round, seed), "replay")
            self._confirm("Replace your round?", loss, start)

    def _switch(self, is_endless: bool) -> None:
        round_ = progress.saved_round(self.saved, is_endless)
        self.round = round_ if round_.is_endless == is_endless else Round(fresh_seed())
        self._continue_round()

    def _start_round(self, seed: int | None) -> None:
        self.round = Round(seed)
        self.save(partial(progress.save_round, self.round), "Hole 1 of Golf is waiting.")
        self._continue_round()

    def _continue_round(self) -> None:
        if self.round.is_over:
            self.round = Round()
        self._best_before_round = progress.best_over_par(self.saved)
        self._open_hole(self.round.hole_number)

    def _practise_again(self) -> None:
        self._open_hole(self.hole_number, is_practice=True)

    def _open_hole(self, number: int, is_practice: bool = False) -> None:
        round_, request = self.round, object()

        def prepare() -> tuple[Attempt, set[str]]:
            hole = round_.hole(number)
            given = hits_taught(hole) if round_.is_endless else hits_before(number)
            return Attempt(hole, () if is_practice else round_.moves), set(given)

        def start(prepared: tuple[Attempt, set[str]]) -> None:
            attempt, known_hits = prepared[0], prepared[1] | progress.known_hits(self.saved)
            if self._pending_hole is request:
                self._pending_hole, self._seconds_since_end = None, 0
                self.hole_number, self.is_practice = number, is_practice
                self.hole_view = self._view_of(attempt, known_hits, self.hole_view.device)
                if attempt.is_over:  # Only a damaged save holds a finished hole.
                    self._save_move()
                self.play_sound(Cue.PLACE, 3)

        self._pending_hole, self.hole_view.is_closed = request, True
        self.close_sheet()
        if round_.is_endless:
            self.shell.jobs.start(None, lambda _: prepare(), start, wait=0)
        else:
            start(prepare())

    def _give_up(self) -> None:
        self.hole_view.playback = None
        self.hole_view.play(SpecialMove.GIVE_UP)
        self._show_result()

    def _save_move(self) -> None:
        attempt, known_hits = self.hole_view.attempt, frozenset(self.hole_view.known_hits)
        if attempt.is_over:
            self._new_hits = [key for key in hits_taught(attempt.hole) if key not in known_hits]
            known_hits |= frozenset(self._new_hits)
        number, stars, is_practice = self.hole_number, attempt.score.stars, self.is_practice
        round_ = self.round = self.round if is_practice else self.round.after(attempt)

        def edit(saved: Saved) -> None:
            progress.save_hits(known_hits, saved)
            if not round_.is_endless:
                progress.save_stars(number, stars, saved)
            if not is_practice:
                progress.save_round(round_, saved)

        if round_.is_over:
            best = progress.best_over_par(self.saved)
            to_beat = round_.over_par if best is None else min(best, round_.over_par)
            self.save(edit, f"Can you beat {format_over_par(to_beat)} at Golf?")
        else:
            self.save(edit, f"Hole {round_.hole_number} of Golf is waiting.")

    def _go_back(self) -> None:
        """Close a sheet, and return to the hole or to its result."""
        view = self.hole_view
        if view.attempt.is_over and not (view.playback or self._pending_hole):
            self._show_result()
        else:
            self.close_sheet()

    def _confirm(self, question: str, loss: str, action: Button) -> None:
        keep = Button("Keep playing", self._go_back, "play_arrow")
        self.show_sheet(Sheet(question, f"{loss} Your stars and bests stay.", [keep, action], self._go_back))

    def _confirm_giving_up(self) -> None:
        loss = f"It will count as {self.hole_view.attempt.max_strokes} shots on your card."
        self._confirm("Give up this hole?", loss, Button("Give up", self._give_up, "flag"))

    def _confirm_new_round(self) -> None:
        start = partial(self._start_round, fresh_seed() if self.round.is_endless else None)
        self._confirm(
            "Start a new round?", "This card will be wiped.", Button("Wipe the card", start, "replay")
        )

    def _show_book(self) -> None:
        entries = read_book(self.hole_view.known_hits)
        self.show_sheet(book_drawing.book_sheet(entries, self._go_back))

    def _show_result(self) -> None:
        attempt, round_ = self.hole_view.attempt, self.round
        title, description = score_title(attempt.score), score_description(attempt)
        next_label = "New round" if round_.is_over else f"On to hole {round_.hole_number}"
        buttons = [
            Button(next_label, self._continue_round, "play_arrow"),
            Button("Try again", self._practise_again, "replay"),
            self._scorecard_button,
        ]
        entries = read_book(self._new_hits)
        if round_.is_over and not entries:  # The smallest window has no room for both.
            buttons.append(self._other_course_button)
        if round_.is_over and not self.is_practice:
            is_record = self._best_before_round is not None and round_.over_par < self._best_before_round
            verdict = "Your best round yet" if is_record else "The round is over"
            strokes = sum(score.strokes for score in round_.scores)
            description = f"{verdict}: {strokes} shots. Last hole: {title}"
            title = format_over_par(round_.over_par).capitalize()
        elif not self.is_practice and len(round_.scores) > 1:
            description += f" Your round is {format_over_par(round_.over_par)}."
        sheet = Sheet(
            title, description, [*buttons, *self.exit_buttons], self._show_scorecard, is_beside=True
        )
        sheet.stars, sheet.input_delay_seconds = attempt.score.stars, 0.4
        if entries:
            sheet.draw_body = lambda frame, area: book_drawing.draw_prize(
                frame, area, entries, sheet.age_seconds
            )
            sheet.body_height = book_drawing.PRIZE_HEIGHT
        if not sheet.stars:
            self.play_sound(Cue.DEFEAT)
        self.effects.clear()
        self._replay = Replay(self, attempt)
        self.show_sheet(sheet)

    def _show_scorecard(self) -> None:
        round_ = self.round
        facts = [f"This round: {format_over_par(round_.over_par)}"] if round_.scores else []
        if round_.is_endless:
            title, description = "Endless golf", f"Seed {round_.seed} gives the same holes to everybody."
            stars = [score.stars for score in round_.scores]
            facts.append(f"★ {round_.stars}, best {progress.best_endless_stars(self.saved)}")
        else:
            title, description = "Scorecard", "Pick a hole to practise it, and to win its stars."
            stars = progress.hole_stars(self.saved)
            if (best := progress.best_over_par(self.saved)) is not None:
                facts.append(f"Best: {format_over_par(best)}")
            facts.append(f"★ {sum(stars)} of {3 * len(stars)}")

        def open_hole(number: int) -> None:
            self._open_hole(number, is_practice=round_.is_over or number != round_.hole_number)

        buttons = [Button("Back", self._go_back, "play_arrow"), self._other_course_button, self.hall_button]
        if round_.is_in_progress:
            buttons.insert(1, Button("New round…", self._confirm_new_round, "replay"))
        sheet = Sheet(title, description, buttons, self._go_back, width=620)
        sheet.draw_body = partial(
            drawing.draw_scorecard,
            round_=round_,
            stars=stars,
            footer="  ·  ".join(facts),
            on_choose=open_hole,
        )
        sheet.body_height = drawing.scorecard_height(round_)
        self.show_sheet(sheet)
