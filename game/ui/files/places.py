"""The places that the player's files come from: folders added to the picker, and recent files."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from ...base.errors import LifeglowError
from ...base.work import Progress
from ...session.jobs import Job, JobList
from ...session.storage.folder_index import FolderFile, FolderIndex
from ...session.storage.recent_paths import (
    add_pattern_folder,
    add_recent,
    pattern_folders,
    remove_pattern_folder,
)
from ...session.storage.records import OnWarning, SetAsideError
from ..shell import Shell


class PatternFolders:
    """The added folders and the jobs that index them. It outlasts the picker, so a folder is read once."""

    def __init__(self, jobs: JobList) -> None:
        self._jobs = jobs
        self.indexes: dict[Path, FolderIndex] = {}
        self.just_added: Path | None = None  # The picker has not yet shown this folder.
        self._scans: dict[Path, Job[None]] = {}
        self._changes = 0

    @property
    def version(self) -> tuple[int, ...]:
        """Return a value that changes whenever there is something new to show."""
        return self._changes, *(len(index.files) for index in self.indexes.values())

    @property
    def is_reading(self) -> bool:
        return not all(index.is_complete for index in self.indexes.values())

    def files(self) -> list[FolderFile]:
        """Return each file once, even if one folder lies inside another."""
        files: list[FolderFile] = []
        for root, index in self.indexes.items():
            outer = [other for path, other in self.indexes.items() if path in root.parents]
            if not any(root.relative_to(other.root).parts in other.subfolders for other in outer):
                files += index.files
        return files

    def load(self, warn: OnWarning) -> None:
        """Read the list of folders again, because another window may have changed it."""
        try:
            roots = pattern_folders(warn)
        except LifeglowError as error:
            roots = []
            warn(str(error))
        for root in self.indexes.keys() - roots:
            self._drop(root)
        self.indexes = {root: self.indexes.get(root) or FolderIndex(root) for root in roots}

    def scan(self) -> None:
        """Index the folders. A first scan shows as it goes, and a later one replaces it when it is done."""
        for root, shown in self.indexes.items():
            if root not in self._scans:
                fresh = FolderIndex(root) if shown.is_complete else shown
                work = partial(self._scan, fresh, list(shown.files))
                job = self._jobs.start(None, work, partial(self._on_scanned, fresh), wait=0)
                if job.is_pending:
                    self._scans[root] = job

    def add(self, folder: Path) -> None:
        self.just_added = add_pattern_folder(folder)

    def remove(self, root: Path) -> None:
        remove_pattern_folder(root)
        self._drop(root)

    def _scan(self, index: FolderIndex, earlier: list[FolderFile], progress: Progress) -> None:
        def report_progress(fraction: float) -> None:
            self._jobs.frame_priority.wait_for_frame()
            progress(fraction)

        index.scan(report_progress, earlier)

    def _on_scanned(self, index: FolderIndex, _: None) -> None:
        self._scans.pop(index.root, None)
        self.indexes[index.root] = index
        self._changes += 1

    def _drop(self, root: Path) -> None:
        if job := self._scans.pop(root, None):
            job.cancel()
        del self.indexes[root]
        self._changes += 1


_folders_by_shell: WeakKeyDictionary[Shell, PatternFolders] = WeakKeyDictionary()


def folders_of(shell: Shell) -> PatternFolders:
    return _folders_by_shell.setdefault(shell, PatternFolders(shell.jobs))


def add_folder(shell: Shell, folder: Path) -> None:
    """Add a folder to the picker and show it there, unless the board in front has no picker."""
    folders_of(shell).add(folder)
    shell.show_screen(None)
    if show := shell.action("folders").run:
        show()
    else:
        shell.board.notices.say(f"{folder.name} is now under Add a pattern, on your own board.")


def remember_file(shell: Shell, path: Path) -> None:
    """Add a file to the recent list. A failure here must not make opening or saving seem to have failed."""
    with suppress(LifeglowError):
        try:
            add_recent(path)
        except SetAsideError as error:
            notices = shell.board.notices
            notices.warn(f"{notices.current.text} {error}" if notices.current else str(error))
            add_recent(path)
