"""The soup search dialog, which runs thousands of random starts and lists the rarest objects left."""

from functools import partial
from random import randrange

from pygame import FRect

from ..base.counts import format_short, pluralise
from ..base.work import Progress
from ..render.layout import RowLayout
from ..render.theme import CONTROL_HEIGHT, SMALL
from ..session.jobs import Job
from ..session.storage.collection import add_to_collection
from ..session.storage.document import Document
from ..ui.dialogs.dialog import Dialog
from ..ui.shell import Shell
from ..ui.widgets.buttons import Look, button, button_width
from ..ui.widgets.frame import Frame
from ..ui.widgets.menu import Menu, MenuItem
from ..ui.widgets.previews import PreviewPlayer
from ..ui.widgets.scroll import ScrollArea
from ..world.analysis.objects.names import name_or_kind
from ..world.analysis.search.batch import SoupKind
from ..world.analysis.search.soup_search import Find, Findings, search
from ..world.cells.soup import ASYMMETRIC, SYMMETRIES, Symmetry
from ..world.content.glossary import APGCODE, SOUP
from ..world.rules.names import rule_name
from .object_rows import ObjectRow, draw_object_rows

_SIZES = (1_000, 10_000, 100_000)
_MAX_FINDS_SHOWN = 300


class SoupSearch(Dialog):
    title = "Soup search"
    max_size = (980.0, 760.0)

    def __init__(self, shell: Shell) -> None:
        """The shell keeps this dialog, so that its finds are still there after replaying one."""
        super().__init__(shell)
        self.rule = self.board.session.world.rule
        self.findings: Findings | None = None
        self._job: Job[Findings] | None = None
        self._soup_count, self._seed = _SIZES[0], 0
        self._symmetry = ASYMMETRIC
        self._scroll, self._previews = ScrollArea("finds"), PreviewPlayer()

    @property
    def is_searching(self) -> bool:
        return self._job is not None and self._job.is_pending

    def update(self, now: float) -> bool:
        return self._previews.update(now)

    def on_key(self, chord: str) -> bool:
        if chord == "Enter" and not self.is_searching:
            self._start()
        elif chord == "Esc" and self.is_searching:
            self._stop()
        else:
            return super().on_key(chord) or self._scroll.on_key(chord)
        return True

    def on_close(self) -> None:
        self._stop()

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        theme, found = frame.theme, self.findings
        symmetry = self._symmetry
        button(
            frame,
            header.right(button_width(frame, symmetry.description, "expand_more")),
            "symmetry",
            None if self.is_searching else self._offer_symmetries,
            tip="Symmetric soups leave shapes that others hardly ever do",
            label=symmetry.description,
            icon="expand_more",
        )
        frame.text(
            f"Random {symmetry.width}×{symmetry.height} soups under {rule_name(self.rule)}",
            header.rest.midleft,
            SMALL,
            theme.muted,
            max_width=header.rest.width,
        )
        row = RowLayout(FRect(body.x + 4, body.y, body.width - 18, CONTROL_HEIGHT), 6)
        for size in _SIZES:
            look, click = (
                Look.CHOSEN if size == self._soup_count else Look.FLAT,
                partial(setattr, self, "_soup_count", size),
            )
            button(
                frame,
                row.left(80),
                f"soups {size}",
                None if self.is_searching else click,
                tip=f"Run {size:,} soups",
                label=f"{size:,}",
                look=look,
            )
        label, tip, act = (
            ("Stop", "Stop (Esc)", self._stop)
            if self.is_searching
            else ("Search", "Start (Enter)", self._start)
        )
        button(frame, row.left(92, 16), "search soups", act, tip=tip, label=label, look=Look.PRIMARY)
        if found or self.is_searching:
            done = found.soups if found else 0
            unsettled = f", {found.unsettled:,} unsettled" if found and found.unsettled else ""
            frame.text(
                f"{pluralise(done, 'soup')} from seed {self._seed}{unsettled}",
                (row.rest.x, row.rest.y + 12),
                SMALL,
            )
            track = FRect(row.rest.x, row.rest.y + 28, row.rest.width, 6)
            frame.fill(track, theme.hovered, 3)
            frame.fill(
                track.move_to(w=max(6, track.width * min(1, done / self._soup_count))), theme.accent, 3
            )
        advice = f"{SOUP} A search runs many of them until they settle, and lists the shapes that are left."
        if found and found.objects:
            advice = f"The rarest come first. Click one to replay the soup that made it. {APGCODE}"
        if found and not found.objects and not self.is_searching:
            advice = "No soup settled into anything under this rule."
        top = (
            frame.paragraph(
                advice, (body.x + 6, body.y + CONTROL_HEIGHT + 10), body.width - 24, SMALL, theme.muted
            )
            + 6
        )
        self._scroll.draw(
            frame,
            FRect(body.x, top, body.width, body.bottom - top),
            partial(self._draw_finds, frame),
        )

    def _draw_finds(self, frame: Frame, area: FRect) -> float:
        def to_row(find: Find) -> ObjectRow:
            tip = f"Replay soup {find.soup}, which leaves apgcode {find.apgcode}"
            plain = ObjectRow(
                find.apgcode, find.name, partial(self._replay, find), tip, format_short(find.count)
            )
            # The known shares are those of soups with no symmetry.
            return plain._replace(shows_rarity=self._symmetry == ASYMMETRIC)

        finds = self.findings.objects[:_MAX_FINDS_SHOWN] if self.findings else []
        return draw_object_rows(frame, area, self._previews, self.rule, map(to_row, finds))

    def _offer_symmetries(self) -> None:
        choices = [
            MenuItem(
                each.description,
                f"Catagolue calls this {each.name}",
                partial(self._choose_symmetry, each),
                each.name,
                chosen=each == self._symmetry,
                group="With mirrors" if each.name.startswith("D") else "Without mirrors",
            )
            for each in SYMMETRIES
        ]
        self.shell.dialogs.open(Menu(self.shell.dialogs, "symmetry", choices))

    def _choose_symmetry(self, symmetry: Symmetry) -> None:
        if symmetry != self._symmetry:
            self._symmetry, self.findings = symmetry, None  # a find's seed is of no use under another

    def _start(self) -> None:
        soups, seed, symmetry = self._soup_count, randrange(10**6), self._symmetry
        self._seed, self.findings = seed, None

        def work(progress: Progress) -> Findings:
            def report(so_far: Findings) -> None:
                progress(so_far.soups / soups)
                self.findings = so_far

            return search(soups, self.rule, seed, report=report, symmetry=symmetry)

        self._job = self.shell.jobs.start(None, work, self._finish, wait=0)

    def _stop(self) -> None:
        if self._job and self._job.is_pending:
            self._job.cancel()
            self._finish(self.findings)

    def _finish(self, findings: Findings | None) -> None:
        self.findings = findings
        add_to_collection(
            self.rule, [find.apgcode for find in findings.objects] if findings else [], by_search=True
        )

    def _replay(self, find: Find) -> None:
        self.close()
        self.shell.start_built_in_world(
            SoupKind(self.rule, self._symmetry).start(find.soup), Document(name=f"Soup {find.soup}")
        )
        self.board.session.toggle_running()
        self.board.notices.say(
            f"Soup {find.soup} leaves this: {name_or_kind(find.apgcode, self.rule)}. "
            "Census (N) lists what is left, and shows where."
        )
