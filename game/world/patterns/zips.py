"""A zip of patterns and their rules. It is read in memory: nothing in it is written out or run."""

import io
import re
import zipfile
import zlib
from pathlib import PurePosixPath

from ...base.errors import LifeglowError, quoted
from ..rules.folders import MAX_RULE_FILE_BYTES, SUFFIX, RuleFile, SearchPlace
from .formats.registry import extension_regex

LARGEST_ZIP = 100_000_000  # bytes
LARGEST_MEMBER = 100_000_000  # after unpacking
MOST_MEMBERS = 10_000

_PERHAPS_PATTERN = re.compile(r"(?!.*(readme|licen[cs]e))[^.]*(\.txt)?", re.IGNORECASE)
_SCRIPTS = (".lua", ".py", ".pl")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError)


class PatternZip:
    def __init__(self, data: bytes, name: str) -> None:
        self._name = name
        if len(data) > LARGEST_ZIP:
            raise LifeglowError(f"{name} is too large: the limit for a zip is {LARGEST_ZIP // 10**6} MB.")
        if (
            data.count(b"PK\x01\x02") > MOST_MEMBERS
        ):  # each entry starts so, whatever the zip's own count says
            raise LifeglowError(f"{name} holds too many files: the limit for a zip is {MOST_MEMBERS:,}.")
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE:
            raise LifeglowError(f"{name} is a damaged zip file.") from None
        paths = ((_inside(each.filename), each) for each in self._zip.infolist() if each.filename[-1:] != "/")
        self._members = {path: each for path, each in paths if path.name and not _is_hidden(path)}

    @property
    def patterns(self) -> list[str]:
        """Those at the top come first."""
        paths = [path for path in self._members if extension_regex().search(path.name)]
        paths = paths or [path for path in self._members if _PERHAPS_PATTERN.fullmatch(path.name)]
        return [str(path) for path in sorted(paths, key=lambda path: (len(path.parts), str(path).casefold()))]

    @property
    def rules(self) -> list[str]:
        return [str(path) for path in self._members if path.suffix.lower() == SUFFIX]

    @property
    def has_scripts(self) -> bool:
        return any(path.suffix.lower() in _SCRIPTS for path in self._members)

    def label(self, member: str) -> str:
        return f"{quoted(member, 80)} in {self._name}"

    def read(self, member: str) -> bytes:
        data = self._start_of(member, LARGEST_MEMBER + 1)
        if len(data) > LARGEST_MEMBER:
            limit = f"a file in a zip may unpack to {LARGEST_MEMBER // 10**6} MB"
            raise LifeglowError(f"{self.label(member)} is too large: {limit}.")
        return data

    def rule_file(self, member: str) -> RuleFile:
        return RuleFile(self.label(member), self._start_of(member, MAX_RULE_FILE_BYTES + 1))

    def place(self, pattern: str) -> SearchPlace:
        """Where that pattern's rule is sought: in its own folder first."""

        def find(name: str) -> RuleFile | None:
            alike = [path for path in self._members if path.name.casefold() == name.casefold()]
            alike.sort(key=lambda path: (path.parent != _inside(pattern).parent, len(path.parts)))
            return self.rule_file(str(alike[0])) if alike else None

        return SearchPlace("in its zip", find)

    def _start_of(self, member: str, most: int) -> bytes:
        if (entry := self._members.get(_inside(member))) is None:
            raise LifeglowError(f"There is no {self.label(member)}.")
        if entry.flag_bits & 1:
            raise LifeglowError(f"{self.label(member)} is locked with a password. Unzip it first.")
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # others unpack unbounded
            raise LifeglowError(f"{self.label(member)} is packed in an unusual way. Unzip it first.")
        try:
            with self._zip.open(entry) as file:
                return file.read(most)
        except _DAMAGE:
            raise LifeglowError(f"{self.label(member)} is damaged.") from None


def _inside(name: str) -> PurePosixPath:
    """Only ever a key, but one that can follow the zip's own path without leaving it."""
    parts = re.split(r"[/\\]", name.replace(":", "_"))
    return PurePosixPath(*(part for part in parts if part.strip(".")))


def _is_hidden(path: PurePosixPath) -> bool:
    return path.name.startswith(".") or "__MACOSX" in path.parts
