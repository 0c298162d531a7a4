"""The catalogue of rules, with the page of the one that is chosen."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from itertools import groupby
from random import Random
from typing import TypeVar

from pygame import FRect

from ...base.errors import LifeglowError, StoppedError
from ...base.grid import Grid
from ...render.layout import RowLayout
from ...render.pixels.previews import rule_preview
from ...render.theme import CAPTION, CONTROL_HEIGHT, LABEL, SMALL
from ...session.storage.document import Document
from ...session.storage.own_rules import favourites, search_added_rules, set_favourite
from ...ui.dialogs.dialog import SearchableDialog
from ...ui.files.place_pattern import use_rule
from ...ui.shell import Shell
from ...ui.widgets.buttons import Look, blank_button, button, button_width
from ...ui.widgets.frame import Frame
from ...ui.widgets.menu import Menu, MenuItem
from ...ui.widgets.previews import PreviewPlayer
from ...ui.widgets.scroll import ScrollArea
from ...ui.widgets.text_field import TextField
from ...world.analysis.surprise import surprising_rule
from ...world.content.rule_catalogue import entries
from ...world.rules.editing import rule_in_family
from ...world.rules.family import Family, family_of
from ...world.rules.names import named_rules, rule_name
from ...world.rules.parse import MAX_RULE_LENGTH, parse_rule
from ...world.rules.rule import Rule
from .gallery import Gallery
from .page import RulePage, StartOption, start_options

_THUMBNAIL = Grid(30, 30)
_ROW, _HEADING = 74, 26

_Result = TypeVar("_Result")


class RuleCatalogue(SearchableDialog):
    title = "Rules"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        tip = "Type a name or a rule. Enter uses the one that is shown"
        self._search = TextField(
            "search", "Search rules", tip, self._searched, self._use_found, MAX_RULE_LENGTH
        )
        tip = "Type or paste a rule, such as B36/S23, B2-a/S12, 345/2/4, HighLife or W110. Enter uses it"
        self._notation = TextField(
            "notation", "B3/S23", tip, self._notation_typed, self._use, MAX_RULE_LENGTH
        )
        self._list, self._reader = ScrollArea("rule list"), ScrollArea("rule page")
        self._previews = PreviewPlayer()
        self._page = RulePage(self._previews, self._show, self._begin)
        self._starred: list[Rule] = []
        self._listed: list[Rule] = []
        self._show(self.board.session.world.rule)
        try:
            self._starred = self._reading(partial(favourites, partial(setattr, self, "_trouble")))
        except LifeglowError as error:
            self._trouble = str(error)
        self._searched()
        self._must_reveal = True

    def on_key(self, chord: str) -> bool:
        if chord == "Enter":
            self._use()
        return chord == "Enter" or super().on_key(chord) or self._reader.on_key(chord)

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        self._search.draw(frame, header.right(260), "search")
        label, tip = "One dimension: all 256", "Every one-dimensional rule at a glance"
        place = header.right(button_width(frame, label, "apps"))
        button(frame, place, "gallery", self._open_gallery, tip=tip, label=label, icon="apps")
        columns = RowLayout(body)
        column = columns.left(270 if body.width > 900 else 222)
        self._draw_family(frame, FRect(column.x + 4, column.y + 4, column.width - 18, CONTROL_HEIGHT))
        column.height -= CONTROL_HEIGHT + 10
        self._list.draw(frame, column.move(0, CONTROL_HEIGHT + 10), partial(self._draw_list, frame))
        page = columns.rest
        trouble_room = page.width - 24
        trouble = (
            len(frame.wrap(self._trouble, trouble_room, SMALL)) * SMALL.line_height + 8
            if self._trouble
            else 0
        )
        page.height -= CONTROL_HEIGHT + 10 + trouble
        self._reader.draw(frame, page, partial(self._page.draw, frame, self._rule))
        frame.paragraph(self._trouble, (page.x + 4, page.bottom + 8), trouble_room, SMALL, frame.theme.error)
        self._draw_footer(
            frame, RowLayout(FRect(page.x + 4, body.bottom - CONTROL_HEIGHT, page.width - 14, CONTROL_HEIGHT))
        )

    def _draw_family(self, frame: Frame, rect: FRect) -> None:
        ink = blank_button(frame, rect, "family", "Choose a family of rules", self._open_families)
        frame.text(
            family_of(self._rule).title, (rect.x + 14, rect.centery), LABEL, ink, max_width=rect.width - 44
        )
        frame.icon("expand_more", (rect.right - 20, rect.centery), frame.theme.muted)

    def _draw_list(self, frame: Frame, area: FRect) -> float:
        if not self._listed:
            return frame.paragraph(
                "No rule has such a name.", area.topleft, area.width, SMALL, frame.theme.muted
            )
        y = area.y
        for heading, rules in groupby(self._listed, key=self._heading_of):
            if heading:
                frame.text(heading, (area.x + 6, y + 14), CAPTION, frame.theme.accent)
                y += _HEADING
            for rule in rules:
                self._draw_row(frame, FRect(area.x, y, area.width, _ROW), rule)
                y += _ROW + 2
        frame.defer(partial(setattr, self, "_must_reveal", False))
        return y

    def _heading_of(self, rule: Rule) -> str:
        if self._search.text.strip():
            return ""
        return "Favourites" if rule in self._starred else family_of(rule).title

    def _draw_row(self, frame: Frame, row: FRect, rule: Rule) -> None:
        name, chosen = rule_name(rule), rule == self._rule
        look, click = Look.CHOSEN if chosen else Look.FLAT, partial(self._turn_to, rule)
        control = f"rule: {rule}" if name == rule.title and not rule.is_one_dimensional else f"rule: {name}"
        ink = blank_button(frame, row, control, f"Read about {name}", click, look)
        if chosen and self._must_reveal:
            self._list.reveal(frame, row.inflate(0, 2 * _HEADING))
        if not frame.is_visible(row):
            return
        thumbnail = FRect(row.x + 4, row.y + 4, _ROW - 8, _ROW - 8)
        self._previews.draw(frame, thumbnail, rule, partial(rule_preview, rule, _THUMBNAIL))
        x, room = thumbnail.right + 8, row.width - _ROW - 10
        lines = frame.wrap(name, room, LABEL)
        y = row.centery - 9 - min(2, len(lines)) * 10
        for line in lines if len(lines) <= 2 else (lines[0], f"{lines[1]}…"):
            frame.text(line, (x, y + LABEL.line_height / 2), LABEL, ink, max_width=room)
            y += LABEL.line_height
        about = "one-dimensional" if rule.is_one_dimensional else str(rule) if name != str(rule) else ""
        star = "★ " if rule in self._starred else ""
        if frame.measure(star + about, CAPTION) > room and name != rule.title:
            about = rule.title
        frame.text(star + about, (x, y + CAPTION.line_height / 2), CAPTION, frame.theme.muted, max_width=room)

    def _draw_footer(self, frame: Frame, strip: RowLayout) -> None:
        label = "Run this rule" if self._needs_fresh_start else "Use this rule"
        use = strip.right(button_width(frame, label))
        self._notation.draw(
            frame, strip.left(min(380, strip.rest.width - 196)), has_error=bool(self._trouble)
        )
        starred = self._rule in self._starred
        tip, icon = ("Take out of favourites", "star") if starred else ("Keep as a favourite", "star_border")
        look = Look.CHOSEN if starred else Look.PLAIN
        button(frame, strip.left(CONTROL_HEIGHT), "star", self._toggle_star, tip=tip, icon=icon, look=look)
        place, tip = strip.left(134), "Another rule of this family, picked to be lively"
        button(frame, place, "surprise", self._surprise, tip=tip, label="Surprise me", icon="casino")
        tip = (
            "Start afresh from one row" if self._needs_fresh_start else "Change the rule and keep the pattern"
        )
        button(frame, use, "use", self._use, tip=f"{tip} (Enter)", label=label, look=Look.PRIMARY)

    @property
    def _needs_fresh_start(self) -> bool:
        """A grid's pattern is no history of a row."""
        return self._rule.is_one_dimensional and not self.board.session.world.rule.is_one_dimensional

    def _show(self, rule: Rule) -> None:
        self._rule, self._trouble, self._must_reveal = rule, "", True
        self._notation.set_text(str(rule))

    def _turn_to(self, rule: Rule) -> None:
        self._show(rule)
        self._reader.offset = 0

    def _reading(self, work: Callable[[], _Result]) -> _Result:
        """Any name may lead to a rule file, and a large one takes seconds."""
        return self.shell.jobs.wait_for("Reading the rule", work)

    def _list_matches(self) -> None:
        query = self._search.text.strip()
        work = partial(_matching, query, self._starred)
        try:
            self._listed = self._reading(work) if query else work()
        except StoppedError as stop:
            self._listed, self._trouble = [], str(stop)

    def _searched(self) -> None:
        self._list_matches()
        self._list.offset = 0
        if self._search.text.strip() and self._listed:
            self._turn_to(self._listed[0])

    def _read_notation(self) -> Rule:
        text = self._notation.text.strip()
        if text == str(self._rule):  # it may have come with a pattern, and be in no folder
            return self._rule
        return self._reading(partial(parse_rule, f"W{text}" if text.isdecimal() else text))

    def _notation_typed(self) -> None:
        self._trouble = ""
        with suppress(LifeglowError):  # half-typed text is no mistake until it is used
            self._rule, self._must_reveal = self._read_notation(), True

    def _surprise(self) -> None:
        try:
            self._turn_to(
                self.shell.jobs.wait_for("Trying rules", partial(surprising_rule, Random(), self._rule))
            )
        except LifeglowError as error:
            self._trouble = str(error)

    def _open_families(self) -> None:
        more = list(Family).index(Family.GENERATIONS)
        choices = [
            MenuItem(
                family.title,
                "Show this family",
                partial(self._turn_to_family, family),
                chosen=family is family_of(self._rule),
                group="Alive or empty" if place < more else "More states",
                description=family.summary,
            )
            for place, family in enumerate(Family)
        ]
        self.shell.dialogs.open(Menu(self.shell.dialogs, "family", choices))

    def _turn_to_family(self, family: Family) -> None:
        self._search.set_text("")
        self._searched()
        self._turn_to(rule_in_family(family, self._rule))

    def _open_gallery(self) -> None:
        self.shell.dialogs.open(Gallery(self.shell, self._turn_to))

    def _toggle_star(self) -> None:
        try:
            self._starred = self._reading(partial(set_favourite, self._rule, self._rule not in self._starred))
        except LifeglowError as error:
            self._trouble = str(error)
        self._list_matches()

    def _use_found(self) -> None:
        if not self._listed:
            self._notation.set_text(self._search.text)
        self._use()

    def _use(self) -> None:
        try:
            self._rule = self._read_notation()
            if self._needs_fresh_start:
                self._begin(start_options(self._rule)[0], at_once=True)
            else:
                use_rule(self.board, self._rule)
                self.shell.dialogs.close_all()
        except LifeglowError as error:
            self._trouble = str(error)

    def _begin(self, beginning: StartOption, at_once: bool = False) -> None:
        self.shell.start_built_in_world(beginning.snapshot(), Document(name=beginning.name))
        board, session = self.board, self.board.session
        session.speed = beginning.speed
        # A small start waits, because it is gone after a step and there was no time to look at it.
        waits = board.view.tracking.start_close_up() and not at_once
        if session.world.population and not waits:
            session.toggle_running()
        board.notices.say(f"{beginning.note} Press Play." if waits else beginning.note)


@cache
def _index(with_names: bool) -> dict[Rule, tuple[str, str]]:
    """Each page's name and other words, by family, and if asked those of the named rules with no page."""
    pages = sorted(entries(), key=lambda entry: list(Family).index(family_of(entry.rule)))
    about = {e.rule: " ".join([*e.aliases, e.summary, e.credit]) for e in pages}
    for rule, names, _ in named_rules() if with_names else ():
        about[rule] = " ".join([about.get(rule, ""), *names])
    return {rule: (rule_name(rule), f"{rule} {words}") for rule, words in about.items()}


def _matching(query: str, starred: list[Rule]) -> list[Rule]:
    """The rule that the query spells, then favourites and catalogue rules that mention its words."""
    words = query.casefold().split()

    def mentions(text: str) -> bool:
        return all(word in text.casefold() for word in words)

    known = {rule: (rule_name(rule), str(rule)) for rule in starred} | _index(with_names=bool(query))
    found = [rule for rule, (name, _) in known.items() if mentions(name)]
    # "ant" means Langton's Ant before AntiLife.
    found.sort(key=lambda rule: not set(words) <= set(known[rule][0].casefold().split()))
    found += [rule for rule, (name, about) in known.items() if mentions(f"{name} {about}")]
    found += [rule for rule in known if mentions(family_of(rule).title)]
    found += [rule for rule in known if rule.neighbourhood.is_hexagonal and mentions(Family.HEXAGONS.title)]
    found += search_added_rules(words) if words else []
    with suppress(LifeglowError):
        found.insert(0, parse_rule(f"W{query}" if query.isdecimal() and not found else query))
    return list(dict.fromkeys(found))
