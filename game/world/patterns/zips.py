"""A zip of patterns and their rules. It is read in memory: nothing in it is written out or run."""

import io
import re
import zipfile
import zlib
from pathlib import PurePosixPath

from ...base.errors import LifeglowError, quoted
from ..rules.folders import MAX_RULE_FILE_BYTES, SUFFIX, RuleFile, SearchPlace
from .formats.registry import extension_regex

MAX_ZIP_BYTES = 100_000_000
MAX_MEMBER_BYTES = 100_000_000  # This is the size after unpacking.
MAX_MEMBERS = 10_000

_POSSIBLE_PATTERN_NAME = re.compile(r"(?!.*(readme|licen[cs]e))[^.]*(\.txt)?", re.IGNORECASE)
_SCRIPT_EXTENSIONS = (".lua", ".py", ".pl")
_READ_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError)


class PatternZip:
    def __init__(self, data: bytes, name: str) -> None:
        self._name = name
        if len(data) > MAX_ZIP_BYTES:
            raise LifeglowError(f"{name} is too large: the limit for a zip is {MAX_ZIP_BYTES // 10**6} MB.")
        # Each entry starts with these bytes, whatever the zip's own count says.
        if data.count(b"PK\x01\x02") > MAX_MEMBERS:
            raise LifeglowError(f"{name} holds too many files: the limit for a zip is {MAX_MEMBERS:,}.")
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _READ_ERRORS:
            raise LifeglowError(f"{name} is a damaged zip file.") from None
        files = (each for each in self._zip.infolist() if not each.filename.endswith("/"))
        paths = ((_safe_path(each.filename), each) for each in files)
        self._members = {path: each for path, each in paths if path.name and not _is_hidden(path)}

    @property
    def patterns(self) -> list[str]:
        """Return the patterns' paths, with those in the top folder first."""
        paths = [path for path in self._members if extension_regex().search(path.name)]
        paths = paths or [path for path in self._members if _POSSIBLE_PATTERN_NAME.fullmatch(path.name)]
        return [str(path) for path in sorted(paths, key=lambda path: (len(path.parts), str(path).casefold()))]

    @property
    def rules(self) -> list[str]:
        return [str(path) for path in self._members if path.suffix.lower() == SUFFIX]

    @property
    def has_scripts(self) -> bool:
        return any(path.suffix.lower() in _SCRIPT_EXTENSIONS for path in self._members)

    def describe(self, member: str) -> str:
        return f"{quoted(member, 80)} in {self._name}"

    def read(self, member: str) -> bytes:
        data = self._read_start(member, MAX_MEMBER_BYTES + 1)
        if len(data) > MAX_MEMBER_BYTES:
            limit = f"a file in a zip may unpack to {MAX_MEMBER_BYTES // 10**6} MB"
            raise LifeglowError(f"{self.describe(member)} is too large: {limit}.")
        return data

    def rule_file(self, member: str) -> RuleFile:
        return RuleFile(self.describe(member), self._read_start(member, MAX_RULE_FILE_BYTES + 1))

    def rule_search_place(self, pattern: str) -> SearchPlace:
        """Return a place in which to look for that pattern's rule, starting in its own folder."""

        def find(name: str) -> RuleFile | None:
            matches = [path for path in self._members if path.name.casefold() == name.casefold()]
            matches.sort(key=lambda path: (path.parent != _safe_path(pattern).parent, len(path.parts)))
            return self.rule_file(str(matches[0])) if matches else None

        return SearchPlace("in its zip", find, is_carried=True)

    def _read_start(self, member: str, max_bytes: int) -> bytes:
        if (entry := self._members.get(_safe_path(member))) is None:
            raise LifeglowError(f"There is no {self.describe(member)}.")
        if entry.flag_bits & 1:
            raise LifeglowError(f"{self.describe(member)} is locked with a password. Unzip it first.")
        # The other methods can unpack without limit.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise LifeglowError(f"{self.describe(member)} is packed in an unusual way. Unzip it first.")
        try:
            with self._zip.open(entry) as file:
                return file.read(max_bytes)
        except _READ_ERRORS:
            raise LifeglowError(f"{self.describe(member)} is damaged.") from None


def _safe_path(name: str) -> PurePosixPath:
    """Return a member's name without "..", a drive or a root, so that it can follow the zip's own path."""
    parts = re.split(r"[/\\]", name.replace(":", "_"))
    return PurePosixPath(*(part for part in parts if part.strip(".")))


def _is_hidden(path: PurePosixPath) -> bool:
    return path.name.startswith(".") or "__MACOSX" in path.parts
