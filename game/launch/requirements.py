"""Checks whether this Python has what a requirements file asks for.

It reads the names of the packages' metadata folders, because importing importlib.metadata would slow every
start.
"""

import operator
import os
import re
import sys
from contextlib import suppress
from pathlib import Path

Version = tuple[int, ...]

_COMPARISONS = {">=": operator.ge, "<": operator.lt, "==": operator.eq}


def unmet_requirements(requirements: Path) -> list[str]:
    """Return the names of the packages that are missing or of the wrong version."""
    installed = _installed_versions()
    if "pygame" in installed:  # The two projects overwrite each other's files.
        installed.pop("pygame_ce", None)
    names = []
    for line in _requirement_lines(requirements):
        name = re.split(r"[^\w.-]", line)[0]
        version = installed.get(_canonical_name(name))
        limits = re.findall(r"(>=|<|==)\s*([0-9.]+)", line)
        if version is None or not all(_COMPARISONS[sign](version, _parse_version(n)) for sign, n in limits):
            names.append(name)
    return names


def _requirement_lines(requirements: Path) -> list[str]:
    lines = []
    for raw in requirements.read_text(encoding="utf-8-sig").splitlines():
        line = raw.partition("#")[0].strip()
        if line.startswith("-r "):
            lines += _requirement_lines(requirements.parent / line[3:].strip())
        elif line:
            lines.append(line)
    return lines


def _installed_versions() -> dict[str, Version]:
    versions: dict[str, Version] = {}
    for folder in sys.path:
        with suppress(OSError):
            for entry in os.listdir(folder or "."):  # noqa: PTH208
                if match := re.fullmatch(r"([\w.]+)-([0-9]+(?:\.[0-9]+)*).*\.(?:dist|egg)-info", entry):
                    versions.setdefault(_canonical_name(match[1]), _parse_version(match[2]))
    return versions


def _canonical_name(name: str) -> str:
    return re.sub(r"[-.]", "_", name.lower())


def _parse_version(text: str) -> Version:
    """Leave out trailing zeros, so that 2.0 equals 2.0.0."""
    return tuple(map(int, re.sub(r"(\.0)+$", "", text).split(".")))
