"""The catalogue of rules, with the page of the one that is chosen."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from itertools import groupby
from random import Random
from typing import TypeVar

from pygame import FRect

from ...base.errors import LifeglowError, StoppedError
from ...base.grid import DEFAULT_GRID, Grid
from ...render.layout import RowLayout
from ...render.pixels.previews import rule_preview
from ...render.theme import CAPTION, CONTROL_HEIGHT, LABEL, SMALL
from ...session.startup import welcome_pattern
from ...session.storage.document import Document
from ...session.storage.own_rules import favourites, search_added_rules, set_favourite
from ...ui.dialogs.dialog import KeyActions, SearchableDialog
from ...ui.files.place_pattern import use_rule
from ...ui.shell import Shell
from ...ui.widgets.buttons import Look, blank_button, button, button_width
from ...ui.widgets.frame import Frame
from ...ui.widgets.menu import Menu, MenuItem
from ...ui.widgets.scroll import ScrollArea
from ...ui.widgets.text_field import TextField
from ...world.analysis.surprise import surprising_rule
from ...world.content.rule_catalogue import entries, entry_for
from ...world.rules.editing import rule_in_family
from ...world.rules.family import Family, family_of
from ...world.rules.life import LIFE
from ...world.rules.names import named_rules, rule_name
from ...world.rules.parse import parse_rule
from ...world.rules.rule import MAX_RULE_LENGTH, Rule
from .gallery import Gallery
from .page import RulePage, StartOption, start_options

_THUMBNAIL_GRID = Grid(30, 30)
_ROW_HEIGHT, _HEADING_HEIGHT = 74, 26
_MACHINE_FAMILIES = (Family.TABLES, Family.VON_NEUMANN)
_LIFE_FAMILIES = (Family.LIFE_LIKE, Family.HISTORY, Family.SUPER, Family.COLOURS)

_Result = TypeVar("_Result")


class RuleCatalogue(SearchableDialog):
    title = "Rules"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        tip = "Type a name or a rule. Enter uses the one that is shown"
        self._search = TextField(
            "search", "Search rules", tip, self._on_search, self._use_search_result, MAX_RULE_LENGTH
        )
        tip = "Type or paste a rule, such as B36/S23, B2-a/S12, 345/2/4 or W110. Enter uses it on your board"
        self._notation = TextField(
            "notation", "B3/S23", tip, self._on_notation_typed, self._use_typed, MAX_RULE_LENGTH
        )
        self._list_scroll = ScrollArea("rule list")
        self._page = RulePage(self._previews, self._show, self._start_from)
        self._favourites: list[Rule] = []
        self._listed: list[Rule] = []
        self._show(self.board.session.world.rule)
        try:
            self._favourites = self._wait_for_rule(partial(favourites, partial(setattr, self, "_error")))
        except LifeglowError as error:
            self._error = str(error)
        self._on_search()
        self._should_scroll_to_rule = True

    def key_actions(self) -> KeyActions:
        return {"Enter": self._use}

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        self._search.draw(frame, header.right(260), "search")
        label, tip = "One dimension: all 256", "Every one-dimensional rule at a glance"
        rect = header.right(button_width(frame, label, "apps"))
        button(frame, rect, "gallery", self._open_gallery, tip=tip, label=label, icon="apps")
        columns = RowLayout(body)
        column = columns.left(270 if body.width > 900 else 222)
        if self.board.is_players_own and self.board.session.world.rule != LIFE:
            column.height -= CONTROL_HEIGHT + 10
            rect = FRect(column.x + 4, body.bottom - CONTROL_HEIGHT, column.width - 18, CONTROL_HEIGHT)
            tip = "Start afresh with Conway’s Life, as the game first opened"
            button(
                frame, rect, "back to life", self._back_to_life, tip=tip, label="Back to Life", icon="home"
            )
        self._draw_family_button(frame, FRect(column.x + 4, column.y + 4, column.width - 18, CONTROL_HEIGHT))
        column.height -= CONTROL_HEIGHT + 10
        self._list_scroll.draw(frame, column.move(0, CONTROL_HEIGHT + 10), partial(self._draw_list, frame))
        page = columns.rest
        error_width = page.width - 24
        error_height = frame.paragraph_height(self._error, error_width, SMALL) + 8 if self._error else 0
        page.height -= CONTROL_HEIGHT + 10 + error_height
        self.draw_scroll_area(frame, page)
        frame.paragraph(self._error, (page.x + 4, page.bottom + 8), error_width, SMALL, frame.theme.error)
        footer = FRect(page.x + 4, body.bottom - CONTROL_HEIGHT, page.width - 14, CONTROL_HEIGHT)
        self._draw_footer(frame, RowLayout(footer))

    def draw_page(self, frame: Frame, area: FRect) -> float:
        return self._page.draw(frame, self._rule, area)

    def _draw_family_button(self, frame: Frame, rect: FRect) -> None:
        colour = blank_button(frame, rect, "family", "Choose a family of rules", self._open_families)
        title = family_of(self._rule).title
        frame.text(title, (rect.x + 14, rect.centery), LABEL, colour, max_width=rect.width - 44)
        frame.icon("expand_more", (rect.right - 20, rect.centery), frame.theme.muted)

    def _draw_list(self, frame: Frame, area: FRect) -> float:
        if not self._listed:
            text = "No rule has such a name."
            return frame.paragraph(text, area.topleft, area.width, SMALL, frame.theme.muted)
        y = area.y
        for heading, rules in groupby(self._listed, key=self._heading_of):
            if heading:
                frame.text(heading, (area.x + 6, y + 14), CAPTION, frame.theme.accent)
                y += _HEADING_HEIGHT
            for rule in rules:
                self._draw_row(frame, FRect(area.x, y, area.width, _ROW_HEIGHT), rule)
                y += _ROW_HEIGHT + 2
        frame.defer(partial(setattr, self, "_should_scroll_to_rule", False))
        return y

    def _heading_of(self, rule: Rule) -> str:
        if self._search.text.strip():
            return ""
        return "Favourites" if rule in self._favourites else family_of(rule).title

    def _draw_row(self, frame: Frame, row: FRect, rule: Rule) -> None:
        name, chosen = rule_name(rule), rule == self._rule
        look, click = Look.CHOSEN if chosen else Look.FLAT, partial(self._open_page, rule)
        control = f"rule: {rule}" if name == rule.title and not rule.is_one_dimensional else f"rule: {name}"
        colour = blank_button(frame, row, control, f"Read about {name}", click, look)
        if chosen and self._should_scroll_to_rule:
            self._list_scroll.reveal(frame, row.inflate(0, 2 * _HEADING_HEIGHT))
        if not frame.is_visible(row):
            return
        thumbnail = FRect(row.x + 4, row.y + 4, _ROW_HEIGHT - 8, _ROW_HEIGHT - 8)
        self._previews.draw(frame, thumbnail, rule, partial(rule_preview, rule, _THUMBNAIL_GRID))
        x, room = thumbnail.right + 8, row.width - _ROW_HEIGHT - 10
        lines = frame.wrap(name, room, LABEL)
        y = row.centery - 9 - min(2, len(lines)) * 10
        for line in lines if len(lines) <= 2 else (lines[0], f"{lines[1]}…"):
            frame.text(line, (x, y + LABEL.line_height / 2), LABEL, colour, max_width=room)
            y += LABEL.line_height
        about = "one-dimensional" if rule.is_one_dimensional else str(rule) if name != str(rule) else ""
        star = "★ " if rule in self._favourites else ""
        if frame.measure(star + about, CAPTION) > room and name != rule.title:
            about = rule.title
        frame.text(star + about, (x, y + CAPTION.line_height / 2), CAPTION, frame.theme.muted, max_width=room)

    def _draw_footer(self, frame: Frame, strip: RowLayout) -> None:
        label = "Run this rule" if self._needs_fresh_start else "Use this rule"
        use = strip.right(button_width(frame, label))
        self._notation.draw(frame, strip.left(min(380, strip.rest.width - 196)), has_error=bool(self._error))
        is_favourite = self._rule in self._favourites
        tip = "Take out of favourites" if is_favourite else "Keep as a favourite"
        icon, look = ("star", Look.CHOSEN) if is_favourite else ("star_border", Look.PLAIN)
        button(frame, strip.left(CONTROL_HEIGHT), "star", self._toggle_star, tip=tip, icon=icon, look=look)
        rect, tip = strip.left(134), "Another rule of this family, picked to be lively"
        button(frame, rect, "surprise", self._surprise, tip=tip, label="Surprise me", icon="casino")
        tip = "Change the rule and keep the pattern"
        if self._needs_fresh_start:
            tip = f"Start afresh from “{start_options(self._rule)[0].label}”"
        button(frame, use, "use", self._use, tip=f"{tip} (Enter)", label=label, look=Look.PRIMARY)

    @property
    def _needs_fresh_start(self) -> bool:
        """Whether the board's pattern would mean nothing under the rule that is shown."""
        session, rule = self.board.session, self._rule
        if rule.is_one_dimensional:
            return not session.world.rule.is_one_dimensional
        family, entry = family_of(rule), entry_for(rule)
        if not (entry and entry.starts and session.world.population) or rule == session.world.rule:
            return False
        if not self.board.is_players_own:
            return False
        # A machine's states mean nothing under another rule, and other squares only become dead wire there.
        if family in _MACHINE_FAMILIES or family_of(session.world.rule) in _MACHINE_FAMILIES:
            return rule.states != session.world.rule.states
        # The welcome pattern is not the player's work, and does little under rules that are far from Life.
        return family not in _LIFE_FAMILIES and session.history.now.run is self.board.welcome_run

    def _show(self, rule: Rule) -> None:
        self._rule, self._error, self._should_scroll_to_rule = rule, "", True
        self._notation.set_text(str(rule))

    def _open_page(self, rule: Rule) -> None:
        self._show(rule)
        self._scroll.offset = 0

    def _wait_for_rule(self, work: Callable[[], _Result]) -> _Result:
        """Do the work behind a progress bar, because a name may lead to a rule file that takes seconds."""
        return self.shell.jobs.wait_for("Reading the rule", work)

    def _list_matches(self) -> None:
        query = self._search.text.strip()
        work = partial(_find_rules, query, self._favourites)
        try:
            self._listed = self._wait_for_rule(work) if query else work()
        except StoppedError as stop:
            self._listed, self._error = [], str(stop)

    def _on_search(self) -> None:
        self._list_matches()
        self._list_scroll.offset = 0
        if self._search.text.strip() and self._listed:
            self._open_page(self._listed[0])

    def _read_notation(self) -> Rule:
        text = self._notation.text.strip()
        if text == str(self._rule):  # The rule may have come inside a pattern file, and be in no folder.
            return self._rule
        return self._wait_for_rule(partial(parse_rule, f"W{text}" if text.isdecimal() else text))

    def _on_notation_typed(self) -> None:
        self._error = ""
        with suppress(LifeglowError):  # Half-typed text is not an error until it is used.
            self._rule, self._should_scroll_to_rule = self._read_notation(), True

    def _surprise(self) -> None:
        work = partial(surprising_rule, Random(), self._rule)
        try:
            self._open_page(self.shell.jobs.wait_for("Trying rules", work))
        except LifeglowError as error:
            self._error = str(error)

    def _open_families(self) -> None:
        first_many_state, choices = list(Family).index(Family.GENERATIONS), []
        for index, family in enumerate(Family):
            group = "Alive or empty" if index < first_many_state else "More states"
            show = partial(self._open_family, family)
            item = MenuItem(family.title, "Show this family", show, group=group, description=family.summary)
            choices.append(item._replace(chosen=family is family_of(self._rule)))
        self.shell.dialogs.open(Menu(self.shell.dialogs, "family", choices))

    def _open_family(self, family: Family) -> None:
        self._search.set_text("")
        self._on_search()
        self._open_page(rule_in_family(family, self._rule))

    def _open_gallery(self) -> None:
        Gallery(self.shell, self._open_page).open()

    def _toggle_star(self) -> None:
        work = partial(set_favourite, self._rule, self._rule not in self._favourites)
        try:
            self._favourites = self._wait_for_rule(work)
        except LifeglowError as error:
            self._error = str(error)
        self._list_matches()

    def _use_search_result(self) -> None:
        if not self._listed:
            self._notation.set_text(self._search.text)
        self._use()

    def _use_typed(self) -> None:
        self._use(keeps_pattern=True)

    def _use(self, keeps_pattern: bool = False) -> None:
        """With `keeps_pattern`, start afresh only if the rule has too few dimensions for the pattern."""
        try:
            self._rule = self._read_notation()
            if self._needs_fresh_start and (self._rule.is_one_dimensional or not keeps_pattern):
                self._start_from(start_options(self._rule)[0], plays_at_once=True)
            else:
                use_rule(self.board, self._rule)
                self.shell.dialogs.close_all()
        except LifeglowError as error:
            self._error = str(error)

    def _back_to_life(self) -> None:
        welcome = partial(welcome_pattern().snapshot, grid=DEFAULT_GRID)
        self._start_from(StartOption("Life", "This is Conway’s Life again.", welcome), plays_at_once=True)

    def _start_from(self, option: StartOption, plays_at_once: bool = False) -> None:
        self.shell.start_built_in_world(option.snapshot(), Document(name=option.world_name))
        board, session = self.board, self.board.session
        session.speed = option.speed
        # A small pattern opens paused, so that the player can look at it before it changes.
        waits = board.view.tracking.start_close_up() and not plays_at_once
        if session.world.population and not waits:
            session.toggle_running()
        board.notices.say(f"{option.note} Press Play." if waits else option.note)


@cache
def _search_index(with_names: bool) -> dict[Rule, tuple[str, str]]:
    """Map each catalogue rule, in family order, to its name and its other searchable text.

    `with_names` adds the rules that have a name but no page.
    """
    pages = sorted(entries(), key=lambda entry: list(Family).index(family_of(entry.rule)))
    about = {e.rule: " ".join([*e.aliases, e.summary, e.credit]) for e in pages}
    for rule, names, _ in named_rules() if with_names else ():
        about[rule] = " ".join([about.get(rule, ""), *names])
    return {rule: (rule_name(rule), f"{rule} {words}") for rule, words in about.items()}


def _find_rules(query: str, favourite_rules: list[Rule]) -> list[Rule]:
    """Return the rule that the query parses as, if any, and then the known rules that mention its words."""
    words = query.casefold().split()

    def mentions(text: str) -> bool:
        return all(word in text.casefold() for word in words)

    known = {rule: (rule_name(rule), str(rule)) for rule in favourite_rules}
    known |= _search_index(with_names=bool(query))
    found = [rule for rule, (name, _) in known.items() if mentions(name)]
    # Whole words rank first, so "ant" finds Langton's Ant before AntiLife.
    found.sort(key=lambda rule: not set(words) <= set(known[rule][0].casefold().split()))
    found += [rule for rule, (name, about) in known.items() if mentions(f"{name} {about}")]
    found += [rule for rule in known if mentions(family_of(rule).title)]
    found += [rule for rule in known if rule.neighbourhood.is_hexagonal and mentions(Family.HEXAGONS.title)]
    found += search_added_rules(words) if words else []
    with suppress(LifeglowError):
        found.insert(0, parse_rule(f"W{query}" if query.isdecimal() and not found else query))
    return list(dict.fromkeys(found))
