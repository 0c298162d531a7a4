"""Takes off what a chat, a forum or a mail puts round a pattern."""

import re

LONGEST_PASTE = 20_000_000  # letters
_FENCED = re.compile(
    r"(?:```(?:[\w-]*+(?=\n))?|\[code\])(.*?)(?:```|\[/code\]|\Z)", re.DOTALL | re.IGNORECASE
)
_QUOTE_MARKS = re.compile(r"^(?:[^\S\n]*+>)++ ?", re.MULTILINE)
_HEADER = re.compile(r"\bx ?= ?[0-9]++[ ,;]*+y ?= ?[0-9]++(?:[ ,;]*+rule ?= ?\S++)?", re.IGNORECASE)
_RUNS = re.compile(r"[0-9boA-X.$]*+(?:!.*)?")


def unwrapped(text: str) -> str:
    """The pattern's own text, on the lines where it stood unless it was all on one."""
    if _QUOTE_MARKS.search(text):  # the lines that are not quoted are the reply's own words
        lines = text.split("\n")
        text = "\n".join(
            _QUOTE_MARKS.sub("", line) if line.lstrip().startswith(">") else "" for line in lines
        )
    if fenced := _FENCED.search(text):
        text = "\n" * text.count("\n", 0, fenced.start()) + fenced[1]
    return _header_apart(text.replace("\\$", "$").replace("\\*", "*").replace("`", ""))


def _header_apart(text: str) -> str:
    if (header := _HEADER.search(text)) is None:
        return text
    before, (rest, _, below) = text[: header.start()], text[header.end() :].partition("\n")
    # The name of a rule may run on for some words, and the squares begin at the first that is all runs.
    words = rest.split()
    first = next((index for index, word in enumerate(words) if _RUNS.fullmatch(word)), len(words))
    lines = [" ".join([header[0], *words[:first]]), " ".join(words[first:]), below]
    return before + "\n" * bool(before.rpartition("\n")[2].strip()) + "\n".join(filter(None, lines))
