"""The "Try every lane and timing" dialog, which lists each distinct collision to place with a click."""

from functools import partial

from pygame import FRect

from ..base.counts import pluralise
from ..base.errors import LifeglowError
from ..base.work import Progress
from ..render.layout import RowLayout, tile_rects
from ..render.pixels.previews import StillPreview
from ..render.theme import CAPTION, LABEL, SMALL
from ..session.clip import Clip
from ..session.forecasts import checked_surroundings
from ..ui.dialogs.dialog import KeyActions, PreviewDialog
from ..ui.shell import Shell
from ..ui.widgets.buttons import blank_button
from ..ui.widgets.frame import Frame
from ..world.analysis.collisions.forecast import MAX_FORECAST_STEPS, MAX_HELD_CELLS, CollisionKind
from ..world.analysis.collisions.survey import SurveyOption, SurveyState, survey
from ..world.cells.cell_set import CellSet
from ..world.patterns.snapshot import Snapshot

_ROW_HEIGHT, _MIN_COLUMN_WIDTH = 84, 320
_CLICK_HINT = "Click one to put it down there."
_FREEZE_SECONDS = 1.0  # The list does not change for this long after the pointer moves over it.


class LaneList(PreviewDialog):
    title = "Every lane and timing"

    def __init__(self, shell: Shell, clip: Clip) -> None:
        super().__init__(shell)
        self.board.session.pause()
        self._clip, self._world = clip, self.board.session.snapshot_for_edit()
        self.state = self._latest = SurveyState()
        self._error = ""
        self._last_pointer, self._frozen_until = shell.dialogs.focus.position, 0.0
        self.job = shell.jobs.start(None, partial(self._search, self._world), self._finish, wait=0)

    def update(self, now: float) -> bool:
        """Show new results, unless the pointer is choosing one and a click could land on another."""
        self._previews.update(now)
        before, latest, focus = self.state, self._latest, self.shell.dialogs.focus
        if focus.position != self._last_pointer and (focus.hovered or "").startswith("result"):
            self._frozen_until = now + _FREEZE_SECONDS
        self._last_pointer = focus.position
        is_frozen = focus.pressed is not None or now < self._frozen_until
        self.state = latest._replace(options=before.options) if is_frozen and before.options else latest
        return before.options is not self.state.options or int(before.share * 100) != int(latest.share * 100)

    def key_actions(self) -> KeyActions:
        return {"Enter": partial(self._place, self.state.options[0])} if self.state.options else {}

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        theme, share = frame.theme, self.state.share
        colour = theme.error if self._error else theme.muted
        y = frame.paragraph(self._summary(), (body.x + 8, body.y - 8), body.width - 16, SMALL, colour) + 4
        if share < 1 and not self._error:
            bar = FRect(body.x + 8, y, body.width - 24, 4)
            frame.fill(bar, theme.border)
            frame.fill(bar.move_to(w=bar.width * share), theme.accent)
        self.draw_scroll_area(frame, FRect(body.x, y + 8, body.width, body.bottom - y - 8))

    def _summary(self) -> str:
        options, share, tried, unanswered, crowded, target = self.state
        if self._error:
            return self._error
        if not target:
            return "Looking for what it could meet…"
        found = f"{pluralise(len(options), 'result')} with {target}"
        if share < 1:
            return f"{found} so far" + (f", simplest first. {_CLICK_HINT}" if options else ".")
        if crowded == tried:
            return "There is no room for a run-up. Clear some of the board, or make the grid larger."
        text = f"{found}, from {pluralise(tried - crowded, 'placing')}."
        text += f" {crowded:,} more had no room." if crowded else ""
        text += f" {_CLICK_HINT}" if options else ""
        text += f" {unanswered:,} gave no answer within {MAX_FORECAST_STEPS:,} steps." if unanswered else ""
        return text

    def draw_page(self, frame: Frame, area: FRect) -> float:
        columns, bottom = max(1, int(area.width // _MIN_COLUMN_WIDTH)), area.y
        places = tile_rects(area, columns, _ROW_HEIGHT, 8)
        for option, place in zip(self.state.options, places, strict=False):
            self._draw_option(frame, place, option)
            bottom = place.bottom
        return bottom

    def _draw_option(self, frame: Frame, row: FRect, option: SurveyOption) -> None:
        forecast, theme = option.forecast, frame.theme
        tip = f"Put it down for this. {forecast.summary}. {forecast.detail}"
        colour = blank_button(frame, row, f"result: {option.name}", tip, partial(self._place, option))
        if not frame.is_visible(row):
            return
        picture = FRect(row.x + 5, row.y + 5, _ROW_HEIGHT - 10, _ROW_HEIGHT - 10)
        when = f"Settles {pluralise(option.duration, 'step')} after they meet"
        if forecast.kind <= CollisionKind.TURNS:
            frame.fill(picture, theme.palette.background, 8)
            frame.icon(forecast.heading.replace("-", "_") or "loop", picture.center, theme.accent, 44)
            when = f"It flies on to the {forecast.heading}" if forecast.heading else forecast.detail
        else:
            cells, rule = forecast.cells, self._world.rule
            if forecast.kind is CollisionKind.EATEN:
                cells, when = option.cells, f"They meet at step {forecast.contact_generation:,}"
            self._previews.draw(frame, picture, cells, lambda: StillPreview(CellSet.from_points(cells), rule))
        x, width = picture.right + 10, row.right - picture.right - 18
        lines = frame.wrap(forecast.summary, width, LABEL)
        lines = (lines[0], " ".join(lines[1:])) if len(lines) > 2 else lines
        y = row.centery - len(lines) * LABEL.line_height / 2
        for line in lines:
            frame.text(line, (x, y), LABEL, colour, max_width=width)
            y += LABEL.line_height
        frame.text(when, (x, y), CAPTION, theme.muted, max_width=width)

    def _search(self, world: Snapshot, progress: Progress) -> str:
        """Search on a job's thread, and return any error. States are immutable, so no lock is needed."""
        clip = self._clip
        if clip.cells.population > MAX_HELD_CELLS:
            return f"Lanes can be tried for things of up to {MAX_HELD_CELLS:,} live squares."
        try:
            others = clip.remaining_cells(world)
            board = checked_surroundings(world, others, clip.centre, partial(progress, 0))
            for state in survey(board, clip.placed(world.rule).points()):
                self._latest = state
        except LifeglowError as error:
            return str(error)
        return ""

    def _finish(self, error: str) -> None:
        self._error = error

    def _place(self, option: SurveyOption) -> None:
        board, cells = self.board, CellSet.from_points(option.cells)
        self.close()
        if board.session.snapshot() is not self._world or not board.selection.clip:
            raise LifeglowError("The world has changed since these lanes were tried. Try them again.")
        assert cells.bounds
        placed = Clip.of(cells, cells.bounds.centre, self._world.rule)
        board.selection.clip = placed._replace(origin=self._clip.origin)
        board.selection.put_down()
        camera = board.view.camera
        if self._world.grid.box is None and not camera.visible().covers(cells.bounds.grown(4)):
            camera.show(camera.visible().union(cells.bounds.grown(12)))
        summary = option.forecast.summary
        text = f"Placed. Press Play to see it: {summary[0].lower()}{summary[1:]}."
        board.offer_undo(text, "alt_route", cells.bounds)
