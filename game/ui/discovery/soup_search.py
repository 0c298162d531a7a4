"""Runs thousands of soups and shows the rarest things that they leave."""

from functools import partial
from random import randrange

from pygame import FRect

from game.analysis.search.batch import soup_of
from game.analysis.search.findings import Find, Findings, search
from game.base.counts import brief, counted
from game.base.progress import Progress
from game.rules.names import rule_name
from game.session.jobs import Job
from game.storage.collection import collect
from game.storage.document import Document
from game.ui.dialogs.dialog import Dialog
from game.ui.discovery.specimens import ROW, draw_specimen
from game.ui.render.previews import Previews
from game.ui.shell import Game
from game.ui.widgets.buttons import Look, button
from game.ui.widgets.frame import Frame
from game.ui.widgets.layout import Strip, tiles
from game.ui.widgets.scroll import Scroll
from game.ui.widgets.theme import BODY, CONTROL, SMALL

_SIZES = (1_000, 10_000, 100_000)
_SHOWN = 300


class SoupSearch(Dialog):
    title = "Soup search"
    largest = (980.0, 760.0)

    def __init__(self, game: Game) -> None:
        """The game keeps this dialog, so that its finds are still there after replaying one."""
        super().__init__(game)
        self.rule = game.session.world.rule
        self.findings: Findings | None = None
        self.job: Job[Findings] | None = None
        self._soups, self._seed = _SIZES[0], 0
        self._scroll, self._previews = Scroll("finds"), Previews()

    def update(self, now: float) -> bool:
        if self.job and self.job.is_over:
            job, self.job = self.job, None
            job.deliver()
            collect(self.rule, [find.apgcode for find in self.findings.objects] if self.findings else [])
            return True
        return self._previews.update(now)

    def key(self, chord: str) -> bool:
        if chord == "Enter" and not self.job:
            self._start()
        elif chord == "Esc" and self.job:
            self.job.cancel()
        else:
            return super().key(chord) or self._scroll.key(chord)
        return True

    def close(self) -> None:
        if self.job:
            self.job.cancel()
        super().close()

    def draw_body(self, frame: Frame, body: FRect, header: Strip) -> None:
        theme, found = frame.theme, self.findings
        frame.text(
            f"Random 16×16 soups under {rule_name(self.rule)}", header.rest.midleft, SMALL, theme.quiet
        )
        row = Strip(FRect(body.x + 4, body.y, body.width - 18, CONTROL), 6)
        for size in _SIZES:
            look, click = (
                Look.CHOSEN if size == self._soups else Look.FLAT,
                partial(setattr, self, "_soups", size),
            )
            button(
                frame,
                row.left(80),
                f"soups {size}",
                None if self.job else click,
                tip=f"Run {size:,} soups",
                label=f"{size:,}",
                look=look,
            )
        label, tip, act = (
            ("Stop", "Stop (Esc)", self.job.cancel) if self.job else ("Search", "Start (Enter)", self._start)
        )
        button(frame, row.left(92, 16), "search soups", act, tip=tip, label=label, look=Look.PRIMARY)
        if found or self.job:
            done = found.soups if found else 0
            unsettled = f", {found.unsettled:,} unsettled" if found and found.unsettled else ""
            frame.text(
                f"{counted(done, 'soup')} from seed {self._seed}{unsettled}",
                (row.rest.x, row.rest.y + 12),
                SMALL,
            )
            track = FRect(row.rest.x, row.rest.y + 28, row.rest.width, 6)
            frame.fill(track, theme.hovered, 3)
            frame.fill(track.move_to(w=max(6, track.width * min(1, done / self._soups))), theme.accent, 3)
        advice = "The rarest finds come first. Click one to replay the soup that made it."
        if found and not found.objects and not self.job:
            advice = "No soup settled into anything under this rule."
        frame.text(advice, (body.x + 6, body.y + CONTROL + 22), BODY, theme.quiet)
        self._scroll.draw(
            frame,
            FRect(body.x, body.y + CONTROL + 40, body.width, body.height - CONTROL - 40),
            partial(self._draw_finds, frame),
        )

    def _draw_finds(self, frame: Frame, area: FRect) -> float:
        bottom, finds = area.y, self.findings.objects[:_SHOWN] if self.findings else []
        for find, row in zip(finds, tiles(area, int(area.width // 232), ROW, 6), strict=False):
            click, tip = partial(self._replay, find), f"Replay soup {find.soup} ({find.apgcode})"
            draw_specimen(
                frame,
                row,
                self._previews,
                find.apgcode,
                self.rule,
                find.name,
                click=click,
                tip=tip,
                count=brief(find.count),
                look=Look.PLAIN,
            )
            bottom = row.bottom
        return bottom

    def _start(self) -> None:
        soups, seed = self._soups, randrange(10**6)
        self._seed, self.findings = seed, None

        def work(progress: Progress) -> Findings:
            def report(so_far: Findings) -> None:
                progress(so_far.soups / soups)
                self.findings = so_far

            return search(soups, self.rule, seed, report=report)

        self.job = Job("Searching", work, partial(setattr, self, "findings"), wait=0)

    def _replay(self, find: Find) -> None:
        self.close()
        self.game.begin(soup_of(find.soup, self.rule), Document(name=f"Soup {find.soup}"))
        self.game.session.toggle_running()
        self.game.notices.say(
            f"Soup {find.soup} leaves this: {find.name or find.apgcode}. The census (N) shows where."
        )
