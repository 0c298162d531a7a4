"""From what somebody typed to a rule."""

import re

from ...base.errors import LifeglowError, quoted
from . import folders
from .families.rule_file import FileRule
from .family import parse_notation
from .names import name_key, named_rules, rule_named
from .rule import Rule

MAX_RULE_LENGTH = 200
_ADVICE = "Write one such as B3/S23, or a name such as HighLife."


def parse_rule(text: str) -> Rule:
    """Read B36/S23, b36s23, 23/36, W110, Rule 110 or a name, in any letter case."""
    text = text.strip()
    if not text:
        raise LifeglowError(f"The rule is empty. {_ADVICE}")
    if len(text) > MAX_RULE_LENGTH:
        raise LifeglowError(f"{quoted(text)} is too long to be a rule. {_ADVICE}")
    if rule := folders.find_embedded(text) or _meaning(text):
        return rule
    raise LifeglowError(f"{quoted(text)} is not a rule{_what_is_wrong(text)}")


def built_in_rule(text: str) -> Rule | None:
    """What the text means with no help from the player's files."""
    return parse_notation(text) or rule_named(text)


def _meaning(text: str) -> Rule | None:
    """No file changes a notation or a two-state rule's name. One near the pattern can change other names."""
    try:
        written = parse_notation(text)
    except LifeglowError:  # a file's name may look like a faulty notation
        if rule := folders.find_on_disk(text):
            return rule
        raise
    if written and not isinstance(written, FileRule):
        return written
    named = written or rule_named(text)
    if named and len(named.states) == 2:  # patterns that opened before there were rule files still do
        return named
    return folders.find_nearby(text) or named or folders.find_installed(text)


def _what_is_wrong(text: str) -> str:
    spelling = "".join(text.lower().split())
    if re.fullmatch(r"[0-9]{1,3}", spelling) and int(spelling) <= 255:
        return f". For the one-dimensional rule of that number, write W{int(spelling)}."
    if re.match(r"(w|rule)([0-9]|$)", spelling):
        return ": a one-dimensional rule is W and a whole number, from W0 to W255."
    if text.startswith("MAP") and (stray := re.search(r"[^A-Za-z0-9+/\s]", text.removesuffix("=="))):
        return f": after MAP come only letters, digits, + and /, and this has {quoted(stray[0])}."
    if not re.match(r"[bs]?[0-9/]|[bs][-a-z0-9]*/", spelling) or re.fullmatch(
        r"[\w-]*[a-z]{4}[\w-]*", spelling
    ):
        return _unknown_name(text)
    if cause := _wrong_in_other_notation(spelling):
        return f": {cause}."
    if stray := re.search(r"[^-0-9/bsaceijknqrtwyzhv]", spelling):
        return f": {quoted(stray[0])} does not belong in it. {_ADVICE}"
    for letter, meaning in (("b", "birth"), ("s", "survival")):
        if spelling.count(letter) != 1:
            return f": it needs one {letter.upper()}, before the neighbours that give {meaning}. {_ADVICE}"
    return f": it needs a B part and an S part, with one / between them. {_ADVICE}"


def _wrong_in_other_notation(spelling: str) -> str | None:
    if re.fullmatch(r"[0-9]+(,[0-9]*){2,}", spelling):
        return "as numbers alone, Larger than Life takes five: range, two for birth and two for survival"
    if spelling.endswith("history"):
        return "History follows a whole rule of two states, as in B36/S23History"
    if re.fullmatch(r"[^/]*/[^/]*[^/]/[^/]*", spelling) and not re.search(r"/[cg]?[0-9]+[hv]?$", spelling):
        return "a Generations rule ends with its number of states, as in 345/2/4"
    if spelling.count("/") > 2:
        return "it has too many parts. Write two, as in B3/S23, or three for Generations, as in 345/2/4"
    if re.search(r"[hv].", spelling):
        return "an H or a V comes once, at the very end, as in B2/S34H"
    if re.search(r"[0-9]-?[ac-rt-z].*[hv]$", spelling):
        return "letters for shapes need all 8 neighbours, so they cannot go with H or V"
    if re.search(r"-(?![ac-rt-z])", spelling):
        return "a minus is followed by the letters of the shapes to leave out, as in B2-a/S12"
    if re.search(r"(^|[bs/])-?[aeijknqrtwyz]", spelling):
        return "a letter for a shape follows its number of neighbours, as in B2a/S12"
    return None


def _unknown_name(text: str) -> str:
    from difflib import get_close_matches

    names = {name.lower(): name for each in named_rules() for name in each.names}
    close = get_close_matches(text.lower(), names, n=1, cutoff=0.8)
    # A known name with more letters round it, as tHighLife is, names another rule and is no slip.
    if close and name_key(close[0]) not in name_key(text):
        return (
            f" that Lifeglow knows. Did you mean {names[close[0]]}? {folders.describe_search(text)}".rstrip()
        )
    return f" that Lifeglow knows. {folders.describe_search(text) or _ADVICE}"
