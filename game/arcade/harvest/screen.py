"""Harvest's screen. It leads a run through its seasons and pages, and saves it between them."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from ...base.seeded_random import fresh_seed
from ...sound import Cue
from ...ui.dialogs.prompt import Question
from ...ui.shell import Shell
from ...ui.widgets.frame import Frame
from ...ui.widgets.text_field import put_clipboard_text
from ...world.analysis.objects.names import LIFE_ASH_PERCENTAGES
from ...world.patterns.snapshot import Snapshot
from ..controls import Button
from ..daily import levels as calendar
from ..saves import Saved
from ..stage import HINT_LINE_HEIGHT, Stage, centred_snapshot
from . import progress
from .card_page import CardPage
from .cards import Card, offered_cards, take_card
from .display import FOOTER_HEIGHT, HEADER_HEIGHT, PERK_ROW_HEIGHT, draw_perk_list
from .editor_page import EditorPage
from .ending_page import EndingPage, describe_gains
from .field import VIEW, bit_field
from .field_view import FieldView
from .fire_arena import FireArena
from .levels import season_count
from .lobby_page import LobbyActions, LobbyPage
from .messages import Hints, crop_name
from .moments import Moment
from .pages import Page, page_area
from .play import Play
from .run import Run
from .season import Season
from .seeds import Seed
from .steering import Steering

_GENTLE_OFFERED_UNTIL = 3  # A run that ends by this season offers the gentle pace.
_MAX_PERKS_LISTED = 12


class HarvestScreen(Stage):
    name = "harvest"

    def __init__(
        self, shell: Shell, seed: int | None, opening: Callable[["HarvestScreen"], None] | None = None
    ) -> None:
        """Go straight into play, unless `opening` shows something else."""
        arena = FireArena(*VIEW.size)
        super().__init__(shell, arena)
        self._seed, self._view = seed, FieldView(arena, self.effects)
        self.steering, self._hints = Steering(arena, shell.dialogs.focus), Hints(is_beginner=True)
        self.page: Page | None = None
        self.play: Play | None = None  # It is the season on the field, when no page shows.
        self.run = self._new_run()
        self._moment: Moment | None = None
        waiting = progress.saved_run(self.saved, is_daily=False)
        if opening:
            opening(self)
        elif waiting and seed in (None, waiting.run.setup.seed):
            self._begin(*waiting)
        elif waiting and waiting.run.season > 1:
            self.show_lobby()  # It asks before the run with the new seed replaces the waiting one.
        else:
            self._begin(self.run)
        self.first_focus = self.page.first_focus if self.page else None

    def store(self, edit: Callable[[Saved], object]) -> None:
        run = self.run
        invitation = (
            f"Season {run.season} of your Harvest is waiting."
            if run.lives and run.season > 1
            else "The field is ready for another Harvest."
        )
        self.save(edit, invitation)

    def advance(self, seconds: float) -> bool:
        if self.page:
            self.page.update(seconds)
            self.uses_arrow_keys = bool(self.page and self.page.uses_arrow_keys)
        elif self.play:
            play, was_over = self.play, self.play.season.is_over
            play.advance(seconds)
            if play.season.is_over and play.season.lives and not was_over:
                # Breeding takes most of a second, so its cache is filled while the closing banner shows.
                run = play.season.run_after()
                self.shell.jobs.start(None, lambda _: offered_cards(run), lambda _: None, wait=0)
        return True

    def arena_area(self, window: FRect) -> FRect:
        height = window.height - HEADER_HEIGHT - FOOTER_HEIGHT - HINT_LINE_HEIGHT + 4
        return FRect(12, HEADER_HEIGHT, window.width - 24, height)

    def draw_game(self, frame: Frame) -> None:
        if self.page:
            self.page.draw(frame, page_area(frame.rect))
        elif self.play:
            self.play.draw(frame)

    def draw_over_effects(self, frame: Frame) -> None:
        if not self.page:
            self._view.draw_bee(frame)

    def on_key(self, chord: str) -> bool:
        return bool(self.page and not self.sheet and self.page.on_key(chord)) or super().on_key(chord)

    def on_game_key(self, chord: str) -> bool:
        return not self.page and self.steering.on_key(chord)

    def on_key_release(self, chord: str) -> None:
        self.steering.on_key_release(chord)

    def on_focus_lost(self) -> None:
        if not self.page:
            self.pause()

    def pause(self) -> None:
        self.steering.reset()
        is_new = self.sheet is None
        super().pause()
        if is_new and self.sheet and self.play and not self.page:
            perks = self.run.perks[-_MAX_PERKS_LISTED:]
            self.sheet.description = (
                "If you leave, this season will start again. The rest of your run is saved."
            )
            self.sheet.draw_body, self.sheet.width = partial(draw_perk_list, perks), 620
            self.sheet.body_height = len(perks) * PERK_ROW_HEIGHT

    def close_sheet(self) -> None:
        super().close_sheet()
        self._set_page(self.page)

    def pause_buttons(self) -> list[Button]:
        return [
            Button("New run…", self.show_lobby, "replay", "Choose a bag, a gentler pace or the daily run")
        ]

    @property
    def exit_buttons(self) -> list[Button]:
        return [self.hall_button] if self.page else super().exit_buttons

    def sandbox_world(self) -> tuple[str, Snapshot]:
        assert self.play
        season = self.play.season
        return f"Harvest, season {self.run.season}", centred_snapshot(
            bit_field(season.rule), season.field.cells
        )

    def on_close(self) -> None:
        if self.play and not self.page and self.play.season.is_over:
            self._record_season(self.play.season)

    def _new_run(self) -> Run:
        return Run.start(progress.last_setup(self.saved, fresh_seed() if self._seed is None else self._seed))

    def _set_page(self, page: Page | None) -> None:
        self.page, self.sheet, self.uses_arrow_keys = page, None, page is None
        self.shell.dialogs.focus_on(page.first_focus if page else None)
        if page:
            self.effects.clear()
            page.on_shown()

    def _save_run(self) -> None:
        self.store(partial(progress.save_run, progress.SavedRun(self.run, self._moment)))

    def show_lobby(self, bag: str | None = None) -> None:
        self.on_close()
        day, waiting = calendar.today().isoformat(), progress.saved_run(self.saved, is_daily=False)
        resume = waiting and Button(
            f"Go on: season {waiting.run.season}",
            partial(self._begin, *waiting),
            "play_arrow",
            f"Your run has {waiting.run.score:,} points",
            "resume",
        )
        copy = self._copy_button(day) if progress.daily_result(self.saved, day) else None
        actions = LobbyActions(self._start, resume, self._daily_button, copy, self.hall_button)
        self.play, setup = None, self._new_run().setup
        setup = setup._replace(bag=bag or setup.bag)
        self._set_page(self.shell.jobs.wait_for(None, partial(LobbyPage, self, setup, actions)))

    def play_daily(self) -> None:
        self._daily_button(self.run.setup.is_gentle).on_click()

    def _daily_button(self, is_gentle: bool) -> Button:
        day, waiting = calendar.today(), progress.saved_run(self.saved, is_daily=True)
        if waiting and waiting.run.setup.day == day.isoformat():
            label = f"Daily run: season {waiting.run.season}"
            return Button(label, partial(self._begin, *waiting), "today", "Go on with today’s run", "daily")
        is_done = bool(progress.daily_result(self.saved, day.isoformat()))
        tip = "Only your first try is today’s result" if is_done else "The same run for everyone today"
        start = partial(self._start, Run.start(progress.daily_setup(day, is_gentle)))
        return Button("Daily run again" if is_done else "Daily run", start, "today", tip, "daily")

    def _copy_button(self, day: str) -> Button:
        def copy() -> None:
            put_clipboard_text(progress.daily_result(self.saved, day))
            self.hint_line = "Today’s result is copied. Paste it to a friend."

        return Button("Copy today’s result", copy, "content_copy", "Copy it, to send to a friend", "copy")

    def _start(self, run: Run) -> None:
        """Begin a new run. If another is waiting, ask first, and count its score."""
        waiting = progress.saved_run(self.saved, bool(run.setup.day))

        def start() -> None:
            if waiting:
                self.store(partial(progress.save_score, waiting.run))
            self._begin(run)

        # Nothing is lost with a run that has only just begun, or that has only just been won.
        if waiting and waiting.run.season not in (1, season_count() + 1) and not run.setup.day:
            message = f"It has reached season {waiting.run.season}. Its score will still count."
            answers: dict[str, Callable[[], None]] = {
                "Give it up": start,
                "Go on with it": partial(self._begin, *waiting),
            }
            self.shell.dialogs.open(Question(self.shell, "Give up your run?", message, answers))
        else:
            start()

    def _begin(self, run: Run, moment: Moment | None = None) -> None:
        self.run, self._moment, self._hints = run, moment, Hints(progress.furthest_season(self.saved) < 2)
        self._show_cards() if run.awaits_card else self._play_season()

    def _play_season(self) -> None:
        self._save_run()
        season = self.shell.jobs.wait_for(None, partial(_prepared_season, self.run), must_finish=True)
        self._set_page(None)
        self.play = Play(self, self._view, self.steering, self._hints, season, self._finish_season)

    def _record_season(self, season: Season) -> None:
        self.run, self.play = season.run_after(), None
        self._moment = max(filter(None, [self._moment, Moment.best_of(season)]), key=lambda each: each.points)
        self._save_run()
        if self._is_at_an_end:
            self.store(partial(progress.save_result, self.run))

    @property
    def _is_at_an_end(self) -> bool:
        return not self.run.lives or self.run.season == season_count() + 1

    def _finish_season(self) -> None:
        assert self.play
        before = progress.Standing.of(self.saved, self.run.setup)
        self._record_season(self.play.season)
        self._show_ending(before) if self._is_at_an_end else self._show_cards()

    def _show_cards(self) -> None:
        def take(card: Card | None) -> None:
            self.run = take_card(self.run, card)
            self.play_sound(Cue.STAR)
            self._play_season()

        offered = self.shell.jobs.wait_for(None, partial(offered_cards, self.run), must_finish=True)
        editor = EditorPage(self, self.run, take, lambda: self._set_page(cards))
        self._set_page(cards := CardPage(self, self.run, offered, take, editor, self._set_page, self._rename))

    def _rename(self, old: Seed, new: Seed) -> None:
        self.run = self.run._replace(seeds=tuple(new if seed == old else seed for seed in self.run.seeds))
        if isinstance(self.page, CardPage | EndingPage):
            self.page.run = self.run
        if self.run.lives:
            self._save_run()

    def _show_ending(self, before: progress.Standing) -> None:
        run, moment, setup = self.run, self._moment, self.run.setup
        assert moment
        lines = describe_gains(run.score, before, progress.Standing.of(self.saved, setup))
        again = self._new_run()
        if run.lives:
            buttons = [
                Button("Go on without end", self._show_cards, "all_inclusive", "It keeps getting harder")
            ]
        else:
            buttons = [Button("Play again", partial(self._start, again), "replay", "Start a new run (Enter)")]
        if setup.day:
            buttons.append(self._copy_button(setup.day))
        elif run.season <= _GENTLE_OFFERED_UNTIL and not setup.is_gentle:
            start_gently = partial(self._start, Run.start(again.setup._replace(is_gentle=True)))
            buttons.append(Button("Try the gentle pace", start_gently, "spa", "Slower fire and five lives"))
        buttons += [
            Button("New run…", self.show_lobby, tip="Choose a bag, a level or the daily run"),
            self.hall_button,
        ]
        film = self.shell.jobs.wait_for(None, moment.film, must_finish=True), moment.run.plan.rule or run.rule
        self._set_page(EndingPage(self, run, film, lines, buttons, self._rename))
        self.play_sound(Cue.FANFARE if run.lives or run.score > before.best > 0 else Cue.DEFEAT, 5)


def _prepared_season(run: Run) -> Season:
    """Make a season, and look up the names that it will show, which is slow the first time."""
    season = Season(run)
    for code in (*LIFE_ASH_PERCENTAGES, *season.order.wanted):
        crop_name(code, season.rule)
    return season
