"""What Harvest's pages share. A page takes the field's place before a run, between seasons and at the end."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, count, cycle, repeat
from typing import Protocol

import numpy as np
from pygame import FRect

from ...base.errors import LifeglowError
from ...base.geometry import Bitmap, Box
from ...render.canvas import CENTRE
from ...render.layout import RowLayout
from ...render.theme import BODY, BOLD_FONT, LABEL, SMALL, TextStyle
from ...sound import Cue
from ...ui.dialogs.prompt import Prompt
from ...ui.shell import Shell
from ...ui.widgets.buttons import Look, blank_button
from ...ui.widgets.frame import Control, Frame
from ...ui.widgets.menu import Menu, MenuItem
from ...world.analysis.objects.orbits import Shape
from ...world.cells.cell_set import CellSet
from ...world.patterns.snapshot import Snapshot
from ...world.rules.rule import Rule
from ..effects import Effects
from ..saves import Saved
from ..sides import Side
from . import progress
from .drawing import draw_cells_in, draw_fitted_text
from .field import VIEW
from .field_view import FieldView
from .fire_arena import FireArena, Ground
from .levels import perks
from .messages import describe_harvest
from .moments import Picture
from .run import Run
from .seeds import FOOTPRINT_BOX, MAX_BURN_STEPS, Growth, Seed, grow, nursery

TITLE_STYLE = TextStyle(BOLD_FONT, 30)
_MAX_PAGE_SIZE, _MAX_FILM_SIZE = (1180, 720), (96, 96)


class Host(Protocol):
    """What a page needs of the game's screen."""

    shell: Shell
    hint_line: str
    page: "Page | None"

    @property
    def saved(self) -> Saved: ...

    def store(self, edit: Callable[[Saved], object]) -> None: ...

    def play_sound(self, cue: Cue, pitch: int = 0) -> None: ...

    def show_in_sandbox(self, name: str, world: Snapshot) -> None: ...


class Page(ABC):
    first_focus = ""
    uses_arrow_keys = False  # Otherwise they move the focus.

    def __init__(self, host: Host) -> None:
        self.host = host
        self.age = 0.0  # It is in seconds.

    @property
    def accepts_input(self) -> bool:
        """A page ignores its first moments, so that a last hurried click on the field chooses nothing."""
        return self.age > 0.5

    def on_shown(self) -> None:
        self.host.hint_line = ""

    def update(self, seconds: float) -> None:
        self.age += seconds

    @abstractmethod
    def draw(self, frame: Frame, area: FRect) -> None: ...

    @abstractmethod
    def on_key(self, chord: str) -> bool: ...

    def guarded(self, action: Callable[[], None]) -> Callable[[], None]:
        return lambda: action() if self.accepts_input else None


def page_area(window: FRect) -> FRect:
    size = min(_MAX_PAGE_SIZE[0], window.width - 32), min(_MAX_PAGE_SIZE[1], window.height - 58)
    return FRect((0, 0), size).move_to(center=(window.centerx, window.centery - 15))


def draw_heading(frame: Frame, area: FRect, title: str, subtitle: str) -> FRect:
    """Draw a page's title, and return the area below it."""
    frame.text(title, (area.centerx, area.y + 20), TITLE_STYLE, align=CENTRE, max_width=area.width - 200)
    frame.text(subtitle, (area.centerx, area.y + 56), BODY, frame.theme.muted, CENTRE, area.width)
    return FRect(area.x, area.y + 78, area.width, area.height - 78)


class SeedFilm:
    """Plays what a seed really does, over and over. It starts on the finished harvest."""

    _MAX_SECONDS, _MIN_SPEED, _PAUSE_SECONDS = 6, 12, 1.6

    def __init__(self, cells: Shape, rule: Rule) -> None:
        self._cells, self._field, self.growth = cells, nursery(rule), grow(cells, rule)
        box = self.growth.fire_box.overlap(Box.centred(*_MAX_FILM_SIZE)) or self.growth.fire_box
        self._box = box.grown(max(2, (22 - min(box.size)) // 2)).overlap(FOOTPRINT_BOX) or box
        self._arena = FireArena(*self._box.size)
        self._steps = MAX_BURN_STEPS if self.growth.burn_steps is None else self.growth.burn_steps
        self._speed = max(self._MIN_SPEED, self._steps / self._MAX_SECONDS)
        self._frames, self._frames_due = (
            chain.from_iterable(self._one_showing() for _ in count()),
            0.0,
        )
        self._show(*next(self._frames))
        self._arena.show(self._arena.sides, animate=False)

    def update(self, seconds: float) -> None:
        self._frames_due += seconds * self._speed
        while self._frames_due >= 1:
            self._frames_due -= 1
            self._show(*next(self._frames))
        self._arena.update(seconds)

    def draw(self, frame: Frame, area: FRect) -> None:
        frame.fill(area, frame.theme.palette.background, 10)
        self._arena.lay_out(frame, area.inflate(-8, -8))
        with frame.clipped(area.inflate(-4, -4)):
            self._arena.draw_ground(frame)
            self._arena.draw_cells(frame)

    def _one_showing(self) -> Iterator[tuple[Bitmap, Side, Bitmap]]:
        """Yield each frame's cells, their side, and the ground that has burnt so far."""
        field, pause = self._field, round(self._PAUSE_SECONDS * self._speed)
        cells = field.pack(self._cells)
        last = field.bitmap(field.after(cells, self._steps), self._box)
        footprint = self.growth.footprint[self._box.slices_in(FOOTPRINT_BOX)]
        yield from repeat(
            (last, Side.FOE if self.growth.burn_steps is None else Side.PRIZE, footprint), pause
        )
        burnt = field.bitmap(cells, self._box)
        yield from repeat((burnt, Side.FRIEND, burnt), pause // 2)
        for _ in range(self._steps):
            now = field.bitmap(cells := field.step(cells), self._box)
            yield now, Side.FOE, (burnt := burnt | now)

    def _show(self, cells: Bitmap, side: Side, burnt: Bitmap) -> None:
        self._arena.ground = burnt * np.uint8(Ground.SCORCHED)
        self._arena.fire = cells * np.uint8(side is Side.FOE)
        self._arena.show(cells * np.uint8(0 if side is Side.FOE else side))


class FilmPlayer:
    """Plays pictures of a season in a loop, with their effects."""

    def __init__(self, pictures: Sequence[Picture], rule: Rule) -> None:
        self.arena, self.effects = FireArena(*VIEW.size), Effects()
        self.view = FieldView(self.arena, self.effects)
        self._first, self._rule, self._ticks_due = pictures[0], rule, 0.0
        rest = [pictures[-1]._replace(events=())] * 50
        self._pictures = cycle([*pictures[1:], *rest, pictures[0]])
        self.view.start(self._first, rule)
        self.view.update(0)

    @property
    def points_so_far(self) -> int:
        return self.view.shown_score - self._first.score

    def update(self, seconds: float) -> None:
        self._ticks_due += seconds * 60
        while self._ticks_due >= 1:
            self._ticks_due -= 1
            picture = next(self._pictures)
            self.view.start(picture, self._rule) if picture is self._first else self.view.show(picture)
        self.view.update(seconds)
        self.arena.update(seconds)
        self.effects.update(seconds)

    def draw(self, frame: Frame, area: FRect) -> None:
        self.arena.lay_out(frame, area, self.effects.shake_offset(frame))
        self.view.draw(frame)
        with frame.clipped(self.arena.rect):
            self.effects.draw(frame, self.arena)
        self.view.draw_bee(frame)


def draw_yield(frame: Frame, area: FRect, growth: Growth, rule: Rule, replaced: Seed | None) -> None:
    """Say what a seed leaves and what that is worth, beside the worth of the seed that it would replace."""
    y = frame.paragraph(
        describe_harvest(growth, rule), area.topleft, area.width, LABEL, frame.theme.highlight
    )
    worth = "" if growth.burn_steps is None else f"Worth {growth.points:,}. "
    if replaced:
        before = grow(replaced.cells, rule)
        worth += f"Replaces {replaced.name}" + (
            "." if before.burn_steps is None else f", worth {before.points:,}."
        )
    frame.paragraph(worth, (area.x, y + 1), area.width + 8, SMALL, frame.theme.muted)


def draw_bag(frame: Frame, bar: FRect, host: Host, run: Run, on_rename: Callable[[Seed, Seed], None]) -> None:
    """Draw the run's seeds, each of which opens a menu, and its perks."""
    row = RowLayout(bar, 6)
    perk_width = min(34, bar.width * 0.26 / max(1, len(run.perks)))
    for name in reversed(run.perks):
        rect, perk = row.right(perk_width, 0), perks()[name]
        frame.add(Control(f"perk {name}", rect, f"{name}: {perk.about}", focusable=False))
        frame.icon(perk.icon, rect.center, frame.theme.highlight, min(22, perk_width - 2))
    width = min(170, row.rest.width / len(run.seeds) - 6)
    for index, seed in enumerate(run.seeds):
        rect, name = row.left(width), f"bag {index + 1}"
        tip = f"{seed.name}: {describe_harvest(grow(seed.cells, run.rule), run.rule).lower()}"
        open_menu = partial(_open_seed_menu, host, name, seed, run.rule, on_rename)
        colour = blank_button(frame, rect, name, tip, open_menu, Look.PLAIN)
        picture = FRect(rect.x + 6, rect.y + 6, min(36, width * 0.2), rect.height - 12)
        draw_cells_in(frame, picture, seed.cells, Side.FRIEND, 6)
        is_kept = any(kept.seed.cells == seed.cells for kept in progress.kept_seeds(host.saved))
        if seed.is_bred:
            frame.icon(
                "bookmark" if is_kept else "bookmark_border",
                (rect.right - 13, rect.centery),
                frame.theme.highlight,
                16,
            )
        text_width = rect.right - picture.right - (28 if seed.is_bred else 10)
        draw_fitted_text(frame, seed.name, (picture.right + 5, rect.centery), LABEL, colour, text_width)


def open_seed_in_sandbox(host: Host, seed: Seed, rule: Rule) -> None:
    host.show_in_sandbox(seed.name, Snapshot(CellSet.from_points(seed.cells), rule))


def _open_seed_menu(
    host: Host, anchor: str, seed: Seed, rule: Rule, on_rename: Callable[[Seed, Seed], None]
) -> None:
    def keep(text: str) -> None:
        if not 0 < len(name := " ".join(text.split())) <= progress.MAX_NAME_LENGTH:
            raise LifeglowError(f"A seed needs a name, of up to {progress.MAX_NAME_LENGTH} letters.")
        named = seed._replace(name=name)
        host.store(partial(progress.keep_seed, progress.KeptSeed(named, rule)))
        on_rename(seed, named)
        host.play_sound(Cue.STAR)
        host.hint_line = f"{name} is kept. You can bring it into any new run."

    def ask_for_name() -> None:
        message = "You bred this seed. Keep it, and you can bring it into later runs."
        host.shell.dialogs.open(
            Prompt(host.shell, "Name your seed", message, "A name", seed.name, "Keep", keep)
        )

    items = [
        MenuItem("Name and keep", "Keep it for later runs", ask_for_name, icon="bookmark_border")
    ] * seed.is_bred
    show = partial(open_seed_in_sandbox, host, seed, rule)
    items.append(
        MenuItem("Open in the sandbox", "Your run is saved, and waits for you", show, icon="grid_on")
    )
    host.shell.dialogs.open(Menu(host.shell.dialogs, anchor, items))
