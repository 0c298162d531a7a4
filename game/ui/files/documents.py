"""Opening, saving and exporting, as the player meets them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from ...base.counts import parse_count
from ...base.errors import LifeglowError
from ...base.geometry import Box
from ...base.progress import Progress
from ...patterns.files import EXTENSIONS, read_pattern, write_back, write_pattern, writes_back
from ...patterns.pattern import Pattern
from ...patterns.snapshot import Snapshot
from ...picture.export.pictures import export_gif, export_png
from ...session.events import Edited
from ...session.opening import as_opened
from ...storage import own_patterns
from ...storage.document import Document
from ...storage.records import make_folder
from ...storage.saving import Writer, save_world
from ..dialogs.file_chooser import choose_file, confirm_replacing
from ..dialogs.prompt import Prompt
from ..shell import Shell

_LONGEST_ANIMATION = 1_000_000


class Documents:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._board, self._session = shell, shell.board, shell.board.session

    def open(self) -> None:
        choose_file(self._shell, "Open a pattern", (), self.open_file)

    def open_file(self, path: Path) -> None:
        if path.suffix.lower() == ".toml":
            from ..learning.activities import open_activity

            open_activity(self._shell, path)
            return

        def read(_: Progress) -> tuple[Pattern, Snapshot]:
            pattern = read_pattern(path)
            return pattern, as_opened(pattern)

        def show(opened: tuple[Pattern, Snapshot]) -> None:
            pattern, start = opened
            self._shell.go_home()  # a file is the player's own, and ends any lesson
            board = self._shell.board
            self._shell.begin(start, Document.of(pattern, path.absolute()))
            if pattern.warnings:
                board.notices.warn(" ".join(pattern.warnings))
            else:
                board.notices.say(f"Opened {path.name}.")

        self._shell.jobs.start(f"Opening {path.name}", read, show)

    def save(self) -> None:
        document = self._session.document
        if document.path and writes_back(document.path):
            self._write(document, write_back)
            return
        name = document.name or (document.path.stem if document.path else "")
        about = "It goes into My patterns, under Add a pattern."
        self._shell.dialogs.open(Prompt(self._shell, "Save", about, "A name", name, "Save", self._save_named))

    def save_as(self) -> None:
        def write(path: Path) -> None:
            self._write(self._session.document._replace(path=path), write_pattern)

        choose_file(self._shell, "Save as", EXTENSIONS, write)

    def export_picture(self) -> None:
        def export(path: Path) -> None:
            box, view = self._framed(), self._board.view
            shades = view.shades(box) if box and not view.camera.level else None
            pattern = self._session.snapshot()
            self._export(path, lambda _: export_png(path, pattern, box=box, shades=shades))

        choose_file(self._shell, "Export a picture", (".png",), export)

    def export_animation(self) -> None:
        def export(generations: int, path: Path) -> None:
            pattern, speed, box = self._session.snapshot(), self._session.speed, self._framed()
            self._export(path, lambda progress: export_gif(path, pattern, generations, speed, box, progress))

        def choose(text: str) -> None:
            generations = parse_count(text)
            if not 1 <= generations <= _LONGEST_ANIMATION:
                raise LifeglowError(f"An animation can show from 1 to {_LONGEST_ANIMATION:,} generations.")
            choose_file(self._shell, "Export an animation", (".gif",), partial(export, generations))

        about = "How many generations, from this one on? A world that repeats sooner loops exactly."
        self._shell.dialogs.open(
            Prompt(self._shell, "Export an animation", about, "120", "120", "Next", choose)
        )

    def _framed(self) -> Box | None:
        """The selection, or else what is in view."""
        visible, room = self._board.view.camera.visible(), self._session.world.grid.box
        return self._board.selection.box or (visible.overlap(room) if room else visible)

    def _export(self, path: Path, work: Callable[[Progress], None]) -> None:
        self._shell.jobs.start(
            f"Exporting {path.name}", work, lambda _: self._board.notices.say(f"Exported {path}.")
        )

    def _save_named(self, name: str) -> None:
        path = own_patterns.path_for(name)
        make_folder(path.parent)

        document = self._session.document._replace(path=path, name=name.strip())
        confirm_replacing(self._shell, path, lambda _: self._write(document, write_back))

    def _write(self, document: Document, write: Writer) -> None:
        session, path = self._session, document.path or Path()
        session.end_stroke()
        pattern = document.pattern(session.snapshot())
        before = session.document

        def saved(result: tuple[Path, tuple[str, ...]]) -> None:
            session.history.rename(before, document._replace(path=result[0]))
            if self._board.autosave:
                self._board.autosave.note(Edited("saving"))
            self._board.notices.say(" ".join([f"Saved {result[0]}.", *result[1]]))

        self._shell.jobs.start("Saving", lambda _: save_world(path, pattern, write), saved, must_finish=True)
