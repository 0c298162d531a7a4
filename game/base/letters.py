"""Which characters belong in somebody's words. `str.isprintable` refuses some that ordinary writing needs."""

import unicodedata

LEFT_TO_RIGHT_MARK, RIGHT_TO_LEFT_MARK = "\u200e", "\u200f"
NON_JOINER, JOINER = "\u200c", "\u200d"  # Persian and the Indian scripts spell with these
DIRECTION_MARKS = frozenset((LEFT_TO_RIGHT_MARK, RIGHT_TO_LEFT_MARK, "\u061c"))
_OVERRIDES = "\u202d\u202e"  # they make text read as something that it is not


def is_displayable(letter: str) -> bool:
    """Whether it is a letter, a sign, a space, or an unseen hint on how those join and which way they run."""
    return letter.isprintable() or (unicodedata.category(letter) in ("Cf", "Zs") and letter not in _OVERRIDES)


def replace_undisplayable(text: str, otherwise: str = " ") -> str:
    """The text with `otherwise` for each line break, control character or other thing that is not writing."""
    if text.isprintable():
        return text
    return "".join(letter if is_displayable(letter) else otherwise for letter in text)


def is_blank(text: str) -> bool:
    return not any(letter.isprintable() and letter != " " for letter in text)
