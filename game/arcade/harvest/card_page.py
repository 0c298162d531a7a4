"""The page between two seasons, where the player takes one of three cards or edits a seed."""

import math
from collections.abc import Callable
from functools import partial

from pygame import FRect

from ...render.canvas import CENTRE
from ...render.layout import tile_rects
from ...render.pixels.palette import blend
from ...render.theme import BODY, BOLD_FONT, CONTROL_HEIGHT, SMALL, TextStyle
from ...ui.widgets.buttons import Look, button
from ...ui.widgets.frame import Control, Frame
from ..arena import cell_image
from ..controls import Button, draw_button_row
from ..sides import Side
from .cards import Card, editing_tries
from .display import draw_lives, season_title
from .drawing import draw_cells_in, draw_ring
from .editor_page import EditorPage
from .levels import Perk, perks
from .messages import describe_burn, describe_next
from .pages import Host, Page, SeedFilm, draw_bag, draw_heading, draw_yield
from .run import Run
from .seeds import Seed

_NAME_STYLE = TextStyle(BOLD_FONT, 19)
_TEXT_HEIGHT = 192  # This much of a card is below its picture.


class CardPage(Page):
    first_focus = "take 1"

    def __init__(
        self,
        host: Host,
        run: Run,
        cards: list[Card],
        on_take: Callable[[Card | None], None],
        editor: EditorPage,
        show_page: Callable[[Page], None],
        on_rename: Callable[[Seed, Seed], None],
    ) -> None:
        super().__init__(host)
        self.run, self.cards = run, cards
        self._on_take, self._editor, self._show_page, self._on_rename = on_take, editor, show_page, on_rename
        self._films = {card: SeedFilm(card.seed.cells, run.rule) for card in cards if card.seed}
        self._lit = 0

    def on_shown(self) -> None:
        self.host.hint_line = describe_next(self.run)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        for film in () if self.host.shell.settings().reduced_motion else self._films.values():
            film.update(seconds)

    def on_key(self, chord: str) -> bool:
        index = self._lit if chord == "Enter" else "123".find(chord)
        if is_card := len(chord) in (1, 5) and 0 <= index < len(self.cards):
            self._take(self.cards[index])
        return is_card

    def draw(self, frame: Frame, area: FRect) -> None:
        run, tries = self.run, editing_tries(self.run)
        is_breeding = all(card.changed_cell for card in self.cards)
        summary = f"{season_title(run.season - 1)} is over. Your score is {run.score:,}."
        advice = "One square changes everything." if is_breeding else "Take one card."
        body = draw_heading(
            frame, area, "Breed a seed" if is_breeding else "Choose one", f"{summary} {advice}"
        )
        draw_lives(frame, (area.x + 28 * run.max_lives, area.y + 22), run.lives, run.max_lives)
        bag = body.move_to(h=CONTROL_HEIGHT, bottom=body.bottom)
        buttons = [
            Button("Take none", partial(self._take, None), look=Look.FLAT, tip="Go on with what you have")
        ]
        if tries:
            label = f"Edit a seed yourself: {self._editor.describe_tries()}"
            buttons.insert(
                0,
                Button(
                    label,
                    self.guarded(partial(self._show_page, self._editor)),
                    "edit",
                    "Change its squares, in place of a card",
                    "edit",
                ),
            )
        row = bag.move(0, -CONTROL_HEIGHT - 8)
        pointed = frame.focus.focused if frame.focus.by_keyboard else frame.focus.hovered
        if (pointed or "").startswith(("card ", "take ")):
            frame.defer(partial(setattr, self, "_lit", int((pointed or "")[5:]) - 1))
            frame.needs_redraw = True
        rects = tile_rects(body, 3, row.y - 10 - body.y, 22 if area.width > 900 else 10)
        for index, (card, rect) in enumerate(zip(self.cards, rects, strict=False)):
            self._draw_card(frame, rect, card, index)
        draw_button_row(frame, row, buttons)
        draw_bag(frame, bag, self.host, run, self._on_rename)

    def _take(self, card: Card | None) -> None:
        if self.accepts_input:
            self._on_take(card)

    def _draw_card(self, frame: Frame, rect: FRect, card: Card, index: int) -> None:
        has_focus = not frame.focus.by_keyboard or (frame.focus.focused or "").startswith("take ")
        theme, is_lit, take = frame.theme, index == self._lit and has_focus, partial(self._take, card)
        if not theme.reduced_motion:  # The cards slide in one after the other.
            rect = rect.move(0, 30 * max(0, 1 - max(0, self.age - 0.08 * index) / 0.3) ** 2)
        frame.add(Control(f"card {index + 1}", rect, on_click=take, focusable=False))
        frame.fill(rect, theme.panel, 16)
        frame.outline(rect, theme.accent if is_lit else theme.border, 16, 2 if is_lit else 1)
        picture = FRect(rect.x + 10, rect.y + 10, rect.width - 20, rect.height - _TEXT_HEIGHT - 10)
        text = FRect(rect.x + 16, picture.bottom + 8, rect.width - 32, _TEXT_HEIGHT - 66)
        if card.seed:
            frame.fill(picture, theme.palette.background, 10)
            self._films[card].draw(frame, picture.move_to(h=picture.height - 20, bottom=picture.bottom))
            self._draw_seed_text(frame, text, card, card.seed)
        else:
            _draw_perk(frame, picture, text, perks()[card.perk], 0 if theme.reduced_motion else self.age)
        kind = "Perk" if card.perk else "One square changed" if card.changed_cell else "New seed"
        frame.text_with_halo(kind, (picture.centerx, picture.y + 14), SMALL, theme.muted)
        place = FRect(text.x, rect.bottom - CONTROL_HEIGHT - 12, text.width, CONTROL_HEIGHT)
        look = Look.PRIMARY if is_lit else Look.PLAIN
        button(frame, place, f"take {index + 1}", take, tip="", label="Take it", look=look)

    def _draw_seed_text(self, frame: Frame, area: FRect, card: Card, seed: Seed) -> None:
        old = None if card.replaces is None else self.run.seeds[card.replaces]
        cells = old.cells ^ {card.changed_cell} if old and card.changed_cell else seed.cells
        draw_cells_in(frame, FRect(area.x, area.y + 2, 56, 46), cells, Side.FRIEND, 12, card.changed_cell)
        frame.text(seed.name, (area.x + 66, area.y + 14), _NAME_STYLE, max_width=area.width - 66)
        growth = self._films[card].growth
        burn = describe_burn(growth, self.run.plan.speed)
        frame.text(
            burn if frame.measure(burn, SMALL) <= area.width - 66 else burn.partition(" (")[0],
            (area.x + 66, area.y + 37),
            SMALL,
            frame.theme.muted,
            max_width=area.width - 66,
        )
        draw_yield(frame, area.move(0, 50), growth, self.run.rule, old)


def _draw_perk(frame: Frame, picture: FRect, text: FRect, perk: Perk, seconds: float) -> None:
    theme, radius = frame.theme, min(picture.width, picture.height) * 0.27
    frame.fill(picture, theme.palette.background, 10)
    centre = picture.centerx, picture.centery + 8
    for index in range(18):
        angle, share = index * math.tau / 18 + seconds * 0.25, 0.55 + 0.45 * (index % 3 == 0)
        colour = blend(theme.palette.background, theme.highlight, share * 0.7)
        at = centre[0] + radius * 1.42 * math.cos(angle), centre[1] + radius * 1.42 * math.sin(angle)
        frame.image(cell_image(Side.PRIZE, colour, round(radius * 0.24 * share * frame.scale)), at)
    frame.fill(
        FRect(0, 0, 2 * radius, 2 * radius).move_to(center=centre),
        blend(theme.palette.background, theme.highlight, 0.14),
        radius,
    )
    draw_ring(frame, centre, radius, theme.highlight)
    frame.icon(perk.icon, centre, theme.highlight, round(radius * 1.15))
    frame.text(perk.name, (text.centerx, text.y + 16), _NAME_STYLE, align=CENTRE)
    for index, line in enumerate(frame.wrap(perk.about, text.width, BODY)):
        frame.text(line, (text.centerx, text.y + 48 + index * BODY.line_height), BODY, theme.muted, CENTRE)
