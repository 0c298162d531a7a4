"""Reads a class list as teachers type, paste or export it, and finds pupils on it by the names they sign."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from ...base.errors import LifeglowError
from ..classroom.results import clean_text
from ..codes import read_limited

MAX_PUPILS = 500
_MAX_LENGTH = 1_000_000
_MAX_LINES_ABOVE_HEADINGS = 10
_WHOSE = r"(?:(?:student|pupil|child|learner|legal|preferred|full|display)(?: s)? ?)*"
_FIRST_NAME = re.compile(rf"{_WHOSE}(?:(?:first|given|fore) ?names?|first|vorname|prenom|nombre|voornaam)")
_LAST_NAME = re.compile(
    rf"{_WHOSE}(?:(?:last|family|sur) ?name|last|nachname|familienname|nom de famille|apellidos?|achternaam)"
)
_WHOLE_NAME = re.compile(rf"{_WHOSE}(?:names?|students?|pupils?|child|learner|nom|naam|eleve|schuler|alumno)")
# These are a list's numbers and bullets, and the address in "Ann Lee <ann@example.org>".
_DECORATION = re.compile(r"^(?:\d+[.):]? |\d+[.)](?=\D)|[-*•–] )|<[^<>]*@[^<>]*>")
_NOT_A_NAME = re.compile(r".*@.*|[\W\d]*|\d.*|(?:year|class|grade|y) ?\d.*|[mfx]|(?:fe)?male", re.IGNORECASE)


def read_class_list(path: Path) -> list[str]:
    data = read_limited(path, _MAX_LENGTH, "too big for a class list")
    text = _decode(data)
    if "\0" in text or text.startswith(("%PDF", "{\\rtf")):
        raise LifeglowError(
            f"{path.name} is not plain text. Save it as CSV, or copy the names and paste them."
        )
    if not (names := parse_class_list(text)):
        raise LifeglowError(f"There are no names in {path.name}.")
    return names


def parse_class_list(text: str) -> list[str]:
    """Return the names, in order, from lines, a sentence with commas, or a spreadsheet's rows.

    The names, one to a line, read back unchanged. Blank text gives an empty list.
    """
    if len(text) > _MAX_LENGTH:
        raise LifeglowError(f"That is too much for a class list: the limit is {_MAX_LENGTH:,} letters.")
    rows = _split_rows(text.lstrip("\ufeff"))
    names = _names_under_headings(rows)
    names = [name for name in (_names_without_headings(rows) if names is None else names) if name]
    if len(names) > MAX_PUPILS:
        raise LifeglowError(f"That is too many names: a class list holds {MAX_PUPILS}.")
    return names


def match_names(signed_names: Iterable[str], class_list: Sequence[str]) -> dict[str, int]:
    """Return the place on the list of each signed name that can be only one pupil there.

    Letter case, accents, punctuation and the order of words do not matter. A shorter or longer form, such as
    "Ann" or "Ann L" for "Ann Lee", counts only if no other name claims that pupil.
    """
    listed = [_words(name) for name in class_list]
    signed = {name: _words(name) for name in signed_names}
    places: dict[str, int] = {}
    for name, words in signed.items():
        same = [place for place, each in enumerate(class_list) if each.casefold() == name.casefold()]
        alike = [place for place, each in enumerate(listed) if words and _is_same_name(words, each)]
        if same or len(alike) == 1:
            places[name] = (same or alike)[0]
    claims: dict[int, list[str]] = {}
    for name, words in signed.items():
        if name not in places:
            near = [i for i, each in enumerate(listed) if _shortens(words, each) or _shortens(each, words)]
            if len(near) == 1 and near[0] not in places.values():
                claims.setdefault(near[0], []).append(name)
    for place, names in claims.items():
        if len({tuple(signed[name]) for name in names}) == 1:
            places |= dict.fromkeys(names, place)
    return places


def _words(name: str) -> list[str]:
    """Return its words in lower case, without the accents of European letters."""
    return re.findall(r"[^\s!-/:-@\[-`{-~’‘–]+", re.sub("[\u0300-\u036f]", "", _folded(name)))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKD", name.casefold())


def _is_same_name(words: list[str], others: list[str]) -> bool:
    return sorted(words) == sorted(others) or "".join(words) == "".join(others)


def _shortens(short: list[str], full: list[str]) -> bool:
    """Return whether each word is one of the full name's or the initial of one, and not all are initials."""
    left = list(full)
    for word in sorted(short, key=len, reverse=True):
        is_initial = len(word) == 1 and word.isalpha()
        if not (found := [each for each in left if each == word or (is_initial and each[0] == word)]):
            return False
        left.remove(found[0])
    return any(len(word) > 1 for word in short)


def _decode(data: bytes) -> str:
    """Excel saves UTF-8, UTF-16 with a BOM, or the Windows code page."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def _split_rows(text: str) -> list[list[str]]:
    """Return the rows that are not blank. A cell keeps the space that a typist puts after a comma."""
    lines = [line for line in io.StringIO(text, newline=None) if line.strip(" \t\n`")]
    if lines and (declared := re.fullmatch(r'"?sep=([^"\s]|\t)"?\s*', lines[0])):
        delimiter, lines = declared[1], lines[1:]
    else:
        unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines]
        delimiter = next((d for d in "\t;" if 2 * sum(d in line for line in unquoted) > len(lines)), ",")
    try:
        try:
            rows = list(csv.reader(lines, delimiter=delimiter, strict=True))
        except csv.Error:  # A quotation mark that is never closed must not swallow the names after it.
            rows = [next(csv.reader([line], delimiter=delimiter)) for line in lines]
    except csv.Error:
        raise LifeglowError("That is not a class list: one of its lines is far too long.") from None
    return [row for row in rows if any(map(str.strip, row))]


def _names_under_headings(rows: list[list[str]]) -> list[str] | None:
    """Return None if no row has headings. With a column of first names, "Name" means the last name."""
    for index, row in enumerate(rows[:_MAX_LINES_ABOVE_HEADINGS]):
        headings = [" ".join(_words(clean_text(cell))) for cell in row]
        first, last, whole = (
            _find(each.fullmatch, headings) for each in (_FIRST_NAME, _LAST_NAME, _WHOLE_NAME)
        )
        columns = first + last if first and last else first + whole if first else whole + last
        if columns and (index == 0 or len(row) > 1 or headings[0] in ("name", "names")):
            return [_join([each[i] for i in columns if i < len(each)]) for each in rows[index + 1 :]]
    return None


def _find(matches: Callable[[str], object], headings: list[str]) -> list[int]:
    return [column for column, heading in enumerate(headings) if matches(heading)][:1]


def _names_without_headings(rows: list[list[str]]) -> list[str]:
    named = [cells for row in rows if (cells := [cell for cell in row if _is_name(cell, len(row))])]
    is_typed = all(cell.startswith(" ") for cells in named for cell in cells[1:])
    if len(named) == 1 or (is_typed and any(len(cells) > 2 for cells in named)):
        return [_join([cell]) for cells in named for cell in cells]
    has_whole_names = 2 * sum(len(_join(cells[:1]).split()) > 1 for cells in named) > len(named)
    if has_whole_names:
        return [_join([cell]) for cells in named for cell in (cells if is_typed else cells[:1])]
    return [_join(cells[::-1] if is_typed else cells[:2]) for cells in named]


def _is_name(cell: str, row_length: int) -> bool:
    """A cell by itself may be anything, since some classes sign with numbers."""
    return row_length == 1 or not _NOT_A_NAME.fullmatch(_join([cell]))


def _join(cells: list[str]) -> str:
    """Return one name from its parts. "Lee, Ann" becomes "Ann Lee"."""
    parts = (_DECORATION.sub("", clean_text(cell, 200)) for cell in cells)
    return clean_text(" ".join(" ".join(re.split("[,;]", part)[::-1]) for part in parts))
