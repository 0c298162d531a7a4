"""Golf, from its first sheet through each hole to the scorecard."""

from functools import partial

from pygame import FRect

from ...base.seeded_random import fresh_seed
from ...sound import Cue
from ...ui.shell import Shell
from ...ui.widgets.frame import Frame
from ...world.patterns.snapshot import Snapshot
from ..arena import Arena
from ..controls import InputDevice
from ..saves import Saved
from ..sheet import Button, Sheet
from ..stage import HINT_LINE_HEIGHT, Stage
from . import display
from . import drawing as marks
from . import progress as rounds
from .aiming import name_of
from .board import VIEW
from .game import Attempt, SpecialMove
from .hole_view import Tee
from .levels import course
from .messages import name_of_score, summary
from .picture import world_of
from .progress import Round, against_par

_APPLAUSE = 0.8  # seconds between the end of a hole and its score


class GolfScreen(Stage):
    name = "golf"

    def __init__(self, shell: Shell, seed: int | None) -> None:
        super().__init__(shell, Arena(VIEW.width, VIEW.height, pop=0.05, fade=0.25))
        self.round = rounds.last_round(self.saved) if seed is None else self._endless(seed)
        self.number, self.is_practice = 0, False  # 0 until a hole is opened
        self._ended_for, self._best_before = 0.0, rounds.best_round(self.saved)
        self._awaited: object = None  # stands for the hole that is being made
        self.tee = Tee(self, Attempt(course()[0]), InputDevice.MOUSE, self._keep)
        name_of(self.tee.field, self.tee.cells)  # the first name is slow to find
        self._show_lobby()

    def advance(self, seconds: float) -> bool:
        if self._awaited:
            self.coach = "Laying out the next hole…"
            return True
        has_changed, said = self.tee.advance(seconds), self.coach
        self.coach = self.tee.line
        if self.tee.attempt.is_over and not self.tee.replay:
            self._ended_for += seconds
            if self._ended_for > _APPLAUSE:
                self._show_score()
                return True
        return has_changed or said != self.coach

    def arena_area(self, screen: FRect) -> FRect:
        height = screen.height - display.HEIGHT - display.TOOLS_HEIGHT - HINT_LINE_HEIGHT
        return FRect(12, display.HEIGHT, screen.width - 24, height)

    def draw_game(self, frame: Frame) -> None:
        attempt = self.tee.attempt
        if not self.number:
            marks.draw_green(frame, self.arena)
            return
        self.tee.draw(frame)
        if self._awaited:
            frame.controls.clear()
        so_far = self.round if self.sheet else self.round._replace(card=self.round.card[: self.number - 1])
        played = None if self.is_practice else so_far
        display.draw_display(frame, attempt.hole, self.number, attempt.strokes, played)

    def game_key(self, chord: str) -> bool:
        return not self._awaited and self.tee.on_key(chord)

    def moment(self) -> tuple[str, Snapshot]:
        """A cleared green would be no use there, so it is the last shot again."""
        tee, flight = self.tee, self.tee.attempt.flight
        return f"Golf, hole {self.number}", world_of(
            tee.field, tee.cells or (flight.frames[0] if flight else 0)
        )

    def pause_buttons(self) -> list[Button]:
        answers = [Button("Scorecard", self._show_lobby, "scoreboard")]
        if not (self._awaited or self.tee.attempt.is_over):
            again = Button("Start again", partial(self._open, self.number, is_practice=True), "replay")
            answers.append(again if self.is_practice else Button("Give up this hole", self._give_up, "flag"))
        return answers

    def on_close(self) -> None:
        self._awaited, self.tee.is_closed = None, True

    def _endless(self, seed: int | None = None) -> Round:
        """The saved one, unless another seed is asked for."""
        saved = rounds.saved_round(self.saved, is_endless=True)
        if saved.seed is not None and seed in (None, saved.seed):
            return saved
        return Round(fresh_seed() if seed is None else seed)

    def _go_on(self) -> None:
        if self.round.is_over:
            self.round = Round()
        self._best_before = rounds.best_round(self.saved)
        self._open(self.round.number)

    def _open(self, number: int, is_practice: bool = False) -> None:
        played, awaited = self.round, object()

        def lay_out(_: object) -> Attempt:
            return Attempt(played.hole(number), () if is_practice else played.moves)

        def tee_off(attempt: Attempt) -> None:
            if self._awaited is awaited:
                self._awaited, self._ended_for = None, 0
                self.number, self.is_practice = number, is_practice
                self.tee = Tee(self, attempt, self.tee.hand, self._keep)
                if attempt.is_over:  # only a damaged save holds a finished hole
                    self._keep()
                self.sound(Cue.PLACE, 3)

        self._awaited, self.tee.is_closed = awaited, True
        self.show(None)
        if played.seed is None:
            tee_off(lay_out(None))
        else:
            self.shell.jobs.start(None, lay_out, tee_off, wait=0)

    def _practise(self, number: int) -> None:
        self._open(number, is_practice=self.round.is_over or number != self.round.number)

    def _give_up(self) -> None:
        self.tee.replay = None
        self.tee.play(SpecialMove.GIVE_UP)
        self._show_score()

    def _keep(self) -> None:
        attempt, known, number = self.tee.attempt, frozenset(self.tee.known), self.number
        if not self.is_practice:
            self.round = self.round.after(attempt)
        played, stars, is_practice = self.round, attempt.score.stars, self.is_practice

        def alter(saved: Saved) -> None:
            rounds.keep_hits(known, saved)
            if played.seed is None:
                rounds.save_stars(number, stars, saved)
            if not is_practice:
                rounds.save_round(played, saved)

        best = rounds.best_round(self.saved)
        lowest = against_par(played.over if best is None else min(best, played.over))
        waiting = f"Hole {played.number} of Golf is waiting."
        self.save(alter, f"Can you beat {lowest} at Golf?" if played.is_over else waiting)

    def _choose(self, played: Round) -> None:
        self.round = played
        self._show_lobby()

    def _start_afresh(self) -> None:
        fresh = Round(None if self.round.seed is None else fresh_seed())
        keep = Button("Keep playing", self._show_lobby, "play_arrow")

        def start() -> None:
            self.round = fresh
            self.save(partial(rounds.save_round, fresh), "Hole 1 of Golf is waiting.")
            self._go_on()

        about = "This card will be wiped. Your stars and bests stay."
        self.show(
            Sheet("Start a new round?", about, [keep, Button("Wipe the card", start, "replay")], keep.run)
        )

    def _show_lobby(self) -> None:
        played, self._awaited = self.round, None
        verb = (
            f"Go on from hole {played.number}"
            if played.is_begun
            else "Play again"
            if played.is_over
            else "Play"
        )
        answers = [Button(verb, self._go_on, "play_arrow")]
        if played.is_begun:
            answers.append(Button("New round", self._start_afresh, "replay"))
        if played.seed is None:
            title, about = "Golf", "Clear the green with as few gliders as you can."
            answers.append(Button("Endless holes", lambda: self._choose(self._endless()), "all_inclusive"))
        else:
            title, about = "Endless golf", f"Seed {played.seed} gives the same holes to everybody."
            the_course = rounds.saved_round(self.saved, is_endless=False)
            answers.append(Button("The course", partial(self._choose, the_course), "golf_course"))
        self._show_card(Sheet(title, about, [*answers, self.hall_button], self.hall_button.run))

    def _show_score(self) -> None:
        attempt, played = self.tee.attempt, self.round
        again = Button("Try again", partial(self._open, self.number, is_practice=True), "replay")
        title, about = name_of_score(attempt.score), summary(attempt)
        onward = Button(f"On to hole {played.number}", self._go_on, "play_arrow")
        answers = [onward, again]
        if played.is_over:
            answers = [Button("New round", self._go_on, "play_arrow"), again]
            answers.append(Button("Endless", lambda: self._choose(self._endless()), "all_inclusive"))
            if not self.is_practice:
                is_record = self._best_before is not None and played.over < self._best_before
                verdict = "Your best round yet" if is_record else "The round is over"
                about = f"{verdict}: {sum(each.strokes for each in played.card)} shots. Last hole: {title}"
                title = against_par(played.over).capitalize()
        sheet = Sheet(title, about, [*answers, *self.exit_buttons], self._show_lobby, deaf_for=0.4)
        sheet.stars = attempt.score.stars
        if not sheet.stars:
            self.sound(Cue.DEFEAT)
        self._show_card(sheet)

    def _show_card(self, sheet: Sheet) -> None:
        played, best = self.round, rounds.best_round(self.saved)
        facts = [f"This round: {against_par(played.over)}"] if played.card else []
        if played.seed is None:
            stars = rounds.hole_stars(self.saved)
            facts += [] if best is None else [f"Best: {against_par(best)}"]
            facts.append(f"★ {sum(stars)} of {3 * len(stars)}")
        else:
            stars = [score.stars for score in played.card]
            facts.append(f"★ {played.stars}, best {rounds.best_endless(self.saved)}")
        footer = "  ·  ".join(facts + ["Pick a hole to practise"] * bool(stars))

        def practise(number: int) -> None:
            if sheet.age >= sheet.deaf_for:
                self._practise(number)

        sheet.body = partial(display.draw_card, played=played, stars=stars, footer=footer, practise=practise)
        sheet.body_height, sheet.width = display.CARD_HEIGHT, 620
        self.show(sheet)
