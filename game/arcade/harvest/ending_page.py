"""The page at the end of a run: its best moment replayed, its result, and what it has opened."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from ...base.counts import pluralise
from ...render.canvas import CENTRE, RIGHT
from ...render.layout import RowLayout, tile_rects
from ...render.pixels.painter import Pixels
from ...render.surfaces import opaque_surface, pixels_of
from ...render.theme import (
    BODY,
    BOLD_FONT,
    CAPTION,
    CONTROL_HEIGHT,
    HEADING,
    LABEL,
    NUMBER,
    TextStyle,
    Theme,
    theme_for,
)
from ...sound import Cue
from ...ui.dialogs.file_chooser import choose_file
from ...ui.widgets.buttons import Look
from ...ui.widgets.frame import Control, Focus, Frame
from ...world.rules.rule import Rule
from ..controls import Button, draw_button_row
from ..sides import Side
from .bee import TICKS_PER_SECOND
from .drawing import draw_cells_in, shape_of
from .field import VIEW
from .levels import bags, levels, season_count
from .messages import crop_name
from .moments import Picture
from .pages import TITLE_STYLE, FilmPlayer, Host, Page, draw_bag
from .progress import STAR_SEASONS, Standing
from .run import Run
from .seeds import Seed, crop_points

_SCORE_STYLE = TextStyle(BOLD_FONT, 42)
_COUNT_UP_SECONDS = 1.2
_GIF_CELL_PIXELS, _GIF_HEADER_PIXELS, _GIF_MILLISECONDS = 7, 36, 50


class EndingPage(Page):
    def __init__(
        self,
        host: Host,
        run: Run,
        film: tuple[list[Picture], Rule],
        lines: list[str],
        buttons: list[Button],
        on_rename: Callable[[Seed, Seed], None],
    ) -> None:
        """`lines` say how the score compares and what has opened.

        Enter presses the first button, and Esc the last.
        """
        super().__init__(host)
        self.run, self._film, self._lines, self._on_rename = run, film, lines, on_rename
        self._buttons = [each._replace(on_click=self.guarded(each.on_click)) for each in buttons]
        self._player, self.first_focus = FilmPlayer(*film), buttons[0].label

    def on_shown(self) -> None:
        has_bred = any(seed.is_bred for seed in self.run.seeds)
        self.host.hint_line = "Choose a seed that you bred, to name it and keep it." if has_bred else ""

    def update(self, seconds: float) -> None:
        if self.age < _COUNT_UP_SECONDS and self.run.score:
            self.host.play_sound(Cue.TICK, round(8 * self.age / _COUNT_UP_SECONDS))
        super().update(seconds)
        is_still = self.host.shell.settings().reduced_motion
        if not is_still or self.age < len(self._film[0]) / TICKS_PER_SECOND:  # Then it plays only once.
            self._player.update(seconds)

    def on_key(self, chord: str) -> bool:
        if chord == "Enter":
            self._buttons[0].on_click()
        elif chord == "Esc":
            self._buttons[-1].on_click()
        return chord in ("Enter", "Esc")

    def draw(self, frame: Frame, area: FRect) -> None:
        run, theme = self.run, frame.theme
        title = "The harvest is in!" if run.lives else f"Out of lives in season {run.season}"
        frame.text(title, (area.x, area.y + 22), TITLE_STYLE, theme.accent if run.lives else theme.text)
        columns = RowLayout(
            FRect(area.x, area.y + 58, area.width, area.height - 58 - CONTROL_HEIGHT - 12), 16
        )
        self._draw_result(frame, columns.right(max(260, area.width * 0.28)))
        self._draw_replay(frame, columns.rest)
        draw_bag(frame, area.move_to(h=CONTROL_HEIGHT, bottom=area.bottom), self.host, run, self._on_rename)

    def _draw_replay(self, frame: Frame, panel: FRect) -> None:
        frame.fill(panel, frame.theme.panel, 16)
        screen = FRect(panel.x + 6, panel.y + 46, panel.width - 12, panel.height - 46 - CONTROL_HEIGHT - 20)
        _draw_film(frame, panel.inflate(-32, 0).move_to(h=48), screen, self._player, "Your best moment")
        save = Button(
            "Save as a GIF", self.guarded(self._ask_where), "movie", "Save this moment as a looping picture"
        )
        draw_button_row(frame, FRect(panel.x, screen.bottom + 8, panel.width, CONTROL_HEIGHT), [save])

    def _draw_result(self, frame: Frame, panel: FRect) -> None:
        theme, run = frame.theme, self.run
        frame.fill(panel, theme.panel, 16)
        share = 1 if theme.reduced_motion else 1 - max(0, 1 - self.age / _COUNT_UP_SECONDS) ** 2
        frame.text(
            f"{round(run.score * share):,}",
            (panel.centerx, panel.y + 40),
            _SCORE_STYLE,
            theme.highlight,
            CENTRE,
        )
        inner = panel.inflate(-28, -24)
        _draw_seasons(frame, FRect(inner.x, panel.y + 76, inner.width, 24), run)
        frame.text("Lives lost in each season", (panel.centerx, panel.y + 110), CAPTION, theme.muted, CENTRE)
        y = panel.y + 134
        for index, line in enumerate(self._lines):
            for part in frame.wrap(line, inner.width, BODY):
                frame.text(part, (panel.centerx, y), BODY, theme.accent if index else theme.text, CENTRE)
                y += BODY.line_height
        picks = FRect(
            inner.x, y, inner.width, inner.bottom - (len(self._buttons) - 1) * (CONTROL_HEIGHT + 8) - y
        )
        _draw_picks(frame, picks, run)
        rows = [
            [self._buttons[0]._replace(look=Look.PRIMARY)],
            *([each] for each in self._buttons[1:-2]),
            self._buttons[-2:],
        ]
        for index, row in enumerate(rows):
            place = FRect(
                inner.x,
                inner.bottom - (len(rows) - index) * (CONTROL_HEIGHT + 8) + 8,
                inner.width,
                CONTROL_HEIGHT,
            )
            draw_button_row(frame, place, row, stretch=True)

    def _ask_where(self) -> None:
        choose_file(self.host.shell, "Save your best moment", (".gif",), self._save_gif, "Harvest")

    def _save_gif(self, path: Path) -> None:
        from ...render.export.image_files import save_gif

        frames = gif_frames(*self._film, theme_for(self.host.shell.settings()))
        write = partial(save_gif, path, frames, _GIF_MILLISECONDS, frames[:: len(frames) // 4 + 1])
        self.host.shell.jobs.wait_for("Saving the GIF", write)
        self.host.hint_line = f"Saved {path}."


def describe_gains(score: int, before: Standing, after: Standing) -> list[str]:
    """Say how the score compares, and then what the last season has opened."""
    if score < after.best:
        lines = [f"Your best is {after.best:,}."]
    else:
        lines = ["A new best!" if before.best else "Now you have a score to beat."]
    if stars := [season for season in STAR_SEASONS if before.furthest < season <= after.furthest]:
        lines.append(f"★ for coming through season {stars[-1]}")
    lines += [f"New bag: {bag.name}" for bag in bags().values() if before.wins < bag.wins <= after.wins]
    return lines + [
        f"New level: {level.name}" for level in levels()[before.levels_won + 1 : after.levels_won + 1]
    ]


def gif_frames(pictures: list[Picture], rule: Rule, theme: Theme) -> list[Pixels]:
    width, height = (side * _GIF_CELL_PIXELS for side in VIEW.size)
    surface, player = opaque_surface((width, height + _GIF_HEADER_PIXELS)), FilmPlayer(pictures, rule)
    frames = []
    for _ in range(round((len(pictures) / 60 + 0.7) * 1000 / _GIF_MILLISECONDS)):
        frame = Frame(surface, 1, theme, Focus())
        frame.fill(frame.rect, theme.palette.background)
        header = FRect(12, 0, width - 24, _GIF_HEADER_PIXELS)
        _draw_film(frame, header, FRect(0, _GIF_HEADER_PIXELS, width, height), player, "Lifeglow Harvest")
        frames.append(pixels_of(surface).copy())
        player.update(_GIF_MILLISECONDS / 1000)
    return frames


def _draw_film(frame: Frame, header: FRect, screen: FRect, player: FilmPlayer, title: str) -> None:
    frame.text(title, header.midleft, HEADING)
    frame.text(
        f"+{player.points_so_far:,}", header.midright, NUMBER._replace(size=24), frame.theme.highlight, RIGHT
    )
    player.view.score_point = header.right - 24, header.centery
    player.draw(frame, screen)


def _draw_picks(frame: Frame, area: FRect, run: Run) -> None:
    """Draw as many of the kinds that were picked as fit, the rarest first."""
    kinds = sorted(run.picked, key=lambda kind: -crop_points(kind[0]))[: 2 * int(area.height // 40)]
    for (code, count), tile in zip(kinds, tile_rects(area, 2, 36, 4), strict=False):
        draw_cells_in(frame, FRect(tile.x, tile.y + 3, 30, 30), shape_of(code), Side.PRIZE, 7)
        frame.text(f"{count:,}", (tile.x + 38, tile.y + 10), LABEL)
        frame.text(
            crop_name(code, run.rule),
            (tile.x + 38, tile.y + 26),
            CAPTION,
            frame.theme.muted,
            max_width=tile.width - 38,
        )


def _draw_seasons(frame: Frame, bar: FRect, run: Run) -> None:
    """Draw a tile for each of the last nine seasons: a tick if it had no sting, or else how many."""
    theme, row, results = frame.theme, RowLayout(bar, 3), run.results[-season_count() :]
    for index in range(season_count()):
        tile = row.left((bar.width + 3) / season_count() - 3)
        stings = results[index].count("s") if index < len(results) else None
        colour = theme.raised if stings is None else theme.enemy if stings else theme.accent
        frame.fill(tile, colour, 6)
        if stings is not None:
            tip = f"Season {len(run.results) - len(results) + index + 1}: {pluralise(stings, 'sting')}"
            frame.add(Control(f"season {index + 1}", tile, tip, focusable=False))
            text, style = (f"−{stings}", CAPTION._replace(font=BOLD_FONT)) if stings else ("✓", LABEL)
            frame.text(text, tile.center, style, theme.palette.background, CENTRE)
