"""The one list of pattern file formats.

To add a format, write a module in this folder that defines `FORMATS`, and name it in `FORMAT_MODULES`.
Modules are imported as a search reaches them, so that opening RLE pays for no other format.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module

from ....base.errors import LifeglowError
from ..pattern import Pattern
from ..snapshot import history_base_rule

# The first format that recognises a text reads it, so those that have no header come last.
FORMAT_MODULES = ["rle", "macrocell", "mcell", "life_1", "dblife", "bare_apgcode", "plaintext", "number_grid"]


@dataclass(frozen=True)
class Format:
    """A format that can be read. Its extensions, such as ".rle", find its files in zips and folders."""

    name: str
    extensions: tuple[str, ...]
    recognises: Callable[[str], bool]  # It is given only the start of the text.
    read: Callable[[str], Pattern]


@dataclass(frozen=True)
class WritableFormat(Format):
    """A format that is also written, to any file whose name ends in its first extension."""

    write: Callable[[Pattern], str]
    holds_states: bool = True  # It can hold more states than empty and alive.
    holds_empty_rows: bool = False  # It can show that a one-dimensional rule's newest rows are empty.
    # Takes a file's text and puts another pattern in it, leaving the comments as they were typed. It returns
    # parts that line breaks will join. Only a format that has this is saved back to the file it came from.
    rewrite: Callable[[str, Pattern], list[str]] | None = None

    @property
    def extension(self) -> str:
        return self.extensions[0]

    def loses_states(self, pattern: Pattern) -> bool:
        return not self.holds_states and pattern.cells.highest_state > 1

    def check_holds(self, pattern: Pattern) -> None:
        """Refuse a pattern that would be different when it was read back from this format."""
        if self.loses_states(pattern):
            base_rule = history_base_rule(pattern.rule)
            advice = f", or give the rule {base_rule} for the live squares alone" if base_rule else ""
            raise LifeglowError(
                f"A {self.extension} file has only live and empty squares, and the pattern has other "
                f"states. Write .rle or .mc{advice}."
            )
        if pattern.empty_rows_below and not self.holds_empty_rows:
            raise LifeglowError(
                f"The newest row is empty, and a {self.extension} file cannot show that. Write .rle."
            )


def all_formats() -> Iterator[Format]:
    for name in FORMAT_MODULES:
        yield from import_module(f".{name}", __package__).FORMATS


def writable_formats() -> Iterator[WritableFormat]:
    return (each for each in all_formats() if isinstance(each, WritableFormat))


def recognise(start: str) -> Format | None:
    """Return the format of the text that starts like this."""
    return next((each for each in all_formats() if each.recognises(start)), None)


def writable_format(extension: str) -> WritableFormat:
    return next(each for each in writable_formats() if each.extension == extension)


def writable_extensions() -> tuple[str, ...]:
    """Return the default extension, and then the others in alphabetical order."""
    default, *others = (each.extension for each in writable_formats())
    return default, *sorted(others)


@cache
def extension_regex() -> re.Pattern[str]:
    """Return a regex that finds any format's extension, with or without .gz, at the end of a file name."""
    choices = "|".join(re.escape(extension) for each in all_formats() for extension in each.extensions)
    return re.compile(rf"(?:{choices})(?:\.gz)?$", re.IGNORECASE)
