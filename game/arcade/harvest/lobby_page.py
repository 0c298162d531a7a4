"""The page that starts a run: the bag, the level, the pace and a kept seed, or else the daily run."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import FRect

from ...base.counts import pluralise
from ...render.canvas import CENTRE
from ...render.layout import RowLayout, tile_rects
from ...render.theme import BODY, CAPTION, CONTROL_HEIGHT, HEADING, LABEL, SMALL
from ...ui.dialogs.prompt import Question
from ...ui.widgets.buttons import Look, blank_button
from ...ui.widgets.frame import Frame
from ...ui.widgets.menu import Menu, MenuItem
from ..controls import Button, draw_button_row
from ..games import total_stars
from ..sides import Side
from . import progress
from .drawing import draw_cells_in
from .levels import Bag, bags, levels
from .messages import describe_harvest
from .pages import TITLE_STYLE, Host, Page, SeedFilm, open_seed_in_sandbox
from .run import Run, Setup
from .seeds import Seed, grow

_MAX_SEEDS_LISTED = 12


class LobbyActions(NamedTuple):
    start: Callable[[Run], None]
    resume: Button | None
    daily: Callable[[bool], Button]  # It is given whether the pace is gentle.
    copy_daily: Button | None
    leave: Button


class LobbyPage(Page):
    def __init__(self, host: Host, setup: Setup, actions: LobbyActions) -> None:
        super().__init__(host)
        self.setup, self._actions = setup, actions
        self._stars = total_stars(host.shell)
        self.kept_seed: Seed | None = None
        self._films = {bag.name: self._film_of(bag) for bag in bags().values()}
        self.first_focus = "resume" if actions.resume else "start"

    def on_shown(self) -> None:
        won, *locked = levels()[progress.levels_won(self.host.saved) :] or levels()[-1:]
        self.host.hint_line = f"Win a run at {won.name} to open {locked[0].name}." if locked else ""

    def update(self, seconds: float) -> None:
        super().update(seconds)
        for name, film in self._films.items():
            if self._is_open(bags()[name]) and not self.host.shell.settings().reduced_motion:
                film.update(seconds)

    def on_key(self, chord: str) -> bool:
        if chord == "Enter":
            self._actions.resume.on_click() if self._actions.resume else self._start()
        elif chord == "Esc":
            self._actions.leave.on_click()
        return chord in ("Enter", "Esc")

    def draw(self, frame: Frame, area: FRect) -> None:
        theme, actions = frame.theme, self._actions
        width = frame.text("Harvest", (area.x, area.y + 22), TITLE_STYLE)
        best = progress.best_score(self.host.saved, self.setup)
        status = (
            f"Your best at {levels()[self.setup.level].name}{', gently' * self.setup.is_gentle}: {best:,}"
        )
        frame.text(
            status if best else "Sow Life, dodge it and reap it.",
            (area.x + width + 18, area.y + 26),
            BODY,
            theme.highlight if best else theme.muted,
        )
        cards = FRect(area.x, area.y + 60, area.width, area.height - 60 - 3 * CONTROL_HEIGHT - 52)
        for bag, rect in zip(bags().values(), tile_rects(cards, len(bags()), cards.height, 10), strict=False):
            self._draw_bag(frame, rect, bag)
        row = FRect(area.x, cards.bottom + 12, area.width, CONTROL_HEIGHT)
        draw_button_row(
            frame, row, [self._level_button(index) for index in range(len(levels()))], stretch=True
        )
        options = [self._pace_button(), self._kept_seed_button(), *filter(None, [actions.copy_daily])]
        draw_button_row(frame, row.move(0, CONTROL_HEIGHT + 8), options, stretch=True)
        start = Button("New run", self._start, "play_arrow", "Start with this bag, level and pace", "start")
        buttons = [*filter(None, [actions.resume]), start, actions.daily(self.setup.is_gentle), actions.leave]
        buttons[0] = buttons[0]._replace(look=Look.PRIMARY)
        draw_button_row(frame, row.move_to(h=52, bottom=area.bottom), buttons, stretch=True)

    def _film_of(self, bag: Bag) -> SeedFilm:
        richest = max(bag.seeds, key=lambda seed: grow(seed.cells, bag.rule).points)
        return SeedFilm(richest.cells, bag.rule)

    def _is_open(self, bag: Bag) -> bool:
        return progress.wins(self.host.saved) >= bag.wins or self._stars >= bag.stars

    def _choose(self, **choice: object) -> None:
        self.setup = self.setup._replace(**choice)  # type: ignore[arg-type]
        if self.kept_seed not in self._usable_seeds():
            self.kept_seed = None

    def _draw_bag(self, frame: Frame, rect: FRect, bag: Bag) -> None:
        theme, is_open = frame.theme, self._is_open(bag)
        look = Look.CHOSEN if bag.name == self.setup.bag else Look.PLAIN
        tip = ", ".join([*(seed.name for seed in bag.seeds), *bag.perks])
        colour = blank_button(
            frame,
            rect,
            f"bag: {bag.name}",
            tip,
            partial(self._choose, bag=bag.name) if is_open else None,
            look,
        )
        picture = FRect(rect.x + 8, rect.y + 8, rect.width - 16, rect.height - 132)
        self._films[bag.name].draw(frame, picture)
        if not is_open:
            pill = FRect(0, 0, 164, 30).move_to(center=picture.center)
            frame.fill(pill, theme.raised, 15)
            frame.icon("lock", (pill.x + 20, pill.centery), theme.text, 16)
            frame.text(
                f"{pluralise(bag.wins, 'win')} or ★ {bag.stars}",
                (pill.centerx + 10, pill.centery),
                LABEL,
                align=CENTRE,
            )
        frame.text(bag.name, (rect.x + 14, picture.bottom + 20), HEADING, colour)
        frame.paragraph(
            bag.about,
            (rect.x + 14, picture.bottom + 34),
            rect.width - 24,
            SMALL if rect.width > 220 else CAPTION,
            theme.muted,
        )
        seeds = RowLayout(FRect(rect.x + 12, rect.bottom - 42, rect.width - 24, 32), 6)
        for seed in bag.seeds:
            draw_cells_in(frame, seeds.left((rect.width - 18) / 4 - 6), seed.cells, Side.FRIEND, 7)

    def _level_button(self, index: int) -> Button:
        name, is_open = levels()[index].name, index <= progress.levels_won(self.host.saved)
        tip = "Faster, with more wild fire" if index else "The easiest level"
        tip = tip if is_open else f"Win at {levels()[index - 1].name} to open it"
        look = Look.CHOSEN if index == self.setup.level else Look.PLAIN
        return Button(
            f"Level {index + 1}: {name}",
            partial(self._choose, level=index),
            "air" if is_open else "lock",
            tip,
            name,
            look=look,
            is_enabled=is_open,
        )

    def _pace_button(self) -> Button:
        is_gentle = self.setup.is_gentle
        icon, look = ("check_box", Look.CHOSEN) if is_gentle else ("check_box_outline_blank", Look.PLAIN)
        tip = "Slower fire and five lives, with scores of its own"
        return Button("Gentle pace", partial(self._choose, is_gentle=not is_gentle), icon, tip, look=look)

    def _usable_seeds(self) -> list[Seed]:
        rule = bags()[self.setup.bag].rule
        return [kept.seed for kept in progress.kept_seeds(self.host.saved) if kept.rule == rule]

    def _kept_seed_button(self) -> Button:
        label = f"Bring {self.kept_seed.name}" if self.kept_seed else "Bring a seed of your own"
        has_any = bool(self._usable_seeds())
        tip = (
            "Add a seed that you have kept to the bag"
            if has_any
            else "Breed a seed between seasons, and keep it"
        )
        look = Look.CHOSEN if self.kept_seed else Look.PLAIN
        return Button(label, self._list_kept_seeds, "bookmark_border", tip, "kept seed", look, has_any)

    def _list_kept_seeds(self, skip: int = 0) -> None:
        rule, seeds = bags()[self.setup.bag].rule, self._usable_seeds()[::-1]
        items = [
            MenuItem(
                "None",
                "Start with the bag alone",
                partial(setattr, self, "kept_seed", None),
                chosen=not self.kept_seed,
            )
        ]
        for number, seed in enumerate(seeds[skip : skip + _MAX_SEEDS_LISTED], skip + 1):
            harvest, pick = (
                describe_harvest(grow(seed.cells, rule), rule),
                partial(setattr, self, "kept_seed", seed),
            )
            items.append(MenuItem(f"{number}. {seed.name}", harvest, pick, chosen=seed == self.kept_seed))
        if len(seeds) > skip + _MAX_SEEDS_LISTED:
            items.append(
                MenuItem(
                    "Older seeds…", "Show more", partial(self._list_kept_seeds, skip + _MAX_SEEDS_LISTED)
                )
            )
        if chosen := self.kept_seed:
            show, group = partial(open_seed_in_sandbox, self.host, chosen, rule), chosen.name
            items.append(
                MenuItem("Open in the sandbox", "Study it or change it", show, icon="grid_on", group=group)
            )
            forget = partial(self._ask_to_forget, progress.KeptSeed(chosen, rule))
            items.append(
                MenuItem("Forget it…", "Take it off this list", forget, icon="delete_outline", group=group)
            )
        self.host.shell.dialogs.open(Menu(self.host.shell.dialogs, "kept seed", items))

    def _ask_to_forget(self, kept: progress.KeptSeed) -> None:
        def forget() -> None:
            self.host.store(partial(progress.forget_seed, kept))
            self.kept_seed = None

        answers = {"Forget it": forget, "Keep it": lambda: None}
        self.host.shell.dialogs.open(
            Question(
                self.host.shell, "Forget this seed?", f"{kept.seed.name} cannot be brought back.", answers
            )
        )

    def _start(self) -> None:
        self._actions.start(Run.start(self.setup, self.kept_seed))
