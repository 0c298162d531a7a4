"""The soup search dialog, which runs thousands of random starts and lists the rarest objects left."""

from functools import partial
from random import randrange

from pygame import FRect

from ..base.counts import format_short, pluralise
from ..base.work import Progress
from ..render.layout import RowLayout
from ..render.theme import CONTROL_HEIGHT, SMALL
from ..session.storage.collection import add_to_collection
from ..session.storage.document import Document
from ..ui.dialogs.dialog import KeyActions, PreviewDialog
from ..ui.shell import Shell
from ..ui.widgets.buttons import Look, button, button_width
from ..ui.widgets.frame import Frame
from ..ui.widgets.menu import Menu, MenuItem
from ..ui.widgets.notices import draw_progress_track
from ..world.analysis.objects.names import name_or_kind
from ..world.analysis.search.batch import SoupKind
from ..world.analysis.search.soup_search import Find, Findings, search
from ..world.cells.soup import ASYMMETRIC, SYMMETRIES, Symmetry
from ..world.content.glossary import APGCODE, SOUP
from ..world.patterns.snapshot import live_rule
from ..world.rules.names import rule_name
from .object_rows import ObjectRow, draw_object_rows

_SIZES = (1_000, 10_000, 100_000)
_MAX_FINDS_SHOWN = 300
_KIND_LABELS = {
    None: "All",
    "still life": "Still lifes",
    "oscillator": "Oscillators",
    "spaceship": "Spaceships",
}


class SoupSearch(PreviewDialog):
    title = "Soup search"
    max_size = (980.0, 760.0)

    def __init__(self, shell: Shell) -> None:
        """The shell keeps this dialog, so that its finds are still there after replaying one."""
        super().__init__(shell)
        self._replay_rule = self.board.session.world.rule
        self.rule = live_rule(self._replay_rule)
        self.findings: Findings | None = None
        self._soup_count, self._seed = _SIZES[0], 0
        self._symmetry = ASYMMETRIC
        self._kind: str | None = None

    def key_actions(self) -> KeyActions:
        return {"Esc": self._stop} if self.is_working else {"Enter": self._start}

    def on_close(self) -> None:
        self._stop()

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        theme, found, symmetry, is_searching = frame.theme, self.findings, self._symmetry, self.is_working
        label, tip = symmetry.description, "Symmetric soups leave shapes that others hardly ever do"
        rect = header.right(button_width(frame, label, "expand_more"))
        offer = None if is_searching else self._offer_symmetries
        button(frame, rect, "symmetry", offer, tip=tip, label=label, icon="expand_more")
        subtitle = f"Random {symmetry.width}×{symmetry.height} soups under {rule_name(self.rule)}"
        self.draw_subtitle(frame, header, subtitle)
        row = RowLayout(FRect(body.x + 4, body.y, body.width - 18, CONTROL_HEIGHT), 6)
        for size in _SIZES:
            choose = None if is_searching else partial(setattr, self, "_soup_count", size)
            label, look = f"{size:,}", Look.CHOSEN if size == self._soup_count else Look.FLAT
            button(
                frame, row.left(80), f"soups {size}", choose, tip=f"Run {label} soups", label=label, look=look
            )
        label, tip = ("Stop", "Stop (Esc)") if is_searching else ("Search", "Start (Enter)")
        act = self._stop if is_searching else self._start
        button(
            frame,
            row.left(92, 16),
            "search soups",
            act,
            tip=tip,
            label=label,
            look=Look.PRIMARY,
            purpose=label,
        )
        if found or is_searching:
            done = found.soups if found else 0
            unsettled = f", {found.unsettled:,} unsettled" if found and found.unsettled else ""
            status = f"{pluralise(done, 'soup')} from seed {self._seed}{unsettled}"
            frame.text(status, (row.rest.x, row.rest.y + 12), SMALL)
            track = FRect(row.rest.x, row.rest.y + 28, row.rest.width, 6)
            draw_progress_track(frame, track, min(1, done / self._soup_count))
        advice = f"{SOUP} A search runs many of them until they settle, and lists the shapes that are left."
        if found and found.objects:
            advice = f"The rarest come first. Click one to replay the soup that made it. {APGCODE}"
        if found and not found.objects and not is_searching:
            advice = "No soup settled into anything under this rule."
        corner = body.x + 6, body.y + CONTROL_HEIGHT + 10
        top = frame.paragraph(advice, corner, body.width - 24, SMALL, theme.muted) + 6
        if found and found.objects:
            self._draw_kinds(
                frame, RowLayout(FRect(body.x + 4, top, body.width - 18, CONTROL_HEIGHT), 6), found
            )
            top += CONTROL_HEIGHT + 6
        self.draw_scroll_area(frame, FRect(body.x, top, body.width, body.bottom - top))

    def draw_page(self, frame: Frame, area: FRect) -> float:
        def to_row(find: Find) -> ObjectRow:
            tip = f"Replay soup {find.soup}, which leaves apgcode {find.apgcode}"
            plain = ObjectRow(
                find.apgcode, find.name, partial(self._replay, find), tip, format_short(find.count)
            )
            # The known shares are those of soups with no symmetry.
            return plain._replace(shows_rarity=self._symmetry == ASYMMETRIC)

        finds = self.findings.of_kind(self._kind) if self.findings else []
        y = draw_object_rows(frame, area, self._previews, self.rule, map(to_row, finds[:_MAX_FINDS_SHOWN]))
        if len(finds) > _MAX_FINDS_SHOWN:
            note = f"These are the rarest {_MAX_FINDS_SHOWN:,} of {len(finds):,}."
        elif self.findings and self.findings.objects and not finds:
            note = f"No {self._kind} has turned up{' yet' * self.is_working}."
        else:
            return y
        return frame.paragraph(note, (area.x + 2, y + 8), area.width, SMALL, frame.theme.muted)

    def _draw_kinds(self, frame: Frame, row: RowLayout, found: Findings) -> None:
        for kind, name in _KIND_LABELS.items():
            label = f"{name} ({len(found.of_kind(kind)):,})"
            tip = f"List only the {name.lower()}" if kind else "List every kind"
            look, choose = Look.CHOSEN if kind == self._kind else Look.FLAT, partial(self._choose_kind, kind)
            # The width leaves room for the count, so that the buttons keep still during a search.
            rect = row.left(button_width(frame, f"{name} (0,000)"))
            button(frame, rect, f"kind: {name.lower()}", choose, tip=tip, label=label, look=look)

    def _choose_kind(self, kind: str | None) -> None:
        self._kind, self._scroll.offset = kind, 0

    def _offer_symmetries(self) -> None:
        choices = []
        for each in SYMMETRIES:
            tip, choose = f"Catagolue calls this {each.name}", partial(self._choose_symmetry, each)
            group = "With mirrors" if each.name.startswith("D") else "Without mirrors"
            item = MenuItem(each.description, tip, choose, each.name, group=group)
            choices.append(item._replace(chosen=each == self._symmetry))
        self.shell.dialogs.open(Menu(self.shell.dialogs, "symmetry", choices))

    def _choose_symmetry(self, symmetry: Symmetry) -> None:
        if symmetry != self._symmetry:
            self._symmetry, self.findings = symmetry, None  # A find's seed is of no use under another.

    def _start(self) -> None:
        soups, seed, symmetry = self._soup_count, randrange(10**6), self._symmetry
        self._seed, self.findings = seed, None

        def work(progress: Progress) -> Findings:
            def report(so_far: Findings) -> None:
                progress(so_far.soups / soups)
                self.findings = so_far

            return search(soups, self.rule, seed, report=report, symmetry=symmetry)

        self.job = self.shell.jobs.start(None, work, self._finish, wait=0)

    def _stop(self) -> None:
        if self.is_working:
            self.cancel_job()
            self._finish(self.findings)

    def _finish(self, findings: Findings | None) -> None:
        self.findings = findings
        codes = [find.apgcode for find in findings.objects] if findings else []
        add_to_collection(self.rule, codes, by_search=True)

    def _replay(self, find: Find) -> None:
        self.close()
        start = SoupKind(self._replay_rule, self._symmetry).start(find.soup)
        self.shell.start_built_in_world(start, Document(name=f"Soup {find.soup}"))
        self.board.session.toggle_running()
        speed = f" ({find.speed})" if find.speed else ""
        self.board.notices.say(
            f"Soup {find.soup} leaves this: {name_or_kind(find.apgcode, self.rule)}{speed}. "
            "Census (N) lists what is left, and shows where."
        )
