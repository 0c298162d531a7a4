"""The Graph dialog, which plots population, births and deaths since the last edit."""

from bisect import bisect_left
from functools import partial
from pathlib import Path

import numpy as np
from pygame import FRect

from ..base.atomic import write_atomically
from ..base.counts import format_full, format_short, parse_count, pluralise
from ..base.errors import LifeglowError
from ..base.work import Progress
from ..render.canvas import CENTRE, ScreenPoint
from ..render.charts import draw_area_chart, round_step
from ..render.layout import RowLayout
from ..render.theme import CAPTION, CONTROL_HEIGHT, LABEL, NUMBER, SMALL
from ..ui.dialogs.dialog import Dialog
from ..ui.dialogs.file_chooser import choose_file
from ..ui.shell import Shell
from ..ui.widgets.buttons import Look, button, button_width
from ..ui.widgets.frame import Control, Frame, Press
from ..ui.widgets.text_field import TextField
from ..world.analysis.population_counts import GenerationCounts, count_generations, counts_csv, stride_for
from ..world.rules.conversion import population_word

_MIN_GENERATIONS = 200  # A shorter run is continued this far for the graph.
_REFRESH_SECONDS = 0.2
_KEY_MOVES = {"←": -1, "→": 1, "PageUp": -100, "PageDown": 100, "Home": -(10**9), "End": 10**9}


class GraphDialog(Dialog):
    title = "Graph"
    uses_arrow_keys = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        session = self.board.session
        session.end_stroke()
        self._start, self._now = session.history.now.run.snapshots[0], session.world.generation
        self._generations = max(_MIN_GENERATIONS, self._now - self._start.generation)
        tip = "How many generations to show, such as 5000 or 1e6 (Enter)"
        self._length_field = TextField("length", "", tip, on_enter=self._apply_length, max_length=24)
        self._length_field.set_text(str(self._generations))
        self._counted_so_far: list[GenerationCounts] = []  # The job's thread appends to this.
        self.counts: list[GenerationCounts] = []
        self._marked_generation, self._next_refresh, self._error = self._now, 0.0, ""
        self._start_counting()

    def update(self, now: float) -> bool:
        if len(self.counts) == len(self._counted_so_far) or (self.is_working and now < self._next_refresh):
            return False
        self.counts, self._next_refresh = self._counted_so_far.copy(), now + _REFRESH_SECONDS
        return True

    def on_key(self, chord: str) -> bool:
        if chord in _KEY_MOVES and self.counts:
            index = max(0, min(len(self.counts) - 1, self._marked_index + _KEY_MOVES[chord]))
            self._marked_generation = self.counts[index].generation
        return chord in _KEY_MOVES or super().on_key(chord)

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        theme, body = frame.theme, FRect(body.x + 8, body.y, body.width - 18, body.height)
        export = self._export if self.counts else None
        rect, tip = header.right(button_width(frame, "Export CSV")), "Save these counts for a spreadsheet"
        button(frame, rect, "export csv", export, tip=tip, label="Export CSV", look=Look.PRIMARY)
        self._length_field.draw(frame, header.right(120), has_error=bool(self._error))
        frame.text("Generations", header.right(84).midleft, LABEL)
        self._draw_reading(frame, RowLayout(body.move_to(h=CONTROL_HEIGHT)))
        chart = FRect(body.x, body.y + CONTROL_HEIGHT + 8, body.width, body.height - CONTROL_HEIGHT - 36)
        self._draw_chart(frame, chart)
        colour, at = theme.error if self._error else theme.muted, (body.x, body.bottom - 10)
        frame.text(self._error or self._caption(), at, SMALL, colour, max_width=body.width)

    @property
    def _marked_index(self) -> int:
        return min(bisect_left(self.counts, (self._marked_generation,)), len(self.counts) - 1)

    def _caption(self) -> str:
        stride = stride_for(self._generations)
        text = f"One generation in every {format_full(stride)} is shown." if stride > 1 else ""
        if self.is_working or not self.counts:
            return f"Running it… {text}"
        peak = max(self.counts, key=lambda count: count.population)
        population, generation = format_full(peak.population), format_full(peak.generation)
        return f"Highest: {population}, at generation {generation}. {text}"

    def _draw_reading(self, frame: Frame, strip: RowLayout) -> None:
        theme, width = frame.theme, min(190, strip.rest.width / 4 - 6)
        labels = "Generation", population_word(self._start.rule).title(), "Births ↑", "Deaths ↓"
        values = self.counts[self._marked_index] if self.counts else (None,) * 4
        colours = theme.text, theme.accent, theme.highlight, theme.error
        for label, value, colour in zip(labels, values, colours, strict=True):
            x, y = strip.left(width).topleft
            frame.text(label, (x, y + 9), CAPTION, theme.muted)
            text = "–" if value is None else f"{value:,}" if value < 10**12 else format_short(value)
            frame.steady_number(text, (x, y + 28), NUMBER, colour)

    def _draw_chart(self, frame: Frame, chart: FRect) -> None:
        theme, first, span = frame.theme, self._start.generation, self._generations
        plot = FRect(chart.x + 62, chart.y + 18, chart.width - 92, chart.height - 50)

        def x_of(generation: int) -> float:
            return plot.x + (generation - first) / span * plot.width

        def point(position: ScreenPoint | None) -> None:
            if position:
                self._marked_generation = first + round((position[0] - plot.x) / plot.width * span)

        def press(press: Press) -> None:
            point(press.position)

        frame.add(Control("chart", chart, on_press=press, on_hover=point, focusable=False))
        frame.fill(chart, theme.palette.background, 12)
        generations, populations, births, deaths = (
            [count[column] or 0 for count in self.counts] for column in range(4)
        )
        positions = np.array([(generation - first) / span for generation in generations])
        half, busiest = plot.height * 0.2, max([0, *births, *deaths])
        draw_area_chart(frame, plot.move_to(h=plot.height * 0.6 - 24), positions, populations, theme.accent)
        for counts, colour, points_down in ((births, theme.highlight, False), (deaths, theme.error, True)):
            rect = FRect(plot.x, plot.bottom - half * (2 - points_down), plot.width, half)
            draw_area_chart(frame, rect, positions[1:], counts[1:], colour, points_down, busiest)
        step = round_step(span, int(plot.width // 90))
        for generation in range(-(-first // step) * step, first + span + 1, step):
            label = format_short(generation) if first < 100 * step else f"+{format_short(generation - first)}"
            frame.text(label, (x_of(generation), plot.bottom + 18), CAPTION, theme.muted, CENTRE)
        if self.counts:
            x = x_of(self.counts[self._marked_index].generation)
            frame.fill(FRect(x, plot.y, 1, plot.height), theme.text)

    def _apply_length(self) -> None:
        try:
            if not (generations := parse_count(self._length_field.text)):
                raise LifeglowError("The graph needs at least one generation.")
        except LifeglowError as error:
            self._error = str(error)
        else:
            self._generations, self._error = generations, ""
            self._start_counting()

    def _start_counting(self) -> None:
        self.cancel_job()
        start, generations, so_far = self._start, self._generations, list[GenerationCounts]()

        def work(progress: Progress) -> str:
            try:
                for count in count_generations(start, generations, partial(progress, 0)):
                    so_far.append(count)  # The graph shows each count as it arrives.
            except LifeglowError as error:
                return str(error)
            return ""

        self.counts, self._counted_so_far = [], so_far
        self.job = self.shell.jobs.start(None, work, partial(setattr, self, "_error"))

    def _export(self) -> None:
        counts, notices = self._counted_so_far.copy(), self.board.notices

        def write(path: Path) -> None:
            write_atomically(path, counts_csv(counts))
            last = format_full(counts[-1].generation)
            notices.say(f"Exported {pluralise(len(counts), 'row')}, up to generation {last}, to {path}.")

        self.close()
        choose_file(self.shell, "Export the graph", (".csv",), write)
