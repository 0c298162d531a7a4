"""Results as they reach the teacher: pasted, or in files, saved e-mails and folders."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from ...base.errors import LifeglowError
from .codes import LONGEST_TEXT, Code, find_codes
from .results import name_above, tidied

MOST_RESULTS = 1000
PASTED = "Pasted"


class Delivery(NamedTuple):
    source: str  # a file's name
    code: Code | None  # None for a file with no result in it
    signed: str = ""  # the name in the words above the code


def results_in(text: str, source: str = PASTED) -> list[Delivery]:
    """Puzzles are passed over, since a reply quotes the one that it answers."""
    codes = [code for code in find_codes(text) if code.kind != "puzzle"]
    check_count(len(codes))
    return [Delivery(source, code._replace(above=""), name_above(code)) for code in codes]


def results_in_files(paths: Iterable[Path]) -> list[Delivery]:
    deliveries: list[Delivery] = []
    for path in chain.from_iterable(map(files_of, paths)):
        source = tidied(path.name, 120)
        deliveries += results_in(read_message(path), source) or [Delivery(source, None)]
        check_count(len(deliveries))
    return deliveries


def check_count(count: int) -> None:
    if count > MOST_RESULTS:
        raise LifeglowError(f"That is too many results: one table holds {MOST_RESULTS:,}.")


def files_of(path: Path) -> list[Path]:
    """A folder stands for the files in it."""
    try:
        if not path.is_dir():
            return [path]
        files = sorted(each for each in path.iterdir() if each.is_file() and not each.name.startswith("."))
    except OSError as error:
        raise LifeglowError(f"{path} cannot be read: {error.strerror}.") from None
    if not files:
        raise LifeglowError(f"The folder {path} has no files in it.")
    return files


def read_message(path: Path) -> str:
    """A code is plain ASCII, so it comes through whatever the encoding of the words round it."""
    try:
        with path.open("rb") as file:
            data = file.read(LONGEST_TEXT + 1)
    except OSError as error:
        raise LifeglowError(f"{path.name} cannot be read: {error.strerror}.") from None
    if len(data) > LONGEST_TEXT:
        raise LifeglowError(f"{path.name} is too big: the limit is {LONGEST_TEXT:,} bytes.")
    return (_mail_text(data) if path.suffix.lower() == ".eml" else data).decode(errors="replace")


def _mail_text(data: bytes) -> bytes:
    """Its plain parts, or its HTML if it has none. Most mail says the same in both."""
    from email import message_from_bytes

    try:
        parts = list(message_from_bytes(data).walk())
    except RecursionError:
        return data
    chosen = [part for part in parts if part.get_content_type() == "text/plain"] or parts
    return b"\n".join(text for part in chosen if isinstance(text := part.get_payload(decode=True), bytes))
