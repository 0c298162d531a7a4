"""Golf's screen. It leads from hole to hole, saves the round, and shows the sheets with the scorecard."""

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
from . import drawing, progress
from .aiming import object_name
from .board import VIEW
from .game import Attempt, SpecialMove
from .hole_view import HoleView
from .levels import course
from .messages import format_over_par, score_description, score_title
from .progress import Round

_RESULT_DELAY_SECONDS = 0.8


class GolfScreen(Stage):
    name = "golf"

    def __init__(self, shell: Shell, seed: int | None) -> None:
        super().__init__(shell, Arena(VIEW.width, VIEW.height, pop_seconds=0.05, fade_seconds=0.25))
        self.round = progress.last_round(self.saved) if seed is None else self._endless_round(seed)
        self.hole_number, self.is_practice = 0, False  # The number is 0 until a hole has been opened.
        self._seconds_since_end = 0.0
        self._best_before_round = progress.best_over_par(self.saved)
        self._pending_hole: object = None  # While a job makes a hole, this identifies the request.
        self.hole_view = HoleView(self, Attempt(course()[0]), InputDevice.MOUSE, self._save_move)
        object_name(self.hole_view.field, self.hole_view.cells)  # The first call is slow, so make it now.
        self._show_opening_sheet()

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

    def arena_area(self, window: FRect) -> FRect:
        top, bottom = drawing.HEADER_HEIGHT, GAP + CONTROL_HEIGHT + HINT_LINE_HEIGHT
        return FRect(12, top, window.width - 24, window.height - top - bottom)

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
        scorecard = Button("Scorecard", self._show_opening_sheet, "scoreboard")
        if self._pending_hole or self.hole_view.attempt.is_over:
            return [scorecard]
        if self.is_practice:
            return [scorecard, Button("Start again", self._practise_again, "replay")]
        return [scorecard, Button("Give up this hole", self._give_up, "flag")]

    def on_close(self) -> None:
        self._pending_hole, self.hole_view.is_closed = None, True

    def _endless_round(self, seed: int | None = None) -> Round:
        """Return the saved endless round, or a new one if there is none or another seed is asked for."""
        round_ = progress.saved_round(self.saved, is_endless=True)
        if round_.is_endless and seed in (None, round_.seed):
            return round_
        return Round(fresh_seed() if seed is None else seed)

    def _continue_round(self) -> None:
        if self.round.is_over:
            self.round = Round()
        self._best_before_round = progress.best_over_par(self.saved)
        self._open_hole(self.round.hole_number)

    def _practise_again(self) -> None:
        self._open_hole(self.hole_number, is_practice=True)

    def _open_hole(self, number: int, is_practice: bool = False) -> None:
        round_, request = self.round, object()

        def make_attempt() -> Attempt:
            return Attempt(round_.hole(number), () if is_practice else round_.moves)

        def start(attempt: Attempt) -> None:
            if self._pending_hole is request:
                self._pending_hole, self._seconds_since_end = None, 0
                self.hole_number, self.is_practice = number, is_practice
                self.hole_view = HoleView(self, attempt, self.hole_view.device, self._save_move)
                if attempt.is_over:  # Only a damaged save holds a finished hole.
                    self._save_move()
                self.play_sound(Cue.PLACE, 3)

        self._pending_hole, self.hole_view.is_closed = request, True
        self.close_sheet()
        if round_.is_endless:
            self.shell.jobs.start(None, lambda _: make_attempt(), start, wait=0)
        else:
            start(make_attempt())

    def _give_up(self) -> None:
        self.hole_view.playback = None
        self.hole_view.play(SpecialMove.GIVE_UP)
        self._show_result()

    def _save_move(self) -> None:
        attempt, known_hits = self.hole_view.attempt, frozenset(self.hole_view.known_hits)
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

    def _switch_to_endless(self) -> None:
        self.round = self._endless_round()
        self._show_opening_sheet()

    def _switch_to_course(self) -> None:
        self.round = progress.saved_round(self.saved, is_endless=False)
        self._show_opening_sheet()

    def _confirm_new_round(self) -> None:
        def start() -> None:
            self.round = Round(fresh_seed() if self.round.is_endless else None)
            self.save(partial(progress.save_round, self.round), "Hole 1 of Golf is waiting.")
            self._continue_round()

        cancel = self._show_opening_sheet
        buttons = [Button("Keep playing", cancel, "play_arrow"), Button("Wipe the card", start, "replay")]
        description = "This card will be wiped. Your stars and bests stay."
        self.show_sheet(Sheet("Start a new round?", description, buttons, cancel))

    def _show_opening_sheet(self) -> None:
        round_, self._pending_hole = self.round, None
        if round_.is_in_progress:
            buttons = [
                Button(f"Go on from hole {round_.hole_number}", self._continue_round, "play_arrow"),
                Button("New round", self._confirm_new_round, "replay"),
            ]
        else:
            buttons = [Button("Play again" if round_.is_over else "Play", self._continue_round, "play_arrow")]
        if round_.is_endless:
            title, description = "Endless golf", f"Seed {round_.seed} gives the same holes to everybody."
            buttons.append(Button("The course", self._switch_to_course, "golf_course"))
        else:
            title, description = "Golf", "Clear the green with as few gliders as you can."
            buttons.append(Button("Endless holes", self._switch_to_endless, "all_inclusive"))
        self._show_with_scorecard(Sheet(title, description, [*buttons, self.hall_button], self.open_hall))

    def _show_result(self) -> None:
        attempt, round_ = self.hole_view.attempt, self.round
        title, description = score_title(attempt.score), score_description(attempt)
        next_label = "New round" if round_.is_over else f"On to hole {round_.hole_number}"
        buttons = [
            Button(next_label, self._continue_round, "play_arrow"),
            Button("Try again", self._practise_again, "replay"),
        ]
        if round_.is_over:
            buttons.append(Button("Endless", self._switch_to_endless, "all_inclusive"))
        if round_.is_over and not self.is_practice:
            is_record = self._best_before_round is not None and round_.over_par < self._best_before_round
            verdict = "Your best round yet" if is_record else "The round is over"
            strokes = sum(score.strokes for score in round_.scores)
            description = f"{verdict}: {strokes} shots. Last hole: {title}"
            title = format_over_par(round_.over_par).capitalize()
        sheet = Sheet(title, description, [*buttons, *self.exit_buttons], self._show_opening_sheet)
        sheet.stars, sheet.input_delay_seconds = attempt.score.stars, 0.4
        if not sheet.stars:
            self.play_sound(Cue.DEFEAT)
        self._show_with_scorecard(sheet)

    def _show_with_scorecard(self, sheet: Sheet) -> None:
        round_ = self.round
        facts = [f"This round: {format_over_par(round_.over_par)}"] if round_.scores else []
        if round_.is_endless:
            stars = [score.stars for score in round_.scores]
            facts.append(f"★ {round_.stars}, best {progress.best_endless_stars(self.saved)}")
        else:
            stars = progress.hole_stars(self.saved)
            if (best := progress.best_over_par(self.saved)) is not None:
                facts.append(f"Best: {format_over_par(best)}")
            facts.append(f"★ {sum(stars)} of {3 * len(stars)}")
        if stars:
            facts.append("Pick a hole to practise")

        def open_hole(number: int) -> None:
            if sheet.accepts_input:
                self._open_hole(number, is_practice=round_.is_over or number != round_.hole_number)

        footer = "  ·  ".join(facts)
        sheet.draw_body = partial(
            drawing.draw_scorecard, round_=round_, stars=stars, footer=footer, on_choose=open_hole
        )
        sheet.body_height, sheet.width = drawing.SCORECARD_HEIGHT, 620
        self.show_sheet(sheet)
