"""The dialog that exports a picture or an animation, with a preview and a choice of crop and length."""

from copy import deepcopy
from functools import lru_cache, partial
from pathlib import Path

import pygame
from pygame import FRect

from ...base.counts import format_full, parse_count, pluralise
from ...base.errors import LifeglowError
from ...base.geometry import Box
from ...render.canvas import CENTRE
from ...render.export.animation import AnimatedWorld, Animation, AnimationOptions, save_animation, save_still
from ...render.layout import RowLayout
from ...render.theme import BODY, CONTROL_HEIGHT, LABEL, SMALL, theme_for
from ..dialogs.dialog import Dialog, KeyActions
from ..dialogs.file_chooser import choose_file
from ..shell import Shell
from ..widgets.buttons import Look, button, button_width
from ..widgets.frame import Frame
from ..widgets.text_field import TextField
from .export_pictures import AnimationPreview, SideBySideLayout

_DEFAULT_GENERATIONS, _MAX_GENERATIONS = 120, 1_000_000
_CROPS = {
    "Selection": "Only what is selected",
    "View": "What the board shows now",
    "Pattern": "Close round everywhere that the pattern goes",
    "Grid": "The whole grid",
}


class ExportDialog(Dialog):
    max_size = (980.0, 720.0)

    def __init__(self, shell: Shell, animated: bool) -> None:
        super().__init__(shell)
        self.title, self._animated = "Export an animation" if animated else "Export a picture", animated
        self.first_focus = "length" if animated else "export"
        board, self._theme = self.board, theme_for(shell.settings())
        board.session.end_stroke()
        self._worlds, self._crops = self._worlds_to_export(), self._crops_on_offer()
        self._layout = SideBySideLayout(self._theme) if board.side_by_side else None
        # A view that would move to keep the pattern in frame has no one box.
        would_move = animated and board.view.tracking.moves_by_itself
        self._crop = "Selection" if board.selection.box else "Pattern" if would_move else "View"
        tip = "How many generations, from this one on. A world that repeats sooner loops exactly"
        default = str(_DEFAULT_GENERATIONS)
        self._length = TextField("length", default, tip, self._on_change, self._export, max_length=24)
        self._length.set_text(default)
        self._error = ""
        self.preview = AnimationPreview(shell.jobs)
        self._is_stale = True  # The preview does not yet show the current choices.

    def on_close(self) -> None:
        self.preview.stop()

    def key_actions(self) -> KeyActions:
        return {"Enter": self._export}

    def update(self, now: float) -> bool:
        before = self.preview.picture
        if self._is_stale and not self._error:
            self._is_stale = False
            self.preview.show(self._options())
            return True
        if not self._theme.reduced_motion:
            self.preview.update(now)
        return self.preview.picture is not before

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        body = FRect(body.x + 8, body.y, body.width - 18, body.height)
        theme, animation = frame.theme, self.preview.animation
        self._draw_preview(frame, body.move_to(h=body.height - CONTROL_HEIGHT - 56))
        error = self._error or self.preview.error
        caption = error or (self._describe(animation) if animation else "Working it out…")
        corner = body.x, body.bottom - CONTROL_HEIGHT - 46
        frame.paragraph(caption, corner, body.width, SMALL, theme.error if error else theme.muted)
        row = RowLayout(FRect(body.x, body.bottom - CONTROL_HEIGHT, body.width, CONTROL_HEIGHT), 4)
        label = "Save GIF" if self._animated else "Save PNG"
        save = row.right(button_width(frame, label))
        frame.text("Crop", row.left(40).midleft, LABEL)
        for name in self._crops:
            rect = row.left(button_width(frame, name))
            look = Look.CHOSEN if name == self._crop else Look.PLAIN
            choose = partial(self._choose, name)
            button(frame, rect, f"crop: {name}", choose, tip=_CROPS[name], label=name, look=look)
        if self._animated:
            row.left(10)
            frame.text("Generations", row.left(88).midleft, LABEL)
            self._length.draw(frame, row.left(104), has_error=bool(self._error))
        export, tip = None if self._error else self._export, "Choose where it goes (Enter)"
        button(frame, save, "export", export, tip=tip, label=label, look=Look.PRIMARY)

    def _draw_preview(self, frame: Frame, area: FRect) -> None:
        frame.fill(area, frame.theme.raised, 12)
        picture, animation = self.preview.picture, self.preview.animation
        if picture is None:
            frame.text("" if self.preview.error else "Working it out…", area.center, BODY, align=CENTRE)
            return
        rect = FRect(picture.get_rect()).fit(area.inflate(-24, -32))
        pixels = frame.to_pixels(rect)
        frame.surface.blit(_scaled(picture, (max(1, pixels.width), max(1, pixels.height))), pixels)
        frame.outline(rect.inflate(2, 2), frame.theme.border)
        if animation and len(animation.frame_generations) > 1:
            played = (self.preview.frame_number + 1) / len(animation.frame_generations)
            bar = FRect(area.x + 12, area.bottom - 10, (area.width - 24) * played, 4)
            frame.fill(bar, frame.theme.accent, 2)

    def _describe(self, animation: Animation) -> str:
        width, height = self.preview.picture.size if self.preview.picture else (0, 0)
        cells = f"{format_full(animation.box.width)} × {format_full(animation.box.height)}"
        size = f"{cells} squares, {width} × {height} pixels."
        if not self._animated:
            return size
        if animation.period == 1:
            return f"Nothing changes, so it is one frame. {size}"
        count = len(animation.frame_generations)
        length = f"{count:,} frames in {count * animation.frame_milliseconds / 1000:.1f} seconds."
        if animation.period:
            return f"It loops exactly after {animation.period:,} generations: {length} {size}"
        return f"{pluralise(animation.options.generations, 'generation')}: {length} {size}"

    def _worlds_to_export(self) -> tuple[AnimatedWorld, ...]:
        board, beside = self.board, self.board.side_by_side
        own = AnimatedWorld(board.session.snapshot(), deepcopy(board.view.shading))
        if beside is None:
            return (own,)
        shading = deepcopy(beside.view.shading) if beside.comparison.is_in_step else None
        return own, AnimatedWorld(beside.comparison.follower.snapshot(), shading)

    def _crops_on_offer(self) -> dict[str, Box | None]:
        selected, grid_box = self.board.selection.box, self.board.session.world.grid.box
        visible, grid = self.board.view.camera.visible(), self.board.session.world.grid
        return {
            **({"Selection": selected} if selected else {}),
            "View": grid.clip(visible) or grid.area_around(visible),
            "Pattern": None,
            **({"Grid": grid_box} if grid_box else {}),
        }

    def _generations(self) -> int:
        generations = parse_count(self._length.text or str(_DEFAULT_GENERATIONS)) if self._animated else 0
        if self._animated and not 1 <= generations <= _MAX_GENERATIONS:
            raise LifeglowError(f"An animation can show from 1 to {_MAX_GENERATIONS:,} generations.")
        return generations

    def _options(self) -> AnimationOptions:
        box, speed = self._crops[self._crop], self.board.session.speed
        options = AnimationOptions(self._worlds, self._theme.palette, box, self._generations(), speed)
        return options._replace(compose=self._layout) if self._layout else options

    def _choose(self, crop: str) -> None:
        self._crop = crop
        self._on_change()

    def _on_change(self) -> None:
        try:
            self._generations()
            self._is_stale, self._error = True, ""
        except LifeglowError as error:
            self._error = str(error)

    def _export(self) -> None:
        if self._error:
            return
        shell, notices, options = self.shell, self.board.notices, self._options()
        save, extension = (save_animation, ".gif") if self._animated else (save_still, ".png")

        def write(path: Path) -> None:
            label, work = f"Exporting {path.name}", partial(save, path, options)
            shell.jobs.start(label, work, lambda _: notices.say(f"Exported {path}."), subject=path.resolve())

        self.close()
        choose_file(shell, self.title, (extension,), write)


@lru_cache(maxsize=1)
def _scaled(picture: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    return pygame.transform.smoothscale(picture, size)
