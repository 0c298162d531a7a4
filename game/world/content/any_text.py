"""Whatever text stands for a pattern, for the command line, the clipboard and the API alike."""

from ...base.errors import LifeglowError
from ..patterns.files import parse_pattern
from ..patterns.pattern import Pattern
from .library import find_entry

_LONGEST_NAME = 100


def pattern_from_text(data: bytes, source_name: str) -> Pattern:
    """A file's contents, an apgcode, or the name of a pattern in the library."""
    try:
        return parse_pattern(data, source_name)
    except LifeglowError:
        if len(data) <= _LONGEST_NAME and (entry := find_entry(data.decode(errors="replace"))):
            return entry.pattern
        raise
