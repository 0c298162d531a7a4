"""Lists and searches the pattern files under a folder, reading only their headers."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ...base.letters import replace_undisplayable
from ...base.work import Progress
from ...world.patterns.formats.registry import extension_regex
from ...world.patterns.previews import read_header

MAX_FILES = 50_000
MAX_SCANNED_ENTRIES = 500_000  # This counts entries of any kind, in case a whole disk is added.
_MAX_NAME_LENGTH, _MAX_DESCRIPTION_LENGTH = 80, 160
_DIGITS = re.compile(r"\d+")
_SCRIPT = re.compile(r"\[\[.*?(\]\]|$)")  # This matches a LifeViewer script.

Subfolder = tuple[str, ...]  # These names lead down from the folder that was added.


class FolderFile(NamedTuple):
    path: str
    subfolder: Subfolder
    size_and_time: tuple[int, int]  # These tell whether it has changed.
    name: str
    description: str
    names: str  # These are the pattern's name and the file's, normalised for searching.
    search_text: str  # This adds the subfolder, the rule and the comments.


class FolderIndex:
    """The pattern files under one folder. Its lists only grow, so can be read while a job runs `scan`."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.files: list[FolderFile] = []
        # These have patterns somewhere below. A parent comes before its children.
        self.subfolders: list[Subfolder] = []
        self.warning = ""  # This says why some or all of the files are missing.
        self.is_complete = False

    def scan(self, progress: Progress, earlier: Iterable[FolderFile] = ()) -> None:
        """Find the files. The headers of `earlier` files are read again only if those have changed."""
        known, listed = {file.path: file for file in earlier}, set[Subfolder]()
        for subfolder, entry in self._walk(progress):
            if len(self.files) == MAX_FILES:
                self.warning = f"Only the first {MAX_FILES:,} patterns are listed."
                break
            with suppress(OSError):
                status = entry.stat()
                size_and_time, file = (status.st_size, status.st_mtime_ns), known.get(entry.path)
                if not file or file.size_and_time != size_and_time:
                    file = _read_file(entry, subfolder, size_and_time)
                self.files.append(file)
                for depth in range(1, len(subfolder) + 1):
                    if (parent := subfolder[:depth]) not in listed:
                        listed.add(parent)
                        self.subfolders.append(parent)
        self.is_complete = True

    def _walk(self, progress: Progress) -> Iterator[tuple[Subfolder, os.DirEntry[str]]]:
        """Yield each pattern file with its subfolder. Links are followed, and no folder is entered twice."""
        pending: list[tuple[Subfolder, str]] = [((), str(self.root))]
        entered, scanned = set[str](), 0
        while pending:
            subfolder, path = pending.pop()
            real = os.path.realpath(path)
            if real in entered or (real != path and self._overlaps_root(real)):
                continue
            entered.add(real)
            folders, files = list[os.DirEntry[str]](), list[os.DirEntry[str]]()
            try:
                with os.scandir(path) as entries:
                    for entry in entries:
                        progress(0)
                        if (scanned := scanned + 1) > MAX_SCANNED_ENTRIES:
                            self.warning = f"Only the first {MAX_SCANNED_ENTRIES:,} files were looked at."
                            break
                        _classify_entry(entry, folders, files)
            except OSError as error:
                if not subfolder:
                    self.warning = _describe_folder_error(error)
            for entry in sorted(files, key=lambda entry: natural_sort_key(entry.name)):
                progress(0)
                yield subfolder, entry
            if scanned > MAX_SCANNED_ENTRIES:
                return
            folders.sort(key=lambda entry: natural_sort_key(entry.name), reverse=True)
            pending += [((*subfolder, entry.name), entry.path) for entry in folders]

    def _overlaps_root(self, target: str) -> bool:
        """Return whether a link leads into the root, or up to a folder that contains the root."""
        root = self.root
        return root == root.resolve() and (root.is_relative_to(target) or Path(target).is_relative_to(root))


def natural_sort_key(name: str) -> str:
    """Return a key that sorts p2 before p10."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(12), name.casefold())


class FileSearch:
    """Searches as the player types. A longer query looks only among the matches of the shorter one."""

    def __init__(self, files: list[FolderFile]) -> None:
        self._results = [("", files)]  # Each query begins with the one before it.

    def find(self, query: str) -> list[FolderFile]:
        """Return the files that have every word: exact names first, then other names, then the rest."""
        normalised = _normalise(query)
        while not normalised.startswith(self._results[-1][0]):
            self._results.pop()
        before, files = self._results[-1]
        for word in sorted(set(normalised.split()) - set(before.split()), key=len, reverse=True):
            files = [file for file in files if word in file.search_text]
        if normalised != before:
            self._results.append((normalised, files))
        exact, named = f"\n{normalised}\n", [file for file in files if normalised in file.names]
        named.sort(key=lambda file: exact not in file.names)
        return named + [file for file in files if normalised not in file.names] if named else files[:]


def _classify_entry(
    entry: os.DirEntry[str], folders: list[os.DirEntry[str]], files: list[os.DirEntry[str]]
) -> None:
    if entry.name.startswith(".") or entry.name == "__MACOSX":
        return
    with suppress(OSError):  # A link may lead to itself.
        if entry.is_dir():
            folders.append(entry)
        elif _may_hold_patterns(entry.name) and entry.is_file():
            files.append(entry)


def _may_hold_patterns(file_name: str) -> bool:
    return bool(extension_regex().search(file_name)) or file_name.lower().endswith(".zip")


def _describe_folder_error(error: OSError) -> str:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return "This folder is not there just now. Its patterns come back when it does."
    return f"This folder could not be read: {error.strerror}."


def _read_file(entry: os.DirEntry[str], subfolder: Subfolder, size_and_time: tuple[int, int]) -> FolderFile:
    header, stem = read_header(entry.path), extension_regex().sub("", entry.name)
    own_name = extension_regex().sub("", header.name)[:_MAX_NAME_LENGTH]
    name = replace_undisplayable(own_name).strip() or replace_undisplayable(stem)
    comments = " ".join(header.comments)
    description = replace_undisplayable(" ".join(_SCRIPT.sub("", comments).split())[:_MAX_DESCRIPTION_LENGTH])
    names = f"\n{_normalise(name)}\n{_normalise(stem)}\n"
    search_text = names + _normalise(" ".join([entry.name, *subfolder, header.rule, comments]))
    return FolderFile(entry.path, subfolder, size_and_time, name, description, names, search_text)


def _normalise(text: str) -> str:
    return " ".join(text.casefold().replace("-", " ").replace("_", " ").replace("’", "'").split())
