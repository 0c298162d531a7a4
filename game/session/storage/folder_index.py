"""The pattern files under a folder, found and searched by their heads alone."""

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
MAX_SCANNED_ENTRIES = 500_000  # files and folders of any kind, in case a whole disk is added
_LONGEST_NAME, _LONGEST_SENTENCE = 80, 160
_DIGITS = re.compile(r"\d+")
_SCRIPT = re.compile(r"\[\[.*?(\]\]|$)")  # LifeViewer's

Subfolder = tuple[str, ...]  # the names that lead to it from the folder that was added


class FolderFile(NamedTuple):
    path: str
    subfolder: Subfolder
    stamp: tuple[int, int]  # size and time, to tell that it has changed
    name: str
    sentence: str
    names: str  # its own and its file's, as they are searched
    words: str  # those, with its subfolder, rule and comments


class FolderIndex:
    """`scan` runs on a job's thread. Its lists only grow, so they can be read meanwhile."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.files: list[FolderFile] = []
        self.subfolders: list[Subfolder] = []  # those with patterns somewhere below, each before its own
        self.remark = ""  # why some or all are missing
        self.is_complete = False

    def scan(self, progress: Progress, earlier: Iterable[FolderFile] = ()) -> None:
        """The heads of `earlier` files are read again only if they have changed."""
        known, listed = {file.path: file for file in earlier}, set[Subfolder]()
        for subfolder, entry in self._walk(progress):
            if len(self.files) == MAX_FILES:
                self.remark = f"Only the first {MAX_FILES:,} patterns are listed."
                break
            with suppress(OSError):
                status = entry.stat()
                stamp, file = (status.st_size, status.st_mtime_ns), known.get(entry.path)
                self.files.append(file if file and file.stamp == stamp else _read(entry, subfolder, stamp))
                for depth in range(1, len(subfolder) + 1):
                    if (above := subfolder[:depth]) not in listed:
                        listed.add(above)
                        self.subfolders.append(above)
        self.is_complete = True

    def _walk(self, progress: Progress) -> Iterator[tuple[Subfolder, os.DirEntry[str]]]:
        """Links are followed, and each folder is entered once."""
        waiting: list[tuple[Subfolder, str]] = [((), str(self.root))]
        entered, looked_at = set[str](), 0
        while waiting:
            subfolder, path = waiting.pop()
            real = os.path.realpath(path)
            if real in entered or (real != path and self._lists_anyway(real)):
                continue
            entered.add(real)
            folders, files = list[os.DirEntry[str]](), list[os.DirEntry[str]]()
            try:
                with os.scandir(path) as entries:
                    for entry in entries:
                        progress(0)
                        if (looked_at := looked_at + 1) > MAX_SCANNED_ENTRIES:
                            self.remark = f"Only the first {MAX_SCANNED_ENTRIES:,} files were looked at."
                            break
                        _sort_into(entry, folders, files)
            except OSError as error:
                if not subfolder:
                    self.remark = _why_unread(error)
            for entry in sorted(files, key=lambda entry: natural_sort_key(entry.name)):
                progress(0)
                yield subfolder, entry
            if looked_at > MAX_SCANNED_ENTRIES:
                return
            folders.sort(key=lambda entry: natural_sort_key(entry.name), reverse=True)
            waiting += [((*subfolder, entry.name), entry.path) for entry in folders]

    def _lists_anyway(self, target: str) -> bool:
        """Whether a link leads to the folder's own contents, or up to what holds it."""
        root = self.root
        return root == root.resolve() and (root.is_relative_to(target) or Path(target).is_relative_to(root))


def natural_sort_key(name: str) -> str:
    """A key that sorts p2 before p10."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(12), name.casefold())


class FileSearch:
    """A search as it is typed: one more letter looks only among the last matches, and one fewer nowhere."""

    def __init__(self, files: list[FolderFile]) -> None:
        self._steps = [("", files)]  # each query begins with the one before

    def find(self, query: str) -> list[FolderFile]:
        """Those that have every word. An exact name comes first, then other names, then comments."""
        whole = _searched(query)
        while not whole.startswith(self._steps[-1][0]):
            self._steps.pop()
        before, files = self._steps[-1]
        for word in sorted(set(whole.split()) - set(before.split()), key=len, reverse=True):
            files = [file for file in files if word in file.words]
        if whole != before:
            self._steps.append((whole, files))
        exact, named = f"\n{whole}\n", [file for file in files if whole in file.names]
        named.sort(key=lambda file: exact not in file.names)
        return named + [file for file in files if whole not in file.names] if named else files[:]


def _sort_into(
    entry: os.DirEntry[str], folders: list[os.DirEntry[str]], files: list[os.DirEntry[str]]
) -> None:
    if entry.name.startswith(".") or entry.name == "__MACOSX":
        return
    with suppress(OSError):  # a link that leads to itself
        if entry.is_dir():
            folders.append(entry)
        elif _may_hold_patterns(entry.name) and entry.is_file():
            files.append(entry)


def _may_hold_patterns(file_name: str) -> bool:
    return bool(extension_regex().search(file_name)) or file_name.lower().endswith(".zip")


def _why_unread(error: OSError) -> str:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return "This folder is not there just now. Its patterns come back when it does."
    return f"This folder could not be read: {error.strerror}."


def _read(entry: os.DirEntry[str], subfolder: Subfolder, stamp: tuple[int, int]) -> FolderFile:
    head, stem = read_header(entry.path), extension_regex().sub("", entry.name)
    name = replace_undisplayable(
        extension_regex().sub("", head.name)[:_LONGEST_NAME]
    ).strip() or replace_undisplayable(stem)
    comments = " ".join(head.comments)
    sentence = " ".join(_SCRIPT.sub("", comments).split())[:_LONGEST_SENTENCE]
    names = f"\n{_searched(name)}\n{_searched(stem)}\n"
    words = names + _searched(" ".join([entry.name, *subfolder, head.rule, comments]))
    return FolderFile(entry.path, subfolder, stamp, name, replace_undisplayable(sentence), names, words)


def _searched(text: str) -> str:
    return " ".join(text.casefold().replace("-", " ").replace("_", " ").replace("’", "'").split())
