"""The Open, Save and Export actions, with the questions that they ask so that nothing is lost."""

import math
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...base.counts import format_short, pluralise
from ...base.errors import LifeglowError, StoppedError
from ...render.pixels.picture_files import is_picture
from ...session.events import Edited
from ...session.startup import finish_loading, opened_snapshot
from ...session.storage import own_patterns
from ...session.storage.document import Document, Writer, overwrite_warnings, save_world, write_over
from ...session.storage.records import make_folder
from ...session.storage.worlds import read_world
from ...world.patterns.files import (
    can_write_back,
    is_zip,
    loses_states,
    read_bytes,
    read_pattern,
    rule_files_alone,
    write_back,
    write_pattern,
)
from ...world.patterns.formats.registry import writable_extensions
from ...world.patterns.pattern import Pattern
from ...world.patterns.snapshot import Snapshot, live_cells
from ...world.patterns.zips import PatternZip
from ...world.rules.folders import SUFFIX, RuleFile, read_rule_bytes, user_rules_folder
from ..board import Board
from ..dialogs.file_chooser import FileListDialog, choose_file, confirm_replacing
from ..dialogs.prompt import Prompt, Question
from ..shell import Shell
from ..widgets.notices import Notice
from .places import add_folder, remember_file
from .rule_files import receive_rules

_MAX_RULES_PER_ZIP = 100


class FileActions:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._board, self._session = shell, shell.board, shell.board.session
        self._opened: list[Board] = []  # Files that are opened together must not replace each other.

    def open(self) -> None:
        choose_file(self._shell, "Open a pattern", (), self.open_file)

    def open_dropped(self, paths: Sequence[Path]) -> None:
        """Open dropped files: rules, then puzzles, then the rest, which a feature may take all together."""
        rules = [path for path in paths if path.suffix.lower() == SUFFIX]
        receive_rules(self._shell, [partial(_rule_file, path) for path in rules])
        others = [path for path in paths if path.suffix.lower() not in (".toml", SUFFIX)]
        if tasks := [path for path in paths if path.suffix.lower() == ".toml"]:
            self._shell.offer_files(tasks)
        if len(others) == 1 or (others and not self._shell.offer_files(others)):
            self._open_each(others)

    def _open_each(self, paths: Sequence[Path]) -> None:
        """Open each file. One that cannot be opened does not hold up the rest."""
        failed: dict[Path, LifeglowError] = {}
        for path in paths:
            try:
                self.open_file(path)
            except LifeglowError as error:
                if isinstance(error, StoppedError) or len(paths) == 1:
                    raise
                failed[path] = error
        if failed:
            first, cause = next(iter(failed.items()))
            more = f" and {pluralise(len(failed) - 1, 'other file')}" * (len(failed) > 1)
            raise LifeglowError(f"{first.name}{more} could not be opened. {cause}")

    def open_autosave(self, path: Path) -> None:
        """Open an earlier world. Its autosave remains, so it is unsaved only if its own file is behind."""
        shell = self._shell
        tabs = (tab for tab in shell.tabs.open if tab.autosave_path == path and tab.save_delay == math.inf)
        tab = next(tabs, None)
        if tab and shell.board is shell.own_board:
            shell.show_tab(tab)
            return
        saved = shell.jobs.wait_for("Opening", partial(read_world, path))
        shell.start_world(saved.first_snapshot, saved.document)
        finish_loading(shell.board.session, saved, saved.is_unsaved and saved.document.path is not None)

    def open_file(self, path: Path) -> None:
        if self._shell.offer_files([path]):
            return
        if os.path.isdir(path):  # noqa: PTH112  # It never raises.
            add_folder(self._shell, path)
        elif is_picture(path):
            from .picture_start import open_picture

            open_picture(self._shell, path)
        elif rule_files := self._shell.jobs.wait_for(f"Opening {path.name}", partial(_rule_files, path)):
            receive_rules(self._shell, [partial(RuleFile, str(path), data) for data in rule_files])
        elif is_zip(path):
            self._open_zip(path)
        else:
            self._open_pattern(path)

    def _open_zip(self, path: Path) -> None:
        label = f"Opening {path.name}"
        archive = self._shell.jobs.wait_for(label, lambda: PatternZip(read_bytes(path), str(path)))
        if len(names := archive.patterns) > 1:
            choice = FileListDialog(
                self._shell, "Which pattern?", names, lambda name: self._open_pattern(path / name)
            )
            self._shell.dialogs.open(choice)
        elif not names and archive.rules:
            if len(archive.rules) > _MAX_RULES_PER_ZIP:
                raise LifeglowError(
                    f"{path.name} holds over {_MAX_RULES_PER_ZIP} rules. Unzip it into {user_rules_folder()}."
                )
            receive_rules(self._shell, [partial(archive.rule_file, name) for name in archive.rules])
        else:
            self._open_pattern(path)

    def _open_pattern(self, path: Path, reload: bool = False) -> None:
        shell, label = self._shell, f"Opening {path.name}"
        open_tab = None if reload else shell.tabs.tab_with_file(path.absolute())
        if open_tab and open_tab.is_unsaved:
            shell.show_screen(None)
            shell.show_tab(open_tab)
            self._opened.append(shell.board)
            text = f"{path.name} is open already, with changes that are not saved."
            offer = "Open it again", partial(self._open_pattern, path, reload=True)
            shell.board.notices.show(Notice(text, offer=offer))
            return
        pattern = shell.jobs.wait_for(label, partial(read_pattern, path))
        start = shell.jobs.wait_for(label, partial(opened_snapshot, pattern))
        shell.show_own_board()  # A file opens on the player's own board, which ends any lesson.
        if open_tab:
            shell.show_tab(open_tab)
        document = Document.of(pattern, path.absolute(), start)
        shell.start_world(start, document, in_new_tab=True if self._opened and not open_tab else None)
        self._opened.append(shell.board)
        if pattern.warnings:
            self._shell.board.notices.warn(" ".join(pattern.warnings))
        else:
            self._shell.announce_opened(f"Opened {path.name}.")
        remember_file(shell, path)

    def save(self) -> None:
        self._session.end_stroke()
        document = self._session.document
        if document.path and self._shell.jobs.wait_for("Saving", partial(can_write_back, document.path)):
            self._save_over(document.path)
            return
        name = document.name or (document.path.stem if document.path else "")
        message = "It goes into My patterns, under Add a pattern."
        Prompt(self._shell, "Save", message, "A name", name, "Save", self._save_named).open()

    def save_as(self) -> None:
        choose_file(self._shell, "Save as", writable_extensions(), self._save_to)

    def _save_to(self, path: Path) -> None:
        self._session.end_stroke()
        world = self._session.snapshot()
        if not loses_states(path, Pattern.of(world)):
            self._write(self._session.document._replace(path=path), world, write_pattern)
            return
        rle_name = re.sub(r"\.\w+?(?=(\.gz)?$)", ".rle", path.name, count=1, flags=re.IGNORECASE)
        message = f"{path.name} can hold only live and empty squares, and this world has other states too."
        answers = {
            "Save live squares only": partial(self._save_live_squares, path, world),
            "Save as RLE": partial(confirm_replacing, self._shell, path.with_name(rle_name), self._save_to),
        }
        Question(self._shell, "Leave out the states?", message, answers).open()

    def _save_live_squares(self, path: Path, world: Snapshot) -> None:
        """Save only the live cells. The file lacks the other states, so the world stays unsaved."""

        def write() -> None:
            cells = live_cells(world.cells, world.rule)
            write_pattern(path, self._session.document.pattern(replace(world, cells=cells)))

        self._shell.jobs.wait_for("Saving", write)
        self._board.notices.say(f"Saved only the live squares in {path}.")
        remember_file(self._shell, path)

    def _save_named(self, name: str) -> None:
        path = own_patterns.my_pattern_path(name)
        make_folder(path.parent)
        own_patterns.migrate_my_patterns()  # The new file must not be taken for an old one.
        document = self._session.document._replace(path=path, name=name.strip())
        confirm_replacing(
            self._shell, path, lambda _: self._write(document, self._session.snapshot(), write_back)
        )

    def _save_over(self, path: Path) -> None:
        """Save over the world's file, asking first if that would lose more than the player edited."""
        session, wait_for = self._session, self._shell.jobs.wait_for
        document, world = session.document, session.snapshot()
        on_disk = wait_for("Saving", partial(read_bytes, path))
        losses = wait_for("Saving", partial(overwrite_warnings, document, on_disk))
        write = partial(write_over, document=document, old=None if losses else on_disk)

        def replace_with(chosen: Snapshot) -> None:
            if wait_for("Saving", partial(read_bytes, path)) == on_disk:
                self._write(document, chosen, write)
            else:  # The file changed while the question was open.
                self.save()

        answers = {"Replace": partial(replace_with, world)}
        if (saved_generation := document.on_disk.generation) != world.generation and document.on_disk.digest:
            saved, current = format_short(saved_generation), format_short(world.generation)
            difference = f"{path.name} holds generation {saved}, and the board is at {current}."
            answers = {"Save this generation": partial(replace_with, world)}
            if (start := session.history.drawing) and start.generation != world.generation:
                answers = {"Save the start": partial(replace_with, start.run.snapshots[0]), **answers}
            message = " ".join([*losses, difference])
        elif not (message := " ".join(losses)):
            self._write(document, world, write)
            return
        Question(self._shell, "Save over the file?", message, answers | {"Save as": self.save_as}).open()

    def _write(self, document: Document, world: Snapshot, write: Writer) -> None:
        session = self._session
        session.end_stroke()
        saved, remarks = self._shell.jobs.wait_for("Saving", partial(save_world, document, world, write))
        session.history.rename(session.document, saved)
        session.history.mark_saved(world)
        if self._board.tab:
            self._board.tab.on_event(Edited("saving"))
        self._board.notices.say(" ".join([f"Saved {saved.path}.", *remarks]))
        if saved.path:
            remember_file(self._shell, saved.path)


def _rule_file(path: Path) -> RuleFile:
    return RuleFile(str(path), read_rule_bytes(path))


def _rule_files(path: Path) -> list[bytes]:
    """Return the rules in a file that holds no pattern. A browser may have saved one as Name.rule.txt."""
    if path.suffix.lower() == SUFFIX:
        return [read_rule_bytes(path)]
    with suppress(LifeglowError):
        return [] if is_zip(path) else rule_files_alone(read_rule_bytes(path))
    return []
