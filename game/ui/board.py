"""A board: one session on the screen, with its mode, view, tools, selection, panel, notices and tab."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ..base.geometry import Box
from ..render.board import BoardView
from ..render.overlays import Beacon, BoardLabels
from ..session.events import Edited, Event, Replaced
from ..session.forecasts import Forecaster
from ..session.history import Run
from ..session.jobs import JobList
from ..session.mode import Mode
from ..session.storage.saved_tools import SavedTools
from ..session.tabs import Tab
from ..session.watchers import SettleWatcher, StrokeWatcher
from ..world.rules.conversion import population_word
from ..world.rules.rule import Rule
from .tools.cursor import Cursor
from .tools.identify_card import IdentifyCard
from .tools.readings import Readings
from .tools.remembering import capture_tools, restore_tools
from .tools.script_applier import ScriptApplier
from .tools.selection import Selection
from .tools.tools import Tool, Tools
from .widgets.notices import Notice, Notices
from .widgets.scene import Panel

if TYPE_CHECKING:
    from ..session.clip_forecast import ClipForecast
    from .comparison_view import ComparisonView


class Board:
    def __init__(self, mode: Mode, jobs: JobList, tab: Tab | None = None) -> None:
        """Only the player's own boards have a `tab`, so that a lesson's board is never autosaved."""
        self.mode, self.tab = mode, tab
        self.session = session = mode.session
        session.jobs = jobs
        self.notices = Notices()
        self.view = BoardView(session)
        self.labels = BoardLabels(session, self.view.camera)
        self.script = ScriptApplier(session, self.view.tracking)
        self.selection = Selection(session, self.view.camera, self.notices)
        self.tools = Tools(session, self.view, self.selection, self.notices)
        self.cursor = Cursor(self.view, self.tools, self.selection)
        self.tools.can_draw_zoomed_out = lambda: self.shows_workshop
        self.readings = Readings(session, self.view.camera, self.tools, self.selection, self.cursor)
        self.beacon = Beacon(session, self.view)
        self.identify_card = IdentifyCard(session, self.view, jobs)
        self.settle_watcher = SettleWatcher(session, jobs, collects_objects=self.is_players_own)
        self.stroke_watcher = StrokeWatcher(session, jobs)
        self.forecaster, self.shows_forecast = Forecaster(session), True
        self.panel: Panel | None = None
        # The welcome pattern's run repeats, but a newcomer is not greeted with a note that says so.
        self.welcome_run: Run | None = None
        self.shows_all_tools = self.shows_why = False
        self._comparison: ComparisonView | None = None
        self._undo_offer: Notice | None = None
        # This is the generation at which Go to ended, with the notice that reports it.
        self._go_to_notice: tuple[int, Notice] | None = None
        self._last_rule = session.world.rule
        session.watchers.append(self._withdraw_stale_notice)
        if tab:
            self.view.camera.viewpoint = tab.viewpoint()
            tab.viewpoint = lambda: self.view.camera.viewpoint
            restore_tools(tab.tools(), self.tools, self.selection, session.snapshot())
            tab.tools = lambda: capture_tools(self.tools, self.selection, self._last_rule)

    @property
    def is_players_own(self) -> bool:
        return self.tab is not None

    @property
    def shows_workshop(self) -> bool:
        """The workshop shows along with the extra tools, and only on the player's own boards."""
        return self.shows_all_tools and self.is_players_own

    @property
    def shows_workshop_bar(self) -> bool:
        return self.shows_workshop or self.session.step_size != 1

    @property
    def is_forecasting(self) -> bool:
        return self.shows_workshop and self.shows_forecast

    @property
    def clip_forecast(self) -> ClipForecast | None:
        """Return the forecast of what putting down the held pattern would do, once it is known."""
        return self.forecaster.forecast_for(self.selection.clip) if self.is_forecasting else None

    @property
    def side_by_side(self) -> ComparisonView | None:
        return self._comparison if self._comparison and self._comparison.comparison.is_open else None

    @property
    def modes(self) -> list[Mode]:
        return [self.mode, self.side_by_side.comparison] if self.side_by_side else [self.mode]

    def allows(self, command: str) -> bool:
        return all(mode.allows(command) for mode in self.modes)

    def compare_with(self, rule: Rule | None) -> None:
        from ..session.comparison import Comparison
        from .comparison_view import ComparisonView

        new = ComparisonView(Comparison(self.session, rule), self.view) if rule else None
        if self._comparison:
            self._comparison.comparison.close()
        self._comparison = new

    def suspend(self) -> None:
        """Free everything that can be made again, because another tab has come to the front."""
        self.compare_with(None)
        self.settle_watcher.reset()
        self.forecaster.reset()
        self.view.drop_caches()
        if self.notices.current and not self.notices.current.is_error:
            self.notices.dismiss()

    def end_drags(self, end_pointer_drag: Callable[[], None]) -> None:
        """End the drags of a board that has left the screen. A session that this wakes is suspended again."""
        was_suspended = self.session.is_suspended
        try:
            self.cursor.release()
            end_pointer_drag()
        finally:
            if was_suspended and not self.session.is_suspended:
                self.session.suspend()

    def show_all_tools(self, shown: bool) -> None:
        """Show or hide the extra tools. Hiding puts away one that is in use, which would bring them back."""
        self.shows_all_tools = shown
        if not shown:
            self.tools.put_away_extra_tools()

    def offer_undo(self, text: str, icon: str, subject: Box | None = None) -> None:
        """Show a notice with an Undo button, until the next edit."""
        self._undo_offer = Notice(text, icon, offer=("Undo", self.session.undo), subject=subject)
        self.notices.show(self._undo_offer)

    def _withdraw_stale_notice(self, event: Event) -> None:
        """Any edit ends an offer to undo. Another world or rule ends all but an error or the guide's hint."""
        if not isinstance(event, Edited | Replaced):
            return
        if self._undo_offer:
            self.notices.dismiss(self._undo_offer)
        notice, rule = self.notices.current, self.session.world.rule
        is_stale = self.is_players_own and (isinstance(event, Replaced) or rule != self._last_rule)
        if is_stale and notice and not (notice.is_error or notice.on_close):
            self.notices.dismiss()
        self._last_rule = rule

    def update(self, now: float) -> bool:
        """Let time pass. Return True if the picture has changed."""
        session = self.session
        seek, before = session.seek, session.world.generation
        session.tick(now)
        if seek and not (seek.retracing or seek.is_step_press) and not self.panel and session.seek is None:
            word = population_word(session.world.rule)
            notice = Notice(f"Generation {seek.target:,}: {session.world.population:,} {word}.")
            self.notices.show(notice)
            self._go_to_notice = seek.target, notice
        elif self._go_to_notice and self._go_to_notice[0] != session.world.generation:
            self.notices.dismiss(self._go_to_notice[1])
        self.shows_all_tools |= self.is_players_own and self.tools.uses_extra_tool
        if self.tab and self.shows_all_tools and self.tab.tools() != SavedTools():
            self.tab.keep_for_next_start()  # The tool and the selection are stored with the tab.
        self.readings.counter.update(self.selection.box if self.shows_workshop else None)
        asking = self.tools.tool is Tool.ASK
        is_calm = not session.running or self.settle_watcher.settled is not None
        may_identify = asking or (is_calm and not self.shows_why and self.is_players_own)
        changes = [
            self.settle_watcher.update(),
            self.forecaster.update(self.selection.clip if self.is_forecasting else None),
            *[mode.update(now) for mode in self.modes],
            self.identify_card.update(now, self.tools.pointed_cell if may_identify else None, asking),
            self.panel is not None and self.panel.update(now),
            self.notices.update(now),
            self.beacon.update(now),
        ]
        return seek is not None or session.world.generation != before or any(changes)
